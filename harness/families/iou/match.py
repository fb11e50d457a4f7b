"""One-to-one pairs above an IoU threshold: ICDAR 2015's protocols and those that reweigh its pairs."""

import numpy as np

from harness.arrays import Bools, Floats, flags, order_by, sum_by
from harness.families import texts
from harness.families.iou.reasons import Because
from harness.families.iou.rules import IouRules
from harness.families.text_reasons import GT, PRED, Excused, Telling, explained
from harness.match.greedy import first_come
from harness.match.ledger import Ledger, Outcome, text_ledger
from harness.overlap import rectangles
from harness.overlap.cutting import area_on_neighbours
from harness.overlap.scene import Scene, View
from harness.overlap.shares import share

TIGHTNESS_ALLOWANCE = 0.01


def match(scene: Scene, rules: IouRules) -> Ledger:
    view: View = "shoelace" if rules.crossing == "scorer" else "even-odd"
    shares = rectangles.upright_shares(scene) if rules.upright else scene.shares(view)
    words = ~scene.gt.ignored
    wanted = scene.gt.texts if rules.reads_text else []
    if rules.text == "word-spotting":
        forms = {word: texts.dictionary_form(word) or "" for word in set(wanted)}
        wanted = [forms[word] for word in wanted]
        words &= texts.lengths(wanted) > 0
    live = ~shares.preds_in(~words[shares.gt] & (shares.of_pred > rules.dont_care))
    invalid, too_low = _dropped(scene, rules)
    dropped = invalid | too_low
    live &= ~dropped

    fits = overlapping = shares.iou > rules.iou
    turned = np.zeros(len(fits))
    if rules.angle is not None:
        gt_angle, pred_angle = rectangles.angles(scene)
        turned = np.abs(gt_angle[shares.gt] - pred_angle[shares.pred])
        fits = overlapping & (turned < np.pi * rules.angle)
    close = np.flatnonzero(words[shares.gt] & live[shares.pred] & fits)
    if rules.order == "file":
        close = close[order_by(shares.gt[close], scene.pred.file_order[shares.pred[close]])]
    pairs = close[first_come(shares.gt[close], shares.pred[close])]
    gt, pred = shares.gt[pairs], shares.pred[pairs]

    read = np.ones(len(pairs))
    if rules.reads_text:
        both = texts.pick(wanted, gt), texts.pick(scene.pred.texts, pred)
        truth, reading = (texts.cased(side, rules.case) for side in both)
        read = texts.agreement(truth, reading, rules.text)
    recall = precision = read if rules.credit == "pair" else read * shares.iou[pairs]
    if rules.credit == "tightness":
        area = shares.gt_area[gt]
        recall = recall * _tightness(area - shares.area[pairs], area)
        stray = area_on_neighbours(shares, scene.outlines, pairs)
        precision = precision * _tightness(stray, shares.pred_area[pred])
    credits = sum_by(gt, recall, len(words)), sum_by(pred, precision, len(live))

    def tell(telling: Telling) -> None:
        telling.shapes(GT, Because.NOT_IN_DICTIONARY, ~words & ~scene.gt.ignored)
        telling.ignored(Excused.ON_DONT_CARE, shares.of_pred)
        telling.shapes(PRED, Because.INVALID, invalid)
        telling.shapes(PRED, Because.UNDER_FLOOR, too_low)
        telling.unmatched(
            (Because.TAKEN, fits, shares.iou),
            (Because.WRONG_ANGLE, overlapping, np.degrees(turned)),
            (Because.TOO_FAR, True, shares.iou),
            fits=fits,
        )
        telling.pairs(
            (Outcome.MISSED,), fits & dropped[shares.pred], (Because.ONLY_DROPPED, True, shares.iou)
        )
        earned = sum_by(pairs, read, len(fits))
        right, wrong = _verdicts(rules)
        cleaned = rules.text == "word-spotting" and np.not_equal(wanted, scene.gt.texts)[shares.gt]
        telling.matched(
            (right, earned == 1, shares.iou), (Because.NOT_SPOTTED, cleaned, earned), (wrong, True, earned)
        )

    ledger = text_ledger(words, live, (gt, pred), credits, misread=read < 1)
    ledger.pred.outcome[dropped] = Outcome.DROPPED
    ledger.remarks["Predictions dropped for an invalid outline"] = int((invalid & ~too_low).sum())
    ledger.remarks[f"Predictions dropped for scoring {rules.score_floor} or less"] = int(too_low.sum())
    return explained(ledger, shares, rules, tell)


def _dropped(scene: Scene, rules: IouRules) -> tuple[Bools, Bools]:
    """The predictions that go for their outline, and for their score."""
    pred, nothing = scene.pred, np.zeros(len(scene.pred), bool)
    return (
        flags(scene.outlines[1].unsound, len(pred)) if rules.invalid == "drop" else nothing,
        nothing if rules.score_floor is None or pred.score is None else pred.score <= rules.score_floor,
    )


def _verdicts(rules: IouRules) -> tuple[Because, Because]:
    """The reasons for a pair that is read correctly, and for one that is not."""
    right, wrong = Because.READ, Because.MISREAD
    if rules.lexicon != "none":
        right, wrong = Because.CORRECTED_READ, Because.CORRECTED_MISREAD
    if not rules.reads_text:
        right = {"pair": Because.FITS, "iou": Because.EARNS_IOU}.get(rules.credit, Because.EARNS_TIGHTNESS)
    return right, Because.PARTLY_READ if rules.text == "ned" else wrong


def _tightness(stray: Floats, area: Floats) -> Floats:
    excess = share(stray, area)
    # Only the shoelace area of a self-crossing outline can be out of range; the public scorer then gives 0.
    sound = (stray >= 0) & (stray <= area) & (area > 0)
    return np.where(excess <= TIGHTNESS_ALLOWANCE, 1, 1 - excess) * sound
