"""A table's header and its rows of cells."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import Literal

from harness.errors import InputError
from harness.read.format import Files
from harness.read.formats.lines.csv.header import Header, parse_header
from harness.read.parsing.lines import BLANK, pieces
from harness.read.wording import counted

Record = tuple[int | str, list[str]]
"""A line number, or a whole place in words, and cells."""


def table_records(files: Files) -> tuple[Header, Iterator[Record], list[str]]:
    """And a notice for any title above the header."""
    text = files.source.text(files.names[0])
    lines = (line + "\n" for piece in pieces(text) for line in piece.split("\n"))
    titles = 0
    for number, line in enumerate(islice(lines, 100), 1):
        if (header := parse_header(line, files.side)).is_table():
            quoting = header.delimiter != "\t" or '"' in line or _has_quoted_cells(text)
            notices = [f"skipped {counted(titles, 'line')} above the header"] if titles else []
            return header, _records(lines, header, number, files.place, quoting), notices
        titles += bool(line.strip(BLANK + "\n"))
    raise InputError(
        f"{files.place} has no header. Start it with one such as image,class,score,xmin,ymin,xmax,ymax."
    )


def _has_quoted_cells(text: str) -> bool:
    """Between tabs, most programs write a text as it is. One that quotes does so only where a cell needs it."""
    if '"' not in text:
        return False
    cells = re.findall(r'(?m)(?:^|(?<=\t))(?:"(?:[^"\n]|"")*+"(?=\t|$)|[^\t\n"]*+"[^\t\n]*+)', text)
    return all(re.fullmatch(r'"(?=.*?(?:""|[\t,]))(?:[^"]|"")*+"', cell) for cell in cells)


def _records(lines: Iterator[str], header: Header, above: int, place: str, quoting: bool) -> Iterator[Record]:
    """Joined files repeat their header."""
    style: Literal[0, 3] = csv.QUOTE_MINIMAL if quoting else csv.QUOTE_NONE
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True, quoting=style)
    width, needed, line = len(header.titles), max(header.roles.values()) + 1, above
    try:
        for cells in reader:
            first, line = line + 1, above + reader.line_num
            if line > first and any(
                cell.count(header.delimiter) >= width - 1 for cell in cells if "\n" in cell
            ):
                raise InputError(
                    f"{place}, line {first}: a quotation mark opens a cell that swallows the rows up to line {line}. "
                    'Put that cell in quotes, with its own mark doubled: """TEXT".'
                )
            if cells == header.titles or not any(cell.strip(BLANK) for cell in cells):
                continue
            if len(cells) < needed or (len(cells) > width and any(cells[width:])):
                raise InputError(
                    f"{place}, line {line}: {counted(len(cells), 'cell')}, where the header "
                    f"has {width}. Complete the row, and put quotes around a cell that holds the separator."
                )
            yield line, cells
    except csv.Error as error:
        raise InputError(f"{place}, line {line + 1}: broken CSV ({error}). Check its quotes.") from None
