"""A CSV table with a header: one row for each object or text shape."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from harness.arrays import Floats
from harness.errors import InputError
from harness.read.dump import Codes, Columns, Dump, are_numbers, corners, is_fraction, outlines
from harness.read.formats.table_cells import Batch
from harness.read.formats.table_header import (
    column_names,
    column_roles,
    delimiter_of,
    is_table_header,
    layout_of,
)
from harness.read.lines import BLANK, pieces
from harness.read.options import Side
from harness.read.source import Source
from harness.read.wording import counted
from harness.shapes import Kind

BATCH = 10_000
BOXES = ("xyxy", "xywh", "cxcywh", "yolo", "xyxyn")


def read(source: Source, names: Sequence[str], side: Side) -> Dump:
    place = source.place(names[0])
    lines = (line + "\n" for piece in pieces(source.text(names[0])) for line in piece.split("\n"))
    header, above, notices = _find_header(lines, place)
    roles = column_roles(header)
    kind, box, coordinates = layout_of(header, place)
    if box in BOXES and side.box in BOXES:
        box = side.box
    name = "text" if "text" in roles else "class"
    needed = ["image", "class"] if kind == "objects" else ["image"]
    filling = [roles[role] for role in (*coordinates, name) if role in roles]
    columns, images = Columns(kind, place), Codes()
    sizes: dict[int, list[float]] = {}
    records = _records(lines, header, above, place)
    while some := list(islice(records, BATCH)):
        images.of(cells[roles["image"]].strip() for _, cells in some)
        # A row that only names an image says that it has no shapes.
        filled = [row for row in some if kind == "words" or any(row[1][at].strip() for at in filling)]
        if not filled:
            continue
        batch = Batch(filled, roles, place, delimiter_of(header))
        batch.require(needed)
        image = images.of(batch.cells["image"])
        label = columns.labels.of(batch.cells[name]) if name in roles else None
        if kind == "words":
            columns.add(image, np.zeros(0), label=label)
            continue
        numbers = batch.numbers(*coordinates)
        columns.add(image, label=label, **_geometry(numbers, kind, box, side), **batch.details(kind, side))
        if (given := batch.image_sizes(numbers, coordinates)) is not None:
            sizes.update(zip(image.tolist(), given.tolist(), strict=True))
    known = np.array([sizes.get(index, (np.nan, np.nan)) for index in range(len(images))]) if sizes else None
    shapes = columns.table(images, notices, sizes=known)
    if kind == "words":  # One image for each row, so that a picture given twice is noticed.
        rows = [shapes.images[index] for index in shapes.image.tolist()]
        shapes = replace(shapes, images=rows, image=np.arange(len(rows)))
    stated = side.box or ("yolo" if box == "cxcywh" and is_fraction(shapes.xy) else None)
    dump = Dump(shapes, "pictures", stated, rectangles=kind == "text" and box != "quad")
    if kind != "objects" or not are_numbers(shapes.labels):
        return dump
    return replace(dump, numbering="id" if column_names(header)[roles["class"]] == "categoryid" else "index")


def _geometry(numbers: Floats, kind: Kind, box: str | None, side: Side) -> dict[str, Any]:
    if box == "quad":
        return {"xy": numbers, "sides": np.full(len(numbers), 4)}
    xy, area = corners(numbers, box)
    if kind == "text":
        return {"xy": outlines(xy, side.order), "sides": np.full(len(xy), 4)}
    return {"xy": xy, "box_area": area}


def _find_header(lines: Iterator[str], place: str) -> tuple[str, int, list[str]]:
    """The header, its line number, and a notice for any title above it."""
    titles = 0
    for number, line in enumerate(islice(lines, 100), 1):
        if is_table_header(line):
            return line, number, [f"skipped {counted(titles, 'line')} above the header"] if titles else []
        titles += bool(line.strip(BLANK + "\n"))
    raise InputError(
        f"{place} has no header. Start it with one such as image,class,score,xmin,ymin,xmax,ymax."
    )


def _records(lines: Iterator[str], header: str, above: int, place: str) -> Iterator[tuple[int, list[str]]]:
    """Line numbers and cells. Joined files repeat their header."""
    reader = csv.reader(lines, delimiter=delimiter_of(header), skipinitialspace=True, strict=True)
    titles = next(csv.reader([header], delimiter=delimiter_of(header), skipinitialspace=True))
    width = len(titles)
    needed = max(column_roles(header).values()) + 1
    try:
        for cells in reader:
            if cells == titles or not any(cell.strip(BLANK) for cell in cells):
                continue
            if len(cells) < needed or (len(cells) > width and any(cells[width:])):
                raise InputError(
                    f"{place}, line {above + reader.line_num}: {counted(len(cells), 'cell')}, where the header "
                    f"has {width}. Complete the row, and put quotes around a cell that holds the separator."
                )
            yield above + reader.line_num, cells
    except csv.Error as error:
        raise InputError(
            f"{place}, line {above + reader.line_num}: broken CSV ({error}). Check its quotes."
        ) from None
