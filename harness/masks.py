"""Objects' masks, from whatever a file states to checked run lengths. Only their users import pycocotools."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NoReturn

import msgspec
import numpy as np
from numpy.typing import NDArray

from harness import run_lengths
from harness.arrays import Floats, Ints, run_starts
from harness.errors import InputError
from harness.shapes import Shapes

Rle = dict[str, Any]
"""As pycocotools takes it: `size` is the height and the width, and `counts` the compressed runs."""
Polygons = list[list[float]]

# pycocotools walks along each edge in fifths of a pixel, and counts pixels in 32 bits.
FARTHEST, MOST_PIXELS = 100_000, 2**31 - 1
# Its `area` fails on longer lists under NumPy 2.
BATCH = 255


class Runs(msgspec.Struct, gc=False):
    size: tuple[int, int]
    counts: str | list[int]


STATED = msgspec.json.Decoder(list[Runs | Polygons | None])


def column(masks: list[Any]) -> NDArray[np.object_]:
    """For `Shapes.masks`."""
    return np.fromiter(masks, object, len(masks))


def packed(pixels: NDArray[Any]) -> list[Rle]:
    """From an array of shape (masks, height, width)."""
    from pycocotools import mask

    return list(mask.encode(np.asfortranarray(np.moveaxis(pixels != 0, 0, 2)).view(np.uint8)))


def stated(shapes: Shapes) -> list[Any]:
    """Each row's `Runs` or polygons; None or an empty list where it has no mask."""
    if shapes.masks is None:
        return [None] * len(shapes)
    text = msgspec.json.encode(
        [
            mask | {"counts": mask["counts"].decode("latin-1")}
            if type(mask) is dict and type(mask.get("counts")) is bytes
            else mask
            for mask in shapes.masks.tolist()
        ],
        enc_hook=_listed,
    )
    try:
        return STATED.decode(text)
    except msgspec.ValidationError as error:
        fault, _, place = str(error).partition(" - at `$[")
        _refuse(
            shapes, int(place.partition("]")[0]), f"is neither a list of polygons nor run lengths ({fault})"
        )


def rasterised(
    shapes: Shapes, canvases: Sequence[tuple[int, int]] = (), given: list[Any] | None = None
) -> Shapes:
    """The table with checked masks, their bounds as its boxes and their areas as `box_area`.

    Polygons need each image's height and width. A row without a mask gets its box as one.
    `given` spares reading what is `stated` again.
    """
    if shapes.rasterised:
        return shapes
    from pycocotools import mask

    given = given or stated(shapes)
    rles = _checked(shapes, given)
    for row in [row for row, rle in enumerate(rles) if rle is None]:
        left, top, right, bottom = shapes.boxes[row].tolist()
        polygons = given[row] or [[left, top, left, bottom, right, bottom, right, top]]
        height, width = canvases[shapes.image[row]]
        if height * width > MOST_PIXELS:
            _refuse(
                shapes, row, f"is on a picture of more than {MOST_PIXELS:,} pixels, which is past the limit"
            )
        for polygon in polygons:
            if (
                len(polygon) % 2
                or not -FARTHEST <= min(polygon, default=0) <= max(polygon, default=0) <= FARTHEST
            ):
                _refuse(shapes, row, f"has a polygon that is not pairs of coordinates within ±{FARTHEST:,}")
        parts = mask.frPyObjects([each for each in polygons if len(each) > 4] or [[0.0] * 6], height, width)
        rles[row] = parts[0] if len(parts) == 1 else mask.merge(parts)
    bounds, area = np.zeros((len(rles), 4)), np.zeros(len(rles))
    for first in range(0, len(rles), BATCH):
        batch = slice(first, first + BATCH)
        bounds[batch], area[batch] = mask.toBbox(rles[batch]), mask.area(rles[batch])
    bounds[:, 2:] += bounds[:, :2]
    corners: dict[str, Any] = {"xy": bounds.reshape(-1, 2), "start": 2 * np.arange(len(rles) + 1)}
    return replace(shapes, **corners, oriented=False, masks=column(rles), box_area=area, rasterised=True)


def shared_pixels(gt: Shapes, gt_rows: Ints, pred: Shapes, pred_rows: Ints) -> Floats:
    """For pairs of rows of two rasterised tables."""
    from pycocotools import mask

    assert gt.masks is not None and pred.masks is not None and pred.box_area is not None
    order = np.argsort(gt_rows, kind="stable")
    first = np.flatnonzero(run_starts(gt_rows[order]))
    preds, ends = pred.masks[pred_rows[order]].tolist(), [*first[1:].tolist(), len(order)]
    shares = np.empty(len(order))
    for own, begin, end in zip(gt.masks[gt_rows[order[first]]], first.tolist(), ends, strict=False):
        # Against a crowd, the library's IoU is the share of the prediction.
        shares[order[begin:end]] = mask.iou(preds[begin:end], [own], [True])[:, 0]
    return np.rint(shares * pred.box_area[pred_rows])


def _checked(shapes: Shapes, given: list[Any]) -> list[Any]:
    """The run lengths as `Rle`, and None for the other rows."""
    from pycocotools import mask

    rles: list[Any] = [None] * len(given)
    rows = [row for row, each in enumerate(given) if type(each) is Runs]
    for row in rows:
        (height, width), counts = given[row].size, given[row].counts
        if not (height > 0 < width and height * width <= MOST_PIXELS):
            _refuse(shapes, row, f"has the size {width}x{height}; the limit is 1 to {MOST_PIXELS:,} pixels")
        if type(counts) is str:
            rles[row] = {"size": [height, width], "counts": counts.encode()}
        elif sum(counts) == height * width and min(counts) >= 0:
            rles[row] = mask.frPyObjects({"size": [height, width], "counts": counts}, height, width)
        else:
            rles[row] = {"size": [height, width], "counts": b""}
    pixels = np.array([given[row].size[0] * given[row].size[1] for row in rows], np.int64)
    for index in np.flatnonzero(~run_lengths.sound([rles[row]["counts"] for row in rows], pixels)):
        _refuse(shapes, rows[index], "has run lengths that are damaged, or do not add up to its size")
    return rles


def _listed(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _refuse(shapes: Shapes, row: int, fault: str) -> NoReturn:
    side = "predicted" if shapes.ignore is None else "ground-truth"
    raise InputError(f"A {side} mask of image {shapes.images[shapes.image[row]]} {fault}.")
