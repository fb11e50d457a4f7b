"""COCO JSON: a data set with images, categories and annotations, or a list of results."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any

import msgspec
import numpy as np

from harness.errors import InputError
from harness.read.dump import (
    BOX_WORDS,
    Codes,
    Columns,
    Dump,
    Numbering,
    are_numbers,
    distinct_names,
    refuse_text_options,
)
from harness.read.format import Files, Fit, Format
from harness.read.parsing.coco_records import EXPECTED, Records, with_cvat_rotations
from harness.read.parsing.json_data import decode, json_bytes
from harness.read.parsing.object_outlines import boxes_from_masks
from harness.read.wording import clipped, listed
from harness.shapes import Federation, Shapes

NAN = float("nan")


class Image(msgspec.Struct, gc=False):
    id: int | str
    file_name: str | int | None = None
    width: float | None = None
    height: float | None = None
    neg_category_ids: list[int] | None = None
    not_exhaustive_category_ids: list[int] | None = None


class Category(msgspec.Struct):
    id: int
    name: str | int | None = None
    supercategory: Any = None
    frequency: Any = None


class NamedResult(msgspec.Struct, gc=False):
    category_id: int | str
    category_name: str | int | None = None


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
    records = Records(Columns("objects", files.place), images := Codes(), side, files.keys)
    named = records.named = "file_name" in files.keys
    records.read(data)
    ids = [image for image, _ in images] if named else list(images)
    names = [str(name) for _, name in images] if named else None
    table = _finished(records.columns.table(map(str, ids), file_names=names), records, files)
    numbering: Numbering | None = ("ultralytics" if named else "id") if are_numbers(table.labels) else None
    layout = f"results, {_layout(table, files)}"
    if numbering and "category_name" in files.keys:  # As SAHI writes it.
        pairs = decode(data, list[NamedResult], files.place, EXPECTED)
        classes = {int(float(each.category_id)): str(each.category_name) for each in pairs}
        return Dump(table, "ids", layout, None, numbering, names_beside=classes)
    return Dump(table, "ids", layout, None, numbering)


def _data_set(data: bytes, files: Files) -> Dump:
    side, place = files.side, files.place
    data_set = decode(data, DataSet, place, EXPECTED)
    categories = sorted(data_set.categories, key=attrgetter("id"))
    image_ids, class_ids = [str(image.id) for image in data_set.images], [each.id for each in categories]
    columns, images = Columns("objects", place), _declared(image_ids, "image", place)
    columns.labels = _declared(class_ids, "category", place)
    records = Records(columns, images, side, files.keys)
    records.in_data_set = True
    records.federated = side.is_truth and any(each.neg_category_ids is not None for each in data_set.images)
    records.read(annotations := bytes(data_set.annotations), as_text=True)
    for codes, declared, what in ((images, image_ids, "images"), (columns.labels, class_ids, "categories")):
        if strays := list(map(str, codes))[len(declared) :]:
            raise InputError(
                f"{place}: annotations use ids that are not among its {what}: {listed(strays)}. Add them."
            )
    sizes = np.array([(image.width or NAN, image.height or NAN) for image in data_set.images]).reshape(-1, 2)
    names = ["" if image.file_name is None else str(image.file_name) for image in data_set.images]
    table = _with_categories(columns.table(image_ids, sizes=sizes, file_names=names), categories)
    if records.federated:
        table = replace(table, federation=_federation(data_set, table))
    table = _finished(table, records, files)
    if re.search(rb'"rotation"\s*+:\s*+"?+-?+[0.]*+[1-9]', annotations):
        table = with_cvat_rotations(table, annotations, place)
    return Dump(table, "ids", f"{'LVIS ' * records.federated}data set, {_layout(table, files)}")


def _finished(table: Shapes, records: Records, files: Files) -> Shapes:
    if table.masks is not None and all(mask is None for mask in table.masks):
        table = replace(table, masks=None)
    table = replace(table, oriented=records.oriented, keypoints=records.keypoints)
    table = boxes_from_masks(table, files.side, files.place)
    if table.stated_area is None or not (unstated := np.isnan(table.stated_area)).any():
        return table
    if unstated.all() and (table.masks is not None or table.oriented):
        return replace(table, stated_area=None)
    boxes = table.boxes
    own = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1) if table.box_area is None else table.box_area
    return replace(table, stated_area=np.where(unstated, own, table.stated_area))


def _layout(table: Shapes, files: Files) -> str:
    if table.oriented or table.rasterised:
        return "oriented boxes" if table.oriented else "masks"
    return BOX_WORDS[files.side.box or "xywh"] + ", masks" * (table.masks is not None)


def _federation(data_set: DataSet, table: Shapes) -> Federation:
    names = dict(zip(table.class_ids or (), table.labels, strict=True))

    def lists(key: str) -> dict[str, list[str]]:
        return {
            str(image.id): [names[number] for number in getattr(image, key) or () if number in names]
            for image in data_set.images
        }

    frequency = {names[each.id]: str(each.frequency) for each in data_set.categories if each.id in names}
    return Federation(lists("neg_category_ids"), lists("not_exhaustive_category_ids"), frequency)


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


FORMAT = Format(
    "coco",
    "COCO or LVIS JSON, a data set or results: boxes, masks or oriented boxes",
    ("objects",),
    (".json",),
    recognise,
    read,
    options=("box", "order"),
)
