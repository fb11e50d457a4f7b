"""A table of objects for each image, as pandas or Ultralytics' `Results.to_csv` write one model call's boxes."""

import csv
import io
import re
from typing import Any

from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.formats.lines.csv.header import delimiter_of, parse_header, plain
from harness.read.formats.lines.csv.rows import Rows, names_images, read_rows
from harness.read.parsing.lines import BLANK, is_number
from harness.read.wording import counted


def recognise(files: Files) -> Fit:
    """A class and then at most five numbers is the `objects` format, which skips a header."""
    if files.source.is_file or not files.lines or files.lines[0][:1].isdigit():
        return Fit.NO
    try:
        header = parse_header(f"image{delimiter_of(files.lines[0])}{files.lines[0]}", files.side)
    except InputError:  # The stated columns are not in this line.
        return Fit.NO
    titles, roles = header.titles[1:], header.roles
    if "class" not in roles or "text" in roles or names_images(titles) or any(map(is_number, titles)):
        return Fit.NO
    if "box" in titles:
        return Fit.SURE if titles[:3] == ["name", "class", "confidence"] else Fit.NO
    boxed = len(roles.keys() - {"image", "class", "score"}) >= 4 and (
        header.classes != [1] or len(titles) > 6
    )
    # In one table alone, `name` may be the image's.
    return Fit.SURE if boxed and (len(files.names) > 1 or "name" not in map(plain, titles)) else Fit.NO


def read(files: Files) -> Dump:
    def rows_in(name: str) -> Rows:
        text = files.source.text(name)
        delimiter = delimiter_of(text.lstrip().partition("\n")[0])
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
        rows: Rows = []
        try:
            filled = (cells for cells in reader if any(cell.strip(BLANK) for cell in cells))
            titles = next(filled, [])
            if any(map(is_number, titles)):
                raise csv.Error("it has no header")
            for cells in filled:
                if len(cells) < len(titles) or any(cells[len(titles) :]):
                    raise csv.Error(f"{counted(len(cells), 'cell')}, where the header has {len(titles)}")
                values = (_value(cell, delimiter) for cell in cells)
                rows.append((f"line {reader.line_num}", dict(zip(titles, values, strict=False))))
        except csv.Error as error:
            raise InputError(
                f"{files.source.place(name)}, line {reader.line_num}: {error}. Mend it."
            ) from None
        return rows

    return read_rows(files, rows_in)


def _value(cell: str, delimiter: str) -> Any:
    """Ultralytics writes the box as a Python dict. Between semicolons, a comma is a decimal point."""
    if cell.startswith("{"):
        return dict(re.findall(r"""['"](\w+)['"]: *([^,}]*)""", cell))
    return number if delimiter == ";" and is_number(number := cell.replace(",", ".")) else cell


FORMAT = Format(
    "csv-per-image",
    "a table with a header for each image, as from pandas or Ultralytics' to_csv",
    ("objects",),
    (".csv", ".tsv", ".txt"),
    recognise,
    read,
    "per image",
    options=("box", "order", "columns"),
)
