"""The ArT and LSVT competitions: one file with a list of shapes under each image's name."""

import re

import msgspec

from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.names import without_prefix
from harness.read.parsing.gathering import Gathering, flat
from harness.read.parsing.json_data import decode, json_bytes

EXPECTED = '{"gt_1": [{"points": [[x, y], ...], "transcription": ..., "illegibility": ...}], ...}'


class Shape(msgspec.Struct, gc=False):
    points: list[tuple[float, float]]
    transcription: str | None = None
    illegibility: bool = False
    confidence: float | None = None


def recognise(files: Files) -> Fit:
    if not (
        files.keys >= {"points"} and re.match(r'\{\s*"(?!(chars|lines|shapes)")[^"]*"\s*:\s*\[', files.ends)
    ):
        return Fit.NO
    named = re.match(r'\{\s*"(gt|res)_', files.ends)
    return Fit.LIKELY if named or files.keys & {"illegibility", "transcription"} else Fit.NO


def read(files: Files) -> Dump:
    found, data = Gathering("text", files.place), json_bytes(files.source, files.names[0])
    for name, raw in decode(data, dict[str, msgspec.Raw], files.place, EXPECTED).items():
        found.image(without_prefix(name))
        for shape in decode(bytes(raw), list[Shape], f"{files.place}, {name[:80]!r}", EXPECTED, True):
            ignore = shape.illegibility and files.side.is_truth
            found.add(flat(shape.points), shape.transcription, shape.confidence, ignore=ignore)
    return Dump(found.table(), "pictures", "outlines")


FORMAT = Format("art", "ArT's and LSVT's labels and submissions", ("text",), (".json",), recognise, read)
