"""The masks and polygons of objects in memory."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from harness.errors import InputError
from harness.read.parsing.object_outlines import as_masks


def masks_of(records: Sequence[Any], key: str, to_numpy: Callable[[Any], Any]) -> tuple[Any, list[int]]:
    """A copy for `Shapes.masks`, and how many each record has. `key` is `masks` or `polygons`."""
    given = [record[key] for record in records]
    if key == "polygons":
        polygons = [to_numpy(polygon).astype(np.float64).reshape(-1, 2) for each in given for polygon in each]
        if not all(np.isfinite(polygon).all() for polygon in polygons):
            raise InputError("a polygon has a coordinate that is not a finite number")
        return as_masks(polygons), list(map(len, given))
    rows = [mask for each in given if len(each) for mask in _copied(each, to_numpy)]
    return np.fromiter(rows, object, len(rows)), list(map(len, given))


def _copied(given: Any, to_numpy: Callable[[Any], Any]) -> list[Any]:
    from copy import deepcopy

    from harness.masks import packed

    if isinstance(given, list | tuple) and (
        any(isinstance(mask, Mapping) for mask in given) or _are_polygons(given)
    ):
        return [
            dict(mask) | {"counts": deepcopy(mask["counts"])}
            if isinstance(mask, Mapping)
            else deepcopy(mask) or None
            for mask in given
        ]
    pixels = to_numpy(given)
    pixels = pixels[:, 0] if pixels.ndim == 4 and pixels.shape[1] == 1 else pixels
    if pixels.ndim != 3 or not pixels.size:
        raise InputError(f"`masks` has the shape {pixels.shape}. It takes (objects, height, width)")
    if pixels.dtype != bool and ((pixels != 0) & (pixels != (255 if pixels.max() == 255 else 1))).any():
        raise InputError("`masks` holds values other than 0 and 1. Apply your threshold, as in `masks > 0.5`")
    return packed(pixels)


def _are_polygons(given: Sequence[Any]) -> bool:
    """Nested lists are COCO's polygons, unless they hold nothing but a picture's 0 and 1."""
    if not all(isinstance(mask, list | tuple) for mask in given):
        return False
    return any(number not in (0, 1) for mask in given for row in mask for number in row)
