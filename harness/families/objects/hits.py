"""The order in which AP counts predictions, and AP from the hits alone, so that repairs and cut-offs cost little."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from harness.arrays import Bools, Floats, Ints, count_by, offsets, order_by, sum_by
from harness.families.objects.average_precision import average_precision, tail
from harness.families.objects.rules import MapRules
from harness.overlap.scene import Scene
from harness.shapes import Shapes


def queue(scene: Scene, ties: str) -> "Queue":
    image = scene.pred.image
    by_image = ties == "image" and scene.kept("out of order", lambda: bool((image[1:] < image[:-1]).any()))
    keys = [scene.score_ranks, image][: 1 + by_image]
    return scene.kept(("queue", by_image), lambda: Queue(scene.pred, keys))


@dataclass(frozen=True, eq=False, repr=False)
class Queue:
    pred: Shapes
    keys: list[Ints]
    """What goes before file order."""

    @cached_property
    def turn(self) -> Ints:
        """Each prediction's place among those of all classes."""
        turn = np.empty(len(self.pred), np.int64)
        turn[order_by(*self.keys)] = np.arange(len(self.pred))
        return turn

    @cached_property
    def order(self) -> Ints:
        """By class, then turn."""
        return order_by(self.pred.codes, *self.keys)

    @cached_property
    def position(self) -> Ints:
        """Each prediction's place in `order`."""
        position = np.empty(len(self.pred), np.int64)
        position[self.order] = np.arange(len(self.pred))
        return position

    @cached_property
    def class_start(self) -> Ints:
        return offsets(count_by(self.pred.codes, len(self.pred.labels)))

    @cached_property
    def _keys(self) -> Ints:
        return (self.pred.codes * len(self.turn) + self.turn)[self.order]

    def hits(self, rows: Ints, labels: Ints, false_alarms: Bools) -> "Hits":
        """The given predictions as hits in the given classes, among the given false alarms."""
        order = order_by(labels, self.turn[rows])
        rows, labels = rows[order], labels[order]
        alarms, first = self._keys[false_alarms[self.order]], labels * len(self.turn)
        before = np.searchsorted(alarms, first + self.turn[rows]) - np.searchsorted(alarms, first)
        return Hits(rows, labels, before)

    def stakes(self, hit: Floats, counted: Floats) -> tuple[Floats, Floats]:
        """Roughly what each prediction is worth to its class's AP as a hit, and costs as a false alarm."""
        pred, order = self.pred, self.order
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


@dataclass(frozen=True, eq=False, repr=False)
class Hits:
    """The hits of several precision-recall curves, curve by curve and best first."""

    rows: Ints
    curve: Ints
    false_alarms: Ints
    """How many of its curve come before each hit."""

    @property
    def so_far(self) -> Ints:
        """How many hits its curve has up to and with each."""
        return np.arange(1, len(self.curve) + 1) - offsets(count_by(self.curve, 0))[self.curve]

    def take(self, kept: Bools) -> "Hits":
        at = np.flatnonzero(kept)
        return Hits(self.rows[at], self.curve[at], self.false_alarms[at])

    def ap(self, objects: Ints, rules: MapRules, all_false_alarms: Callable[[], Ints]) -> Floats:
        """For each curve; NaN without objects."""
        hits = self.so_far
        ap = average_precision(self.curve, hits, hits + self.false_alarms, objects, rules)
        if rules.curve_end == "slope":
            return ap + tail(count_by(self.curve, len(objects)), all_false_alarms(), objects)
        return ap


def shared_out(amounts: Floats, labels: list[Ints], weights: list[Floats]) -> list[Floats]:
    """Each class's amount, shared among its shapes on both sides by their weights."""
    size = max(len(amounts), *(int(side.max(initial=0)) + 1 for side in labels))
    total = sum_by(np.concatenate(labels), np.concatenate(weights), size)
    per_weight = np.pad(amounts, (0, size - len(amounts))) / np.where(total > 0, total, 1)
    return [per_weight[side] * weight for side, weight in zip(labels, weights, strict=True)]
