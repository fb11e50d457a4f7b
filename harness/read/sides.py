"""Reads one side: open it, recognise it, parse it, then name its images and classes and check it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from harness.errors import InputError
from harness.read.align import align, finish_truth, reversed_corners, unknown_images
from harness.read.classes import class_keys, class_of_file, name_predicted_classes, name_truth_classes
from harness.read.dump import Dump
from harness.read.formats.object_lines import as_files_per_class
from harness.read.images import name_predictions, name_truth, resolve
from harness.read.options import ReadOptions, Side
from harness.read.recognise import Plan, first_lines, recognise
from harness.read.sizes import in_pixels, with_sizes
from harness.read.source import Source, open_source
from harness.shapes import Shapes

# In harness.read.formats. Each is imported when it is used, since some need lxml or msgspec.
READERS = {
    "voc": "voc:read",
    "objects": "object_lines:read",
    "coco": "coco:read",
    "csv": "table:read",
    "icdar": "icdar:read",
    "paddleocr": "ocr_json:read_paddleocr",
    "mmocr": "ocr_json:read_mmocr",
    "mmocr-results": "ocr_json:read_mmocr_results",
    "adelaidet": "ocr_json:read_adelaidet",
    "words": "words:read",
}
FILE_PER_IMAGE = ("voc", "objects", "icdar", "mmocr-results")


def read_truth(path: Path, options: ReadOptions) -> Shapes:
    side, place = options.side(is_truth=True), str(path)
    if side.format == "voc-results":
        raise InputError("Files per class cannot be ground truth, as they list no images. Drop --gt-format.")
    with within_memory(path):
        source = open_source(path, side.encoding)
        plan = recognise(source, side, None)
        dump = parse(source, plan, side)
        shapes = name_truth_classes(name_truth(dump, source), dump, source, side)
        if not shapes.images:
            raise InputError(f"{path} holds no ground truth. Check the path.")
        shapes = in_pixels(with_sizes(shapes, dump, source, side, options.image_sizes), dump, place, side)
        return finish_truth(replace(shapes, notices=(*plan.notices, *shapes.notices)), place)


def read_predictions(path: Path, truth: Shapes, options: ReadOptions) -> Shapes:
    side = options.side(is_truth=False)
    with within_memory(path):
        source = open_source(path, side.encoding)
        plan = recognise(source, side, truth.kind)
        return fit_predictions(source, plan, truth, options, lambda final: parse(source, final, side))


def fit_predictions(
    source: Source, plan: Plan, truth: Shapes, options: ReadOptions, parsed: Callable[[Plan], Dump]
) -> Shapes:
    """The steps that need the ground truth. The files of unknown images are never parsed."""
    side, place = options.side(is_truth=False), str(source.path)
    ids, per_class = None, side.format == "voc-results"
    if plan.format in FILE_PER_IMAGE and not per_class:
        known, ids = set(truth.images), resolve(plan.names, truth, "files")
        unknown = [image for image in ids if image not in known]
        if unknown and plan.format == "objects" and side.format is None:
            per_class = _is_per_class(source, plan.names, truth, len(ids) - len(unknown))
        if unknown and not per_class:
            notice = unknown_images(unknown, len(ids), truth, options.ignore_unknown_images, place)
            names = [name for name, image in zip(plan.names, ids, strict=True) if image in known]
            plan, ids = Plan(plan.format, names, [*plan.notices, notice]), [i for i in ids if i in known]
    dump = parsed(plan)
    if per_class:
        dump, ids = as_files_per_class(dump), None
    shapes = name_predicted_classes(name_predictions(dump, ids, truth, source), dump, source, side, truth)
    shapes = align(
        replace(shapes, notices=(*plan.notices, *shapes.notices)),
        truth,
        ignore_unknown_images=options.ignore_unknown_images,
        place=place,
        lists_every_image=dump.naming == "files",
    )
    return in_pixels(shapes, dump, place, side)


def parse(source: Source, plan: Plan, side: Side) -> Dump:
    module, function = READERS[plan.format].split(":")
    dump: Dump = getattr(import_module(f"harness.read.formats.{module}"), function)(source, plan.names, side)
    shapes = dump.shapes
    if side.order == "yx":
        shapes = replace(shapes, xy=shapes.xy[:, ::-1].copy())
    if dump.rectangles:
        boxes = shapes.xy.reshape(-1, 8)[:, [0, 1, 4, 5]]
        notices = reversed_corners(boxes, str(source.path), side.flag("box"))
        shapes = replace(shapes, notices=(*shapes.notices, *notices))
    return replace(dump, shapes=shapes)


@contextmanager
def within_memory(path: Path) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise InputError(f"{path} does not fit in memory. Allow more, or score it in parts.") from None


def _is_per_class(source: Source, names: list[str], truth: Shapes, images: int) -> bool:
    """Whether more files are named after classes than after `images`, or else the lines start with images."""
    keys = class_keys(truth)
    starts = {line.split()[0] for line in first_lines(source, names) if line.split()}
    if starts and starts <= keys.keys():
        return False
    if sum(class_of_file(name, keys) is not None for name in names) > images:
        return True
    return not images and bool(starts) and starts <= set(truth.images) and max(map(len, starts)) > 3
