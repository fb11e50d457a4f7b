"""Tables as Markdown, LaTeX and CSV, in which users' text stays text."""

import re
from collections.abc import Sequence

from tabulate import tabulate

from harness.present.terminal import printable

# Brackets, colons and dots matter only where they would make a link, or a list at the start of a line.
MARKDOWN_SPECIAL = re.compile(
    r"[\\`*\[\]<>|&~$#@!]|(?<![^\W_])_|_(?![^\W_])|:(?=//|\w+:)|(?<=www)\.|^[-+=]\B|(?<=^\d)[.)](?= )"
)
FORMULA_START = re.compile(r"\s*[=+\-@]")


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def markdown_text(text: str) -> str:
    return MARKDOWN_SPECIAL.sub(r"\\\g<0>", one_line(text))


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int = 1) -> str:
    cells = [[markdown_text(cell) for cell in row] for row in (header, *rows)]
    return _tabulate(cells, "pipe", text_columns)


def latex_table(header: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int = 1) -> str:
    escaped = _tabulate(
        [[one_line(cell) for cell in row] for row in (header, *rows)], "latex_booktabs", text_columns
    )
    # tabulate leaves the bar, and a [ or * that starts a row would be read as part of the line break before it.
    return re.sub(r"(?m)^ (?= *[\[*])", " {}", escaped).replace("|", r"\textbar{}")


def spreadsheet_text(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    text = one_line(text)
    return f"'{text}" if FORMULA_START.match(text) else text


def _tabulate(cells: list[list[str]], style: str, text_columns: int) -> str:
    sides = ["left" if column < text_columns else "right" for column in range(len(cells[0]))]
    return tabulate(cells[1:], cells[0], style, disable_numparse=True, colalign=sides if cells[1:] else None)
