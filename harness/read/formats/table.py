"""A CSV table with a header: one row for each object or text shape."""

import csv
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from harness.arrays import Bools, Floats
from harness.errors import InputError
from harness.read.dump import Codes, Columns, Dump, are_numbers, check_numbers, corners, is_fraction, outlines
from harness.read.formats.table_header import (
    LAYOUTS,
    column_names,
    column_roles,
    delimiter_of,
    is_table_header,
)
from harness.read.lines import BLANK, pieces
from harness.read.numbers import first_refused, parse_numbers
from harness.read.options import Side
from harness.read.source import Source
from harness.read.wording import clipped, counted

BATCH = 10_000
FLAGS = dict.fromkeys(["", "0", "0.0", "false", "no"], False) | dict.fromkeys(
    ["1", "1.0", "true", "yes"], True
)


class Batch:
    """Some rows of the table, by column."""

    def __init__(
        self, rows: list[tuple[int, list[str]]], roles: dict[str, int], place: str, delimiter: str
    ) -> None:
        self._lines = [line for line, _ in rows]
        self.cells = {role: [cells[column] for _, cells in rows] for role, column in roles.items()}
        self._place, self._decimal_comma = place, delimiter == ";"

    def place(self, row: int) -> str:
        return f"{self._place}, line {self._lines[row]}"

    def numbers(self, *roles: str) -> Floats:
        return np.hstack([self._column(role, self._parse, "a number with a decimal point") for role in roles])

    def flags(self, role: str) -> Bools:
        if role not in self.cells:
            return np.zeros(len(self._lines), bool)
        return self._column(role, _parse_flags, "0 or 1") == 1

    def _parse(self, cells: list[str]) -> Floats:
        return parse_numbers([c.replace(",", ".") for c in cells] if self._decimal_comma else cells, ";", 1)

    def _column(self, role: str, parse: Callable[[list[str]], Floats], expected: str) -> Floats:
        try:
            values = parse(self.cells[role])
        except ValueError:
            row = first_refused(self.cells[role], parse)
            found = clipped(self.cells[role][row])
            raise InputError(f"{self.place(row)}: {role} is {found!r}. It should be {expected}.") from None
        check_numbers(values, self.place)
        return values


def read(source: Source, names: Sequence[str], side: Side) -> Dump:
    place = source.place(names[0])
    lines = (line + "\n" for piece in pieces(source.text(names[0])) for line in piece.split("\n"))
    header, above, notices = _find_header(lines, place)
    roles, delimiter = column_roles(header), delimiter_of(header)
    box, coordinates = _layout(roles, header, place)
    is_text = "text" in roles or "class" not in roles or box == "quad"
    name = "text" if "text" in roles else "class"
    size = ("image_w", "image_h") if "image_w" in roles or box != "xyxy" else ("w", "h")
    if side.box and box != "quad" and side.box not in ("quad", "polygon"):
        box = side.box
    columns, images = Columns("text" if is_text else "objects", place), Codes()
    sizes: dict[int, list[float]] = {}
    records = _records(lines, header, above, place)
    while some := list(islice(records, BATCH)):
        images.of(cells[roles["image"]].strip() for _, cells in some)
        # A row that only names an image says that it has no shapes.
        filled = [row for row in some if row[1][roles[coordinates[0]]].strip() or _has_shape(row[1], roles)]
        if not filled:
            continue
        batch = Batch(filled, roles, place, delimiter)
        for role in ("image", "class") if not is_text else ("image",):
            batch.cells[role] = list(map(str.strip, batch.cells[role]))
            if "" in batch.cells[role]:
                raise InputError(
                    f"{batch.place(batch.cells[role].index(''))}: the {role} is empty. Fill it in."
                )
        image, xy = images.of(batch.cells["image"]), batch.numbers(*coordinates)
        extra = {
            "label": columns.labels.of(batch.cells[name]) if name in roles else None,
            "score": batch.numbers("score").ravel() if "score" in roles and not side.is_truth else None,
            "ignore": batch.flags("difficult") | batch.flags("crowd"),
        }
        if box != "quad":
            xy, area = corners(xy, box)
        if is_text:
            columns.add(
                image, xy if box == "quad" else outlines(xy, side.order), sides=np.full(len(xy), 4), **extra
            )
        else:
            crowd = batch.flags("crowd") if "crowd" in roles else None
            stated = batch.numbers("area").ravel() if "area" in roles and side.is_truth else None
            columns.add(image, xy, box_area=area, crowd=crowd, stated_area=stated, **extra)
        # Beside corners, width and height are the image's, unless they are plainly the box's own.
        if roles.keys() >= set(size) and not np.allclose(
            given := batch.numbers(*size), xy[:, 2:4] - xy[:, :2]
        ):
            sizes.update(zip(image.tolist(), given.tolist(), strict=True))
    known = np.array([sizes.get(index, (np.nan, np.nan)) for index in range(len(images))]) if sizes else None
    shapes = columns.table(images, notices, sizes=known)
    stated_box = side.box or ("yolo" if box == "cxcywh" and is_fraction(shapes.xy) else None)
    dump = Dump(shapes, "pictures", stated_box, rectangles=is_text and box != "quad")
    if is_text or not are_numbers(shapes.labels):
        return dump
    return replace(dump, numbering="id" if column_names(header)[roles["class"]] == "categoryid" else "index")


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


def _layout(roles: dict[str, int], header: str, place: str) -> tuple[str, list[str]]:
    names = column_names(header)
    for column in roles.values():
        if names.count(names[column]) > 1:
            raise InputError(f"{place}: the header has the column {names[column]} twice. Keep one.")
    if "x5" in names:
        raise InputError(
            f"{place}: a table holds boxes or quadrilaterals. Write polygons as ICDAR text files."
        )
    for box, needed in LAYOUTS:
        if roles.keys() >= set(needed.split()):
            return box, needed.split()
    raise InputError(
        f"{place}: the header ({clipped(header.strip())}) names no box. Name its columns xmin,ymin,xmax,ymax, "
        "or x,y,width,height, or cx,cy,width,height."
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


def _has_shape(cells: list[str], roles: dict[str, int]) -> bool:
    return any(cells[roles[role]].strip() for role in ("class", "text", "y1", "y", "cy") if role in roles)


def _parse_flags(cells: list[str]) -> Floats:
    try:
        return np.array([FLAGS[cell.strip().lower()] for cell in cells], float)
    except KeyError:
        raise ValueError("not a flag") from None
