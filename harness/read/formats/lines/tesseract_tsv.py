"""Tesseract's TSV, also as pandas or a spreadsheet saves it: a row for each page, block, line and word."""

import re
from collections.abc import Iterable, Iterator
from operator import itemgetter

from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.join.page_names import Origin
from harness.read.parsing.gathering import rectangle
from harness.read.parsing.lines import BLANK
from harness.read.parsing.pages import Page, Piece, read_pages
from harness.read.wording import clipped

COLUMNS = "level page_num block_num par_num line_num word_num left top width height conf text"
USED = ("level", "page_num", "block_num", "par_num", "line_num", "left", "top", "width", "height", "conf")
PAGE, LINE, WORD = 1, 4, 5
FIRST_ROW = r"1\t\d+\t0\t0\t0\t0(\t\d+){4}\t-1"
"""Tesseract's library writes no header."""


def recognise(files: Files) -> Fit:
    headed = any(map(_is_header, files.lines[:10]))
    return Fit.SURE if headed or (files.lines and re.match(FIRST_ROW, files.lines[0])) else Fit.NO


def _is_header(line: str) -> bool:
    return "word_num" in line.lower() and "level" in line.lower()


def pages(files: Files, name: str) -> Iterator[Page]:
    found: dict[str, tuple[tuple[float, float] | None, dict[tuple[str, ...], Piece]]] = {}
    for at, cells in _rows(files, name):
        try:
            level, page, block, paragraph, line, left, top, width, height, conf, text = cells
            depth = float(level)
            if depth not in (PAGE, 2, 3, LINE, WORD) or (depth == PAGE and page in found):
                raise ValueError
            if depth == PAGE or page not in found:
                found[page] = (float(width), float(height)) if depth == PAGE else None, {}
            if depth < LINE:
                continue
            x, y, score = float(left), float(top), float(conf.replace(",", "."))
            xy = rectangle(x, y, x + float(width), y + float(height))
        except ValueError:
            raise InputError(
                f"{files.source.place(name)}, line {at}: expected {COLUMNS.replace(' ', ', ')}, and each page "
                f"once. Have Tesseract write the file again. The row has: {clipped(' '.join(cells))}"
            ) from None
        lines, key = found[page][1], (block, paragraph, line)
        if key not in lines:
            lines[key] = Piece(xy if depth == LINE else None, words=[])
        if depth == WORD:
            lines[key].words.append(Piece(xy, text, score / 100 if score >= 0 else None))  # type: ignore[attr-defined]
    for page, (size, lines) in found.items():
        origin = Origin(number=int(page) if page.isdecimal() and len(page) < 9 else None)
        yield Page([line for line in lines.values() if line.words], size or (None, None), origin)


def _rows(files: Files, name: str) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each row's line number, and its cells in the order of USED, then its text."""
    lines = files.source.text(name).split("\n")
    top = next((at + 1 for at, line in enumerate(lines[:20]) if _is_header(line)), 0)
    header = lines[top - 1].lower() if top else COLUMNS.replace(" ", "\t")
    separator = max("\t,;|", key=header.count)
    names = [cell.strip(' "') for cell in header.split(separator)]
    if missing := [column for column in (*USED, "text") if column not in names]:
        raise InputError(
            f"{files.source.place(name)}: the header lacks {', '.join(missing)}. Keep all columns."
        )
    pick = itemgetter(*map(names.index, (*USED, "text")))
    rows: Iterable[list[str]] = (line.split("\t") for line in lines[top:])
    if separator != "\t" or '"' in header or _is_quoted(lines):
        import csv

        rows = (
            next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator)) for line in lines[top:]
        )
    for at, row in enumerate(rows, top + 1):
        if len(row) == len(names) - 1 and names[-1] == "text":  # An editor has trimmed the last tab.
            row.append("")
        if (row and row[0].isdigit()) or "".join(row).strip(BLANK):
            whole = len(row) >= len(names) and not any(row[len(names) :])
            yield at, pick(row) if whole else (separator.join(row),)


def _is_quoted(lines: list[str]) -> bool:
    """Tesseract writes a quotation mark as it is. A table's writer doubles it, and wraps the cell."""
    cells = [line.rpartition("\t")[2] for line in lines if '"' in line]
    return any('""' in cell[1:-1] for cell in cells) and all(
        re.fullmatch('"(?:[^"]|"")*+"', cell) for cell in cells
    )


def read(files: Files) -> Dump:
    return read_pages(files, pages)


FORMAT = Format(
    "tesseract-tsv",
    "Tesseract's TSV",
    ("text",),
    (".tsv", ".csv", ".txt"),
    recognise,
    read,
    "several",
    options=("level",),
)
