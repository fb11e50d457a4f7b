"""What docTR's `export()` gives: pages, blocks, lines and words, in fractions of the page."""

from collections.abc import Iterator

import msgspec

from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.parsing.gathering import rectangle
from harness.read.parsing.json_records import json_records
from harness.read.parsing.pages import Page, Piece, read_pages

EXPECTED = '"pages" with "dimensions" and "blocks" of "lines" of "words"'


class Element(msgspec.Struct, gc=False):
    geometry: list[tuple[float, float]]
    value: str | None = None
    confidence: float | None = None
    words: list["Element"] = []


class Block(msgspec.Struct):
    """A table's words are in its cells only."""

    lines: list[Element] = []
    cells: list[Element] = []


class Sheet(msgspec.Struct):
    dimensions: tuple[float, float]
    """Height first."""
    blocks: list[Block]
    tables: list[Block] = []


class Document(msgspec.Struct):
    pages: list[Sheet]


def recognise(files: Files) -> Fit:
    return Fit.SURE if files.keys >= {"page_idx", "dimensions"} else Fit.NO


def pages(files: Files, name: str) -> Iterator[Page]:
    if "pages" in files.keys:
        sheets = [sheet for each in json_records(files, name, Document, EXPECTED) for sheet in each.pages]
    else:
        sheets = json_records(files, name, Sheet, EXPECTED)
    for sheet in sheets:
        height, width = sheet.dimensions
        lines = [line for block in sheet.blocks + sheet.tables for line in block.lines + block.cells]
        yield Page([_piece(line, width, height) for line in lines], (width, height))


def _piece(element: Element, width: float, height: float) -> Piece:
    xy = [value for x, y in element.geometry for value in (x * width, y * height)]
    words = [_piece(word, width, height) for word in element.words]
    return Piece(rectangle(*xy) if len(xy) == 4 else xy, element.value, element.confidence, words)


def read(files: Files) -> Dump:
    return read_pages(files, pages)


FORMAT = Format(
    "doctr", "docTR's export", ("text",), (".json",), recognise, read, "several", options=("level",)
)
