"""Reads one side: open, recognise, parse, then name its images and classes and check it."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from harness.errors import InputError
from harness.read.align import align, finish_truth, reversed_corners, unknown_images
from harness.read.classes import class_keys, class_of_file, name_predicted_classes, name_truth_classes
from harness.read.dump import Dump
from harness.read.images import name_predictions, name_truth, resolve
from harness.read.options import ReadOptions, Side
from harness.read.recognise import Plan, first_lines, recognise
from harness.read.source import Source, open_source
from harness.shapes import Shapes

# Modules of harness.read.formats, imported only when used, since some need lxml or msgspec.
READERS = {
    "voc": "voc:read",
    "voc-results": "object_lines:read_per_class",
    "objects": "object_lines:read",
    "coco": "coco:read",
    "csv": "table:read",
    "icdar": "icdar:read",
    "paddleocr": "ocr_json:read_paddleocr",
    "mmocr": "ocr_json:read_mmocr",
    "adelaidet": "ocr_json:read_adelaidet",
    "words": "words:read",
}
FILE_PER_IMAGE = ("voc", "objects", "icdar")


def read_truth(path: Path, options: ReadOptions) -> Shapes:
    side = options.side(is_truth=True)
    source = open_source(path, side.encoding)
    plan = recognise(source, side, None)
    dump = parse(source, plan, side)
    shapes = name_truth_classes(name_truth(dump, source), dump, source, side)
    if not shapes.images:
        raise InputError(f"{path} holds no ground truth. Check the path.")
    return finish_truth(replace(shapes, notices=(*plan.notices, *shapes.notices)), str(path))


def read_predictions(path: Path, truth: Shapes, options: ReadOptions) -> Shapes:
    side = options.side(is_truth=False)
    source = open_source(path, side.encoding)
    return predictions_from(source, truth, options, lambda plan: parse(source, plan, side))


def predictions_from(
    source: Source, truth: Shapes, options: ReadOptions, parsed: Callable[[Plan], Dump]
) -> Shapes:
    side, place = options.side(is_truth=False), str(source.path)
    plan = _fit_to_truth(recognise(source, side, truth.kind), source, truth, options)
    dump = parsed(plan)
    shapes = name_predicted_classes(name_predictions(dump, truth, source), dump, source, side, truth)
    return align(
        replace(shapes, notices=(*plan.notices, *shapes.notices)),
        truth,
        ignore_unknown_images=options.ignore_unknown_images,
        place=place,
        lists_every_image=dump.naming == "files",
    )


def parse(source: Source, plan: Plan, side: Side) -> Dump:
    module, function = READERS[plan.format].split(":")
    dump: Dump = getattr(import_module(f"harness.read.formats.{module}"), function)(source, plan.names, side)
    shapes = dump.shapes
    if side.order == "yx":
        shapes = replace(shapes, xy=shapes.xy[:, ::-1].copy())
    if dump.rectangles:
        boxes = shapes.xy.reshape(-1, 8)[:, [0, 1, 4, 5]]
        shapes = replace(
            shapes, notices=(*shapes.notices, *reversed_corners(boxes, str(source.path), side.flag("box")))
        )
    return replace(dump, shapes=shapes)


def _fit_to_truth(plan: Plan, source: Source, truth: Shapes, options: ReadOptions) -> Plan:
    """Tells files per class from files per image, and drops unknown images' files unread."""
    if plan.format not in FILE_PER_IMAGE:
        return plan
    known, ids = set(truth.images), resolve(plan.names, truth, "files")
    unknown = [image for image in ids if image not in known]
    if not unknown:
        return plan
    if (
        plan.format == "objects"
        and options.pred_format is None
        and _is_per_class(plan, source, truth, len(ids) - len(unknown))
    ):
        return replace(plan, format="voc-results")
    notice = unknown_images(unknown, len(ids), truth, options.ignore_unknown_images, str(source.path))
    names = [name for name, image in zip(plan.names, ids, strict=True) if image in known]
    return Plan(plan.format, names, [*plan.notices, notice])


def _is_per_class(plan: Plan, source: Source, truth: Shapes, images: int) -> bool:
    keys = class_keys(truth)
    if sum(class_of_file(name, keys) is not None for name in plan.names) > images:
        return True
    starts = {line.split()[0] for line in first_lines(source, plan.names) if line.split()}
    return (
        not images
        and not any(map(str.isdecimal, truth.labels))
        and bool(starts)
        and starts <= set(truth.images)
    )
