"""Which classes are taken for which, at the protocol's first IoU threshold."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from harness.arrays import Ints, falling_ranks, flags, order_by
from harness.match.greedy import first_come
from harness.overlap.boxes import Overlaps
from harness.overlap.scene import Scene
from harness.summarise.classes import natural_order

if TYPE_CHECKING:
    from harness.families.objects.ranking import Ranking

BACKGROUND = "background"
NO_ROW = -1


@dataclass(frozen=True, eq=False)
class Confusion:
    """Each object and each prediction that counts is in one pair. `NO_ROW` on a side is the background."""

    scene: Scene
    gt: Ints
    pred: Ints
    iou: float
    cutoff: float | None

    def cells(self, classes: list[str]) -> tuple[list[str], Ints]:
        """The names, and rows of truth, predicted class and count for the cells that are not empty, fullest first.

        The names are `classes`, then any others that were predicted, then the background.
        """
        gt, pred = self.scene.gt, self.scene.pred
        predicted = {pred.labels[code] for code in np.unique(pred.codes[self.pred[self.pred >= 0]]).tolist()}
        names = [*classes, *natural_order(predicted - set(classes))]
        place = {name: position for position, name in enumerate(names)}
        places = np.array([place.get(label, 0) for label in pred.labels], np.int64)
        row, column = (
            np.append(places[side.codes], len(names))[rows]
            for side, rows in ((gt, self.gt), (pred, self.pred))
        )
        background = BACKGROUND
        while background in place:
            background = f"({background})"
        keys, counts = np.unique(row * (len(names) + 1) + column, return_counts=True)
        cells = np.column_stack([*np.divmod(keys, len(names) + 1), counts])
        return [*names, background], cells[np.argsort(-counts, kind="stable")]

    def to_dict(self, classes: list[str]) -> dict[str, Any]:
        names, cells = self.cells(classes)
        listed = [[names[row], names[column], count] for row, column, count in cells.tolist()]
        return {"iou": self.iou, "min_score": self.cutoff, "classes": names, "cells": listed}


def confusion(ranking: "Ranking", cutoff: float | None = None) -> Confusion:
    """The protocol's own hits are the diagonal, so it agrees with the per-class table.

    Then each false alarm, by falling score, takes the missed object of another class that it fits best.
    """
    scene, ledger = ranking.scene, ranking.ledger
    live = ledger.pred.weight > 0
    if cutoff is not None and scene.pred.score is not None:
        live &= scene.pred.score >= cutoff
    hit = live[ledger.match_pred]
    gt, pred = ledger.match_gt[hit], ledger.match_pred[hit]
    missed = np.flatnonzero((ledger.gt.weight > 0) & ~flags(gt, len(scene.gt)))
    alarms = np.flatnonzero(live & ~flags(pred, len(scene.pred)))
    taken, takers = _across_classes(ranking, scene.part(missed, alarms).scene)
    unfound, strays = np.delete(missed, taken), np.delete(alarms, takers)
    return Confusion(
        scene,
        np.concatenate([gt, missed[taken], unfound, np.full(len(strays), NO_ROW)]),
        np.concatenate([pred, alarms[takers], np.full(len(unfound), NO_ROW), strays]),
        ranking.rules.iou,
        max((each for each in (cutoff, scene.min_score) if each is not None), default=None),
    )


def _across_classes(ranking: "Ranking", scene: Scene) -> tuple[Ints, Ints]:
    shares = Overlaps.joined(list(ranking.rules.gauge(scene).blocks(ranking.rules.iou, by_class=False)))
    fits = ranking.rules.fits(shares.iou) & (scene.gt.codes[shares.gt] != scene.pred.codes[shares.pred])
    gt, pred = shares.gt[fits], shares.pred[fits]
    order = order_by(scene.score_ranks[pred], pred, falling_ranks(shares.iou[fits]), gt)
    won = order[first_come(pred[order], gt[order])]
    return gt[won], pred[won]
