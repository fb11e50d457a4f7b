"""labelme's JSON, a file for each image, with the scores and rotated boxes that X-AnyLabeling adds."""

import io
import math
from typing import Any

import msgspec
import numpy as np

from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.names import picture_id, stem
from harness.read.parsing import figures
from harness.read.parsing.drawings import Drawings
from harness.read.parsing.gathering import flat
from harness.read.parsing.json_data import decode, json_bytes
from harness.read.wording import clipped

EXPECTED = "labelme's shapes, each with a label and points"
NO_AREA = {"point": "point", "points": "point", "line": "line", "linestrip": "line", "cuboid": "cuboid"}
NO_CLASS = ("__ignore__", "_background_")
POINTS = {
    "rectangle": (2, 4),
    "circle": (2,),
    "mask": (2,),
    "oriented_rectangle": (4,),
    "rotation": (4,),
    "quadrilateral": (4,),
}


class Shape(msgspec.Struct, gc=False):
    label: str | int
    points: list[tuple[float, float]]
    shape_type: str | None = None
    group_id: int | str | None = None
    flags: dict[str, Any] | None = None
    mask: bytes | None = None
    score: float | None = None
    difficult: bool | None = None


class Picture(msgspec.Struct, gc=False, rename="camel"):
    shapes: list[Shape]
    image_path: str | None = None
    image_width: float | None = None
    image_height: float | None = None


def recognise(files: Files) -> Fit:
    marked = files.keys & {"imagePath", "imageData", "imageHeight", "shape_type"}
    return Fit.SURE if files.ends.startswith("{") and "shapes" in files.keys and marked else Fit.NO


def read(files: Files) -> Dump:
    found = Drawings(files)
    for name in files.names:
        place = files.source.place(name)
        picture = decode(json_bytes(files.source, name), Picture, place, EXPECTED)
        found.image(name, picture.image_width, picture.image_height)
        if picture.image_path and picture_id(picture.image_path) != stem(name):
            found.count("went by the name of {} whose imagePath names another picture", "file")
        for number, shape in enumerate(picture.shapes, 1):
            try:
                _add(found, shape, picture)
            except (ValueError, OverflowError) as error:
                raise InputError(f"{place}, shape {number}: {clipped(str(error))}. Mend it.") from None
    return Dump(found.table(), "files", relative=False)


def _add(found: Drawings, shape: Shape, picture: Picture) -> None:
    kind, label, flags = shape.shape_type or "polygon", str(shape.label).strip(), shape.flags or {}
    if kind in NO_AREA:
        found.leave_out(NO_AREA[kind])
    elif label in NO_CLASS:
        found.leave_out("shape", f" labelled {label}")
    elif kind == "polygon" and len(shape.points) < 3:
        found.leave_out("polygon", " of under three points")
    else:
        found.add(
            _figure(kind, shape, picture),
            label,
            shape.score,
            group=shape.group_id,
            ignore=bool(shape.difficult or flags.get("difficult")),
            crowd=bool(flags.get("iscrowd")),
        )


def _figure(kind: str, shape: Shape, picture: Picture) -> figures.Figure | None:
    points = shape.points
    if kind != "polygon" and len(points) not in POINTS.get(kind, ()):
        raise ValueError(f"labelme has no {kind} of {len(points)} points")
    match kind:
        case "rectangle":
            return figures.box(flat(points))
        case "oriented_rectangle" | "rotation":
            return figures.polygon(flat(points), figures.ROTATED)
        case "circle":
            return figures.ellipse(*points[0], math.dist(*points), math.dist(*points))
        case "mask":
            return _mask(shape, picture)
    return figures.polygon(flat(points))


def _mask(shape: Shape, picture: Picture) -> figures.Figure | None:
    """A PNG of the patch that starts at the first point."""
    from PIL import Image

    try:
        with Image.open(io.BytesIO(shape.mask or b""), formats=["PNG"]) as png:
            patch = np.asarray(png.convert("L")) > 0
    except (OSError, SyntaxError, Image.DecompressionBombError):
        raise ValueError("its mask is not a whole PNG") from None
    left, top = map(round, shape.points[0])
    return figures.mask(patch, left, top, picture.image_width or 0, picture.image_height or 0)


FORMAT = Format(
    "labelme",
    "labelme's JSON, a file per image",
    ("objects", "text"),
    (".json",),
    recognise,
    read,
    "per image",
)
