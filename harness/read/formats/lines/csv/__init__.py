"""A table with a header: one row for each object, text shape or cropped word."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from harness.arrays import Floats
from harness.read.dump import BOX_WORDS, LONE_CLASS, Codes, Columns, Dump, are_numbers, corners, outlines
from harness.read.format import Files, Fit, Format
from harness.read.formats.lines.csv.cells import Batch
from harness.read.formats.lines.csv.header import Header, layout_of, parse_header, plain
from harness.read.formats.lines.csv.records import Record, table_records
from harness.read.options import PIXEL_BOXES, RELATIVE_BOXES, Side
from harness.read.parsing.lines import is_number
from harness.shapes import Kind

BATCH = 10_000


def recognise(files: Files) -> Fit:
    headers = (
        line for line in files.lines[:10] if not line[:1].isdigit() and not is_number(line.split()[-1])
    )
    return Fit.LIKELY if any(parse_header(line, files.side).is_table() for line in headers) else Fit.NO


def read(files: Files) -> Dump:
    return read_records(*table_records(files), files)


def read_records(header: Header, records: Iterator[Record], notices: list[str], files: Files) -> Dump:
    side, place = files.side, files.place
    kind, box, coordinates = layout_of(header, files)
    if box not in (None, "quad") and side.box in (*PIXEL_BOXES, *RELATIVE_BOXES):
        box = side.box
    some = list(islice(records, BATCH))
    roles = header.roles | _class_by_name(header, some)
    name = "class" if kind == "objects" or (kind == "words" and "text" not in roles) else "text"
    needed = ["image", "class"] if kind == "objects" and "class" in roles else ["image"]
    filling = [roles[role] for role in (*coordinates, name) if role in roles]
    columns, images = Columns(kind, place), Codes()
    sizes: dict[int, list[float]] = {}
    while some:
        images.of(cells[roles["image"]].strip() for _, cells in some)
        # A row that only names an image says that it has no shapes.
        filled = [row for row in some if kind == "words" or any(row[1][at].strip() for at in filling)]
        some = list(islice(records, BATCH))
        if not filled:
            continue
        batch = Batch(filled, roles, place, header.delimiter)
        batch.require(needed)
        image = images.of(batch.cells["image"])
        given = batch.cells.get(name, [LONE_CLASS] * len(image) if kind == "objects" else None)
        label = None if given is None else columns.labels.of(given)
        if kind == "words":
            columns.add(image, np.zeros(0), label=label)
            continue
        numbers = batch.numbers(*coordinates)
        columns.add(image, label=label, **_geometry(numbers, kind, box, side), **batch.details(kind, side))
        if (stated := batch.image_sizes(numbers, coordinates)) is not None:
            sizes.update(zip(image.tolist(), stated.tolist(), strict=True))
    known = np.array([sizes.get(index, (np.nan, np.nan)) for index in range(len(images))]) if sizes else None
    table = columns.table(images, notices, sizes=known, oriented=(kind, box) == ("objects", "quad"))
    if kind == "words":  # One image for each row, so that a picture given twice is noticed.
        table = replace(
            table, images=[table.images[at] for at in table.image.tolist()], image=np.arange(len(table))
        )
    layout = [BOX_WORDS[box]] if box else []
    layout += [f"{name} from {header.titles[roles[name]].strip()}"] if name in roles else []
    dump = Dump(table, "pictures", ", ".join(layout), rectangles=kind == "text" and box != "quad")
    if not side.is_truth and all(map(str.isdecimal, table.images)) and kind != "words":
        dump = replace(dump, naming="ids", whole_number_ids=True)
    if kind == "text" and "class" in roles:
        return dump.noting(
            f"left out the column {header.titles[roles['class']].strip()}, as text has no classes"
        )
    if kind != "objects":
        return dump
    if "class" not in roles:
        return replace(dump, numbering="none")
    if not are_numbers(table.labels):
        return dump
    return replace(dump, numbering="id" if plain(header.titles[roles["class"]]) == "categoryid" else "number")


def _class_by_name(header: Header, rows: list[Record]) -> dict[str, int]:
    """Of several class columns, one that holds names is surer than one that holds numbers."""
    # Beside a class that is written out, a bare `name` is something else, such as the object's own.
    for column in sorted(header.classes, key=lambda at: plain(header.titles[at]) == "name"):
        if any(
            cell.strip() and not is_number(cell) for _, cells in rows for cell in cells[column : column + 1]
        ):
            return {"class": column}
    return {}


def _geometry(numbers: Floats, kind: Kind, box: str | None, side: Side) -> dict[str, Any]:
    if box == "quad":
        return {"xy": numbers, "sides": np.full(len(numbers), 4)}
    xy, area = corners(numbers, box)
    if kind == "text":
        return {"xy": outlines(xy, side.order), "sides": np.full(len(xy), 4)}
    return {"xy": xy, "box_area": area}


FORMAT = Format(
    "csv",
    "a table with a header, as from a spreadsheet, pandas or Roboflow",
    ("objects", "text", "words"),
    (".csv", ".tsv", ".txt"),
    recognise,
    read,
    options=("box", "order", "columns"),
)
