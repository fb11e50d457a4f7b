"""Objects' masks, from whatever a file states to checked run lengths. Only their users import pycocotools."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NoReturn

import msgspec
import numpy as np
from numpy.typing import NDArray

from harness import run_lengths
from harness.arrays import Floats, Ints, count_by, offsets, run_starts
from harness.errors import InputError
from harness.forking import in_halves
from harness.shapes import Shapes

Rle = dict[str, Any]
"""As pycocotools takes it: `size` is the height and the width, and `counts` the compressed runs."""
Polygons = list[list[float]]

# pycocotools walks along each edge in fifths of a pixel, and counts pixels in 32 bits.
FARTHEST, MOST_PIXELS = 100_000, 2**31 - 1
# Its `area` fails on longer lists under NumPy 2.
BATCH = 255
TOGETHER = 16
WORTH_A_FORK = 4_000
"""In masks."""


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

    stated_masks = column(given or stated(shapes))

    def measured(own: Sequence[int]) -> tuple[NDArray[np.object_], Floats, Floats]:
        rows = np.array(own, np.int64)
        chosen, rles = stated_masks[rows], np.empty(len(rows), object)
        coded = np.array([type(each) is Runs for each in chosen.tolist()], bool)
        rles[coded] = column(_checked(shapes, rows[coded], chosen[coded].tolist()))
        rles[~coded] = column(_drawn(shapes, rows[~coded], chosen[~coded].tolist(), canvases))
        bounds, area = np.zeros((len(rles), 4)), np.zeros(len(rles))
        for first in range(0, len(rles), BATCH):
            batch = rles[at := slice(first, first + BATCH)].tolist()
            bounds[at], area[at] = mask.toBbox(batch), mask.area(batch)
        return rles, bounds, area

    halves = in_halves(measured, range(len(shapes)), WORTH_A_FORK)
    rles, bounds, area = map(np.concatenate, zip(*halves, strict=True))
    bounds[:, 2:] += bounds[:, :2]
    corners: dict[str, Any] = {"xy": bounds.reshape(-1, 2), "start": 2 * np.arange(len(rles) + 1)}
    return replace(shapes, **corners, oriented=False, masks=rles, box_area=area, rasterised=True)


def shared_pixels(gt: Shapes, gt_rows: Ints, pred: Shapes, pred_rows: Ints) -> Floats:
    """For pairs of rows of two rasterised tables."""
    from pycocotools import mask

    assert gt.masks is not None and pred.masks is not None and pred.box_area is not None
    # A call costs more than most pairs do, so each takes a few objects of one image and class, and their predictions.
    group = (gt.image * len(gt.labels) + gt.codes)[gt_rows]
    objects, object_of = np.unique(group * len(gt) + gt_rows, return_inverse=True)
    first = run_starts(objects // len(gt)) | (np.arange(len(objects)) % TOGETHER == 0)
    call, gt_start = (np.cumsum(first) - 1)[object_of], np.append(np.flatnonzero(first), len(objects))
    preds, pred_of = np.unique(call * len(pred) + pred_rows, return_inverse=True)
    pred_start = offsets(count_by(preds // len(pred), len(gt_start) - 1))
    own, others = gt.masks[objects % len(gt)].tolist(), pred.masks[preds % len(pred)].tolist()

    def tables(calls: Sequence[tuple[tuple[int, int], tuple[int, int]]]) -> Floats:
        """Against a crowd, the library's IoU is the share of the prediction."""
        each = (mask.iou(others[c:d], own[a:b], [True] * (b - a)).ravel() for (a, b), (c, d) in calls)
        return np.concatenate([np.zeros(0), *each])

    calls = list(zip(pairwise(gt_start.tolist()), pairwise(pred_start.tolist()), strict=True))
    widths = np.diff(gt_start)
    cell = (pred_of - pred_start[call]) * widths[call] + object_of - gt_start[call]
    shares = np.concatenate(in_halves(tables, calls, WORTH_A_FORK // 4))
    return np.rint(shares[offsets(widths * np.diff(pred_start))[call] + cell] * pred.box_area[pred_rows])


def _checked(shapes: Shapes, rows: Ints, given: list[Runs]) -> list[Rle]:
    from pycocotools import mask

    def compressed(counts: list[int], height: int, width: int) -> bytes:
        """Empty, which is no sound string, if the library would misread them."""
        if sum(counts) != height * width or min(counts) < 0:
            return b""
        return mask.frPyObjects({"size": [height, width], "counts": counts}, height, width)["counts"]

    sizes = [each.size for each in given]
    for height, width in dict.fromkeys(sizes):
        if not (height > 0 < width and height * width <= MOST_PIXELS):
            fault = f"has the size {width}x{height}; the limit is 1 to {MOST_PIXELS:,} pixels"
            _refuse(shapes, rows[sizes.index((height, width))], fault)
    strings = [
        each.counts.encode() if isinstance(each.counts, str) else compressed(each.counts, *each.size)
        for each in given
    ]
    pixels = np.array([height * width for height, width in sizes], np.int64)
    for row in rows[~run_lengths.sound(strings, pixels)]:
        _refuse(shapes, row, "has run lengths that are damaged, or do not add up to its size")
    return [{"size": size, "counts": counts} for size, counts in zip(sizes, strings, strict=True)]


def _drawn(
    shapes: Shapes, rows: Ints, given: list[Polygons | None], canvases: Sequence[tuple[int, int]]
) -> list[Rle]:
    from pycocotools import mask

    rles = []
    for row, image, polygons in zip(rows.tolist(), shapes.image[rows].tolist(), given, strict=True):
        if not polygons:
            polygons = [shapes.boxes[row, [0, 1, 0, 3, 2, 3, 2, 1]].tolist()]
        height, width = size = canvases[image]
        if not (height > 0 < width and height * width <= MOST_PIXELS):
            _refuse(
                shapes, row, f"is on a picture of {width}x{height}; the limit is 1 to {MOST_PIXELS:,} pixels"
            )
        # One with fewer than three vertices covers nothing, and the library would take it for a box.
        polygons = [each for each in polygons if len(each) > 4] or [[0.0] * 6]
        if any(len(each) % 2 or not -FARTHEST <= min(each) <= max(each) <= FARTHEST for each in polygons):
            _refuse(shapes, row, f"has a polygon that is not pairs of coordinates within ±{FARTHEST:,}")
        parts = mask.frPyObjects(polygons, height, width)
        rles.append({"size": size, "counts": (parts[0] if len(parts) == 1 else mask.merge(parts))["counts"]})
    return rles


def _listed(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _refuse(shapes: Shapes, row: int, fault: str) -> NoReturn:
    side = "predicted" if shapes.ignore is None else "ground-truth"
    cure = "" if np.isnan(shapes.boxes[row, 0]) else " Mend it, or score the boxes with -p coco."
    raise InputError(f"A {side} mask of image {shapes.images[shapes.image[row]]} {fault}.{cure}")
