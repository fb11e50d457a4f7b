"""How much of a convex quadrilateral a few others cover together, for many such groups at once."""

import numpy as np

from harness.arrays import Floats, Ints, count_by, offsets, owners, ratio, run_ends, run_starts, spans, sum_by
from harness.overlap.outlines import Outlines


def area_under(bases: Outlines, base: Ints, covers: Outlines, cover: Ints, shared: Floats) -> Floats:
    """For each row of `bases`, its area under the covers beside it. `base` is sorted; `shared` is each pair's.

    By inclusion and exclusion: a piece is a base clipped by some of its covers, and is clipped again by each
    later one until nothing is left. The work doubles with each cover of a pile, so groups must be small.
    """
    last = run_ends(base)  # Nothing clips these pieces again, and their areas are known.
    area = sum_by(base[last], shared[last], len(bases.written))
    group_end = np.searchsorted(base, base, "right")
    latest, sign = np.flatnonzero(~last), 1
    xy, sides = bases.corners[:, :, base[latest]].transpose(1, 2, 0).reshape(2, -1), np.full(len(latest), 4)
    while len(latest):
        corners, winding = covers.corners[:, :, cover[latest]], covers.written.winding[cover[latest]]
        xy, piece = _clip(xy, owners(sides), corners, winding)
        (x, y), following = xy - corners[0][:, piece], _following(piece)
        size = np.abs(sum_by(piece, x * y[following] - x[following] * y, len(latest))) / 2
        area += sign * sum_by(base[latest], size, len(area))

        later = np.where(size > 0, group_end[latest] - latest - 1, 0)
        parent, sides = owners(later), count_by(piece, len(latest))
        xy = xy.take(spans(offsets(sides)[parent], sides[parent]), axis=1)
        latest, sides, sign = spans(latest + 1, later), sides[parent], -sign
    return area


def _clip(xy: Floats, piece: Ints, corners: Floats, winding: Floats) -> tuple[Floats, Ints]:
    """Sutherland and Hodgman: each side of a piece's quadrilateral cuts off what lies beyond it."""
    for start, end in zip(corners, corners[[1, 2, 3, 0]], strict=True):
        along = ((end - start) * winding).take(piece, axis=1)
        x, y = xy - start.take(piece, axis=1)
        depth, following = along[0] * y - along[1] * x, _following(piece)
        inside = depth >= 0
        crossing = xy + (xy.take(following, axis=1) - xy) * ratio(depth, depth - depth[following])
        kept = np.flatnonzero(np.column_stack([inside, inside != inside[following]]))
        xy, piece = np.stack([xy, crossing], axis=2).reshape(2, -1).take(kept, axis=1), piece[kept // 2]
    return xy, piece


def _following(piece: Ints) -> Ints:
    """Each vertex's successor in its ring."""
    following = np.arange(1, len(piece) + 1)
    following[run_ends(piece)] = np.flatnonzero(run_starts(piece))
    return following
