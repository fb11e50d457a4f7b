"""Converts records in memory to NumPy columns. docs/python.md gives the forms."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from harness.arrays import Floats, Ints
from harness.errors import InputError
from harness.read.dump import corners, outlines
from harness.read.memory.masks import masks_of
from harness.read.options import PIXEL_BOXES, Side
from harness.shapes import Kind

SCORES = "scores score confidences confidence conf"
TEXT_COLUMNS = {"label": "texts text transcriptions", "score": SCORES, "ignore": "ignore"}
COLUMNS: dict[Kind, dict[str, str]] = {
    "objects": {
        "label": "labels label class_labels classes class cls class_ids class_id category_ids category_id "
        "categories category pred_classes gt_classes class_names label_names text_labels",
        "score": SCORES,
        "ignore": "difficult ignore",
        "crowd": "iscrowd crowd is_crowd",
        "stated_area": "area",
    },
    "text": TEXT_COLUMNS,
    "words": TEXT_COLUMNS,
}
"""The keys that each column of the table may come under, the usual one first."""
LVIS_LISTS = ("neg_category_ids", "not_exhaustive_category_ids")
NO_CLASS = {
    *LVIS_LISTS,
    "boxes",
    "masks",
    "polygons",
    "image",
    "image_id",
    "size",
    "orig_size",
    "file_name",
    "keypoints",
}
FLAGS = ("ignore", "crowd")
Chunk = dict[str, Any]


def convert(records: Sequence[Any], kind: Kind, side: Side) -> tuple[Chunk, list[int]]:
    """Copies of the columns of records that are alike, joined; and the number of shapes in each record."""
    records = [
        {"texts": [record]} if kind == "words" and isinstance(record, str) else record for record in records
    ]
    if not all(hasattr(record, "keys") for record in records):
        raise InputError(f"a record is a dict such as {{'boxes': ...}}, not a {type(records[0]).__name__}")
    keys = set().union(*(record.keys() for record in records))
    try:
        chunk, counts = _geometry(records, keys, kind, side)
        filled = [record for record, count in zip(records, counts, strict=True) if count]
        lengths = list(filter(None, counts))
        for name, known in COLUMNS[kind].items() if filled else ():
            given = {key: _column(name, key, filled, lengths) for key in known.split() if key in keys}
            if given := {key: column for key, column in given.items() if column is not None}:
                chunk[name] = _one_of(given, known.split()[0])
                names = [column for column in given.values() if column.dtype == object]
                if kind == "objects" and names and chunk[name].dtype != object:
                    chunk["name"] = names[0]
        if kind == "objects" and filled and "label" not in chunk:
            _refuse_unknown_classes(filled, lengths, keys)
    except InputError:
        raise
    except (TypeError, ValueError, RuntimeError, KeyError) as error:
        raise InputError(
            f"a column does not convert to a NumPy array with a row for each shape ({error})"
        ) from None
    return chunk, counts


def to_numpy(values: Any) -> Any:
    """A tensor may need gradients, sit on a device, or have a type that NumPy lacks, such as bfloat16."""
    if type(values) is np.ndarray:
        return values
    if hasattr(values, "detach"):
        values = values.detach().cpu()
        values = values.double() if values.is_floating_point() else values
    elif isinstance(values, list | tuple) and values and hasattr(values[0], "detach"):
        values = list(map(to_numpy, values))
    return np.asarray(values)


def labels(columns: Sequence[Any]) -> Any:
    """Whole numbers, or Python's own strings: NumPy's drop trailing nulls and pad to the longest."""
    if all(isinstance(column, list | tuple) and column and isinstance(column[0], str) for column in columns):
        return np.fromiter(chain.from_iterable(columns), object)
    array = np.concatenate(list(map(to_numpy, columns)))
    whole = array.dtype.kind in "iub" or (
        array.dtype.kind == "f" and np.isfinite(array).all() and (array == np.rint(array)).all()
    )
    return array.astype(np.int64 if whole else object, copy=False)


def _column(name: str, key: str, records: list[Any], counts: list[int]) -> Any:
    values = [record.get(key) for record in records]
    if all(value is None for value in values):
        return None
    if isinstance(values[0], str | int | float):
        raise InputError(f"`{key}` is one value. Give a list, with one for each shape")
    if name == "label":
        column = labels(values)
    else:
        column = np.concatenate(list(map(to_numpy, values)), dtype=np.float64, casting="unsafe")
    column = column[:, 0] if column.shape[1:] == (1,) else column  # As Ultralytics' batches hold `cls`.
    if column.ndim > 1 or _lengths(values) != counts:
        raise InputError(f"`{key}` has the shape {column.shape}, for {sum(counts)} shapes")
    if name in FLAGS and (odd := column[(column != 0) & (column != 1) & ~np.isnan(column)]).size:
        raise InputError(f"`{key}` holds {odd[0]}, where each should be 0 or 1")
    return column


def _one_of(given: dict[str, Any], usual: str) -> Any:
    """Of several keys for one column, the usual one counts, or else the one with names."""
    named = [key for key, column in given.items() if column.dtype == object]
    first, *others = [usual] if usual in given else named or given
    if other := next((key for key in others if not np.array_equal(given[key], given[first])), None):
        raise InputError(f"`{first}` and `{other}` differ. Give the one to use as `{usual}`")
    return given[first]


def _refuse_unknown_classes(records: list[Any], counts: list[int], keys: set[str]) -> None:
    """Without this, every box would be of one class, and so of the right one."""
    known = {key for names in COLUMNS["objects"].values() for key in names.split()}
    for key in sorted(keys - known - NO_CLASS, key=str):
        if any(map(_could_be_classes, (record.get(key) for record in records), counts)):
            raise InputError(
                f"there are no `labels`, but `{key}` may hold the classes. Call it `labels` if it does, "
                "and leave it out if all the boxes are of one class"
            )


def _could_be_classes(values: Any, count: int) -> bool:
    if values is None or isinstance(values, Mapping | str):
        return False
    column = to_numpy(values)
    one_hot = column.ndim == 2 and np.isin(column, (0, 1)).all() and (column.sum(axis=1) == 1).all()
    fits = len(column) == count if one_hot else column.ndim and column.size == count
    return bool(fits and (column.dtype.kind != "f" or not (column % 1).any()))


def _geometry(records: Sequence[Any], keys: set[str], kind: Kind, side: Side) -> tuple[Chunk, list[int]]:
    if kind == "words":
        if any(len(record.get("texts", ())) != 1 for record in records):
            raise InputError("a cropped word is one text, or a record with one in `texts`")
        return {"xy": np.zeros((0, 2)), "sides": np.zeros(len(records), np.int64)}, [1] * len(records)
    if kind == "text" and "polygons" in keys:
        given = [record["polygons"] for record in records]
        polygons = [to_numpy(polygon).astype(np.float64).reshape(-1, 2) for each in given for polygon in each]
        sides: Ints = np.array(_lengths(polygons), np.int64)
        if not sides.all():
            raise InputError("a polygon has no vertices")
        return {"xy": np.concatenate([np.zeros((0, 2)), *polygons]), "sides": sides}, _lengths(given)
    if kind == "objects" and (key := "masks" if "masks" in keys else "polygons") in keys:
        masks, counts = masks_of(records, key, to_numpy)
        chunk = {"xy": np.full((2 * len(masks), 2), np.nan), "sides": np.full(len(masks), 2)}
        if "boxes" in keys:
            chunk, boxes_each = _geometry(records, {"boxes"}, kind, side)
            if boxes_each != counts or np.isnan(chunk["xy"]).any():
                raise InputError(f"`{key}` and `boxes` should have a row each for every object, with no NaN")
        return chunk | {"masks": masks}, counts
    if "boxes" not in keys:
        raise InputError(
            f"the record has no `boxes`{' or `polygons`' if kind == 'text' else ', `masks` or `polygons`'}"
        )
    # torchvision's BoundingBoxes know their layout.
    stated = {getattr(getattr(record["boxes"], "format", None), "name", "").lower() for record in records}
    for layout in stated & set(PIXEL_BOXES) - {side.box or "xyxy"}:
        raise InputError(f"the boxes say that they are {layout}. Pass {side.flag('box')} {layout}")
    arrays = [_rows(record["boxes"]) for record in records]
    boxes = np.concatenate(
        [each for each in arrays if len(each)] or [np.zeros((0, 4))], dtype=np.float64, casting="unsafe"
    )
    if kind == "text" and boxes.shape[1:] == (4,):
        boxes = outlines(
            corners(boxes, side.box if side.box not in ("quad", "polygon") else None)[0], side.order
        )
    elif boxes.shape[1:] not in (((8,), (4, 2)) if kind == "text" else ((4,),)):
        turned = ". Give oriented boxes as `polygons`, of shape (n, 4, 2)" * (
            boxes.shape[1:] in ((5,), (8,), (4, 2))
        )
        raise InputError(f"`boxes` has the shape {boxes.shape}. It takes one row of 4 numbers a box{turned}")
    return {"xy": boxes.reshape(-1, 2), "sides": np.full(len(boxes), 4 if kind == "text" else 2)}, _lengths(
        arrays
    )


def _rows(boxes: Any) -> Floats:
    array = to_numpy(boxes)
    return (
        np.array(array.tolist()) if array.dtype == object else array
    )  # As a DataFrame's column of lists is.


def _lengths(columns: Sequence[Any]) -> list[int]:
    return [len(column if hasattr(column, "__len__") else to_numpy(column)) for column in columns]
