"""Fractions of the image become pixels, since VOC's extra pixel and COCO's size ranges depend on it."""

from dataclasses import replace

import numpy as np

from harness.arrays import Floats
from harness.errors import InputError
from harness.read import limits
from harness.read.dump import Dump, is_fraction
from harness.read.format import Files
from harness.read.join.checks import reversed_corners
from harness.read.join.sizes import CURE
from harness.read.parsing.object_outlines import scaled_masks
from harness.read.wording import counted, listed

RECORDS_CURE = "Give each record its `orig_size`, as height and width, or give --image-sizes."


def in_pixels(dump: Dump, files: Files) -> Dump:
    """`dump.shapes.sizes` are those of its images."""
    table, side = dump.shapes, files.side
    stated = side.relative if dump.relative is None else dump.relative
    if side.box in (
        "xywh",
        "cxcywh",
    ):  # People state these for the order of the numbers, whatever their unit.
        stated = stated or None
    if not (is_fraction(table.xy) if stated is None else stated):
        return dump
    if not stated and table.kind == "objects":
        reversed_corners(table.boxes, files)  # Once they are scaled, its advice would be for pixels.
    sizes = np.full((len(table.images), 2), np.nan) if table.sizes is None else table.sizes
    scale: Floats = sizes.take(table.image, axis=0)
    if (unknown := ~((sizes > 0) & (sizes <= limits.MAGNITUDE)).all(axis=1).take(table.image)).any():
        images = [table.images[index] for index in dict.fromkeys(table.image[unknown].tolist())]
        why = "its coordinates are" if stated else "nearly all coordinates are below 2, so they seem to be"
        texts_would_do = dump.whole_pages and (files.truth is None or not files.truth.ignored.any())
        spared = " -p cer and -p word-bag need none." * (texts_would_do and files.task != "words")
        cure = CURE if files.source.names else RECORDS_CURE
        raise InputError(
            f"{files.source.path}: {why} fractions of the image, but the size of "
            f"{counted(len(images), 'image')} is not known ({listed(images, 3)}). {cure}{spared}"
        )
    pixels = scale[:, 0] * scale[:, 1]
    area = table.stated_area
    table = replace(
        table,
        xy=table.xy * np.repeat(scale, table.sides, axis=0),
        box_area=None if table.box_area is None else table.box_area * pixels,
        masks=None if table.masks is None else scaled_masks(table, scale),
        stated_area=area * pixels if area is not None and area.max(initial=0) < 2 else area,
    )
    dump = replace(dump, shapes=table, relative=False)
    if stated:
        return dump
    dump = replace(dump, layout=f"{dump.layout} in fractions".lstrip())
    return dump.noting("took the coordinates, nearly all below 2, as fractions of the image")
