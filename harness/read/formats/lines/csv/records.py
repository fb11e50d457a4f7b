"""A table's header and its rows of cells."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, islice, repeat, zip_longest
from operator import add
from typing import Literal, NamedTuple

from harness.errors import InputError
from harness.read.format import Files
from harness.read.formats.lines.csv.header import Header, parse_header
from harness.read.parsing.lines import BLANK, pieces
from harness.read.wording import counted

BATCH = 10_000
Stretch = tuple[int, list[str]]
"""Whole records: the number of the line above them, and their text in pieces."""


class Cells(NamedTuple):
    """Some rows of the table."""

    lines: Sequence[int | str]
    """Each row's line number, or its whole place in words."""
    columns: list[Sequence[str]]


@dataclass(frozen=True, eq=False, repr=False)
class Body:
    """What is below the header."""

    header: Header
    place: str
    quoting: bool
    stretches: list[Stretch]

    def batches(self, stretches: Sequence[Stretch]) -> Iterator[Cells]:
        style: Literal[0, 3] = csv.QUOTE_MINIMAL if self.quoting else csv.QUOTE_NONE
        line = above = stretches[0][0]
        bare = chain.from_iterable(piece.split("\n") for _, own in stretches for piece in own)
        lines = map(add, bare, repeat("\n"))
        reader = csv.reader(
            lines, delimiter=self.header.delimiter, skipinitialspace=True, strict=True, quoting=style
        )
        while True:
            rows: list[list[str]] = []
            try:
                rows.extend(islice(reader, BATCH))
            except csv.Error as error:
                self._sifted(rows, line)
                line += sum(map(_line_count, rows)) + 1
                raise InputError(
                    f"{self.place}, line {line}: broken CSV ({error}). Check its quotes."
                ) from None
            if not rows:
                return
            end = above + reader.line_num
            cells = self._regular(rows, range(line + 1, end + 1)) or self._sifted(rows, line)
            if cells.lines:
                yield cells
            line = end

    def _regular(self, rows: list[list[str]], lines: range) -> Cells | None:
        """Most batches hold nothing to skip or to refuse, which their columns show at once."""
        titles, at = self.header.titles, self.header.roles["image"]
        if len(lines) != len(rows) or set(map(len, rows)) != {len(titles)}:
            return None
        cells = list(chain.from_iterable(rows))
        columns: list[Sequence[str]] = [cells[column :: len(titles)] for column in range(len(titles))]
        named = all(image.strip(BLANK) and image != titles[at] for image in set(columns[at]))
        return Cells(lines, columns) if named else None

    def _sifted(self, rows: list[list[str]], line: int) -> Cells:
        """Joined files repeat their header."""
        header, kept = self.header, {}
        width, needed = len(header.titles), max(header.roles.values()) + 1
        for cells in rows:
            first, line = line + 1, line + _line_count(cells)
            if line > first and any(
                cell.count(header.delimiter) >= width - 1 for cell in cells if "\n" in cell
            ):
                raise InputError(
                    f"{self.place}, line {first}: a quotation mark opens a cell that swallows the rows up to line "
                    f'{line}. Put that cell in quotes, with its own mark doubled: """TEXT".'
                )
            if cells == header.titles or not "".join(cells).strip(BLANK):
                continue
            if len(cells) < needed or (len(cells) > width and any(cells[width:])):
                raise InputError(
                    f"{self.place}, line {line}: {counted(len(cells), 'cell')}, where the header "
                    f"has {width}. Complete the row, and put quotes around a cell that holds the separator."
                )
            kept[line] = cells
        padded = zip_longest(header.titles, *kept.values(), fillvalue="")
        return Cells(list(kept), [column[1:] for column in padded])


def table_body(files: Files) -> tuple[Body, list[str]]:
    """And a notice for any title above the header."""
    text = files.source.text(files.names[0])
    titles = 0
    for number, line in enumerate(islice(re.finditer(r".*\n?", text), 100), 1):
        if (header := parse_header(line[0], files.side)).is_table():
            quoting = header.delimiter != "\t" or '"' in line[0] or _has_quoted_cells(text)
            notices = [f"skipped {counted(titles, 'line')} above the header"] if titles else []
            parts = pieces(text[line.end() :]) or [""]
            above = accumulate((part.count("\n") + 1 for part in parts), initial=number)
            stretches = [(start, [part]) for start, part in zip(above, parts, strict=False)]
            # A quoted cell may hold line ends, so such a table cannot be cut at one.
            whole = quoting and '"' in text
            return Body(header, files.place, quoting, [(number, parts)] if whole else stretches), notices
        titles += bool(line[0].strip(BLANK + "\n"))
    raise InputError(
        f"{files.place} has no header. Start it with one such as image,class,score,xmin,ymin,xmax,ymax."
    )


def _line_count(cells: list[str]) -> int:
    return "".join(cells).count("\n") + 1


def _has_quoted_cells(text: str) -> bool:
    """Between tabs, most programs write a text as it is. One that quotes does so only where a cell needs it."""
    if '"' not in text:
        return False
    cells = re.findall(r'(?m)(?:^|(?<=\t))(?:"(?:[^"\n]|"")*+"(?=\t|$)|[^\t\n"]*+"[^\t\n]*+)', text)
    return all(re.fullmatch(r'"(?=.*?(?:""|[\t,]))(?:[^"]|"")*+"', cell) for cell in cells)
