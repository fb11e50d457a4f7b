"""What the `easyocr` command prints: a Python tuple of corners, text and confidence on each line."""

import re
from collections.abc import Iterator

from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.parsing.lines import NUMBER, Lines
from harness.read.parsing.literals import STRING, unescaped
from harness.read.parsing.pages import Page, Piece, read_pages

LINE = rf"\s*\((\[\[[^'\"]*\]\]), ({STRING})(?:, (?:np\.\w+\()?({NUMBER})\)?)?\)\s*"


def recognise(files: Files) -> Fit:
    return Fit.SURE if any(line.startswith("([[") for line in files.lines[:5]) else Fit.NO


def pages(files: Files, name: str) -> Iterator[Page]:
    pieces = []
    for rows in Lines(files.source, [name]):
        for row, line in enumerate(rows.texts):
            if not (found := re.fullmatch(LINE, line)) or (text := unescaped(found[2])) is None:
                raise rows.fault(
                    row, "expected ([[x, y], ...], 'text', confidence). Mend or remove the line."
                )
            xy = list(map(float, re.findall(rf"(?<![\w.]){NUMBER}", found[1])))
            pieces.append(Piece(xy, text, float(found[3]) if found[3] else None))
    yield Page(pieces)


def read(files: Files) -> Dump:
    return read_pages(files, pages)


FORMAT = Format(
    "easyocr",
    "what the easyocr command prints",
    ("text",),
    (".txt",),
    recognise,
    read,
    "several",
    options=("level",),
)
