"""Azure's Read, Document Intelligence and Image Analysis, which differ in where the same fields sit."""

from bisect import bisect_right
from collections.abc import Iterator

import msgspec

from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.join.page_names import Origin
from harness.read.parsing.json_records import Point, json_records
from harness.read.parsing.pages import Page, Piece, read_pages

EXPECTED = 'an "analyzeResult" with "readResults" or "pages", or a "readResult"'
MARKS = {"analyzeResult", "readResults", "readResult", "analyze_result", "read_results"}
Outline = list[float | Point] | None


class Record(msgspec.Struct, rename="camel", gc=False):
    pass


class Span(Record):
    offset: int
    length: int


class Element(Record):
    """A line or a word."""

    text: str | None = None
    content: str | None = None
    polygon: Outline = None
    bounding_box: Outline = None
    bounding_polygon: Outline = None
    confidence: float | None = None
    words: list["Element"] = []
    span: Span | None = None
    spans: list[Span] = []


class Sheet(Record):
    page: int | None = None
    page_number: int | None = None
    width: float | None = None
    height: float | None = None
    unit: str | None = None
    lines: list[Element] | None = None
    words: list[Element] | None = None


class Result(Record):
    analyze_result: "Result | None" = None
    read_result: "Result | None" = None
    read_results: list[Sheet] | None = None
    pages: list[Sheet] | None = None
    blocks: list[Sheet] | None = None
    metadata: Sheet | None = None
    document_results: list[msgspec.Raw] | None = None


def recognise(files: Files) -> Fit:
    keys = files.keys
    bare = "pages" in keys or "spans" in keys  # The clients give the result without its wrapper.
    return Fit.SURE if keys & MARKS or (bare and keys & {"modelId", "model_id"}) else Fit.NO


def pages(files: Files, name: str) -> Iterator[Page]:
    for response in json_records(files, name, Result, EXPECTED, camel_case=True):
        result = response.analyze_result or response.read_result or response
        sheets = result.pages if result.read_results is None else result.read_results
        if result.blocks is not None:
            lines = [line for block in result.blocks for line in block.lines or ()]
            sheets = [msgspec.structs.replace(response.metadata or Sheet(), lines=lines)]
        if sheets is None:
            raise InputError(
                f"{files.source.place(name)} has no result; did the job succeed? It should hold {EXPECTED}."
            )
        if result.document_results and all(sheet.lines is None for sheet in sheets):
            raise InputError(
                f"{files.source.place(name)} has a form's fields but not the text of its pages. "
                "Analyse it again with includeTextDetails=true."
            )
        for sheet in sheets:
            origin = Origin(number=sheet.page or sheet.page_number)
            yield Page(
                map(_piece, _lines(sheet)), (sheet.width, sheet.height), origin, sheet.unit in (None, "pixel")
            )


def _lines(sheet: Sheet) -> list[Element]:
    """Document Intelligence lists words apart from lines. A line has those within its spans of the text."""
    lines = sheet.lines or []
    spans = sorted(
        (span.offset, span.offset + span.length, at) for at, line in enumerate(lines) for span in line.spans
    )
    starts = [start for start, _, _ in spans]
    for word in sheet.words or ():
        at = bisect_right(starts, word.span.offset) - 1 if word.span else -1
        if word.span and at >= 0 and word.span.offset < spans[at][1]:
            lines[spans[at][2]].words.append(word)
        else:
            lines.append(Element(words=[word]))
    return lines


def _piece(element: Element) -> Piece:
    outline = element.polygon or element.bounding_box or element.bounding_polygon or []
    xy = [value for each in outline for value in ((each.x, each.y) if isinstance(each, Point) else (each,))]
    text = element.content if element.text is None else element.text
    return Piece(xy, text, element.confidence, list(map(_piece, element.words)))


def read(files: Files) -> Dump:
    return read_pages(files, pages)


FORMAT = Format(
    "azure",
    "Azure's Read, Document Intelligence and Image Analysis",
    ("text",),
    (".json",),
    recognise,
    read,
    "several",
    options=("level",),
)
