"""CLEval: matches by character centres, with a penalty of one character for each split or merge."""

from dataclasses import replace

import numpy as np

from harness.arrays import count_by, owners
from harness.families import texts
from harness.families.cleval.pairing import paired, readings_of
from harness.families.cleval.reading import characters_read, set_order
from harness.families.cleval.reasons import Because
from harness.families.cleval.rules import ClevalRules
from harness.families.cleval.spaces import free_cuts, space_centres
from harness.families.levels import without_spaces
from harness.families.text_reasons import GT, Telling, explained
from harness.match.ledger import Ledger, Outcome, text_ledger
from harness.overlap.scene import Scene


def match(scene: Scene, rules: ClevalRules) -> Ledger:
    words, pairing = ~scene.gt.ignored, paired(scene, rules)
    points, shares, live, guessed = pairing.points, pairing.shares, pairing.live, pairing.guessed
    (gt, pred), (holder, centre) = pairing.matches, pairing.holdings
    gt_matches, pred_matches = count_by(gt, len(words)), count_by(pred, len(live))
    cuts = np.maximum(gt_matches - 1, 0), np.maximum(pred_matches - 1, 0)
    truth = texts.of_side(scene, "gt", rules.case)
    readings = readings_of(scene, rules) if rules.end_to_end else None
    characters, counts = points.count, np.ones(len(centre), bool)
    if rules.spaces == "free":
        free = free_cuts((truth, readings), (gt, pred), (holder, centre), points, scene.outlines[1])
        cuts = cuts[0] - free[0], cuts[1] - free[1]
        # A space's centre still links a prediction to its line, and gives it its place there.
        is_space = space_centres(points, truth, words)
        characters, counts = count_by(owners(points.count)[~is_space], len(words)), ~is_space[centre]
        truth, readings = without_spaces(truth), readings and without_spaces(readings)
    earliest = np.full(len(points.x), len(gt))
    np.minimum.at(earliest, centre[counts], holder[counts])
    earliest = earliest[earliest < len(gt)]
    gt_found, pred_found = count_by(gt[earliest], len(words)), count_by(pred[earliest], len(live))
    holdings = count_by(pred[holder[counts]], len(live))
    false_alarms = live & (pred_matches == 0)

    gt_total, pred_total, misread = texts.lengths(truth), holdings + guessed, None
    gt_counts = {"splits": cuts[0] > 0, "missed_chars": (characters - gt_found) * words}
    pred_counts = {
        "merges": cuts[1] > 0,
        "false_alarms": false_alarms,
        "overlapped_chars": holdings - pred_found,
        "false_alarm_chars": guessed,
    }
    if readings is not None:
        turn = (
            set_order(scene.gt, gt[pred_matches[pred] > 1])
            if rules.word_order == "set"
            else np.arange(len(words))
        )
        gt_found, pred_found = characters_read(
            truth, readings, (gt, pred), (holder, centre), turn, rules.tie_drops
        )
        pred_total = texts.lengths(readings)
        misread = (gt_found < gt_total)[gt] | (pred_found < pred_total)[pred]
        pred_counts |= {"read_chars": pred_found, "matched_chars": pred_total * (pred_matches > 0)}

    credits = (gt_found - cuts[0]).astype(np.float64), (pred_found - cuts[1]).astype(np.float64)
    ledger = text_ledger(words, live, (gt, pred), credits, (gt_total, pred_total), misread)
    ledger = replace(
        ledger, gt=replace(ledger.gt, counts=gt_counts), pred=replace(ledger.pred, counts=pred_counts)
    )

    def tell(telling: Telling) -> None:
        telling.ignored(Because.ON_DONT_CARES, pairing.excused)
        telling.unmatched(
            (Because.CROWDED, pairing.linked, shares.of_pred),
            (Because.LOOSE, pairing.holds, shares.of_pred),
            (Because.NO_CENTRE, True, np.nan),
            fits=pairing.holds,
            near=pairing.holds,
        )
        wrong = (ledger.gt.outcome == Outcome.MISREAD)[shares.gt]
        telling.matched((Because.MISREAD, wrong, gt_found[shares.gt]), (Because.FITS, True, shares.of_pred))
        lost = characters - gt_found
        telling.shapes(GT, Because.CENTRES_LOST, (ledger.gt.outcome == Outcome.MATCHED) & (lost > 0), lost)
        telling.grouped((Because.SPLIT, gt_matches), (Because.MERGED, pred_matches))

    return explained(ledger, shares, rules, tell)
