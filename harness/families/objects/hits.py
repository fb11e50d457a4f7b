"""AP at one IoU threshold from the hits alone, so that many repairs or cut-offs cost little."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from harness.arrays import Bools, Floats, Ints, count_by, offsets, order_by, sum_by
from harness.families.objects.ranking import average_precision
from harness.overlap.scene import Scene


@dataclass(frozen=True, eq=False)
class Queue:
    """The predictions of all classes in the order in which AP counts them."""

    scene: Scene
    ties: str

    @cached_property
    def turn(self) -> Ints:
        pred = self.scene.pred
        turn = np.empty(len(pred), np.int64)
        by_image = [pred.image] if self.ties == "image" else []
        turn[order_by(self.scene.score_ranks, *by_image)] = np.arange(len(pred))
        return turn

    @cached_property
    def order(self) -> Ints:
        """By class, then turn."""
        return order_by(self.scene.pred.codes, self.turn)

    @cached_property
    def _keys(self) -> Ints:
        return (self.scene.pred.codes * len(self.turn) + self.turn)[self.order]

    def hits(self, rows: Ints, labels: Ints, false_alarms: Bools) -> "Hits":
        """The given predictions as hits in the given classes, among the given false alarms."""
        order = order_by(labels, self.turn[rows])
        rows, labels = rows[order], labels[order]
        alarms, first = self._keys[false_alarms[self.order]], labels * len(self.turn)
        before = np.searchsorted(alarms, first + self.turn[rows]) - np.searchsorted(alarms, first)
        return Hits(rows, before, offsets(count_by(labels, len(self.scene.gt.labels))))

    def stakes(self, hit: Floats, counted: Floats) -> tuple[Floats, Floats]:
        """Roughly what each prediction is worth to its class's AP as a hit, and costs as a false alarm."""
        pred, order = self.scene.pred, self.order
        sizes = count_by(pred.codes, len(pred.labels))
        start = offsets(sizes)

        def running(values: Floats) -> Floats:
            total = np.concatenate([[0], np.cumsum(values)])
            return total[1:] - np.repeat(total[start[:-1]], sizes)

        own = hit[order]
        rank = running(counted[order]) + 1
        precision = (running(own) + 1) / rank
        # A false alarm lowers the precision of every hit that follows it.
        lowered = own * precision / rank
        later = np.repeat(sum_by(pred.codes[order], lowered, len(sizes)), sizes) - running(lowered)
        worth, cost = np.empty((2, len(pred)))
        worth[order], cost[order] = precision, np.maximum(later.round(9), 0)
        return worth, cost


@dataclass(frozen=True, eq=False)
class Hits:
    """Class c has the hits `start[c]:start[c + 1]`, best first."""

    rows: Ints
    false_alarms: Ints
    """How many of its class come before each hit."""
    start: Ints

    def ap(self, objects: Ints, rule: str, kept: Bools | None = None) -> Floats:
        """Shape (selections, classes); NaN without objects. Each row of `kept` selects each class's first hits."""
        kept = np.ones((1, len(self.rows)), bool) if kept is None else kept
        table = np.full((len(kept), len(objects)), np.nan)
        for label in np.flatnonzero(objects).tolist():
            own = slice(self.start[label], self.start[label + 1])
            hits = np.cumsum(kept[:, own], axis=1, dtype=np.int32)
            counted = (hits + self.false_alarms[own]).astype(np.int32)
            table[:, label] = average_precision(hits, counted, objects[label].repeat(len(kept)), rule)
        return table


def shared_out(amounts: Floats, labels: list[Ints], weights: list[Floats]) -> list[Floats]:
    """Each class's amount, shared among its shapes on both sides by their weights."""
    size = max(len(amounts), *(int(side.max(initial=0)) + 1 for side in labels))
    total = sum_by(np.concatenate(labels), np.concatenate(weights), size)
    per_weight = np.pad(amounts, (0, size - len(amounts))) / np.where(total > 0, total, 1)
    return [per_weight[side] * weight for side, weight in zip(labels, weights, strict=True)]
