"""Converts records in memory to NumPy columns. docs/python.md gives the forms."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from harness.arrays import Floats, Ints
from harness.errors import InputError, did_you_mean
from harness.read.dump import corners, outlines
from harness.shapes import Kind

TEXT_COLUMNS = {"texts": "label", "scores": "score", "ignore": "ignore"}
COLUMNS: dict[Kind, dict[str, str]] = {
    "objects": {
        "labels": "label",
        "scores": "score",
        "difficult": "ignore",
        "iscrowd": "crowd",
        "area": "stated_area",
    },
    "text": TEXT_COLUMNS,
    "words": TEXT_COLUMNS,
}
TYPES = {"score": np.float64, "stated_area": np.float64, "ignore": bool, "crowd": bool}
Chunk = dict[str, Any]


def convert(records: Sequence[Any], kind: Kind, box: str | None) -> tuple[Chunk, list[int]]:
    """Copies of the columns of records that are alike, joined; and the number of shapes in each record."""
    records = [
        {"texts": [record]} if kind == "words" and isinstance(record, str) else record for record in records
    ]
    if not all(hasattr(record, "keys") for record in records):
        raise InputError(f"a record is a dict such as {{'boxes': ...}}, not a {type(records[0]).__name__}")
    known, keys = COLUMNS[kind], set().union(*records)
    for key in keys - known.keys():
        if (f"{key}s" in known and f"{key}s" not in keys) or key == "crowd":
            raise InputError(f"`{key}` is not a column.{did_you_mean(key, known)}")
    try:
        chunk, counts = _geometry(records, keys, kind, box)
        filled = [record for record, count in zip(records, counts, strict=True) if count] or records
        for key in keys & known.keys():
            values = [record.get(key) for record in filled]
            if all(value is None for value in values):
                continue
            name = known[key]
            if name == "label":
                chunk[name] = labels(values)
            else:
                chunk[name] = np.concatenate(values, dtype=TYPES[name], casting="unsafe")
            if chunk[name].ndim > 1 or list(filter(None, _lengths(values))) != list(filter(None, counts)):
                raise InputError(f"`{key}` has the shape {chunk[name].shape}, for {sum(counts)} shapes")
    except InputError:
        raise
    except (TypeError, ValueError, RuntimeError, KeyError) as error:
        raise InputError(
            f"a column does not convert to a NumPy array with a row for each shape ({error})"
        ) from None
    return chunk, counts


def labels(columns: Sequence[Any]) -> Any:
    """Whole numbers, or Python's own strings: NumPy's drop trailing nulls and pad to the longest."""
    if all(isinstance(column, list | tuple) and column and isinstance(column[0], str) for column in columns):
        return np.fromiter(chain.from_iterable(columns), object)
    array = np.concatenate(columns)
    whole = array.dtype.kind in "iub" or (array.dtype.kind == "f" and (array == np.rint(array)).all())
    return array.astype(np.int64 if whole else object, copy=False)


def _geometry(records: Sequence[Any], keys: set[str], kind: Kind, box: str | None) -> tuple[Chunk, list[int]]:
    if kind == "words":
        if any(len(record.get("texts", ())) != 1 for record in records):
            raise InputError("a cropped word is one text, or a record with one in `texts`")
        return {"xy": np.zeros((0, 2)), "sides": np.zeros(len(records), np.int64)}, [1] * len(records)
    if kind == "text" and "polygons" in keys:
        given = [record["polygons"] for record in records]
        polygons = [np.asarray(polygon, np.float64).reshape(-1, 2) for each in given for polygon in each]
        sides: Ints = np.array(_lengths(polygons), np.int64)
        if not sides.all():
            raise InputError("a polygon has no vertices")
        return {"xy": np.concatenate([np.zeros((0, 2)), *polygons]), "sides": sides}, _lengths(given)
    if "boxes" not in keys:
        raise InputError(f"the record has no `boxes`{' or `polygons`' * (kind == 'text')}")
    arrays = [_rows(record["boxes"]) for record in records]
    boxes = np.concatenate(
        [each for each in arrays if len(each)] or [np.zeros((0, 4))], dtype=np.float64, casting="unsafe"
    )
    if kind == "text" and boxes.shape[1:] == (4,):
        boxes = outlines(corners(boxes, box)[0])
    elif boxes.shape[1:] not in (((8,), (4, 2)) if kind == "text" else ((4,),)):
        raise InputError(f"`boxes` has the shape {boxes.shape}. It takes one row of 4 numbers a box")
    return {"xy": boxes.reshape(-1, 2), "sides": np.full(len(boxes), 4 if kind == "text" else 2)}, _lengths(
        arrays
    )


def _rows(boxes: Any) -> Floats:
    array = np.asarray(boxes)
    return (
        np.array(array.tolist()) if array.dtype == object else array
    )  # As a DataFrame's column of lists is.


def _lengths(columns: Sequence[Any]) -> list[int]:
    return [len(column if hasattr(column, "__len__") else np.asarray(column)) for column in columns]
