"""Image sizes, and relative coordinates turned into pixels with them."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from harness.arrays import Floats
from harness.errors import InputError
from harness.read import limits
from harness.read.dump import Dump, is_fraction
from harness.read.images import resolve
from harness.read.lines import Lines, is_number
from harness.read.names import PICTURES, picture_id
from harness.read.options import Side
from harness.read.source import Source, open_source
from harness.read.wording import clipped, counted, listed
from harness.shapes import Shapes

RELATIVE = ("yolo", "xyxyn")
CURE = "Give --image-sizes: WIDTHxHEIGHT, the folder of the pictures, or a file of name,width,height."
EXIF_ORIENTATION = 274


def with_sizes(truth: Shapes, dump: Dump, source: Source, side: Side, stated: str | None) -> Shapes:
    """The ground truth with the stated sizes, or for YOLO labels those of the pictures beside them."""
    if stated and (same := re.fullmatch(r"([1-9][0-9]{0,8})[xX×,]([1-9][0-9]{0,8})", stated)):
        return replace(truth, sizes=np.tile([float(same[1]), float(same[2])], (len(truth.images), 1)))
    if stated:
        source = open_source(Path(stated))
    elif dump.box not in RELATIVE or truth.sizes is not None:
        return truth
    if stated and source.is_file:
        sizes = _listed_sizes(source)
    else:
        pictures = [name for name in source.names if name.lower().endswith(PICTURES) and source.path.is_dir()]
        pictures = [name for name in pictures if side.image_set in name.split("/")] or pictures
        if stated and not pictures:
            raise InputError(f"{stated} is not a folder of pictures. {CURE}")
        sizes = {name: _picture_size(source.path / name) for name in pictures}
        if dump.box == "yolo" and dump.naming == "files":
            truth = _with_backgrounds(truth, pictures)
    by_image = dict(zip(resolve(list(sizes), truth, "pictures"), sizes.values(), strict=True))
    found = np.array([by_image.get(image, (np.nan, np.nan)) for image in truth.images]).reshape(-1, 2)
    return replace(
        truth, sizes=found if truth.sizes is None else np.where(np.isnan(found), truth.sizes, found)
    )


def in_pixels(shapes: Shapes, dump: Dump, place: str, side: Side) -> Shapes:
    """`shapes.sizes` are those of its images."""
    if dump.box not in RELATIVE:
        # With VOC's extra pixel, any two boxes inside a unit square would match.
        if side.is_truth and dump.box is None and dump.naming != "ids" and is_fraction(shapes.xy):
            raise InputError(
                f"{place}: every coordinate is below 2. If they are fractions of the image, pass --gt-box xyxyn "
                "(corners) or yolo (centre and size), with --image-sizes. If they are pixels, pass --gt-box xyxy."
            )
        return shapes
    sizes = np.full((len(shapes.images), 2), np.nan) if shapes.sizes is None else shapes.sizes
    scale: Floats = sizes[shapes.image]
    if (unknown := ~((scale > 0) & (scale <= limits.MAGNITUDE)).all(axis=1)).any():
        images = [shapes.images[index] for index in dict.fromkeys(shapes.image[unknown].tolist())]
        raise InputError(
            f"{place} has relative coordinates, but the size of {counted(len(images), 'image')} is not known "
            f"({listed(images, 3)}). {CURE}"
        )
    area = None if shapes.box_area is None else shapes.box_area * scale.prod(axis=1)
    stated = None if shapes.stated_area is None else area
    return replace(
        shapes, xy=shapes.xy * np.repeat(scale, shapes.sides, axis=0), box_area=area, stated_area=stated
    )


def _with_backgrounds(truth: Shapes, pictures: list[str]) -> Shapes:
    """A YOLO data set has no label file for a picture without objects."""
    extra = sorted(set(map(picture_id, resolve(pictures, truth, "pictures"))) - set(truth.images))
    notice = f"took {counted(len(extra), 'picture')} with no label file to hold no objects"
    return replace(truth, images=truth.images + extra, notices=(*truth.notices, notice)) if extra else truth


def _listed_sizes(source: Source) -> dict[str, tuple[float, float]]:
    sizes: dict[str, tuple[float, float]] = {}
    for rows in Lines(source, source.names):
        for row, text in enumerate(rows.texts):
            name, *size = re.sub(r"[,;\t]", " ", text).replace('"', "").rsplit(None, 2) or [""]
            if len(size) == 2 and all(map(is_number, size)):
                sizes[name.strip()] = float(size[0]), float(size[1])
            elif sizes or [word.lower()[:1] for word in size] != ["w", "h"]:
                raise rows.fault(row, "expected an image's name, its width and its height.")
    return sizes


def _picture_size(path: Path) -> tuple[float, float]:
    """As it is shown: a camera's note that the picture lies on its side counts."""
    from PIL import Image

    try:
        with Image.open(path, formats=["JPEG", "PNG", "BMP", "GIF", "TIFF", "WEBP"]) as picture:
            turned = picture.format in ("JPEG", "MPO") and picture.getexif().get(EXIF_ORIENTATION) in (
                5,
                6,
                7,
                8,
            )
            return (picture.height, picture.width) if turned else picture.size
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise InputError(f"{path}: its size cannot be read ({clipped(str(error))}). {CURE}") from None
