"""Objects that come as more than two corners: masks, polygons and oriented boxes."""

from dataclasses import replace
from typing import Any

import numpy as np

from harness.arrays import Floats
from harness.errors import InputError
from harness.read.dump import outlines
from harness.read.options import Side
from harness.read.wording import clipped, counted
from harness.shapes import Shapes


def as_masks(polygons: Any) -> Any:
    """A column for `Shapes.masks`, from one polygon for each row. Arrays take a quarter of the memory of lists."""
    return np.fromiter((polygon.reshape(1, -1) for polygon in polygons), object, len(polygons))


def rotated_corners(boxes: Floats) -> Floats:
    """From rows of centre, width, height and radians clockwise: shape (rows, 4, 2)."""
    along = np.column_stack([np.cos(boxes[:, 4]), np.sin(boxes[:, 4])])
    axes = np.stack([along, along[:, ::-1] * [-1, 1]], axis=1) * boxes[:, 2:4, None] / 2
    return boxes[:, None, :2] + np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]]) @ axes


def turned(table: Shapes, degrees: Floats) -> Shapes:
    """CVAT exports a box as it was before it was turned about its centre. A mask is turned already."""
    bare = True if table.masks is None else np.array([mask is None for mask in table.masks])
    if table.oriented or not len(rows := np.flatnonzero((degrees % 360 != 0) & bare)):
        return table
    quads, boxes = outlines(table.boxes).reshape(-1, 4, 2), table.boxes[rows]
    centres, sizes = (boxes[:, :2] + boxes[:, 2:]) / 2, boxes[:, 2:] - boxes[:, :2]
    corners = rotated_corners(np.column_stack([centres, sizes, np.radians(degrees[rows])]))
    quads[rows] = corners[:, [2, 1, 0, 3]]  # Clockwise from the top left, as the others are.
    if table.masks is not None:
        table.masks[rows] = as_masks(quads[rows])
    notices = (*table.notices, f"kept the angles of {counted(len(rows), 'rotated box')}")
    start = 4 * np.arange(len(table) + 1)
    return replace(table, xy=quads.reshape(-1, 2), start=start, oriented=True, box_area=None, notices=notices)


def oriented_if_quadrilaterals(table: Shapes) -> Shapes:
    """Polygons that all have four vertices may be oriented boxes or masks, and serve as both."""
    if (
        table.masks is None
        or not len(table)
        or any(getattr(mask, "shape", None) != (1, 8) for mask in table.masks)
    ):
        return table
    xy = np.concatenate(table.masks.tolist()).reshape(-1, 2)
    return replace(table, xy=xy, start=4 * np.arange(len(table) + 1), oriented=True, box_area=None)


def boxes_from_masks(table: Shapes, side: Side, place: str) -> Shapes:
    """Gives the rows whose corners are NaN the bounds of their masks."""
    if table.masks is None or not len(rows := np.flatnonzero(np.isnan(table.boxes[:, 0]))):
        return table
    from harness import masks

    if side.order != "xy":
        raise InputError(
            f"{place} has masks without boxes, on which {side.flag('order')} has no effect. Drop it."
        )
    marked = replace(table, ignore=np.zeros(len(table), bool) if side.is_truth else None)
    bare = marked if len(rows) == len(table) else marked.take(rows)
    given = masks.stated(bare)
    coded = np.array([type(mask) is masks.Runs for mask in given])
    if coded.all() and bare is marked:
        return replace(masks.rasterised(bare, given=given), ignore=table.ignore)
    boxes = table.boxes.copy()
    boxes[rows[coded]] = masks.rasterised(bare.take(np.flatnonzero(coded))).boxes
    for row, polygons in zip(rows[~coded].tolist(), masks.column(given)[~coded], strict=True):
        numbers = [number for polygon in polygons or () for number in polygon]
        if not numbers or len(numbers) % 2:
            image = clipped(table.images[table.image[row]])
            raise InputError(
                f"{place}, image {image}: a shape has neither a box nor a whole mask. Give it one."
            )
        boxes[row] = min(numbers[::2]), min(numbers[1::2]), max(numbers[::2]), max(numbers[1::2])
    return replace(table, xy=boxes.reshape(-1, 2), box_area=None)


def scaled_masks(table: Shapes, scale: Floats) -> Any:
    """With polygons in fractions scaled by each row's width and height. Run lengths are in pixels anyway."""
    assert table.masks is not None
    column = table.masks.copy()
    if not all(mask is None or type(mask) is np.ndarray for mask in column):
        from harness import masks

        given: Any = masks.stated(table)
    else:
        given = column
    for row, mask in enumerate(given):
        if type(mask) is np.ndarray:
            column[row] = (mask.reshape(-1, 2) * scale[row]).reshape(1, -1)
        elif type(mask) is list and max((max(each, default=0) for each in mask), default=0) < 2:
            column[row] = [np.multiply(each, np.resize(scale[row], len(each))).tolist() for each in mask]
    return column
