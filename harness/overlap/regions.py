"""What each outline covers, as directed edges. Shapely is imported only for the rows that need it."""

from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harness.arrays import Bools, Floats, Ints, blocks, count_by, offsets, owners, ratio, spans, sum_by

Geometries = NDArray[Any]


@dataclass(frozen=True, eq=False, repr=False)
class Regions:
    """Row i is bounded by the edges `first[i]` to `first[i] + count[i]`, which may form several rings."""

    edges: Floats
    """x0, y0, x1, y1: shape (4, edges)."""
    first: Ints
    count: Ints
    area: Floats
    winding: Floats
    """1 or -1: the sign of the shoelace sum over the row's edges."""
    bounds: Floats
    """Left, top, right, bottom of the outline as written: shape (4, rows)."""
    upright: Bools
    """The region is exactly its bounds."""
    reshaped: Geometries
    """The geometry of rows that are no longer their outline, else None."""

    @staticmethod
    def of_outlines(xy: Floats, start: Ints) -> "Regions":
        """Takes each outline to be simple; `outlines.filled` mends those that are not."""
        first, count = start[:-1], np.diff(start)
        edges = np.empty((4, len(xy)))
        edges[:2] = xy.T
        edges[2:, :-1] = edges[:2, 1:]
        edges[2:, start[1:] - 1] = edges[:2, first]
        x0, y0, x1, y1 = edges
        if (count == 4).all():  # `reduceat` is slow over short runs.
            corners = [edges[:2, corner::4] for corner in range(4)]
            low, high = reduce(np.minimum, corners), reduce(np.maximum, corners)
        else:
            low, high = np.minimum.reduceat(edges[:2], first, 1), np.maximum.reduceat(edges[:2], first, 1)
        left, top = np.repeat(low, count, axis=1)
        signed = np.add.reduceat((x0 - left) * (y1 - top) - (x1 - left) * (y0 - top), first) / 2
        area = np.abs(signed)
        square_cornered = np.logical_and.reduceat((x0 == x1) | (y0 == y1), first)
        upright = (count == 4) & square_cornered & (area == (high - low).prod(axis=0))
        winding = np.where(signed < 0, -1.0, 1.0)
        return Regions(
            edges, first, count, area, winding, np.vstack([low, high]), upright, np.empty(len(first), object)
        )

    @staticmethod
    def of_bounds(bounds: Floats) -> "Regions":
        corners = bounds[[0, 1, 2, 1, 2, 3, 0, 3]].T.reshape(-1, 2)
        return Regions.of_outlines(corners, np.arange(0, len(corners) + 1, 4))

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def slopes(self) -> Floats:
        x0, y0, x1, y1 = self.edges
        return ratio(y1 - y0, x1 - x0)

    @cached_property
    def spread(self) -> tuple[Floats, Floats]:
        """Each edge's least and greatest x."""
        return np.minimum(self.edges[0], self.edges[2]), np.maximum(self.edges[0], self.edges[2])

    def vertices(self, rows: Ints) -> tuple[Floats, Ints]:
        """The rows' vertices, and for each the position of its row in `rows`."""
        return self.edges[:2, spans(self.first[rows], self.count[rows])].T, owners(self.count[rows])

    def geometries(self, rows: Ints) -> Geometries:
        import shapely

        distinct, index = np.unique(rows, return_inverse=True)
        geometries = self.reshaped[distinct]
        plain = np.flatnonzero(shapely.is_missing(geometries))
        if len(plain):
            xy, owner = self.vertices(distinct[plain])
            geometries[plain] = shapely.polygons(shapely.linearrings(xy, indices=owner))
        return geometries[index]

    def with_geometries(self, rows: Ints, geometries: Geometries) -> "Regions":
        """These regions, with the given rows covering the given geometries instead."""
        import shapely

        parts, part_row = shapely.get_parts(shapely.orient_polygons(geometries), return_index=True)
        rings, ring_part = shapely.get_rings(parts, return_index=True)
        xy, ring = shapely.get_coordinates(rings, return_index=True)
        leading = np.flatnonzero(ring[:-1] == ring[1:])
        counts = count_by(part_row[ring_part[ring[leading]]], len(rows))
        changes = {
            "first": self.edges.shape[1] + offsets(counts)[:-1],
            "count": counts,
            "area": shapely.area(geometries),
            "winding": 1.0,
            "upright": False,
            "reshaped": geometries,
        }
        columns = {name: getattr(self, name).copy() for name in changes}
        for name, values in changes.items():
            columns[name][rows] = values
        return replace(
            self, edges=np.hstack([self.edges, np.vstack([xy[leading].T, xy[leading + 1].T])]), **columns
        )

    def centroids(self, rows: Ints) -> Floats:
        """Shape (2, rows). The middle of the bounds where there is no area."""
        counts = self.count[rows]
        row = owners(counts)
        middle = (self.bounds[:2, rows] + self.bounds[2:, rows]) / 2
        x0, y0, x1, y1 = self.edges[:, spans(self.first[rows], counts)] - np.vstack([middle, middle])[:, row]
        cross = x0 * y1 - x1 * y0
        moments = np.array([sum_by(row, ends * cross, len(rows)) for ends in (x0 + x1, y0 + y1)])
        return np.add(middle, ratio(moments, 3 * sum_by(row, cross, len(rows))))

    def hold(self, rows: Ints, x: Floats, y: Floats, *, strictly: bool = False) -> Bools:
        """Whether each row holds its point by the crossing-number test; `strictly` leaves the outline out."""
        left, top, right, bottom = self.bounds
        held = (left[rows] <= x) & (x < right[rows]) & (top[rows] <= y) & (y < bottom[rows])
        unsure = np.flatnonzero(held if strictly else held & ~self.upright[rows])
        for block in blocks(self.count[rows[unsure]], 1 << 16):
            points = unsure[block]
            held[points] = self._inside(rows[points], x[points], y[points], strictly)
        return held

    def _inside(self, rows: Ints, x: Floats, y: Floats, strictly: bool) -> Bools:
        point, edge = owners(self.count[rows]), spans(self.first[rows], self.count[rows])
        level = y[point]
        level_with = np.flatnonzero((self.edges[1][edge] - level) * (self.edges[3][edge] - level) <= 0)
        point = point[level_with]
        (x0, y0, x1, y1), x, y = self.edges.take(edge[level_with], axis=1), x[point], y[point]
        crosses = ((y0 <= y) != (y1 <= y)) & (x < ratio((x0 - x1) * (y - y1), y0 - y1) + x1)
        inside = count_by(point[crosses], len(rows)) % 2 == 1
        if strictly:
            inside[point[((x0 - x) * (y1 - y) == (x1 - x) * (y0 - y)) & ((x0 - x) * (x1 - x) <= 0)]] = False
        return inside


def unions(geometries: Geometries, group: Ints, groups: int) -> Geometries:
    """The union of the geometries in each group; `group` is sorted."""
    import shapely

    sizes = count_by(group, groups)
    joined = np.full(groups, shapely.Polygon(), object)
    alone = sizes[group] == 1
    joined[group[alone]] = geometries[alone]
    several, index = np.unique(group[~alone], return_inverse=True)
    if len(several):
        collections = np.asarray(shapely.geometrycollections(geometries[~alone], indices=index))
        joined[several] = shapely.union_all(collections[:, None], axis=1)
    return joined
