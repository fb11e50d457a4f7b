"""A table with a header: one row for each object, text shape or cropped word."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any, TypeVar

import numpy as np

from harness.arrays import Floats
from harness.forking import in_halves
from harness.read.dump import BOX_WORDS, LONE_CLASS, Codes, Columns, Dump, are_numbers, corners, outlines
from harness.read.format import Files, Fit, Format
from harness.read.formats.lines.csv.cells import Batch
from harness.read.formats.lines.csv.classes import class_columns, numbers_and_names
from harness.read.formats.lines.csv.doubts import refuse_lost_columns
from harness.read.formats.lines.csv.header import Header, layout_of, parse_header, plain
from harness.read.formats.lines.csv.images import BETWEEN, named_in_full, with_whole_keys
from harness.read.formats.lines.csv.records import Cells, table_body
from harness.read.options import PIXEL_BOXES, RELATIVE_BOXES, Side
from harness.read.parsing.lines import WORTH_A_FORK, is_number
from harness.shapes import Kind

Part = TypeVar("Part")


def recognise(files: Files) -> Fit:
    headers = (
        line for line in files.lines[:10] if not line[:1].isdigit() and not is_number(line.split()[-1])
    )
    return Fit.LIKELY if any(parse_header(line, files.side).is_table() for line in headers) else Fit.NO


def read(files: Files) -> Dump:
    body, notices = table_body(files)
    return read_cells(body.header, body.batches, body.stretches, notices, files)


def read_cells(
    header: Header,
    batches: Callable[[Sequence[Part]], Iterator[Cells]],
    parts: Sequence[Part],
    notices: list[str],
    files: Files,
) -> Dump:
    """`batches` gives the rows of any run of the table's `parts`."""
    side, place = files.side, files.place
    kind, box, coordinates = layout_of(header, files)
    if box not in (None, "quad") and side.box in (*PIXEL_BOXES, *RELATIVE_BOXES):
        box = side.box
    first = next(batches(parts), None)
    roles = header.roles | class_columns(header, first)
    name = "class" if kind == "objects" or (kind == "words" and "text" not in roles) else "text"
    needed = ["image", "class"] if kind == "objects" and "class" in roles else ["image"]
    filling = [roles[role] for role in (*coordinates, name) if role in roles]

    def gather(own: Sequence[Part]) -> tuple[Columns, Codes, dict[str, list[float]]]:
        columns, images, sizes = Columns(kind, place), Codes(), dict[str, list[float]]()
        for rows in batches(own):
            rows = with_whole_keys(rows, header)
            images.of(map(str.strip, dict.fromkeys(rows.columns[roles["image"]])))
            rows = rows if kind == "words" else _filled(rows, filling)
            if not rows.lines:
                continue
            batch = Batch(rows, roles, place, header.delimiter)
            batch.require(needed)
            image = images.of(batch.cells["image"])
            given = batch.cells.get(name, [LONE_CLASS] * len(image) if kind == "objects" else None)
            if kind == "objects" and "number" in roles:
                given = list(map(BETWEEN.join, zip(batch.cells["number"], batch.cells[name], strict=True)))
            label = None if given is None else columns.labels.of(given)
            if kind == "words":
                columns.add(image, np.zeros(0), label=label)
                continue
            numbers = batch.numbers(*coordinates)
            columns.add(
                image, label=label, **_geometry(numbers, kind, box, side), **batch.details(kind, side)
            )
            if (stated := batch.image_sizes(numbers, coordinates)) is not None:
                sizes.update(zip(batch.cells["image"], stated.tolist(), strict=True))
        return columns, images, sizes

    (columns, images, sizes), *others = in_halves(gather, parts, WORTH_A_FORK)
    for other, its_images, its_sizes in others:
        columns.extend(other, images.of(its_images))
        sizes |= its_sizes
    known = np.array([sizes.get(image, (np.nan, np.nan)) for image in images]) if sizes else None
    table = columns.table(images, notices, sizes=known, oriented=(kind, box) == ("objects", "quad"))
    beside = None
    if kind == "objects" and "number" in roles:
        table, beside = numbers_and_names(table, side)
    if first:
        refuse_lost_columns(table, header, roles.get(name), first, files)
    if kind == "words":  # One image for each row, so that a picture given twice is noticed.
        table = replace(
            table, images=[table.images[at] for at in table.image.tolist()], image=np.arange(len(table))
        )
    layout = [BOX_WORDS[box]] if box else []
    layout += [f"{name} from {header.titles[roles[name]].strip()}"] if name in roles else []
    dump = Dump(table, "pictures", ", ".join(layout), rectangles=kind == "text" and box != "quad")
    dump = named_in_full(dump, header)
    if not side.is_truth and all(map(str.isdecimal, dump.shapes.images)) and kind != "words":
        dump = replace(dump, naming="ids")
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
    are_ids = plain(header.titles[roles["number" if beside else "class"]]) == "categoryid"
    return replace(dump, numbering="id" if are_ids else "number", names_beside=beside)


def _filled(rows: Cells, filling: list[int]) -> Cells:
    """A row that only names an image says that it has no shapes."""
    if all(map(str.strip, rows.columns[filling[0]])):
        return rows
    filled = ["".join(cells).strip() for cells in zip(*(rows.columns[at] for at in filling), strict=True)]
    return Cells(list(compress(rows.lines, filled)), [list(compress(each, filled)) for each in rows.columns])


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
