"""Cuts shapes out of other shapes: words out of don't-cares, don't-cares out of predictions.

Cutting needs GEOS, is slow and seldom decides anything, so callers bound its effect first and cut only where
the bounds leave a doubt.
"""

import numpy as np

from harness.arrays import Bools, Floats, Ints, flags, order_by, sum_by
from harness.errors import InputError
from harness.overlap.areas import shared_area
from harness.overlap.clipping import area_under
from harness.overlap.outlines import Outlines
from harness.overlap.pairs import near_pairs
from harness.overlap.regions import Geometries, Regions, unions
from harness.overlap.shares import Shares
from harness.shapes import Shapes

# Keeps a bound on the safe side of rounding.
SLACK = 1e-6
MOST_CLIPPED = 7
MOST_CUT = 2_000


def cut_out(regions: Regions, rows: Ints, cutters: Regions, cutter_rows: Ints) -> Regions:
    """`regions`, with each of `cutter_rows` cut out of the row beside it."""
    if not len(rows):
        return regions
    if (most := np.bincount(rows).max()) > MOST_CUT:
        raise InputError(
            f"{most:,} shapes would be cut out of one, which is past the limit of {MOST_CUT:,}. "
            "Check the ground truth for a don't-care that covers a whole page."
        )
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


def area_on_neighbours(shares: Shares, outlines: tuple[Outlines, Outlines], pairs: Ints) -> Floats:
    """For each pair, the prediction's area outside its word and inside any other ground-truth shape."""
    (gt, pred), size = outlines, len(shares.pred_regions)
    touching = shares.area > 0
    count = shares.sum_per_pred(touching)
    crowded = flags(shares.pred[pairs], size) & (count > 1)
    awkward = (
        ~pred.convex_quad | shares.preds_in(touching & ~gt.convex_quad[shares.gt]) | (count > MOST_CLIPPED)
    )

    plain = np.flatnonzero(touching & (crowded & ~awkward)[shares.pred])
    # Slivers go first, as clipping them ends soonest.
    plain = plain[order_by(shares.pred[plain], (shares.of_pred[plain] > 0.5).astype(int))]
    covered = area_under(pred, shares.pred[plain], gt, shares.gt[plain], shares.area[plain])
    if len(rest := np.flatnonzero(touching & (crowded & awkward)[shares.pred])):
        import shapely

        rows, union = _joined(shares.pred[rest], shares.gt_regions, shares.gt[rest])
        covered[rows] = shapely.area(shapely.intersection(shares.pred_regions.geometries(rows), union))
    return np.maximum(covered[shares.pred[pairs]] - shares.area[pairs], 0)


def _joined(group: Ints, regions: Regions, rows: Ints) -> tuple[Ints, Geometries]:
    """The distinct groups, and for each the union of its rows."""
    order = order_by(group)
    distinct, index = np.unique(group[order], return_inverse=True)
    return distinct, unions(regions.geometries(rows[order]), index, len(distinct))
