"""Text annotations in the manner of COCO. Each data set has its own keys for the outline and the text."""

from collections import Counter
from dataclasses import replace
from functools import cache
from typing import Any

import msgspec
import numpy as np

from harness.arrays import Floats
from harness.errors import InputError
from harness.read import limits
from harness.read.dump import Dump
from harness.read.format import Files
from harness.read.parsing import figures
from harness.read.parsing.gathering import Gathering, flat, rectangle
from harness.read.wording import listed

UNKNOWN = "\N{REPLACEMENT CHARACTER}"
ALPHABETS = {
    37: "abcdefghijklmnopqrstuvwxyz0123456789" + UNKNOWN,
    96: "".join(map(chr, range(32, 127))) + UNKNOWN,
}
"""DeepSolo's and AdelaiDet's, by the code that pads a `rec`."""
STEPS = 20
"""Vertices on each Bezier curve, as AdelaiDet draws them."""


class Image(msgspec.Struct, gc=False):
    id: int | str
    file_name: str = ""
    width: float | None = None
    height: float | None = None
    set: str | None = None


class Annotation(msgspec.Struct, gc=False):
    image_id: int | str
    points: list[float] | None = None
    mask: list[float] | None = None
    polygon: list[float] | None = None
    polys: list[float | tuple[float, float]] | None = None
    segmentation: list[list[float] | float] | dict[str, Any] | None = None
    bezier_pts: list[float] | None = None
    bbox: tuple[float, float, float, float] | None = None
    text: str | None = None
    transcription: str | None = None
    utf8_string: str | None = None
    rec: str | list[int] | None = None
    attributes: Any = None
    score: float | None = None
    iscrowd: bool = False
    ignore: bool = False
    legibility: str | None = None


def read_annotations(
    files: Files, images: list[Image] | None, annotations: list[Annotation], illegible: str = ""
) -> Dump:
    """`images` is None for a list of results. `illegible` is the text that marks a don't-care."""
    found, is_truth = Gathering("text", files.place), files.side.is_truth
    listing = (
        images
        if images is not None
        else list(map(Image, dict.fromkeys(each.image_id for each in annotations)))
    )
    position = {str(image.id): found.image(str(image.id), image.width, image.height) for image in listing}
    if images and (twice := [key for key, uses in Counter(found.images).items() if uses > 1]):
        raise InputError(
            f"{files.place}: these image ids are given twice: {listed(twice)}. Give each its own."
        )
    if strays := {str(each.image_id) for each in annotations} - position.keys():
        raise InputError(
            f"{files.place}: annotations use ids that are not among its images: {listed(sorted(strays))}. Add them."
        )
    highest = max((max(each.rec, default=0) for each in annotations if isinstance(each.rec, list)), default=0)
    alphabet = ALPHABETS.get(37 if highest == 37 else max(highest, 96))
    texts = [_text(each, alphabet) for each in annotations]
    if alphabet is None:
        found.count("left out the `rec` of {}, whose alphabet is not known", "shape", len(texts))
    transcribed = any(texts)
    for each, text in zip(annotations, texts, strict=True):
        unread = each.legibility == "illegible" or (transcribed and text in ("", illegible))
        ignore = is_truth and (each.iscrowd or each.ignore or unread)
        found.add(_outline(each, found), text, each.score, ignore=ignore, image=position[str(each.image_id)])
    table = replace(
        found.table(), file_names=None if images is None else [image.file_name for image in images]
    )
    return Dump(table, "ids", "outlines")


def _text(each: Annotation, alphabet: str | None) -> str:
    if text := each.text or each.transcription or each.utf8_string:
        return text
    if isinstance(each.rec, list):
        return "".join(alphabet[code] for code in each.rec if 0 <= code < len(alphabet)) if alphabet else ""
    attributes = each.attributes if isinstance(each.attributes, dict) else {}
    return each.rec or str(attributes.get("text", attributes.get("transcription")) or "")


def _outline(each: Annotation, found: Gathering) -> list[float]:
    if xy := each.points or each.mask or each.polygon:
        return xy
    parts = each.polys or each.segmentation
    if isinstance(parts, list) and parts and (each.polys or len(parts) == 1 or isinstance(parts[0], float)):
        return flat([part] if isinstance(part, float) else part for part in parts)
    if each.bezier_pts and len(each.bezier_pts) == 16:
        return (_weights() @ np.reshape(each.bezier_pts, (2, 4, 2))).ravel().tolist()
    if not each.bbox:
        return []
    found.count("took the boxes of {} in several parts or as run lengths", "mask", bool(parts))
    left, top, width, height = each.bbox
    corners = left, top, left + width, top + height
    degrees = each.attributes.get("rotation") if isinstance(each.attributes, dict) and not parts else None
    if isinstance(degrees, int | float) and max(map(abs, (degrees, *corners))) <= limits.MAGNITUDE:  # CVAT's.
        return list(figures.box(corners, degrees).outline) or rectangle(*corners)
    return rectangle(*corners)


@cache
def _weights() -> Floats:
    """Of a cubic curve's four control points, at each step."""
    t = np.linspace(0, 1, STEPS)[:, None]
    return np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
