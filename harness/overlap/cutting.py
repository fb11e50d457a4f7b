"""Cuts shapes out of other shapes: words out of don't-cares, don't-cares out of predictions.

Cutting needs GEOS, is slow and seldom decides anything, so callers bound its effect first and cut only where
the bounds leave a doubt.
"""

import numpy as np

from harness.arrays import Bools, Floats, Ints, flags, order_by, sum_by
from harness.overlap.areas import shared_area
from harness.overlap.pairs import near_pairs
from harness.overlap.regions import Geometries, Regions, unions
from harness.overlap.shares import Shares
from harness.shapes import Shapes

# Keeps a bound on the safe side of rounding.
SLACK = 1e-6


def cut_out(regions: Regions, rows: Ints, cutters: Regions, cutter_rows: Ints) -> Regions:
    """`regions`, with each of `cutter_rows` cut out of the row beside it."""
    if not len(rows):
        return regions
    import shapely

    distinct, removed = _joined(rows, cutters, cutter_rows)
    return regions.with_geometries(distinct, shapely.difference(regions.geometries(distinct), removed))


def trim_dont_cares(shares: Shares, gt: Shapes, preds: Bools) -> Shares:
    """The shares, with the words cut out of every don't-care that one of the given predictions overlaps."""
    dont_care, word, _ = _intrusions(shares, gt, preds)
    return shares.reshaped(
        cut_out(shares.gt_regions, dont_care, shares.gt_regions, word), shares.pred_regions
    )


def trim_where_undecided(shares: Shares, gt: Shapes, threshold: float) -> Shares:
    """Trims the don't-cares, except near predictions that are ignored or live at this threshold either way."""
    on_dont_care = gt.ignored[shares.gt]
    maybe_ignored = shares.sum_per_pred(shares.of_pred * on_dont_care) >= threshold - SLACK
    dont_care, _, area = _intrusions(shares, gt, maybe_ignored)
    least_shared = shares.area - sum_by(dont_care, area, len(gt))[shares.gt]
    enough = least_shared > (threshold + SLACK) * shares.pred_area[shares.pred]
    return trim_dont_cares(shares, gt, maybe_ignored & ~shares.preds_in(on_dont_care & enough))


def _intrusions(shares: Shares, gt: Shapes, preds: Bools) -> tuple[Ints, Ints, Floats]:
    """The don't-cares that the given predictions overlap, the words that reach into them, and by how much."""
    regions = shares.gt_regions
    dont_cares = np.flatnonzero(
        gt.ignored & flags(shares.gt[preds[shares.pred] & (shares.area > 0)], len(gt))
    )
    words = np.flatnonzero(~gt.ignored & flags(gt.image[dont_cares], len(gt.images))[gt.image])
    a, b = near_pairs(
        gt.image[dont_cares], regions.bounds[:, dont_cares], gt.image[words], regions.bounds[:, words]
    )
    area = shared_area(regions, dont_cares[a], regions, words[b])
    return dont_cares[a][area > 0], words[b][area > 0], area[area > 0]


def area_on_neighbours(shares: Shares, pairs: Ints, negligible: float) -> Floats:
    """For each pair, the prediction's area outside its word and inside any other ground-truth shape.

    An area that is at most the `negligible` share of its prediction may be overstated, up to that share.
    """
    regions, pred = shares.gt_regions, shares.pred[pairs]
    others = shares.area.copy()
    others[pairs] = 0
    area = shares.sum_per_pred(others)
    notable = flags(pred, len(area)) & (area > negligible * shares.pred_area)

    # The sum is exact unless two of the shapes under the prediction overlap each other.
    under = np.flatnonzero(notable[shares.pred] & (shares.area > 0))
    group, rows = shares.pred[under], shares.gt[under]
    a, b = near_pairs(group, regions.bounds[:, rows], group, regions.bounds[:, rows])
    a, b = a[a < b], b[a < b]
    tangled = flags(group[a[shared_area(regions, rows[a], regions, rows[b]) > 0]], len(area))
    if tangled.any():
        import shapely

        distinct, covered = _joined(group[tangled[group]], regions, rows[tangled[group]])
        on_any = shapely.area(shapely.intersection(shares.pred_regions.geometries(distinct), covered))
        area[distinct] = np.maximum(on_any - sum_by(pred, shares.area[pairs], len(area))[distinct], 0)
    return area[pred]


def _joined(group: Ints, regions: Regions, rows: Ints) -> tuple[Ints, Geometries]:
    """The distinct groups, and for each the union of its rows."""
    order = order_by(group)
    distinct, index = np.unique(group[order], return_inverse=True)
    return distinct, unions(regions.geometries(rows[order]), index, len(distinct))
