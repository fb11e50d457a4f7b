"""FUNSD: a form for each file, as entities of words. An entity stands for a line, though it may span several."""

from collections.abc import Iterator

import msgspec

from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.parsing.gathering import rectangle
from harness.read.parsing.json_data import decode, json_bytes
from harness.read.parsing.pages import Page, Piece, read_pages

EXPECTED = 'a "form" of {"box": ..., "text": ..., "words": [...]}'


class Entity(msgspec.Struct, gc=False):
    box: tuple[float, float, float, float]
    text: str
    words: list["Entity"] = []


class Form(msgspec.Struct):
    form: list[Entity]


def recognise(files: Files) -> Fit:
    return Fit.SURE if files.keys >= {"form", "box"} or files.keys == {"form"} else Fit.NO


def pages(files: Files, name: str) -> Iterator[Page]:
    yield Page(
        map(_piece, decode(json_bytes(files.source, name), Form, files.source.place(name), EXPECTED).form)
    )


def _piece(entity: Entity) -> Piece:
    return Piece(rectangle(*entity.box), entity.text, words=list(map(_piece, entity.words)))


def read(files: Files) -> Dump:
    return read_pages(files, pages)


FORMAT = Format(
    "funsd", "FUNSD's forms", ("text",), (".json",), recognise, read, "several", options=("level",)
)
