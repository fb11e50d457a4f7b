"""AP on resamples of the images. An image drawn twice counts twice.

A resample changes no match and no order, only weights. So the running totals of hits and false alarms, at the stops
where precision may peak, are sparse sums of the images' weights: laid out once, and then used for every draw.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from harness.arrays import (
    Bools,
    Floats,
    Ints,
    count_by,
    flags,
    offsets,
    order_by,
    ratio,
    run_ends,
    run_starts,
)
from harness.families.objects.average_precision import average_precision, tail
from harness.families.objects.ranking import Ranking
from harness.match.figures import Weights
from harness.match.ledger import Outcome

# A class with more peaks is followed at this many, and the draws are shifted by what that takes from its AP.
MOST_STOPS = 512
# Keeps the arrays in the processor's cache.
STOPS_AT_ONCE = 2048


class Batch(NamedTuple):
    """Curves with about as many stops, side by side. The shorter ones repeat their last."""

    curves: Ints
    places: Ints
    """Shape (stops, curves): where each stop is among those of all thresholds."""
    gains: Any
    """Sums the images' weights into the hits and the false alarms since the stop before: (stops, 2, curves) rows."""


@dataclass(frozen=True, eq=False)
class Resampler:
    """Curves are numbered as in `Ranking.hits`, and a position is a prediction's place in `Ranking.order`."""

    ranking: Ranking
    size: int

    def mean_ap(self, by_image: Weights, chosen: Bools) -> Floats:
        """Shape (figures, draws), from weights (images, draws) and each figure's (classes, thresholds)."""
        rules, objects, strayed = self.ranking.rules, self.objects @ by_image, self._strays @ by_image
        np.cumsum(strayed, axis=0, out=strayed)
        shares = chosen.transpose(0, 2, 1).reshape(len(chosen), -1).astype(np.float64)
        total = np.zeros((len(chosen), by_image.shape[1]))
        for curves, places, gains in self._batches:
            label = curves % len(objects)
            totals = (gains @ by_image).reshape(len(places), 2, len(curves), -1)
            totals[0, 1] -= strayed[self._first_place[label]]
            _accumulate(np.add, totals)
            found, alarms = totals[:, 0], totals[:, 1]
            alarms += strayed.take(places + 1, axis=0)
            if rules.curve_end == "slope":
                ends = (each.astype(np.int64) for each in (found[-1], alarms[-1], objects[label]))
                total += shares[:, curves] @ tail(*ends)
            alarms += found
            precision = found / np.maximum(alarms, 1, out=alarms)
            _accumulate(np.maximum, precision[::-1])
            reached = self._reached(found, np.maximum(objects[label], 1))
            precision[0] *= reached[0]
            precision[1:] *= reached[1:] - reached[:-1]
            total += shares[:, curves] @ precision.sum(axis=0)
        return ratio(total, chosen.sum(axis=2, dtype=np.float64) @ (objects > 0))

    def _reached(self, found: Weights, objects: Weights) -> Weights:
        """The share of AP that lies at this recall and below."""
        if self.ranking.rules.ap == "area":
            return found / objects
        percent = found * 100
        percent /= objects
        halves = np.floor(percent)
        halves += np.ceil(percent, out=percent)
        return self._shares.take(halves.astype(np.int32), mode="clip")

    @cached_property
    def _shares(self) -> Weights:
        """On each whole percent of recall, and between each two: the other kinds of AP step nowhere else."""
        halves = np.arange(201)
        return average_precision(halves, halves, halves, 0 * halves + 200, self.ranking.rules).astype(
            np.float32
        )

    @cached_property
    def objects(self) -> Any:
        """Sums the images' weights into each class's objects."""
        gt, counted = self.ranking.scene.gt, self.ranking.levels.gt_counted[:, self.size]
        return self._summer(gt.codes[counted], gt.image[counted], len(gt.labels))

    @cached_property
    def _stops(self) -> tuple[Ints, Ints, Ints]:
        """The positions at which any curve stops; then each curve's stops, as curve and place among those."""
        hits, start = self.ranking.hits(self.size), self.ranking.class_start
        # Precision rises along a run of hits, so only the last of each run can be a peak.
        peaks = run_ends(hits.curve) | run_ends(hits.false_alarms)
        curve, position = hits.curve[peaks], self.ranking.position[hits.rows[peaks]]
        if self.ranking.rules.curve_end == "slope":  # It starts from the curve's very end.
            ended = np.unique(curve)
            last = start[ended % len(self.ranking.objects) + 1] - 1
            curve, position = np.append(curve, ended), np.append(position, last)
        every = np.flatnonzero(flags(position, start[-1]))
        label, first = start.searchsorted(every, "right") - 1, every.searchsorted(start)
        step = -(-np.diff(first) // MOST_STOPS)
        kept = every[(first[label + 1] - 1 - np.arange(len(every))) % step[label] == 0]
        keys = np.sort(curve * len(kept) + kept.searchsorted(position))
        return kept, *np.divmod(keys[run_starts(keys)], max(len(kept), 1))

    @cached_property
    def _first_place(self) -> Ints:
        return self._stops[0].searchsorted(self.ranking.class_start)

    @cached_property
    def _strays(self) -> Any:
        """The predictions that are false alarms at every threshold. Row k + 1 has those just before stop k."""
        levels, pred, kept = self.ranking.levels, self.ranking.scene.pred, self._stops[0]
        strays = levels.pred_counted[:, self.size] & ~flags(levels.rows, len(pred))
        positions = np.flatnonzero(strays[self.ranking.order])
        rows, place = self.ranking.order[positions], kept.searchsorted(positions)
        needed = place < self._first_place[pred.codes[rows] + 1]
        return self._summer(place[needed] + 1, pred.image[rows[needed]], len(kept) + 1)

    @cached_property
    def _batches(self) -> list[Batch]:
        levels, pred, classes = self.ranking.levels, self.ranking.scene.pred, len(self.ranking.objects)
        kept, curve, place = self._stops
        lengths = count_by(curve, classes * len(self.ranking.rules.thresholds))
        first, groups = offsets(lengths), list(_alike(lengths))
        hit_row, width = np.zeros((2, len(lengths)), np.int64)
        starts = offsets(np.array([2 * len(group) * lengths[group[0]] for group in groups], np.int64))
        for group, start in zip(groups, starts.tolist(), strict=False):
            hit_row[group], width[group] = start + np.arange(len(group)), len(group)

        order = order_by(self.ranking.position[levels.rows])
        taker, outcomes = levels.rows[order], levels.outcome[order, self.size].T
        label, next_place = pred.codes[taker], kept.searchsorted(self.ranking.position[taker])
        keys, rows, images = curve * (len(kept) + 1) + place, [], []
        for level, outcome in enumerate(outcomes):
            own = level * classes + label
            step = keys.searchsorted(own * (len(kept) + 1) + next_place) - first[own]
            counts = (outcome != Outcome.IGNORED.value) & (step < lengths[own])
            rows.append((hit_row[own] + width[own] * (2 * step + (outcome != Outcome.MATCHED.value)))[counts])
            images.append(pred.image[taker[counts]].astype(np.int32))
        gains = self._summer(np.concatenate(rows), np.concatenate(images), int(starts[-1]))

        def places(group: Ints) -> Ints:
            return place[first[group] + np.minimum(np.arange(lengths[group[0]])[:, None], lengths[group] - 1)]

        return [
            Batch(group, places(group), gains[starts[at] : starts[at + 1]]) for at, group in enumerate(groups)
        ]

    def _summer(self, row: Ints, image: Any, rows: int) -> Any:
        return summer(row, image, (rows, len(self.ranking.scene.images)))


def summer(row: Ints, image: Any, shape: tuple[int, int], times: Any = None) -> Any:
    """The matrix that adds the weight of each `image` to its `row`, once or so many `times`."""
    order = order_by(row)
    values = np.ones(len(row), np.float32) if times is None else times[order].astype(np.float32)
    return csr_array((values, image[order], offsets(count_by(row, shape[0]))), shape=shape)


def _alike(lengths: Ints) -> Iterator[Ints]:
    """The curves that have stops, longest first, in groups that waste little when padded to one length."""
    left = np.argsort(-lengths, kind="stable")[: np.count_nonzero(lengths)]
    while len(left):
        longest = lengths[left[0]]
        count = np.count_nonzero(lengths[left[: STOPS_AT_ONCE // longest]] >= 0.7 * longest)
        yield left[:count]
        left = left[count:]


def _accumulate(operation: np.ufunc, rows: Weights) -> None:
    """In place, down the first axis, where NumPy's own is several times slower."""
    for before, row in pairwise(rows):
        operation(row, before, out=row)
