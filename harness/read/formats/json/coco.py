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
    BOX_WORDS,
    Codes,
    Columns,
    Dump,
    Numbering,
    are_numbers,
    check_numbers,
    corners,
    distinct_names,
    refuse_text_options,
)
from harness.read.format import Files, Fit, Format
from harness.read.options import Side
from harness.read.parsing.json_data import batches, decode, json_bytes
from harness.read.parsing.numbers import floats
from harness.read.wording import clipped, listed
from harness.shapes import Shapes

NAN = float("nan")
_pack_box = struct.Struct("4d").pack
EXPECTED = "COCO's images, categories and annotations, or a list of {image_id, category_id, bbox, score}"


class Result(msgspec.Struct, gc=False):
    image_id: int | str
    category_id: int | str
    bbox: tuple[float, float, float, float]
    score: float | None = None


class NamedResult(Result, gc=False, kw_only=True):
    file_name: str | int


class Annotation(Result, gc=False):
    area: float | None = None
    iscrowd: bool | int | None = False


class Image(msgspec.Struct, gc=False):
    id: int | str
    file_name: str | int | None = None
    width: float | None = None
    height: float | None = None


class Category(msgspec.Struct):
    id: int
    name: str | int | None = None
    supercategory: Any = None


class DataSet(msgspec.Struct):
    images: list[Image]
    categories: list[Category]
    annotations: msgspec.Raw


def recognise(files: Files) -> Fit:
    if files.ends.startswith("["):
        return Fit.POSSIBLE if files.keys & {"image_id", "category_id", "bbox"} else Fit.NO
    return Fit.POSSIBLE if files.keys & {"images", "annotations", "categories"} else Fit.NO


def read(files: Files) -> Dump:
    refuse_text_options(files.source, files.side)
    data = json_bytes(files.source, files.names[0])
    return _results(data, files) if re.match(rb"\s*\[", data) else _data_set(data, files)


def _results(data: bytes, files: Files) -> Dump:
    side = files.side
    if side.is_truth:
        raise InputError(
            f"{files.place} is a list of results, not ground truth. Give the ground truth first."
        )
    columns, images = Columns("objects", files.place), Codes()
    named = "file_name" in files.keys
    _add_records(columns, images, data, side, NamedResult if named else Result)
    ids = [image for image, _ in images] if named else list(images)
    table = columns.table(map(str, ids), file_names=[str(name) for _, name in images] if named else None)
    numbering: Numbering | None = ("ultralytics" if named else "id") if are_numbers(table.labels) else None
    layout = f"results, {BOX_WORDS[side.box or 'xywh']}"
    return Dump(
        table, "ids", layout, None, numbering, whole_number_ids=all(isinstance(each, int) for each in ids)
    )


def _data_set(data: bytes, files: Files) -> Dump:
    side, place = files.side, files.place
    data_set = decode(data, DataSet, place, EXPECTED)
    categories = sorted(data_set.categories, key=attrgetter("id"))
    image_ids, class_ids = [str(image.id) for image in data_set.images], [each.id for each in categories]
    columns, images = Columns("objects", place), _declared(image_ids, "image", place)
    columns.labels = _declared(class_ids, "category", place)
    kind = Annotation if side.is_truth else Result
    _add_records(columns, images, bytes(data_set.annotations), side, kind, as_text=True)
    for codes, declared, what in ((images, image_ids, "images"), (columns.labels, class_ids, "categories")):
        if strays := list(map(str, codes))[len(declared) :]:
            raise InputError(
                f"{place}: annotations use ids that are not among its {what}: {listed(strays)}. Add them."
            )
    sizes = np.array([(image.width or NAN, image.height or NAN) for image in data_set.images]).reshape(-1, 2)
    names = ["" if image.file_name is None else str(image.file_name) for image in data_set.images]
    table = _with_categories(columns.table(image_ids, sizes=sizes, file_names=names), categories)
    return Dump(table, "ids", f"data set, {BOX_WORDS[side.box or 'xywh']}")


def _with_categories(table: Shapes, categories: list[Category]) -> Shapes:
    """Roboflow puts first a category that is only the others' parent, and that no model counts as a class."""
    first, *others = categories or [Category(0)]
    parent = bool(others) and all(each.supercategory == first.name is not None for each in others)
    if parent and first.supercategory == "none" and not (table.codes == 0).any():
        notice = f"left out the empty parent category {clipped(str(first.name))}"
        categories, table = others, replace(table, label=table.codes - 1, notices=(notice,))
    named = {each.id: str(each.id if each.name in (None, "") else each.name) for each in categories}
    return replace(table, labels=list(distinct_names(named).values()), class_ids=list(named))


def _declared(ids: Sequence[object], what: str, place: str) -> Codes:
    codes = Codes(map(str, ids))
    if len(codes) < len(ids):
        repeated = [str(key) for key, count in Counter(ids).items() if count > 1]
        raise InputError(f"{place}: these {what} ids are given twice: {listed(repeated)}. Give each its own.")
    return codes


def _add_records(
    columns: Columns, images: Codes, data: bytes, side: Side, record: Any, as_text: bool = False
) -> None:
    """`as_text` makes the id 12 and the id "12" one."""

    def place(row: int) -> str:
        return f"{columns.place}, record {columns.rows + row + 1}"

    records: list[Any]
    for records in filter(None, batches(data, list[record], columns.place, EXPECTED)):
        boxes = np.frombuffer(b"".join(starmap(_pack_box, [r.bbox for r in records]))).reshape(-1, 4)
        check_numbers(boxes, place)
        xy, area = corners(boxes, side.box or "xywh")
        image_ids, class_ids = [r.image_id for r in records], [r.category_id for r in records]
        if record is NamedResult:
            image_ids = [(r.image_id, r.file_name) for r in records]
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


FORMAT = Format(
    "coco",
    "COCO JSON: a data set or results",
    ("objects",),
    (".json",),
    recognise,
    read,
    options=("box", "order"),
)
