"""What MMOCR's inferencers save: one JSON file for each image."""

import re

import msgspec

from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.parsing.gathering import Gathering
from harness.read.parsing.json_data import decode, json_bytes

EXPECTED = '"det_polygons" or "polygons", with as many scores and texts'


class Inference(msgspec.Struct):
    """MMOCRInferencer prefixes the keys that the single-task inferencers write bare."""

    polygons: list[list[float]] | None = None
    det_polygons: list[list[float]] | None = None
    scores: list[float] | None = None
    det_scores: list[float] | None = None
    texts: list[str] | None = None
    rec_texts: list[str] | None = None


class Recognition(msgspec.Struct):
    """Of a cropped word, from TextRecInferencer or from MMOCRInferencer without a detector."""

    text: str | None = None
    rec_texts: tuple[str] | None = None


def recognise(files: Files) -> Fit:
    return Fit.LIKELY if files.keys & {"polygons", "det_polygons"} or _are_words(files) else Fit.NO


def _are_words(files: Files) -> bool:
    return files.keys in ({"text", "scores"}, {"rec_texts", "rec_scores"})


def _content(files: Files, name: str) -> bytes:
    """A text's score is the mean of its characters', so an empty text has NaN, which is no JSON."""
    data = json_bytes(files.source, name)
    if b"NaN" not in data:
        return data
    return re.sub(rb'("(?:[^"\\]++|\\.)*+")|NaN', lambda token: token[1] or b"null", data)


def _cropped_words(files: Files) -> Dump:
    source, found = files.source, Gathering("words", str(files.source.path))
    for name in files.names:
        result = decode(_content(files, name), Recognition, source.place(name), "the text of one word")
        if (text := result.rec_texts[0] if result.rec_texts else result.text) is None:
            raise InputError(f'{source.place(name)}: it has no "text" or "rec_texts", as the other files do.')
        found.image(name)
        found.add((), text)
    return Dump(found.table(), "files", "cropped words")


def read(files: Files) -> Dump:
    if _are_words(files):
        return _cropped_words(files)
    source = files.source
    found = Gathering("text", str(source.path))
    for name in files.names:
        result = decode(_content(files, name), Inference, source.place(name), EXPECTED)
        polygons = result.polygons if result.det_polygons is None else result.det_polygons
        nothing = [None] * len(polygons or [])
        texts = result.rec_texts or result.texts or nothing
        scores = result.det_scores or result.scores or nothing
        if polygons is None or not len(polygons) == len(texts) == len(scores):
            raise InputError(f"{source.place(name)}: it should hold {EXPECTED}.")
        found.image(name)
        for xy, text, score in zip(polygons, texts, scores, strict=True):
            found.add(xy, text, score)
    return Dump(found.table(), "files", "outlines")


FORMAT = Format(
    "mmocr-results",
    "what MMOCR's inferencers save",
    ("text", "words"),
    (".json",),
    recognise,
    read,
    "per image",
    options=("order",),
)
