"""A list of corners, text and confidence for each line, as EasyOCR, RapidOCR and PaddleOCR 2 return it."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from harness.errors import InputError
from harness.read.format import Files
from harness.read.parsing.gathering import flat
from harness.read.parsing.json_data import decode, json_bytes
from harness.read.parsing.literals import as_json
from harness.read.parsing.pages import Page, Piece

EXPECTED = (
    "a list of [[[x, y], ...], text, confidence], or of records with `boxes` and `text` or `box` and `txt`"
)
Points = list[tuple[float, float]]
PRINTED = rb'(?:[^"\'(N]++|"(?:[^"\\]++|\\.)*+")*+(?:[(\']|None)'
"""Outside its strings, JSON has none of Python's notation."""


class Row(msgspec.Struct, array_like=True, gc=False):
    points: Points
    text: str | tuple[str, float]
    score: float | None = None


class Record(msgspec.Struct, gc=False):
    """EasyOCR's names, then RapidOCR's."""

    boxes: Points | None = None
    text: str | None = None
    confident: float | None = None
    box: Points | None = None
    txt: str | None = None
    score: float | None = None


def pages(files: Files, name: str) -> Iterator[Page]:
    data, place = _one_list(files, name), files.source.place(name)
    if re.match(rb"\s*\[\s*\{", data):
        records = decode(data, list[Record], place, EXPECTED)
        if not all(each.boxes or each.box for each in records):
            raise InputError(f"{place}: a record has no corners. It should hold {EXPECTED}.")
        yield Page(map(_from_record, records))
        return
    paged = re.match(rb"\s*\[\s*(null|\[\s*\]|(\[\s*){4})", data)  # PaddleOCR 2 has a list for each page.
    kind: Any = list[list[Row] | None] if paged else list[Row] | None
    found = decode(data, kind, place, EXPECTED)
    for rows in found if paged else [found]:
        yield Page(map(_from_row, rows or ()))


def _one_list(files: Files, name: str) -> bytes:
    """In JSON, though it was printed by Python, or has one entry on each line."""
    data = json_bytes(files.source, name)
    if re.match(PRINTED, data):
        data = as_json(files.source.text(name)).encode(errors="replace")
    data = data.rstrip(b" \t\r\n\x1a")
    if re.match(rb'\s*(\{|(\[\s*){3}[-\d"])', data):
        return b"[%b]" % re.sub(rb"(?<=[\]}])(?=\s*\n\s*[\[{])", b",", data)
    return data


def _from_row(row: Row) -> Piece:
    text, score = row.text if isinstance(row.text, tuple) else (row.text, row.score)
    return Piece(flat(row.points), text, score)


def _from_record(record: Record) -> Piece:
    if record.boxes:
        return Piece(
            flat(record.boxes), record.text, record.score if record.confident is None else record.confident
        )
    return Piece(flat(record.box or ()), record.txt, record.score)
