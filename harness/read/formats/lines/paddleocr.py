"""PaddleOCR's label and result files: a picture's path, a tab and a JSON list of its shapes."""

import re
from collections.abc import Iterator
from typing import Any

from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.parsing.lines import Lines
from harness.shapes import DONT_CARE

EXPECTED = 'a path, a tab and a list of {"transcription": ..., "points": [[x, y], ...]}'


def recognise(files: Files) -> Fit:
    listed = (re.match(r"[^\t]+\t\s*\[\s*([{\]]|\[\s*\[)", line) for line in files.lines[:2])
    return Fit.SURE if any(listed) else Fit.NO


def read(files: Files) -> Dump:
    from harness.read.parsing.gathering import Gathering, flat

    found = Gathering("text", files.place)
    for path, shapes in _entries(files):
        found.image(path)
        for shape in shapes:
            if isinstance(shape, list):
                found.add(flat(shape))
            else:
                ignore = files.side.is_truth and shape.transcription in ("*", DONT_CARE)
                found.add(flat(shape.points), shape.transcription, shape.score, ignore=ignore)
    return Dump(found.table(), "pictures", "outlines")


def _entries(files: Files) -> Iterator[tuple[str, list[Any]]]:
    import msgspec  # The other formats of lines do without it.

    from harness.read.parsing.json_data import decode

    class Shape(msgspec.Struct, gc=False):
        points: list[tuple[float, float]]
        transcription: str = ""
        score: float | None = None

    kind = list[Shape | list[tuple[float, float]]]
    for rows in Lines(files.source, files.names):
        for row, line in enumerate(rows.texts):
            path, tab, data = line.partition("\t")
            if not tab:
                raise rows.fault(row, f"expected {EXPECTED}.")
            yield path.strip(), decode(data.encode(errors="replace"), kind, rows.place(row), EXPECTED, True)


FORMAT = Format(
    "paddleocr",
    "PaddleOCR's label or result file",
    ("text",),
    (".txt", ".tsv"),
    recognise,
    read,
    options=("order",),
)
