"""Google Cloud Vision's responses. Their breaks end words and lines: without one, "(", "5" and ")" are a word."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

import msgspec

from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.join.page_names import Origin
from harness.read.parsing.json_records import Point, coordinates, json_records
from harness.read.parsing.pages import Page, Piece, read_pages, run_together
from harness.read.wording import clipped

EXPECTED = 'a "fullTextAnnotation" or "textAnnotations", alone or among "responses"'
MARKS = {"fullTextAnnotation", "textAnnotations", "full_text_annotation", "text_annotations", "detectedBreak"}
HYPHENS = ("HYPHEN", 4)
GAPS = dict.fromkeys(("SPACE", "SURE_SPACE", 1, 2), " ") | dict.fromkeys(
    ("EOL_SURE_SPACE", "LINE_BREAK", 3, 5, *HYPHENS), "\n"
)
REACH = 100
"""How many characters of the whole text may lie between two listed words."""
Token = tuple[Piece, str]
"""What Vision calls a word, and the white space after it."""


class Record(msgspec.Struct, rename="camel", gc=False):
    pass


class Outline(Record):
    vertices: list[Point] = []
    normalized_vertices: list[Point] = []


class Break(Record):
    type: str | int = 0


class Property(Record):
    detected_break: Break | None = None


class Symbol(Record):
    text: str = ""
    property: Property | None = None


class Word(Record):
    bounding_box: Outline | None = None
    symbols: list[Symbol] = []
    confidence: float = 0


class Part(Record):
    """The whole text, a page, a block or a paragraph."""

    pages: list["Part"] = []
    blocks: list["Part"] = []
    paragraphs: list["Part"] = []
    words: list[Word] = []
    width: float | None = None
    height: float | None = None


class Annotation(Record):
    description: str = ""
    bounding_poly: Outline | None = None


class Response(Record):
    responses: list["Response"] | None = None
    full_text_annotation: Part | None = None
    text_annotations: list[Annotation] = []
    context: dict[str, str | int] = {}
    error: dict[str, object] | None = None


def recognise(files: Files) -> Fit:
    return Fit.SURE if files.keys & MARKS else Fit.NO


def pages(files: Files, name: str) -> Iterator[Page]:
    for response in _innermost(json_records(files, name, Response, EXPECTED, camel_case=True)):
        if response.error and (message := response.error.get("message")):
            raise InputError(
                f"{files.source.place(name)} holds an error ({clipped(str(message))}). Send it again."
            )
        uri, number = str(response.context.get("uri", "")), response.context.get("pageNumber")
        origin = Origin(None, number, uri) if isinstance(number, int) and number else Origin(uri)
        if not (sheets := response.full_text_annotation.pages if response.full_text_annotation else []):
            yield Page(_lines(_listed(response.text_annotations)), origin=origin)
        for sheet in sheets:
            paragraphs = [each.words for block in sheet.blocks for each in block.paragraphs]
            words = [word for each in paragraphs for word in each]
            scored = any(
                word.confidence for word in words
            )  # A 0 is left out, as are all from TEXT_DETECTION.
            lines = [line for each in paragraphs for line in _lines(_tokens(each, scored))]
            if any(word.bounding_box and word.bounding_box.normalized_vertices for word in words):
                yield Page(lines, (1, 1), origin, pixels=False)
            else:
                yield Page(lines, (sheet.width, sheet.height), origin)


def _innermost(responses: list[Response]) -> Iterator[Response]:
    for response in responses:
        yield from [response] if response.responses is None else _innermost(response.responses)


def _tokens(paragraph: list[Word], scored: bool) -> Iterator[Token]:
    for word in paragraph:
        text = "".join([symbol.text for symbol in word.symbols])
        stated = word.symbols[-1].property if word.symbols else None
        after = stated.detected_break.type if stated and stated.detected_break else 0
        text += "-" * (after in HYPHENS)
        yield Piece(_xy(word.bounding_box), text, word.confidence if scored else None), GAPS.get(after, "")


def _listed(annotations: list[Annotation]) -> Iterator[Token]:
    """The first annotation is the whole text, which shows the breaks between the others."""
    whole, end = annotations[0].description if annotations else "", 0
    for each, following in pairwise([*annotations[1:], Annotation()]):
        text, gap = each.description, " "
        if (start := whole.find(text, end, end + len(text) + REACH)) >= 0:
            end = start + len(text)
            if whole.startswith("-\n", end) and not following.description.startswith("-"):
                text, end = text + "-", end + 1
            gap = after if (after := whole[end : end + 1] or " ").isspace() else ""
        yield Piece(_xy(each.bounding_poly), text), gap


def _lines(tokens: Iterable[Token]) -> Iterator[Piece]:
    words, parts = list[Piece](), list[Piece]()
    end: list[tuple[Piece | None, str]] = [(None, "\n")]
    for piece, gap in chain(tokens, end):
        parts += [piece] if piece else []
        if gap and parts:
            words.append(parts[0] if len(parts) == 1 else run_together(parts))
            parts = []
        if "\n" in gap and words:
            yield Piece(None, words=words)
            words = []


def _xy(outline: Outline | None) -> list[float] | None:
    return coordinates(outline.normalized_vertices or outline.vertices) if outline else None


def read(files: Files) -> Dump:
    return read_pages(files, pages)


FORMAT = Format(
    "google-vision",
    "Google Cloud Vision's responses",
    ("text",),
    (".json",),
    recognise,
    read,
    "several",
    options=("level",),
)
