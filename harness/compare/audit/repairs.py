"""Where a detector loses mAP. As in TIDE (Bolya et al., 2020), an error weighs what repairing it gives back."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from harness.arrays import Bools, Floats, Ints, count_by, flags, order_by, run_starts
from harness.compare.audit.account import Cause, by_size, culprits, images_behind, largest_first
from harness.errors import NotApplicableError
from harness.families.objects.hits import queue, shared_out
from harness.families.objects.rules import MapRules
from harness.match.ledger import Outcome
from harness.overlap.boxes import Closest
from harness.summarise.result import Result

BACKGROUND_IOU = 0.1
METHOD = (
    "Each amount is what repairing that kind of error alone gives back, "
    "so the amounts need not add up to all that is lost."
)
ABOUT = {
    "wrong class": "The box fits an object of another class.",
    "poor location": "The box lies on an object of its class, but too far off to count.",
    "wrong class and location": "The box lies loosely on an object of another class.",
    "duplicate": "The box fits an object that a higher-scoring box has taken.",
    "background": "The box lies on no object.",
    "missed": "No box finds the object, not even a misplaced or misnamed one.",
}


@dataclass(frozen=True, eq=False)
class Losses:
    result: Result
    iou: float
    value: float
    """The mean AP at `iou`, the protocol's first threshold."""
    causes: list[Cause]

    def to_dict(self, most_images: int | None = None, *, describe: bool = False) -> dict[str, Any]:
        return {
            "signature": self.result.signature,
            "iou": self.iou,
            "value": self.value,
            "method": METHOD,
            "causes": [cause.to_dict(most_images, describe=describe) for cause in self.causes],
        }


def losses(result: Result) -> Losses:
    """Every kind of error, largest first."""
    if not result.ranking:
        raise NotApplicableError(f"Losses are weighed in AP, and {result.protocol.name} gives none.")
    rules, scene, ledger = result.ranking.rules, result.scene, result.ledger
    gt, pred, queued = scene.gt, scene.pred, queue(scene, rules.ties)
    objects = count_by(gt.codes[ledger.gt.weight > 0], len(gt.labels))
    if not objects.any():
        raise NotApplicableError(f"No object counts under {result.protocol.name}, so mAP is undefined.")
    false_alarms, unfound = ledger.pred.weight > ledger.pred.credit, ledger.gt.outcome == Outcome.MISSED
    errors, target = _errors(result, rules, false_alarms)
    missed = unfound & ~flags(target[target >= 0], len(gt))

    def class_ap(removed: Bools, mended: Ints, forgiven: Ints) -> Floats:
        rows = np.concatenate([ledger.match_pred, mended])
        labels = gt.codes[np.concatenate([ledger.match_gt, target[mended]])]
        left = objects - count_by(gt.codes[forgiven], len(objects))
        alarms = false_alarms & ~removed
        hits = queued.hits(rows, labels, alarms)
        ap = hits.ap(left, rules, lambda: count_by(pred.codes[alarms], len(left))[: len(left)])
        # A class with nothing left to find is perfect.
        return np.nan_to_num(ap, nan=1) * (objects > 0) / np.count_nonzero(objects)

    nothing, no_errors = target[:0], np.zeros(len(pred), bool)
    base = class_ap(no_errors, nothing, nothing)
    worth, cost = queued.stakes(ledger.pred.credit, ledger.pred.weight)
    causes = []
    for name, about in ABOUT.items():
        wrong = errors.get(name, no_errors)
        mended = _first_for_each(np.flatnonzero(wrong & (target >= 0)), target, queued.turn)
        mended = mended[unfound[target[mended]]]
        forgiven = np.flatnonzero(missed) if name == "missed" else nothing
        gains = class_ap(wrong, mended, forgiven) - base
        rows = np.flatnonzero(wrong)
        gt_rows = np.concatenate([forgiven, target[mended]])
        weights = [np.concatenate([np.ones(len(forgiven)), worth[mended]]), cost[rows]]
        amounts = shared_out(gains, [gt.codes[gt_rows], pred.codes[rows]], weights)
        shapes = {
            "gt": culprits("gt", gt_rows, amounts[0], a=result),
            "pred": culprits("pred", rows, amounts[1], a=result),
        }
        details = {"classes": largest_first(gt.labels, gains)}
        causes.append(Cause(name, about, float(gains.sum()), images_behind(shapes), shapes, details))
    return Losses(result, rules.iou, float(base.sum()), by_size(causes))


def _errors(result: Result, rules: MapRules, false_alarms: Bools) -> tuple[dict[str, Bools], Ints]:
    """The false alarms of each kind, and the object that a repair would give each; -1 for none."""
    gt, pred = result.scene.gt, result.scene.pred
    closest = {"poor location": Closest(len(pred)), "wrong class": Closest(len(pred))}
    on_object, least = np.zeros(len(pred), bool), min(BACKGROUND_IOU, rules.iou)
    errors = {"duplicate": result.ledger.pred.outcome == Outcome.DUPLICATE}
    left, target = false_alarms & ~errors["duplicate"], np.full(len(pred), -1)
    for pairs in rules.gauge(result.scene).blocks(least, by_class=False, rows=np.flatnonzero(left)):
        near = pairs.take(np.flatnonzero(pairs.iou >= least))
        on_object[near.pred] = True
        kinds = gt.codes[near.gt] == pred.codes[near.pred], rules.fits(near.iou)
        for found, eligible in zip(closest.values(), kinds, strict=True):
            found.offer(near.pred[eligible], near.gt[eligible], near.iou[eligible])
    for name, found in closest.items():
        errors[name] = left & (found.partner >= 0)
        target[errors[name]] = found.partner[errors[name]]
        left &= ~errors[name]
    return errors | {"wrong class and location": left & on_object, "background": left & ~on_object}, target


def _first_for_each(rows: Ints, target: Ints, turn: Ints) -> Ints:
    """Of the predictions that aim at one object, the one with the highest score."""
    rows = rows[order_by(target[rows], turn[rows])]
    return rows[run_starts(target[rows])]
