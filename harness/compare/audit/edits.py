"""Pairs the shapes of two ground truths, to tell which were kept, changed, divided, added or removed."""

from dataclasses import dataclass

import numpy as np

from harness.arrays import Bools, Ints, count_by, flags, owners, spans
from harness.overlap.outlines import Outlines
from harness.overlap.pairs import near_pairs
from harness.overlap.regions import Regions
from harness.overlap.shares import Shares
from harness.shapes import Shapes

SAME_OBJECT = 0.5
# Above 0.5, or the larger piece of a divided word would pass for the whole.
SAME_WORD = 0.8
MOSTLY = 0.5


@dataclass(frozen=True, eq=False)
class Edits:
    """Over a pool that holds the rows of both ground truths."""

    twin: Ints
    """The same shape's row in the other ground truth, or the row itself if it has none."""
    divided: Bools
    """Text without a twin, which the other ground truth divides into words differently."""
    redrawn: Bools
    """The twin has other vertices."""


def edits(pool: Shapes, is_new: Bools) -> Edits:
    old, new = np.flatnonzero(~is_new), np.flatnonzero(is_new)
    twin, divided = np.arange(len(pool)), np.zeros(len(pool), bool)
    if pool.kind == "words":
        _, one, other = np.intersect1d(pool.image[old], pool.image[new], return_indices=True)
        twin[old[one]], twin[new[other]] = new[other], old[one]
        return Edits(twin, divided, divided)

    is_text = pool.kind == "text"
    regions = _regions(pool)
    one, other = near_pairs(pool.image[old], regions.bounds[:, old], pool.image[new], regions.bounds[:, new])
    shares = Shares.between(regions, regions, old[one], new[other])
    one, other = shares.gt, shares.pred
    # Equal outlines are twins even if they have no area.
    likeness = np.where(_same_vertices(pool, one, other), 2, shares.iou)
    close = np.flatnonzero(likeness > (SAME_WORD if is_text else SAME_OBJECT))
    unlike = [column[one[close]] != column[other[close]] for column in (pool.ignored, pool.codes)]
    close = close[np.lexsort((*unlike, -likeness[close]))]
    taken: dict[int, int] = {}
    for first, second in zip(one[close].tolist(), other[close].tolist(), strict=True):
        if first not in taken and second not in taken:
            taken[first], taken[second] = second, first
    twin[list(taken)] = list(taken.values())

    if is_text:
        free = twin == np.arange(len(pool))
        overlap = free[one] & free[other] & (np.maximum(shares.of_gt, shares.of_pred) >= MOSTLY)
        alone = shares.exclusive(overlap)
        twin[one[alone]], twin[other[alone]] = other[alone], one[alone]
        divided = flags(np.concatenate([one[overlap & ~alone], other[overlap & ~alone]]), len(pool))
    redrawn = ~_same_vertices(pool, np.arange(len(pool)), twin)
    if pool.masks is not None:
        from harness.masks import column, stated

        given = column(stated(pool))
        redrawn |= given != given[twin]
    return Edits(twin, divided, redrawn)


def _regions(pool: Shapes) -> Regions:
    if pool.geometry == "box":
        return Regions.of_bounds(pool.boxes.T)
    return Outlines(Regions.of_outlines(pool.xy, pool.start)).filled


def _same_vertices(pool: Shapes, one: Ints, other: Ints) -> Bools:
    same = pool.sides[one] == pool.sides[other]
    sides = pool.sides[one] * same
    moved = (pool.xy[spans(pool.start[one], sides)] != pool.xy[spans(pool.start[other], sides)]).any(axis=1)
    return same & (count_by(owners(sides)[moved], len(one)) == 0)
