"""Joins the two sides: their images, then their units, then their classes. Every route comes through here."""

from dataclasses import replace

import numpy as np

from harness.arrays import order_by
from harness.errors import InputError
from harness.read import limits
from harness.read.dump import Dump
from harness.read.format import Files
from harness.read.join.checks import check_table, odd_shapes, reversed_corners
from harness.read.join.classes import name_predicted_classes, name_truth_classes
from harness.read.join.evidence import favoured, partners
from harness.read.join.images import in_order, name_truth, on_truth_images
from harness.read.join.labels import distinct_texts, merge_predicted_classes, merge_truth_classes
from harness.read.join.sizes import with_sizes
from harness.read.join.units import in_pixels
from harness.shapes import DONT_CARE, Kind, Shapes

HOLDINGS = {"objects": "objects", "text": "text", "words": "cropped words"}
CLASSES = {
    None: "names",
    "index": "indices",
    "id": "category ids",
    "ultralytics": "category ids",
    "number": "numbers",
    "own": "numbers",
    "files": "file names",
    "none": "none",
}


class OtherTaskError(InputError):
    """The predictions hold another kind of thing than the ground truth."""

    task: Kind


def finish_truth(readings: list[Dump], files: Files, format: str) -> Shapes:
    """Ground truth in the form that the protocols rely on."""
    if len(readings) > 1:
        raise _undecided(readings, files)
    dump = name_truth(_checked(readings[0], files), files)
    if not dump.shapes.images:
        raise InputError(f"{files.source.path} holds no images. Check that it is the ground truth.")
    dump = in_pixels(with_sizes(dump, files), files)
    table = in_order(dump.shapes)
    ignore = np.zeros(len(table), bool) if table.ignore is None else table.ignore
    if table.kind == "objects":
        table = merge_truth_classes(name_truth_classes(replace(dump, shapes=table), files), files)
    elif files.side.options.class_names:
        raise InputError(f"{files.source.path} holds text, on which `classes` has no effect. Drop it.")
    else:
        table = distinct_texts(table)
    if table.kind == "text" and table.label is not None:
        ignore = ignore | np.array([text == DONT_CARE for text in table.labels], bool)[table.label]
        if "" in table.labels and set(table.labels) <= {"", DONT_CARE}:
            table = replace(table, label=None, labels=[])
    return _described(replace(table, ignore=ignore, score=None), dump, files, format, len(table.images))


def fit_predictions(readings: list[Dump], truth: Shapes, files: Files, format: str) -> Shapes:
    """Predictions over the ground truth's images and classes, in pixels."""
    if (kind := readings[0].shapes.kind) != truth.kind and not _are_pages(readings[0], truth, files):
        cure = ""
        if (kind, truth.kind, len(truth.labels)) == ("text", "objects", 1):
            cure = ", or pass --task text if both hold text"
        elif (kind, truth.label is None, (truth.reading or {}).get("format")) == ("objects", True, "csv"):
            cure = ", or pass --task objects if its boxes are objects of one class"
        elif (kind, truth.kind, format) == ("objects", "text", "csv"):
            cure = ", or pass --pred-columns text=NAME if that column holds texts"
        fault = OtherTaskError(
            f"{files.source.path} holds {HOLDINGS[kind]} ({format}), but the ground truth holds "
            f"{HOLDINGS[truth.kind]} ({(truth.reading or {}).get('format')}). Check both paths{cure}."
        )
        fault.task = kind
        raise fault
    placed = [in_pixels(on_truth_images(_checked(each, files), truth, files), files) for each in readings]
    dump = placed[0] if len(placed) == 1 else _favoured_reading(placed, truth, files)
    if truth.kind == "objects":
        table = merge_predicted_classes(name_predicted_classes(dump, truth, files), truth, files)
    else:
        table = distinct_texts(dump.shapes)
    if not len(table):
        table = replace(table, score=np.zeros(0), label=np.zeros(0, np.int64))
    # Tied scores go by image and then by row, so that one dump has one score in every format and order.
    # Only files per class keep their own order, since the VOC and DOTA kits rank those as they stand.
    if dump.numbering != "files" and (table.image[1:] < table.image[:-1]).any():
        table = table.take(order_by(table.image))
    table = replace(table, ignore=None, crowd=None, class_ids=None, file_names=truth.file_names)
    return _described(table, dump, files, format, len(set(readings[0].shapes.images)))


def _are_pages(dump: Dump, truth: Shapes, files: Files) -> bool:
    """The text of a whole page on one side, and text shapes on the other."""
    whole = dump.whole_pages or (truth.reading or {}).get("format") == "plain-text"
    return (whole or files.side.options.task == "words") and "objects" not in (dump.shapes.kind, truth.kind)


def _checked(dump: Dump, files: Files) -> Dump:
    longest = limits.PAGE_LENGTH if dump.whole_pages else limits.TEXT_LENGTH
    check_table(dump.shapes, str(files.source.path), longest)
    if files.side.order == "yx":
        dump = replace(dump, shapes=replace(dump.shapes, xy=dump.shapes.xy[:, ::-1].copy()))
    if dump.rectangles:
        dump = dump.noting(*reversed_corners(dump.shapes.xy.reshape(-1, 8)[:, [0, 1, 4, 5]], files))
    return dump


def _favoured_reading(readings: list[Dump], truth: Shapes, files: Files) -> Dump:
    votes = [len(partners(truth, each.shapes)[0]) for each in readings]
    if not any(votes):
        first = readings[0]
        return first.noting(f"read the fields as {first.layout}; no reading puts a shape on the ground truth")
    if (best := favoured(votes)) is None:
        raise _undecided(readings, files)
    dump = readings[best]
    return dump.noting(
        f"read the fields as {dump.layout}, since only then do the shapes lie on the ground truth"
    )


def _undecided(readings: list[Dump], files: Files) -> InputError:
    ways = "; or ".join(f"as {each.layout}, with {each.choice}" for each in readings)
    return InputError(f"{files.source.path} can be read in {len(readings)} ways. Choose one: {ways}.")


def _described(table: Shapes, dump: Dump, files: Files, format: str, images: int) -> Shapes:
    who = "Ground truth" if files.side.is_truth else "Predictions"
    reading: dict[str, str | int] = {
        "format": format,
        "layout": dump.layout,
        "images": images,
        "shapes": len(table),
    }
    if dump.documents:
        reading["documents"] = dump.documents
    if table.kind == "objects":
        declared = dump.numbering is None and dump.shapes.class_ids is not None and files.side.is_truth
        reading["classes"] = "category ids" if declared else CLASSES[dump.numbering]
    return replace(
        table,
        notices=tuple(f"{who}: {notice}." for notice in (*table.notices, *odd_shapes(table, files))),
        reading=reading,
    )
