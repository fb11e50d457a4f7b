"""The ways in which protocols turn an outline into a region, where it is not a plain simple polygon."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from harness.arrays import Bools, Floats, Ints, count_by, flags, offsets
from harness.errors import InputError
from harness.overlap.regions import Geometries, Regions, unions

# Crossings grow with the square of a scribble's length.
MOST_WINDING = 100


@dataclass(frozen=True, eq=False, repr=False)
class Outlines:
    written: Regions
    """The outlines as they stand, with shoelace areas."""

    @cached_property
    def corners(self) -> Floats:
        """The first four vertices, the last repeated if there are fewer: shape (4, 2, rows)."""
        index = self.written.first + np.minimum(np.arange(4)[:, None], self.written.count - 1)
        return self.written.edges[:2].take(index, axis=1).swapaxes(0, 1)

    def distance(self, one: int, other: int) -> Floats:
        """Between two corners, numbered from 1."""
        x, y = self.corners[one - 1] - self.corners[other - 1]
        return np.sqrt(x * x + y * y)

    def rectangle_sides(self, rows: Ints) -> Floats:
        """The short and the long side of the smallest enclosing rectangle: shape (2, rows)."""
        return np.sort(np.linalg.norm(np.diff(self.rectangle_corners(rows), axis=0), axis=2), axis=0)

    def rectangle_corners(self, rows: Ints) -> Floats:
        """Three corners in a row of the smallest enclosing rectangle: shape (3, rows, 2)."""
        if not len(rows):
            return np.zeros((3, 0, 2))
        import shapely

        xy, owner = shapely.get_coordinates(shapely.oriented_envelope(self.hulls(rows)), return_index=True)
        count = count_by(owner, len(rows))
        return xy[offsets(count)[:-1] + np.minimum(np.arange(3)[:, None], count - 1)]

    @cached_property
    def _left_turns(self) -> Ints:
        """For a quadrilateral, 0 or 4 if convex, 1 or 3 if concave, 2 if it crosses itself; else -1."""
        side = self.corners[[1, 2, 3, 0]] - self.corners
        following = side[[1, 2, 3, 0]]
        turns = side[:, 0] * following[:, 1] - side[:, 1] * following[:, 0]
        width, height = self.written.bounds[2:] - self.written.bounds[:2]
        clear = (self.written.count == 4) & (np.abs(turns) > 1e-9 * width * height).all(axis=0)
        return np.where(clear, (turns > 0).sum(axis=0), -1)

    @cached_property
    def convex_quad(self) -> Bools:
        return self._left_turns % 4 == 0

    @cached_property
    def unsound(self) -> Ints:
        """The rows that are not simple polygons: they cross or touch themselves, or have no area."""
        suspects = np.flatnonzero((self._left_turns == -1) | (self._left_turns == 2))
        if not len(suspects):
            return suspects
        import shapely

        sound = self.written.count[suspects] >= 3
        sound[sound] = shapely.is_valid(self.written.geometries(suspects[sound]))
        return suspects[~sound]

    @cached_property
    def filled(self) -> Regions:
        """What the even-odd rule fills."""
        rows = self.unsound
        if not len(rows):
            return self.written
        import shapely

        closed = np.flatnonzero(self.written.count[rows] >= 3)
        lines = shapely.boundary(self.written.geometries(rows[closed]))
        bounds = self.written.bounds[:, rows[closed]]
        if (shapely.length(lines) > MOST_WINDING * (bounds[2:] - bounds[:2]).sum(axis=0)).any():
            raise InputError(
                f"A self-crossing outline is over {MOST_WINDING} times as long as its width and height together, "
                "which is past the limit. Check that its vertices are written in order around the shape."
            )
        lines = shapely.node(lines)
        faces, line = shapely.get_parts(shapely.polygonize(lines[:, None]), return_index=True)
        x, y = shapely.get_coordinates(shapely.point_on_surface(faces)).T
        odd = self.written.hold(rows[closed[line]], x, y)
        return self.written.with_geometries(rows, unions(faces[odd], closed[line[odd]], len(rows)))

    @cached_property
    def crossed(self) -> Bools:
        """The outline crosses itself, so that its shoelace area is not what it covers."""
        rows = self.unsound
        return flags(rows[~np.isclose(self.filled.area[rows], self.written.area[rows])], len(self.written))

    def buffered(self, only: Bools | None = None) -> Regions:
        """What shapely's `buffer(0)` keeps: for a bow-tie, one of its wings."""
        rows = self.unsound[self.written.count[self.unsound] >= 3]
        rows = rows if only is None else rows[only[rows]]
        if not len(rows):
            return self.filled
        import shapely

        return self.filled.with_geometries(rows, shapely.buffer(self.written.geometries(rows), 0))

    def hulls(self, rows: Ints) -> Geometries:
        import shapely

        if not len(rows):
            return np.empty(0, object)
        distinct, index = np.unique(rows, return_inverse=True)
        xy, owner = self.written.vertices(distinct)
        # A line through the vertices, each taken twice so that one vertex makes a line too.
        lines = shapely.linestrings(xy.repeat(2, axis=0), indices=owner.repeat(2))
        return np.asarray(shapely.convex_hull(lines))[index]

    def hulled(self) -> Regions:
        rows = np.flatnonzero(~self.convex_quad)
        return self.written.with_geometries(rows, self.hulls(rows)) if len(rows) else self.written
