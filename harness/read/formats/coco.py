"""COCO JSON: a data set with images, categories and annotations, or a list of results."""

import re
import struct
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import starmap
from operator import attrgetter
from typing import Any

import msgspec
import numpy as np

from harness.arrays import Floats
from harness.errors import InputError
from harness.read.dump import (
    Codes,
    Columns,
    Dump,
    are_numbers,
    check_numbers,
    corners,
    distinct_names,
    refuse_text_options,
)
from harness.read.formats.json_data import batches, decode, json_bytes
from harness.read.numbers import floats
from harness.read.options import Side
from harness.read.source import Source
from harness.read.wording import listed

NAN = float("nan")
_pack_box = struct.Struct("4d").pack
EXPECTED = "COCO's images, categories and annotations, or a list of {image_id, category_id, bbox, score}"


class Result(msgspec.Struct, gc=False):
    image_id: int | str
    category_id: int | str
    bbox: tuple[float, float, float, float]
    score: float | None = None


class Annotation(Result, gc=False):
    area: float | None = None
    iscrowd: bool | int | None = False


class Image(msgspec.Struct, gc=False):
    id: int | str
    file_name: str | None = None
    width: float | None = None
    height: float | None = None


class Category(msgspec.Struct):
    id: int
    name: str | int | None = None


class DataSet(msgspec.Struct):
    images: list[Image]
    categories: list[Category]
    annotations: msgspec.Raw


def read(source: Source, names: Sequence[str], side: Side) -> Dump:
    refuse_text_options(source, side)
    data, place = json_bytes(source, names[0]), source.place(names[0])
    columns, images = Columns("objects", place), Codes()
    if re.match(rb"\s*\[", data):
        if side.is_truth:
            raise InputError(f"{place} is a list of results, not ground truth. Give the ground truth first.")
        _add_records(columns, images, data, side)
        whole = all(isinstance(image, int) for image in images)
        shapes = columns.table(map(str, images))
        numbered = are_numbers(shapes.labels)
        return Dump(shapes, "ids", side.box, "id" if numbered else None, whole_number_ids=whole)

    data_set = decode(data, DataSet, place, EXPECTED)
    categories = sorted(data_set.categories, key=attrgetter("id"))
    image_ids, class_ids = (
        [str(image.id) for image in data_set.images],
        [category.id for category in categories],
    )
    images, columns.labels = _declared(image_ids, "image", place), _declared(class_ids, "category", place)
    _add_records(columns, images, bytes(data_set.annotations), side, as_text=True)
    for codes, declared, what in ((images, image_ids, "images"), (columns.labels, class_ids, "categories")):
        if strays := list(map(str, codes))[len(declared) :]:
            raise InputError(
                f"{place}: annotations use ids that are not among its {what}: {listed(strays)}. Add them."
            )
    sizes = np.array([(image.width or NAN, image.height or NAN) for image in data_set.images]).reshape(-1, 2)
    files = [image.file_name or "" for image in data_set.images]
    shapes = columns.table(image_ids, sizes=sizes, file_names=files, class_ids=class_ids)
    named = {c.id: str(c.id if c.name in (None, "") else c.name) for c in categories}
    return Dump(replace(shapes, labels=list(distinct_names(named).values())), "ids", side.box)


def _declared(ids: Sequence[object], what: str, place: str) -> Codes:
    codes = Codes(map(str, ids))
    if len(codes) < len(ids):
        repeated = [str(key) for key, count in Counter(ids).items() if count > 1]
        raise InputError(f"{place}: these {what} ids are given twice: {listed(repeated)}. Give each its own.")
    return codes


def _add_records(columns: Columns, images: Codes, data: bytes, side: Side, as_text: bool = False) -> None:
    """`as_text` makes the id 12 and the id "12" one."""

    def place(row: int) -> str:
        return f"{columns.place}, record {columns.rows + row + 1}"

    kind: Any = list[Annotation] if side.is_truth else list[Result]
    records: list[Any]
    for records in filter(None, batches(data, kind, columns.place, EXPECTED)):
        boxes = np.frombuffer(b"".join(starmap(_pack_box, [r.bbox for r in records]))).reshape(-1, 4)
        check_numbers(boxes, place)
        xy, area = corners(boxes, side.box or "xywh")
        image_ids, class_ids = [r.image_id for r in records], [r.category_id for r in records]
        image = images.of(map(str, image_ids) if as_text else image_ids)
        label = columns.labels.of(map(str, class_ids) if as_text else class_ids)
        extra = (
            _truth_columns(records, xy, area, place) if side.is_truth else {"score": _scores(records, place)}
        )
        columns.add(image, xy, label=label, box_area=area, **extra)


def _truth_columns(
    records: list[Annotation], xy: Floats, area: Floats | None, place: Callable[[int], str]
) -> dict[str, Any]:
    crowd = np.array([bool(record.iscrowd) for record in records])
    stated = np.array([record.area for record in records], float)
    own = (xy[:, 2:] - xy[:, :2]).prod(axis=1) if area is None else area
    stated = np.where(np.isnan(stated), own, stated)
    check_numbers(np.sqrt(np.abs(stated)), place)
    return {"crowd": crowd, "ignore": crowd, "stated_area": stated}


def _scores(records: list[Result], place: Callable[[int], str]) -> Floats | None:
    scores: list[Any] = [record.score for record in records]
    try:
        values = floats(scores)
    except struct.error:
        if scores.count(None) == len(scores):
            return None
        raise InputError(f"{place(scores.index(None))} has no score. Give all one, or none.") from None
    check_numbers(values, place)
    return values
