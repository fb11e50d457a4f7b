"""The guards on a table of shapes, whichever route it came by."""

import numpy as np

from harness.arrays import Floats, count_by
from harness.errors import InputError
from harness.read import limits
from harness.read.dump import check_numbers, is_fraction
from harness.read.format import Files
from harness.read.wording import clipped, counted
from harness.shapes import Shapes


def check_table(table: Shapes, place: str, longest: int = limits.TEXT_LENGTH) -> None:
    """Refuses numbers that are not finite, and anything past the limits."""

    def image_of(row: int) -> str:
        return f"{place}, image {clipped(table.images[table.image[row]])}"

    limits.refuse_past(limits.SHAPES, len(table), "shapes", place)
    if not len(table):
        return
    check_numbers(table.xy, lambda vertex: image_of(int(np.searchsorted(table.start, vertex, "right")) - 1))
    if table.score is not None:
        check_numbers(table.score, image_of)
    crowding = count_by(table.image, len(table.images))
    fullest = f"{place}, image {clipped(table.images[crowding.argmax()])}"
    limits.refuse_past(limits.SHAPES_PER_IMAGE, int(crowding.max()), "shapes", fullest)
    if table.kind == "text":
        limits.refuse_past(
            limits.VERTICES, int(table.sides.max()), "vertices", image_of(int(table.sides.argmax()))
        )
    if table.label is not None and max(map(len, table.labels)) > longest:
        lengths = np.array(list(map(len, table.labels)))[table.label]
        limits.refuse_past(longest, int(lengths.max()), "characters of text", image_of(int(lengths.argmax())))


def reversed_corners(boxes: Floats, files: Files) -> list[str]:
    """A few reversed boxes are a model's slips. Many are another layout."""
    count = int(np.count_nonzero((boxes[:, 2] < boxes[:, 0]) | (boxes[:, 3] < boxes[:, 1])))
    if count > len(boxes) / 2 or count > max(10, len(boxes) / 5):
        corner, centre = ("xywhn", "yolo") if is_fraction(boxes) else ("xywh", "cxcywh")
        raise InputError(
            f"{files.source.path}: {count:,} of {counted(len(boxes), 'box')} end left of or above where they "
            f"start. If the last two numbers are width and height, pass {files.side.flag('box')} {corner} (or "
            f"{centre}, if the first two are the centre)."
        )
    return [f"kept {counted(count, 'box')} with reversed corners as written"] if count else []


def odd_shapes(table: Shapes, files: Files) -> list[str]:
    if table.kind == "objects":
        return reversed_corners(table.boxes, files)
    notices = []
    if table.kind == "text" and (flat := int(np.count_nonzero(table.sides < 3))):
        notices.append(f"{counted(flat, 'shape')} with fewer than three vertices, and so no area")
    loose = np.array([text != text.strip() for text in table.labels], bool)
    if table.label is not None and (count := int(loose[table.label].sum())):
        notices.append(f"kept the spaces around {counted(count, 'text')}, as the official scorers do")
    return notices
