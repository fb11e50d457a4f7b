"""HierText's ground truth and submissions. Despite the suffix .jsonl, a file is one JSON document."""

from collections.abc import Iterator

import msgspec

from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.join.page_names import Origin
from harness.read.parsing.gathering import flat
from harness.read.parsing.json_data import decode, json_bytes
from harness.read.parsing.pages import Page, Piece, read_pages

EXPECTED = '"annotations" with an "image_id" and "paragraphs" of "lines" of "words"'


class Element(msgspec.Struct, gc=False):
    vertices: list[tuple[float, float]] = []
    text: str = ""
    legible: bool = True
    words: list["Element"] = []


class Paragraph(msgspec.Struct, gc=False):
    lines: list[Element] = []


class Image(msgspec.Struct, gc=False):
    image_id: str | int
    paragraphs: list[Paragraph]
    image_width: float | None = None
    image_height: float | None = None


class DataSet(msgspec.Struct):
    annotations: list[msgspec.Raw]
    """Decoded one at a time, as the training set has a million words."""


def recognise(files: Files) -> Fit:
    return Fit.SURE if files.keys >= {"annotations", "paragraphs"} else Fit.NO


def pages(files: Files, name: str) -> Iterator[Page]:
    def piece(element: Element) -> Piece:
        ignore = files.side.is_truth and not element.legible
        return Piece(
            flat(element.vertices), element.text or None, None, list(map(piece, element.words)), ignore
        )

    for at, raw in enumerate(
        decode(json_bytes(files.source, name), DataSet, files.place, EXPECTED).annotations
    ):
        image = decode(bytes(raw), Image, f"{files.place}, annotation {at}", EXPECTED, True)
        lines = [piece(line) for paragraph in image.paragraphs for line in paragraph.lines]
        yield Page(lines, (image.image_width, image.image_height), Origin(str(image.image_id)))


def read(files: Files) -> Dump:
    return read_pages(files, pages, data_set=True)


FORMAT = Format(
    "hiertext",
    "HierText's ground truth and submissions",
    ("text",),
    (".jsonl", ".json"),
    recognise,
    read,
    options=("level",),
)
