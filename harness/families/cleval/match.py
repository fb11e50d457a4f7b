"""CLEval: matches by character centres, with a penalty of one character for each split or merge."""

from dataclasses import replace

import numpy as np

from harness.arrays import Bools, Floats, Ints, count_by, flags, owners
from harness.families import texts
from harness.families.cleval.reading import characters_read, set_order
from harness.families.cleval.reasons import Because
from harness.families.cleval.rules import ClevalRules
from harness.families.cleval.spaces import free_cuts, space_centres
from harness.families.levels import without_spaces
from harness.families.text_reasons import GT, Telling, explained
from harness.match.ledger import Ledger, Outcome, text_ledger
from harness.overlap.centres import Centres, along_polygons, along_quads
from harness.overlap.cutting import trim_where_undecided
from harness.overlap.outlines import Outlines
from harness.overlap.scene import Scene, View
from harness.overlap.shares import Shares
from harness.shapes import DONT_CARE

EPSILON = 1e-5
MOST_GUESSED_CHARACTERS = 10
NO_RATIO = 1e5


def centres(scene: Scene, rules: ClevalRules) -> Centres:
    outlines, polygons = _as_scored(scene).outlines[0], scene.traits.polygons
    count = texts.lengths(texts.cased(scene.gt.texts, rules.case))
    dont_cares = np.flatnonzero(scene.gt.ignored)
    count[dont_cares] = _dont_care_lengths(outlines, dont_cares, polygons, rules)
    if polygons:
        return along_polygons(outlines, count)
    if rules.vertical == "w/h<0.5":
        return along_quads(outlines, count, _quad_ratio(outlines, "w/h") < 0.5)
    return along_quads(
        outlines, count, _quad_ratio(outlines, "2020" if rules.vertical == "2020" else "h/w") >= 2
    )


def match(scene: Scene, rules: ClevalRules) -> Ledger:
    words, polygons = ~scene.gt.ignored, scene.traits.polygons
    points = centres(scene, rules)
    shares = _shares(_as_scored(scene), rules)
    holder, centre = points.held_by(shares.pred_regions, shares.gt, shares.pred, strictly=polygons)
    holds = flags(holder, len(shares.gt))
    live, excused, linked, matched = _matches(shares, words, holds, rules)

    gt, pred = shares.gt[matched], shares.pred[matched]
    holder, centre = (np.cumsum(matched) - 1)[holder[matched[holder]]], centre[matched[holder]]
    gt_matches, pred_matches = count_by(gt, len(words)), count_by(pred, len(live))
    cuts = np.maximum(gt_matches - 1, 0), np.maximum(pred_matches - 1, 0)
    truth = texts.cased(scene.gt.texts, rules.case)
    readings = _readings(scene, rules) if rules.end_to_end else None
    characters, counts = points.count, np.ones(len(centre), bool)
    if rules.spaces == "free":
        free = free_cuts((truth, readings), (gt, pred), (holder, centre), points, scene.outlines[1])
        cuts = cuts[0] - free[0], cuts[1] - free[1]
        # A space's centre still links a prediction to its line, and gives it its place there.
        is_space = space_centres(points, truth, words)
        characters, counts = count_by(owners(points.count)[~is_space], len(words)), ~is_space[centre]
        truth, readings = without_spaces(truth), readings and without_spaces(readings)
    earliest = holder[counts][np.unique(centre[counts], return_index=True)[1]]
    gt_found, pred_found = count_by(gt[earliest], len(words)), count_by(pred[earliest], len(live))
    holdings = count_by(pred[holder[counts]], len(live))
    false_alarms = live & (pred_matches == 0)
    guessed = np.zeros(len(live), np.int64)
    ratio = _shape_ratio(_as_scored(scene).outlines[1], np.flatnonzero(false_alarms), polygons, rules)
    guessed[false_alarms] = _guess_characters(1 / (EPSILON + ratio))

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
        telling.ignored(Because.ON_DONT_CARES, excused)
        telling.unmatched(
            (Because.CROWDED, linked, shares.of_pred),
            (Because.LOOSE, holds, shares.of_pred),
            (Because.NO_CENTRE, True, np.nan),
            fits=holds,
            near=holds,
        )
        wrong = (ledger.gt.outcome == Outcome.MISREAD)[shares.gt]
        telling.matched((Because.MISREAD, wrong, gt_found[shares.gt]), (Because.FITS, True, shares.of_pred))
        lost = characters - gt_found
        telling.shapes(GT, Because.CENTRES_LOST, (ledger.gt.outcome == Outcome.MATCHED) & (lost > 0), lost)
        telling.grouped((Because.SPLIT, gt_matches), (Because.MERGED, pred_matches))

    return explained(ledger, shares, rules, tell)


def _readings(scene: Scene, rules: ClevalRules) -> list[str]:
    """The scorers stretch a predicted ### to the length of a don't-care of its shape."""
    readings = list(texts.cased(scene.pred.texts, rules.case))
    if DONT_CARE in readings:
        rows = np.flatnonzero([text == DONT_CARE for text in readings])
        guessed = _dont_care_lengths(_as_scored(scene).outlines[1], rows, scene.traits.polygons, rules)
        for row, length in zip(rows.tolist(), guessed.tolist(), strict=True):
            readings[row] = "#" * length
    return readings


def _as_scored(scene: Scene) -> Scene:
    return scene.with_fourth_vertices if scene.traits.polygons else scene


def _shares(scene: Scene, rules: ClevalRules) -> Shares:
    as_scorer: View = "buffer" if scene.traits.polygons else "shoelace"
    shares = scene.shares(as_scorer if rules.crossing == "scorer" else "even-odd")
    return trim_where_undecided(shares, scene.gt, rules.threshold)


def _matches(
    shares: Shares, words: Bools, holds: Bools, rules: ClevalRules
) -> tuple[Bools, Floats, Bools, Bools]:
    """The live predictions; for each pair, its share towards ignoring, whether linked, and whether it matches."""
    word = words[shares.gt]
    stored = np.float32 if rules.shares == "single" else np.float64
    share, threshold = shares.of_pred.astype(stored).astype(float), float(stored(rules.threshold))
    passes = np.greater if rules.ignoring == "above" else np.greater_equal
    spread = shares.sum_per_pred(share * (~word & holds)).astype(stored)
    live = ~(shares.preds_in(~word & passes(share, threshold)) | passes(spread, threshold))

    linked = holds & (share >= threshold)
    held = holds & word & live[shares.pred]
    split = shares.partners(held & linked)[0] > 1
    # The code of 2023 compares this one sum in double precision.
    merged = (shares.partners(held)[1] > 1) & (
        shares.sum_per_pred(share * held)[shares.pred] >= rules.threshold
    )
    excused = np.maximum(share, spread[shares.pred]).clip(max=1)
    return live, excused, linked, held & (shares.exclusive(linked) | (linked & split) | merged)


def _shape_ratio(outlines: Outlines, rows: Ints, polygons: bool, rules: ClevalRules) -> Floats:
    ratio = _quad_ratio(outlines, rules.shape_ratio)[rows]
    polygon = polygons | (outlines.written.count[rows] != 4)
    if rules.polygon_ratio == "none":
        ratio[polygon] = NO_RATIO
    else:
        short, long = outlines.rectangle_sides(rows[polygon]) + EPSILON
        ratio[polygon] = short / long
    return ratio


def _quad_ratio(outlines: Outlines, formula: str) -> Floats:
    # The code of June 2020 measured the top side in place of the left one.
    left = outlines.distance(1, 2) if formula == "2020" else outlines.distance(4, 1)
    width = (outlines.distance(1, 2) + outlines.distance(3, 4)) / 2 + EPSILON
    height = (outlines.distance(2, 3) + left) / 2 + EPSILON
    return height / width if formula == "h/w" else width / height


def _dont_care_lengths(outlines: Outlines, rows: Ints, polygons: bool, rules: ClevalRules) -> Ints:
    ratio = _shape_ratio(outlines, rows, polygons, rules)
    return _guess_characters(np.maximum(ratio, 1 / ratio))


def _guess_characters(elongation: Floats) -> Ints:
    return np.minimum(np.rint(0.5 + elongation), MOST_GUESSED_CHARACTERS).astype(np.int64)
