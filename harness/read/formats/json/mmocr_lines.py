"""MMOCR's JSON lines: a cropped word on each, or an image with its annotations."""

import re

import msgspec

from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.parsing.gathering import Gathering
from harness.read.parsing.json_records import json_records

EXPECTED = '{"filename": ..., "text": ...} or {"file_name": ..., "annotations": [...]} on each line'
WORD_KEYS = {"filename", "file_name", "img_path", "text", "score", "scores", "confidence"}


class Annotation(msgspec.Struct, gc=False):
    segmentation: tuple[list[float]]
    text: str | None = None
    iscrowd: bool = False


class Entry(msgspec.Struct, gc=False):
    filename: str | None = None
    file_name: str | None = None
    img_path: str | None = None
    text: str | None = None
    annotations: list[Annotation] | None = None
    width: float | None = None
    height: float | None = None


def recognise(files: Files) -> Fit:
    keys = files.keys
    words = "text" in keys and keys <= WORD_KEYS and keys & {"filename", "file_name", "img_path"}
    shapes = re.match(r'\{\s*"file_name"', files.ends) and keys >= {"annotations", "segmentation"}
    return Fit.LIKELY if words or (shapes and len(files.names) == 1) else Fit.NO


def read(files: Files) -> Dump:
    cropped = "annotations" not in files.keys
    found = Gathering("words" if cropped else "text", files.place)
    for at, entry in enumerate(json_records(files, files.names[0], Entry, EXPECTED), 1):
        name = entry.filename or entry.file_name or entry.img_path
        if not name or (entry.text if cropped else entry.annotations) is None:
            raise InputError(f"{files.place}, record {at}: expected {EXPECTED}.")
        found.image(name, entry.width, entry.height)
        if cropped:
            found.add((), entry.text)
            continue
        for each in entry.annotations or ():
            found.add(each.segmentation[0], each.text, ignore=each.iscrowd and files.side.is_truth)
    return Dump(found.table(), "pictures", "cropped words" if cropped else "outlines")


FORMAT = Format(
    "mmocr-lines", "MMOCR's JSON lines", ("text", "words"), (".jsonl", ".json", ".txt"), recognise, read
)
