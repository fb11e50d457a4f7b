"""MSRA-TD500: upright rectangles, each with the angle in radians by which it is turned about its centre.

Its own `.gt` lines are `index difficult x y width height angle`. The scorers that papers use have
`left,top,right,bottom,angle`, and in the ground truth then `None` or `###`.
"""

import re
from dataclasses import replace

import numpy as np

from harness.arrays import Floats
from harness.read.dump import Columns, Dump, corners, outlines
from harness.read.format import Files, Fit, Format
from harness.read.formats.lines import icdar
from harness.read.parsing.lines import BLANK, Lines, is_number
from harness.shapes import DONT_CARE

MARKS = ("None", DONT_CARE)
UPRIGHT, STEEPEST = 1.5708, 3.1416
OWN = "index difficult x y width height angle"
CORNERS = "left,top,right,bottom,angle"


def _fields(line: str) -> list[str]:
    return line.strip(BLANK).replace(",", " ").replace(";", " ").replace('"', "").split()


def _is_own(row: list[str]) -> bool:
    return len(row) == 7 and row[0].isdigit() and row[1] in ("0", "1") and all(map(is_number, row))


def _has_angle(row: list[str]) -> bool:
    if len(row) not in (5, 6) or not all(map(is_number, row[:5])):
        return False
    left, top, right, bottom, angle = map(float, row[:5])
    return left <= right and top <= bottom and max(right, bottom) >= 2 and abs(angle) <= STEEPEST


def recognise(files: Files) -> Fit:
    rows = list(map(_fields, files.lines))
    if not rows or files.side.box or files.side.fields or files.side.options.task == "objects":
        return Fit.NO
    own = [row for row in rows if _is_own(row) and abs(float(row[6])) <= STEEPEST]
    if own and files.names[0].lower().endswith(".gt"):
        return Fit.SURE
    if 2 * len(own) > len(rows) and own[0][0] == "0" and all(float(row[4]) >= 2 for row in own):
        counted = [int(row[0]) for row in own[:3]] == [0, 1, 2]
        return Fit.LIKELY if counted or _against_angles(files) else Fit.NO
    turned = list(filter(_has_angle, rows))
    if 2 * len(turned) <= len(rows):
        return Fit.NO
    if all(row[-1] in MARKS for row in turned):
        return Fit.SURE if any("." in row[4] or row[-1] != DONT_CARE for row in turned) else Fit.NO
    if _against_angles(files):
        return Fit.LIKELY
    angles = [row[4] for row in turned]
    if (
        len(turned) < len(rows)
        or any(abs(float(each)) > UPRIGHT for each in angles)
        or "." not in "".join(angles)
    ):
        return Fit.NO
    if any(float(each) < 0 for each in angles):  # No score is.
        return Fit.LIKELY
    if not files.side.is_truth or any(len(row) > 5 for row in rows):
        return Fit.NO
    # A text may be a small number too, though not with so many decimals.
    return Fit.LIKELY if any(re.search(r"\.\d{4}", each) for each in angles) else Fit.POSSIBLE


def _against_angles(files: Files) -> bool:
    return (truth := files.truth) is not None and truth.angle is not None


def read(files: Files) -> list[Dump]:
    lines = Lines(files.source, files.names, files.side)
    lines.refuse_crowded_files()
    sample = list(map(_fields, lines.sample()))
    own = 2 * sum(len(row) >= 7 and row[1] in ("0", "1") for row in sample) > len(sample)
    extra = [row[5] for row in sample if len(row) == 6 and row[5] not in MARKS and not own]
    scored = bool(extra) and not files.side.is_truth and all(map(is_number, extra))
    worded = bool(extra) and not scored
    width = 7 if own else 5 + scored
    expected = (
        f"expected {OWN if own else CORNERS + ',score' * scored}, with the angle in radians. Mend the line."
    )
    columns = Columns("text", str(files.source.path))
    for rows in lines:
        fields = list(map(_fields, rows.texts))
        values = rows.numbers([" ".join(row[:width]) for row in fields], None, width, expected)
        marks = [" ".join(row[width:]) for row in fields]
        angle = values[:, 6 if own else 4].copy()
        wrong = (abs(angle) > STEEPEST) | np.array(
            [not worded and mark not in ("", *MARKS) for mark in marks]
        )
        if wrong.any():
            raise rows.fault(int(wrong.argmax()), expected)
        columns.add(
            rows.file,
            _turned(corners(values[:, 2:6], "xywh")[0] if own else values[:, :4], angle),
            sides=np.full(len(angle), 4),
            angle=angle,
            ignore=values[:, 1] != 0 if own else np.array(marks) == DONT_CARE,
            label=columns.labels.of(marks) if worded else None,
            score=values[:, 5].copy() if scored else None,
        )
    layout = ("corner and size" if own else "corners") + ", angle" + ", score" * scored + ", text" * worded
    table = columns.table(files.names, lines.notices)
    dump = Dump(table, "files", layout, relative=False, choice=f"{files.side.flag('format')} td500")
    if own or scored or files.side.is_truth or files.side.format or not _could_be_scores(table.angle):
        return [dump]
    return [dump, replace(icdar.read(files), choice=f"{files.side.flag('format')} icdar")]


def _could_be_scores(angles: Floats | None) -> bool:
    return angles is not None and bool(angles.min() > 0 and angles.max() <= 1 and angles.mean() > 0.3)


def _turned(boxes: Floats, angle: Floats) -> Floats:
    """Clockwise on the screen, where y points down."""
    points = outlines(boxes).view(complex)
    centre = points.mean(axis=1, keepdims=True)
    return (centre + (points - centre) * np.exp(1j * angle)[:, None]).view(float)


FORMAT = Format(
    "td500",
    "MSRA-TD500: a file per image of rectangles with angles",
    ("text",),
    (".gt", ".txt"),
    recognise,
    read,
    "per image",
)
