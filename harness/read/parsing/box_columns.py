"""The ways to read a line's four or five numbers as a box and a score, less those that the numbers rule out."""

from dataclasses import replace

import numpy as np

from harness.arrays import Bools, Floats
from harness.read.dump import BOX_WORDS, Dump, corners, is_fraction
from harness.read.options import RELATIVE_BOXES, Side
from harness.read.wording import counted

SOUND = 0.8
"""A reading is ruled out unless this share of its boxes could be real."""


def box_readings(dump: Dump, side: Side) -> list[Dump]:
    """`dump` holds each line's last four numbers as its box, and one before those as its score."""
    table = dump.shapes
    if not len(table):
        return [dump]
    if not side.is_truth and table.ignore is not None and table.ignore.any():
        dump = dump.noting(
            f"{counted(int(table.ignore.sum()), 'box')} marked difficult, which only ground truth can be"
        )
    ways = [
        (fields, boxes, score, box, _soundness(boxes, box))
        for fields, boxes, score in _score_places(dump, side)
        for box in _box_kinds(boxes, dump, side)
    ]
    usual = ways[0]
    best = max(way[-1] for way in ways)
    # Where none is sound, the usual one goes on to the check that says what is wrong.
    ways = [way for way in ways if way[-1] >= max(SOUND, best - 0.05)] or ways[:1]
    if side.is_truth and dump.numbering and ways[0][3] == "yolo":
        ways = ways[:1]  # Numbered classes with centres that keep every box in its image are YOLO's labels.
    if len(ways) == 1 and ways[0][3] != usual[3] and dump.numbering:
        dump = dump.noting("read the boxes as corners, since as centres and sizes they would leave the image")
    return [_reading(dump, side, *way[:-1]) for way in ways]


def _score_places(dump: Dump, side: Side) -> list[tuple[str, Floats, Floats | None]]:
    boxes, first = dump.shapes.boxes, dump.shapes.score
    if first is None:
        return [("none", boxes, None)]

    def last() -> tuple[str, Floats, Floats]:
        return "box,score", np.column_stack([first, boxes[:, :3]]), boxes[:, 3].copy()

    second = "score,box", boxes, first
    if side.fields or side.is_truth:
        return [second if side.fields == "score,box" else last()]
    starts_small, ends_small = (bool(-1 <= each.min() <= each.max() < 2) for each in (first, boxes[:, 3]))
    if starts_small != ends_small:
        return [second if starts_small else last()]
    return [last(), second] if dump.numbering and starts_small else [second, last()]


def _box_kinds(boxes: Floats, dump: Dump, side: Side) -> list[str]:
    if side.box or not is_fraction(boxes):
        return [side.box or "xyxy"]
    return ["yolo", "xyxyn"] if dump.numbering else ["xyxyn", "yolo"]


def _soundness(boxes: Floats, box: str) -> float:
    """The share of boxes that end after they start and, if they are fractions, lie in their image."""

    def sound(start: Floats, end: Floats) -> Bools:
        if box == "yolo":
            return (np.abs(start - 0.5) + end / 2 <= 0.6) & (end >= 0)
        return end >= (start if box in ("xyxy", "xyxyn") else 0)

    # Column by column, since NumPy is slow along an axis of two.
    return np.count_nonzero(sound(boxes[:, 0], boxes[:, 2]) & sound(boxes[:, 1], boxes[:, 3])) / len(boxes)


def _reading(dump: Dump, side: Side, fields: str, boxes: Floats, score: Floats | None, box: str) -> Dump:
    xy, area = corners(boxes, box)
    table = replace(dump.shapes, xy=xy.reshape(-1, 2), score=score, box_area=area)
    layout = {"none": "{}", "score,box": "score, {}", "box,score": "{}, score"}[fields].format(BOX_WORDS[box])
    choice = f"{side.flag('box')} {box}" + f" {side.flag('fields')} {fields}" * (not side.is_truth)
    relative = box in RELATIVE_BOXES or None
    dump = replace(dump, shapes=table, layout=layout, relative=relative, choice=choice)
    if score is None or not side.is_truth or side.fields:
        return dump
    dump = replace(dump, shapes=replace(table, ignore=score != 0), layout=f"{BOX_WORDS[box]}, difficult")
    return dump.noting("took the number after each box as its difficult flag")
