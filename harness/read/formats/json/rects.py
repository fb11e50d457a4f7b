"""The ReCTS competition: a file for each image. Its lines are read, and not its single characters."""

import msgspec

from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.parsing.gathering import Gathering
from harness.read.parsing.json_data import decode, json_bytes

EXPECTED = '"lines" of {"points": [x, y, ...], "transcription": ..., "ignore": 0}'


class Line(msgspec.Struct, gc=False):
    points: list[float]
    transcription: str | None = None
    ignore: bool = False


class Labels(msgspec.Struct):
    lines: list[Line]


def recognise(files: Files) -> Fit:
    marked = files.keys >= {"lines", "points", "transcription"} or files.keys == {"lines", "chars"}
    return Fit.SURE if marked else Fit.NO


def read(files: Files) -> Dump:
    source, found = files.source, Gathering("text", str(files.source.path))
    names = set(files.names)
    for name in files.names:
        if "gt_unicode/" in name and name.replace("gt_unicode/", "gt/") in names:
            found.count("passed over {} in gt_unicode, which spells those in gt with escapes", "file")
            continue
        found.image(name)
        for line in decode(json_bytes(source, name), Labels, source.place(name), EXPECTED).lines:
            found.add(line.points, line.transcription, ignore=line.ignore and files.side.is_truth)
    return Dump(found.table(), "files", "outlines")


FORMAT = Format("rects", "ReCTS's labels", ("text",), (".json",), recognise, read, "per image")
