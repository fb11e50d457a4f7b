"""CVAT's own XML, for images or for a video."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from harness.errors import InputError
from harness.read import limits
from harness.read.dump import Codes, Dump
from harness.read.format import Files, Fit, Format
from harness.read.parsing import figures
from harness.read.parsing.drawings import Drawings
from harness.read.parsing.xml_data import Element, xml_root
from harness.read.splits import chosen_sets
from harness.read.wording import clipped
from harness.shapes import Shapes

NO_AREA = {
    "points": "point set",
    "polyline": "line",
    "cuboid": "cuboid",
    "skeleton": "skeleton",
    "tag": "tag",
}
Picture = tuple[str, Element, list[Element]]
"""A name, the element with its size, and its shapes."""


def recognise(files: Files) -> Fit:
    marked = files.root == "annotations" and re.search(r"<(meta|version|image |track )", files.ends)
    return Fit.SURE if marked else Fit.NO


def read(files: Files) -> Dump:
    root, found = xml_root(files.source, files.names[0], limits.BYTES), Drawings(files)
    is_video = root.find("track") is not None
    at = root
    try:
        for name, at, shapes in _frames(root, files) if is_video else _images(root, files, found):
            size = [float(at.get(side) or at.findtext(side) or 0) for side in ("width", "height")]
            found.image(name, *size)
            for at in shapes:
                _add(found, at, size)
    except (ValueError, KeyError, OverflowError) as error:
        if isinstance(error, InputError):
            raise
        fault = f"it has no {error.args[0]}" if isinstance(error, KeyError) else clipped(str(error))
        raise InputError(
            f"{files.place}, line {at.sourceline}: this <{clipped(at.tag)}> cannot be read ({fault}). Mend it."
        ) from None
    table = found.table()
    if files.side.is_truth and not found.is_text:
        table = _with_declared_classes(table, root)
    return Dump(table, "pictures", "tracks, frame by frame" if is_video else "images", False)


def _images(root: Element, files: Files, found: Drawings) -> Iterator[Picture]:
    """A project's export holds all of its subsets."""
    images = root.findall("image")
    subsets = chosen_sets({image.get("subset", "") for image in images} - {""}, files.source, files.side)
    for image in images:
        if not image.get("name"):
            raise InputError(f"{files.place}, line {image.sourceline}: an <image> has no name. Give it one.")
        if image.get("subset") in (None, "", *subsets):
            yield image.get("name"), image, list(image)
        else:
            found.leave_out("image", " of other subsets")


def _frames(root: Element, files: Files) -> Iterator[Picture]:
    """CVAT writes a track's shape in every frame, interpolated or not, and names frames so in its other exports."""
    if len(root.findall("meta//task")) > 1 or root.find("image") is not None:
        raise InputError(
            f"{files.place} holds several videos. Export it as CVAT for images, or task by task."
        )
    chosen_sets(set(), files.source, files.side)
    shapes = defaultdict(list)
    for shape in root.iterfind("track/*"):
        if not shape.get("frame", "").isdecimal():
            raise InputError(
                f"{files.place}, line {shape.sourceline}: a track's shape has no frame. Give it one."
            )
        shapes[int(shape.get("frame"))].append(shape)
    first, last = (int(root.findtext(f"meta//{end}_frame") or -1) for end in ("start", "stop"))
    step = re.search(r"step=([1-9]\d*)", root.findtext("meta//frame_filter") or "")
    limits.refuse_past(limits.FILES, last - first, "frames", files.place)
    listed = range(first, last + 1, int(step[1]) if step else 1) if first >= 0 else ()
    size = next(root.iterfind("meta//original_size"), root)
    for frame in sorted({*listed, *shapes}):
        yield f"frame_{frame:06d}", size, shapes[frame]


def _add(found: Drawings, shape: Element, size: list[float]) -> None:
    stated = dict(shape.items())
    if stated.get("outside") == "1":
        return found.leave_out("shape", " marked as outside the frame")
    if shape.tag in NO_AREA:
        return found.leave_out(NO_AREA[shape.tag])
    if "frame" in stated:
        stated = dict(shape.getparent().items()) | stated
    own = {each.get("name", "").lower(): (each.text or "").strip() for each in shape} if len(shape) else {}
    score = own.get("score") or own.get("confidence") or stated.get("score")
    return found.add(
        _figure(shape.tag, stated, size),
        own.get("text", own.get("transcription", "")) if found.is_text else stated["label"],
        float(score) if score and found.is_scored else None,
        group=None if stated.get("group_id", "0") == "0" else stated["group_id"],
        ignore=own.get("difficult", "").lower() in ("true", "1"),
        crowd=own.get("iscrowd", own.get("is_crowd", "")).lower() in ("true", "1"),
    )


def _figure(tag: str, stated: dict[str, str], size: list[float]) -> figures.Figure | None:
    degrees = float(stated.get("rotation") or 0)
    match tag:
        case "box":
            return figures.box([float(stated[key]) for key in ("xtl", "ytl", "xbr", "ybr")], degrees)
        case "polygon":
            return figures.polygon(list(map(float, stated["points"].replace(";", ",").split(","))))
        case "ellipse":
            x, y, across, down = (float(stated[key]) for key in ("cx", "cy", "rx", "ry"))
            return figures.ellipse(x, y, across, down, degrees)
        case "mask":  # Runs along the rows of a patch, background first.
            left, top, width, height = (int(float(stated[key])) for key in ("left", "top", "width", "height"))
            runs = list(map(int, stated["rle"].split(",")))
            if not sum(runs) == width * height <= figures.MOST_PIXELS:
                raise ValueError("its runs do not fill its width and height")
            patch = np.repeat(np.arange(len(runs)) % 2 == 1, runs).reshape(height, width)
            return figures.mask(patch, left, top, *size)
    raise ValueError("CVAT has no such shape")


def _with_declared_classes(table: Shapes, root: Element) -> Shapes:
    """CVAT's YOLO and COCO exports number the classes in the order of the task's labels."""
    declared = [
        each.findtext("name") for each in root.iterfind("meta//labels/label") if not each.findtext("parent")
    ]
    codes = Codes(filter(None, declared))
    if not codes or not codes.keys() >= set(table.labels):
        return table
    label = codes.of(table.labels)[table.codes]
    return replace(table, labels=list(codes), label=label, class_ids=list(range(1, len(codes) + 1)))


FORMAT = Format(
    "cvat", "CVAT's XML, for images or video", ("objects", "text"), (".xml",), recognise, read, has_sets=True
)
