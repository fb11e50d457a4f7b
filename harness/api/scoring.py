"""`harness.score`."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from harness.api.loading import Lexicon, Truth, load_truth, truth_of
from harness.arrays import order_by
from harness.errors import InputError, did_you_mean
from harness.overlap.scene import Scene
from harness.read import ReadOptions
from harness.read.align import PREDICTIONS, TRUTH, align, finish_truth
from harness.read.memory import Records
from harness.rules import protocol as protocols
from harness.shapes import Shapes
from harness.summarise.result import Result, evaluate

IN_MEMORY_BOXES = (None, "xyxy", "xywh", "cxcywh")


def score(
    gt: Any,
    pred: Any,
    protocol: str | protocols.Protocol,
    *,
    min_score: float | None = None,
    lexicons: Mapping[str, Lexicon] | None = None,
    classes: Sequence[str] | None = None,
    **read_options: Any,
) -> Result:
    """Scores predictions against ground truth. Each is a path, a catalogue name, or records in memory.

    `classes` names the numbers that in-memory `labels` hold. `read_options` are the command's reading
    options, such as `ignore_unknown_images=True` or `pred_box="xywh"`.
    """
    chosen, options = protocols.protocol(protocol), checked_options(read_options)
    if isinstance(gt, str | os.PathLike):
        truth = load_truth(gt, options, lexicons)
    else:
        records = new_records(chosen, options, TRUTH)
        records.add(gt)
        truth = truth_from(records, lexicons, classes)
    if isinstance(pred, str | os.PathLike):
        scene = truth.read_scene(pred, options, min_score)
    else:
        if isinstance(gt, list | tuple) and isinstance(pred, list | tuple):
            pred = paired_with(gt, pred)
        records = new_records(chosen, options, PREDICTIONS)
        records.add(pred)
        scene = scene_from(truth, records, options, min_score, classes)
    return evaluate(scene, [chosen], once=True)[0]


def checked_options(given: Mapping[str, Any]) -> ReadOptions:
    known = [field.name for field in fields(ReadOptions)]
    for name in given.keys() - set(known):
        hint = did_you_mean(name, known) or f" To change a rule, pass harness.protocol(NAME, {name}=...)."
        raise InputError(f"There is no option {name!r}.{hint}")
    return ReadOptions(**given)


def new_records(protocol: protocols.Protocol, options: ReadOptions, place: str) -> Records:
    side = options.side(is_truth=place == TRUTH)
    if side.box not in IN_MEMORY_BOXES or side.order != "xy":
        raise InputError(f"{place}: boxes in memory are in pixels, x before y, as xyxy, xywh or cxcywh.")
    return Records(protocol.rules.kind, place, side.box)


def paired_with(gt: Sequence[Any], pred: Sequence[Any]) -> Sequence[Any]:
    """In two lists, predictions without ids belong to the ground truth beside them."""
    if any(isinstance(record, Mapping) and "image_id" in record for record in pred):
        return pred
    if len(gt) != len(pred):
        raise InputError(
            f"The lists differ in length: {len(gt)} images of ground truth, {len(pred)} of predictions."
        )
    return [
        {**record, "image_id": truth["image_id"]}
        if isinstance(record, Mapping) and isinstance(truth, Mapping) and "image_id" in truth
        else record
        for truth, record in zip(gt, pred, strict=True)
    ]


def truth_from(
    records: Records, lexicons: Mapping[str, Lexicon] | None, classes: Sequence[str] | None
) -> Truth:
    if not records.images:
        raise InputError("The ground truth holds no images.")
    return truth_of(finish_truth(_named(records.table(), dict(enumerate(classes or ())))), lexicons or {})


def scene_from(
    truth: Truth,
    records: Records,
    options: ReadOptions,
    min_score: float | None,
    classes: Sequence[str] | None,
) -> Scene:
    gt = truth.shapes
    names = dict(enumerate(classes)) if classes else dict(zip(gt.class_ids or (), gt.labels, strict=False))
    table = _named(records.table(), names)
    numbered = [all(map(str.isdecimal, side.labels)) for side in (gt, table)]
    if (
        gt.kind == "objects"
        and len(gt)
        and len(table)
        and numbered[0] != numbered[1]
        and not set(gt.labels) & set(table.labels)
    ):
        raise InputError("One side numbers its classes and the other names them. Pass classes=[name, ...].")
    pred = align(table, gt, ignore_unknown_images=options.ignore_unknown_images, lists_every_image=True)
    # Records have no file order across images, so tied scores go by image, whichever batch came first.
    if (pred.image[1:] < pred.image[:-1]).any():
        pred = pred.take(order_by(pred.image))
    return truth.scene(pred, min_score)


def _named(table: Shapes, names: dict[int, str]) -> Shapes:
    if table.kind != "objects":
        return table
    by_number = {str(number): name for number, name in names.items()}
    return replace(table, labels=[by_number.get(label, label) for label in table.labels])
