"""The area that two regions share, for many pairs at once."""

import numpy as np

from harness.arrays import Floats, Ints, blocks, owners, ratio, spans, sum_by
from harness.overlap.regions import Regions

# Past this many pairs of edges, GEOS's sweep is quicker than taking them all.
MOST_EDGE_PAIRS = 6_000
BLOCK = 1 << 16
KEPT_BITS = 40


def shared_area(a: Regions, a_rows: Ints, b: Regions, b_rows: Ints) -> Floats:
    a_bounds, b_bounds = a.bounds.take(a_rows, axis=1), b.bounds.take(b_rows, axis=1)
    extent = np.minimum(a_bounds[2:], b_bounds[2:]) - np.maximum(a_bounds[:2], b_bounds[:2])
    width, height = np.maximum(extent, 0)
    shared: Floats = width * height
    unsure = np.flatnonzero((shared > 0) & ~(a.upright[a_rows] & b.upright[b_rows]))

    cost = a.count[a_rows[unsure]] * b.count[b_rows[unsure]]
    intricate, plain = unsure[cost > MOST_EDGE_PAIRS], unsure[cost <= MOST_EDGE_PAIRS]
    if len(intricate):
        import shapely

        common = shapely.intersection(a.geometries(a_rows[intricate]), b.geometries(b_rows[intricate]))
        shared[intricate] = shapely.area(common)
    for block in blocks(cost[cost <= MOST_EDGE_PAIRS], BLOCK):
        pairs = plain[block]
        shared[pairs] = _sum_over_edges(a, a_rows[pairs], b, b_rows[pairs])

    # Rounding off the last bits makes a share of exactly 0, a half or the whole come out exactly.
    scale = (width * (a_bounds[3] - a_bounds[1] + b_bounds[3] - b_bounds[1]))[unsure]
    step = np.ldexp(1.0, np.frexp(scale)[1] - KEPT_BITS)
    whole = np.minimum(a.area[a_rows[unsure]], b.area[b_rows[unsure]])
    rounded = np.maximum(np.rint(ratio(shared[unsure], step)), 0) * step
    shared[unsure] = np.where(rounded > whole - step, whole, rounded)
    return shared


def _sum_over_edges(a: Regions, a_rows: Ints, b: Regions, b_rows: Ints) -> Floats:
    """Minus half the sum, over pairs of edges, of the area between the two, signed by their directions.

    On any vertical line, two intervals share half of (the gaps between unlike ends less the gaps between
    like ends). Integrating that over x holds for concave regions and holes too, and has no special cases.
    """
    (a_left, a_right), (b_left, b_right) = a.spread, b.spread
    pair, i = owners(a.count[a_rows]), spans(a.first[a_rows], a.count[a_rows])
    other = b_rows[pair]
    useful = np.flatnonzero(
        np.maximum(a_left[i], b.bounds[0][other]) < np.minimum(a_right[i], b.bounds[2][other])
    )
    pair, i, other = pair[useful], i[useful], other[useful]
    each, j = owners(b.count[other]), spans(b.first[other], b.count[other])
    left = np.maximum(a_left[i][each], b_left[j])
    width = np.minimum(a_right[i][each], b_right[j]) - left
    both = np.flatnonzero(width > 0)
    pair, i, j, left, width = pair[each[both]], i[each[both]], j[both], left[both], width[both]

    a_from, b_from, a_slope, b_slope = a.edges[0][i], b.edges[0][j], a.slopes[i], b.slopes[j]
    left_gap = a.edges[1][i] - b.edges[1][j] + a_slope * (left - a_from) - b_slope * (left - b_from)
    right_gap = left_gap + (a_slope - b_slope) * width
    gaps = np.abs(left_gap) + np.abs(right_gap)
    between = width * (gaps + 2 * ratio(np.minimum(left_gap * right_gap, 0), gaps))
    signed = np.copysign(between, (a.edges[2][i] - a_from) * (b.edges[2][j] - b_from))
    return sum_by(pair, signed, len(a_rows)) * a.winding[a_rows] * b.winding[b_rows] / -4
