"""Data in memory, on its way to the same join as files. docs/python.md gives the forms."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from harness.errors import InputError
from harness.read.format import Files
from harness.read.join import finish_truth, fit_predictions
from harness.read.memory.columns import COLUMNS, SCORES
from harness.read.memory.documents import as_document
from harness.read.memory.records import Records
from harness.read.options import ReadOptions, Side
from harness.read.sides import read_predictions, read_truth
from harness.read.source import Source
from harness.shapes import Kind, Shapes

FORMAT = "memory"


def new_records(kind: Kind, side: Side) -> Records:
    for option in ("format", "fields", "columns", "level", "author", "encoding"):
        if getattr(side, option):
            raise InputError(f"{side.flag(option)} has no effect on records in memory. Drop it.")
    if side.is_truth and side.options.image_set:
        raise InputError("Records in memory have no image sets. Drop --image-set.")
    if side.box in ("quad", "polygon") and kind != "text":
        raise InputError(f"{side.flag('box')} {side.box} is for text. Drop it.")
    return Records(kind, _place(side), side)


def kind_of(data: Any) -> Kind:
    """What a side holds, by the look of its first record."""
    record = _first_record(data)
    keys = set(record.keys()) if hasattr(record, "keys") else set()
    if isinstance(record, str) or ("texts" in keys and not keys & {"boxes", "polygons"}):
        return "words"
    return (
        "text"
        if keys & {"polygons", *COLUMNS["text"]["label"].split()} and "labels" not in keys
        else "objects"
    )


def refuse_swapped(gt: Any, pred: Any) -> None:
    records = _first_record(gt), _first_record(pred)
    scored = [hasattr(each, "keys") and not set(SCORES.split()).isdisjoint(each.keys()) for each in records]
    if scored[0] and not scored[1] and records[1] is not None:
        raise InputError(
            "The ground truth has scores and the predictions have none, so the two seem swapped. "
            "The ground truth comes first here, unlike in torchmetrics. If they are in order, leave its scores out."
        )


def refuse_documents(*batches: Any) -> None:
    if any(as_document(batch, "the batch") for batch in batches):
        raise InputError(
            "A batch is a record for each image, with its `boxes`. COCO's structures and tables with a column for "
            "each coordinate are read whole: give them to harness.score."
        )


def _first_record(data: Any) -> Any:
    """Or the flat table, whose keys are those of a record."""
    if isinstance(data, Mapping) and "image" not in data:
        return next(iter(data.values()), None)
    return next(iter(data), None) if isinstance(data, list | tuple) else data


def truth_in_memory(data: Any, kind: Kind, options: ReadOptions) -> Shapes:
    """`data` is `Records`, what those take, or what a file would hold: COCO's structures or a table."""
    side = options.side(is_truth=True)
    if document := as_document(data, _place(side)):
        return read_truth(document, replace(options, task=kind))
    dump = _gathered(data, kind, side).dump()
    return finish_truth([replace(dump, whole_pages=kind == "words")], _no_files(side), FORMAT)


def predictions_in_memory(data: Any, truth: Shapes, options: ReadOptions) -> Shapes:
    side = options.side(is_truth=False)
    if document := as_document(data, _place(side)):
        return read_predictions(document, truth, options)
    dump = _gathered(data, predicted_kind(data, truth.kind), side).dump()
    if not truth.file_names:  # Against bare ids or positions, the ids count.
        dump = replace(dump, shapes=replace(dump.shapes, file_names=None))
    dump = replace(dump, whole_pages="words" in (dump.shapes.kind, truth.kind))
    return fit_predictions([dump], truth, _no_files(side), FORMAT)


def predicted_kind(data: Any, truth: Kind) -> Kind:
    own = kind_of(data)
    return truth if "objects" in (own, truth) else own


def _gathered(data: Any, kind: Kind, side: Side) -> Records:
    if isinstance(data, Records):
        return data
    records = new_records(kind, side)
    records.add(data)
    return records


def _place(side: Side) -> str:
    return "ground truth" if side.is_truth else "predictions"


def _no_files(side: Side) -> Files:
    return Files(Source(Path(_place(side)), [], bytes, is_file=True), [], side)  # type: ignore[arg-type]
