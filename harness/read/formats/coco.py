"""COCO JSON: a data set with images, categories and annotations, or a list of results."""

import re
import struct
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import starmap
from operator import attrgetter
from typing import Any

import msgspec
import numpy as np

from harness.arrays import Floats
from harness.errors import InputError
from harness.read import limits
from harness.read.dump import Codes, Columns, Dump, are_numbers, check_numbers, corners, refuse_text_options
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
    _add_records(columns, images, bytes(data_set.annotations), side, declared=True)
    for codes, declared, what in ((images, image_ids, "images"), (columns.labels, class_ids, "categories")):
        if strays := list(map(str, codes))[len(declared) :]:
            raise InputError(
                f"{place}: annotations use ids that are not among its {what}: {listed(strays)}. Add them."
            )
    sizes = np.array([(image.width or NAN, image.height or NAN) for image in data_set.images]).reshape(-1, 2)
    files = [image.file_name or "" for image in data_set.images]
    shapes = columns.table(image_ids, sizes=sizes, file_names=files, class_ids=class_ids)
    return Dump(replace(shapes, labels=_class_names(categories)), "ids", side.box)


def _declared(ids: Sequence[object], what: str, place: str) -> Codes:
    codes = Codes(map(str, ids))
    if len(codes) < len(ids):
        repeated = [str(key) for key, count in Counter(ids).items() if count > 1]
        raise InputError(f"{place}: these {what} ids are given twice: {listed(repeated)}. Give each its own.")
    return codes


def _class_names(categories: list[Category]) -> list[str]:
    """Categories that share a name are still different classes."""
    names = [str(category.id if category.name in (None, "") else category.name) for category in categories]
    uses = Counter(name.casefold() for name in names)
    return [
        f"{name} ({c.id})" if uses[name.casefold()] > 1 else name
        for name, c in zip(names, categories, strict=True)
    ]


def _add_records(columns: Columns, images: Codes, data: bytes, side: Side, declared: bool = False) -> None:
    def column(name: str) -> Any:
        values = map(attrgetter(name), records)
        return map(str, values) if declared and name.endswith("_id") else values

    def place(row: int) -> str:
        return f"{columns.place}, record {columns.rows + row + 1}"

    kind: Any = list[Annotation] if side.is_truth else list[Result]
    records: list[Any]
    for records in filter(None, batches(data, kind, columns.place, EXPECTED)):
        boxes = np.frombuffer(b"".join(starmap(_pack_box, column("bbox")))).reshape(-1, 4)
        check_numbers(boxes, place)
        xy, area = corners(boxes, side.box or "xywh")
        extra: dict[str, Any] = {}
        if side.is_truth:
            crowd = np.fromiter(map(bool, column("iscrowd")), bool)
            stated: Floats = np.array(list(column("area")), float)
            own = (xy[:, 2] - xy[:, 0]) * (xy[:, 3] - xy[:, 1]) if area is None else area
            extra = {"crowd": crowd, "ignore": crowd, "stated_area": np.where(np.isnan(stated), own, stated)}
            check_numbers(extra["stated_area"] / limits.MAGNITUDE, place)
        elif any(record.score is not None for record in records):
            scores = list(column("score"))
            try:
                extra = {"score": floats(scores)}
            except struct.error:
                raise InputError(
                    f"{place(scores.index(None))} has no score. Give all one, or none."
                ) from None
            check_numbers(extra["score"], place)
        label = columns.labels.of(column("category_id"))
        columns.add(images.of(column("image_id")), xy, label=label, box_area=area, **extra)
