"""Amazon Textract's responses: a flat list of blocks, in fractions of the page."""

from collections.abc import Iterator

import msgspec

from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.join.page_names import Origin
from harness.read.parsing.gathering import rectangle
from harness.read.parsing.json_records import json_records
from harness.read.parsing.pages import Page, Piece, read_pages

EXPECTED = '"Blocks", each with a "BlockType" and a "Geometry"'


class Record(msgspec.Struct, rename="pascal", gc=False):
    pass


class Point(Record):
    x: float
    y: float


class Box(Record):
    left: float
    top: float
    width: float
    height: float


class Geometry(Record):
    polygon: list[Point] | None = None
    bounding_box: Box | None = None


class Relationship(Record):
    type: str
    ids: list[str]


class Block(Record):
    block_type: str
    id: str | None = None
    page: int | None = None
    text: str | None = None
    confidence: float | None = None
    geometry: Geometry | None = None
    relationships: list[Relationship] | None = None


class Response(Record):
    blocks: list[Block]
    next_token: str | None = None


def recognise(files: Files) -> Fit:
    return Fit.SURE if "BlockType" in files.keys or files.keys >= {"Blocks", "DocumentMetadata"} else Fit.NO


def pages(files: Files, name: str) -> Iterator[Page]:
    responses = json_records(files, name, Response, EXPECTED)
    if responses and responses[-1].next_token:
        raise InputError(
            f"{files.source.place(name)} has a NextToken, so more of the document follows. Fetch the rest, and "
            "save all the responses as one list."
        )
    blocks = [block for response in responses for block in response.blocks]
    stated = [block.page for block in blocks if block.block_type == "PAGE"]
    numbered = len(set(stated)) == len(stated)  # Pages that were sent one by one are each page 1.
    words = {block.id or at: block for at, block in enumerate(blocks) if block.block_type == "WORD"}
    in_lines = {word for block in blocks if block.block_type == "LINE" for word in _children(block)}
    if words and not in_lines <= words.keys():
        raise InputError(
            f"{files.source.place(name)}: lines name words that are not there. Save all the responses, as one list."
        )
    found: dict[int, list[Piece]] = {}
    count = 0
    for block in blocks:
        count += block.block_type == "PAGE"
        lines = found.setdefault((numbered and block.page) or max(count, 1), [])
        if block.block_type == "LINE":
            lines.append(
                _piece(block, [_piece(words[each], []) for each in _children(block) if each in words])
            )
        elif block.block_type == "WORD" and block.id not in in_lines:
            lines.append(Piece(None, words=[_piece(block, [])]))
    for number in sorted(found):
        yield Page(found[number], (1, 1), Origin(number=number), pixels=False)


def _children(block: Block) -> list[str]:
    return [child for each in block.relationships or () if each.type == "CHILD" for child in each.ids]


def _piece(block: Block, words: list[Piece]) -> Piece:
    geometry = block.geometry or Geometry()
    xy = [value for point in geometry.polygon or () for value in (point.x, point.y)]
    if not xy and (box := geometry.bounding_box):
        xy = rectangle(box.left, box.top, box.left + box.width, box.top + box.height)
    return Piece(xy, block.text, None if block.confidence is None else block.confidence / 100, words)


def read(files: Files) -> Dump:
    return read_pages(files, pages)


FORMAT = Format(
    "textract",
    "Amazon Textract's responses",
    ("text",),
    (".json",),
    recognise,
    read,
    "several",
    options=("level",),
)
