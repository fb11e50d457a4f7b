"""Which prediction takes which object, at every IoU threshold and for every object size."""

from typing import NamedTuple

import numpy as np

from harness.arrays import Bools, Ints, among, falling_ranks, flags, order_by, run_ends, run_starts
from harness.families.objects.roles import Roles
from harness.match.greedy import first_come

NOTHING = -1


class Choices(NamedTuple):
    """The objects that predictions may take. A prediction's come together, best first."""

    gt: Ints
    pred: Ints
    steps: Ints
    """How many of the thresholds the pair reaches."""

    def take(self, pairs: Ints) -> "Choices":
        return Choices(*(column[pairs] for column in self))


class Takings(NamedTuple):
    rows: Ints
    """Predictions."""
    takes: Bools
    gt: Ints
    """Whether each takes an object, and which. Both broadcast to (sizes, thresholds, rows)."""


def choices(roles: Roles) -> Choices:
    rules, gauge = roles.rules, roles.rules.gauge(roles.scene)
    near = gauge.overlaps(rules.iou)
    fit = gauge.fit(near)
    steps = rules.reached(fit)
    pairs = np.flatnonzero((steps > 0) & roles.takes_part[near.pred] & ~roles.left_out[near.gt])
    several = np.flatnonzero(_has_several(near.pred[pairs]))
    own = pairs[several] if rules.equal_ious == "first" else pairs[several][::-1]
    pairs[several] = own[order_by(near.pred[own], falling_ranks(fit[own]))]
    if rules.matching == "best":
        pairs = pairs[run_starts(near.pred[pairs])]
    return Choices(near.gt, near.pred, steps).take(pairs)


def takings(offered: Choices, roles: Roles) -> list[Takings]:
    """Most objects are wanted only by predictions that have no other choice, and need no greedy pass."""
    several = _has_several(offered.pred)
    tangled = flags(offered.gt[several], len(roles.absorbs)) & ~roles.absorbs
    contested = several | tangled[offered.gt]
    return [
        _unopposed(offered.take(np.flatnonzero(~contested)), roles),
        _contested(offered.take(np.flatnonzero(contested)), roles),
    ]


def _has_several(pred: Ints) -> Bools:
    return ~(run_starts(pred) & run_ends(pred))


def _unopposed(offered: Choices, roles: Roles) -> Takings:
    """A prediction takes its object at the thresholds that it reaches and no higher score did."""
    gt, pred, steps = offered.take(order_by(offered.gt, roles.scene.score_ranks[offered.pred]))
    levels = np.arange(len(roles.rules.thresholds))[:, None]
    base = gt * (len(levels) + 1)
    gone = np.roll(np.maximum.accumulate(base + steps), 1) - base
    gone[run_starts(gt) | roles.absorbs[gt]] = 0
    rows = np.flatnonzero(steps > gone)
    takes = (levels >= gone[rows]) & (levels < steps[rows])
    return Takings(pred[rows], takes[None], gt[rows][None, None])


def _contested(offered: Choices, roles: Roles) -> Takings:
    scene, levels = roles.scene, len(roles.rules.thresholds)
    gt, pred, steps = offered.take(order_by(scene.score_ranks[offered.pred]))
    first = run_starts(pred)
    turn = np.cumsum(first) - 1
    group = scene.gt.image[gt] * len(scene.gt.labels) + scene.gt.codes[gt]
    taken = np.full((len(roles.gt_counted), levels, first.sum()), NOTHING)
    for size, counted in enumerate(roles.gt_counted):
        # Objects that count are tried first. Where that changes no prediction's order, all sizes match alike.
        pairs = order_by(2 * turn + ~counted[gt])
        if not size:
            usual = pairs
        else:
            pairs = pairs[among(group, group[pairs != usual])]
            taken[size] = np.where(flags(turn[pairs], taken.shape[2]), NOTHING, taken[0])
        for level in range(levels):
            if len(pairs := pairs[steps[pairs] > level]):
                won = pairs[first_come(turn[pairs], gt[pairs], roles.absorbs[gt[pairs]])]
                taken[size, level, turn[won]] = gt[won]
    takes = taken != NOTHING
    rows = np.flatnonzero(takes.any(axis=(0, 1)))
    return Takings(pred[first][rows], takes.take(rows, axis=2), taken.take(rows, axis=2))
