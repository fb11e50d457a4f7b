"""The figures that labelling tools draw, in pixels."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from harness.arrays import Bools
from harness.read.parsing.gathering import rectangle

BOX, ROTATED = "box", "rotated box"
ELLIPSE_VERTICES = 72
MOST_PIXELS = 2**28


class Figure(NamedTuple):
    noun: str
    bounds: Sequence[float]
    outline: Sequence[float] = ()
    """x and y in turn, unless the figure is an upright box or a mask."""
    mask: dict[str, Any] | None = None


def polygon(xy: Sequence[float], noun: str = "polygon") -> Figure:
    if len(xy) % 2 or not math.isfinite(sum(xy)):
        raise ValueError("its points are not pairs of finite numbers")
    xs, ys = xy[::2], xy[1::2]
    return Figure(noun, (min(xs), min(ys), max(xs), max(ys)), () if noun == BOX else xy)


def box(xy: Sequence[float], degrees: float = 0, pivot: Sequence[float] = ()) -> Figure:
    """From opposite corners, in either order. It turns clockwise, about its centre if no pivot is given."""
    if not degrees % 360:
        return polygon(xy, BOX)
    centre = (xy[0] + xy[2]) / 2, (xy[1] + xy[3]) / 2
    return polygon(_turned(rectangle(*xy), degrees, pivot or centre), ROTATED)


def ellipse(x: float, y: float, across: float, down: float, degrees: float = 0) -> Figure:
    """From its centre and its radii. The bounds are exact, and the outline lies on the curve."""
    steps = np.linspace(0, math.tau, ELLIPSE_VERTICES, endpoint=False)
    xy = np.column_stack([x + across * np.cos(steps), y + down * np.sin(steps)]).ravel().tolist()
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    wide, high = math.hypot(across * cos, down * sin), math.hypot(across * sin, down * cos)
    noun = "circle" if across == down else "ellipse"
    return Figure(noun, (x - wide, y - high, x + wide, y + high), _turned(xy, degrees, (x, y)))


def mask(patch: Bools, left: int, top: int, width: float, height: float) -> Figure | None:
    """From a patch of a picture of this size. None if no pixel of the picture is set."""
    if not (width >= 1 and height >= 1 and width * height <= MOST_PIXELS):
        raise ValueError(f"a mask needs its image's width and height, of at most {MOST_PIXELS:,} pixels")
    width, height = int(width), int(height)
    patch = patch[max(0, -top) : max(0, height - top), max(0, -left) : max(0, width - left)]
    rows, columns = np.flatnonzero(patch.any(axis=1)), np.flatnonzero(patch.any(axis=0))
    if not len(rows):
        return None
    left, top = max(0, left) + int(columns[0]), max(0, top) + int(rows[0])
    patch = patch[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    column, row = np.nonzero(np.diff(patch.T, axis=1, prepend=False, append=False))
    runs = np.diff((column + left) * height + row + top, prepend=0, append=width * height)
    bounds = left, top, left + patch.shape[1], top + patch.shape[0]
    return Figure("mask", bounds, mask={"size": [height, width], "counts": runs.tolist()})


def _turned(xy: Sequence[float], degrees: float, pivot: Sequence[float]) -> list[float]:
    turn, centre = complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees))), complex(*pivot)
    points = [(complex(x, y) - centre) * turn + centre for x, y in zip(xy[::2], xy[1::2], strict=True)]
    return [value for point in points for value in (point.real, point.imag)]
