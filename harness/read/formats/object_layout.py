"""Decides, from all the numbers of a dump, which one is the score and whether the boxes are YOLO's."""

from dataclasses import replace

import numpy as np

from harness.arrays import Floats
from harness.read.dump import Dump, corners, is_fraction
from harness.read.options import Side
from harness.read.wording import counted


def interpret(dump: Dump, side: Side) -> Dump:
    """`dump` holds each line's last four numbers as its box, and one before those as its score."""
    shapes = dump.shapes
    boxes, score, ignore, notices = shapes.boxes, shapes.score, shapes.ignore, shapes.notices
    if not side.is_truth and ignore is not None and ignore.any():
        notices += (f"{counted(int(ignore.sum()), 'box')} marked difficult, which only ground truth can be",)
    if score is not None:
        last = side.fields == "box,score" or (side.is_truth and side.fields is None)
        if not last and side.fields != "score,box":
            last, doubt = _score_is_last(score, boxes, dump.numbering is not None, side.box)
            if doubt:
                where, other = ("last", "score,box") if last else ("second", "box,score")
                notices += (f"took the score to come {where}; {side.flag('fields')} {other} says otherwise",)
        if last:
            boxes, score = np.column_stack([score, boxes[:, :3]]), boxes[:, 3].copy()
        if side.is_truth and side.fields is None:
            ignore = score != 0
            notices += ("took the number after each box as its difficult flag",)
    box = side.box
    fractions = box is None and is_fraction(boxes)
    if fractions and (_ordered(boxes) < 1 or (dump.numbering and _inside(boxes) > 0.9)):
        box = "yolo"
    xy, area = corners(boxes, box)
    shapes = replace(shapes, xy=xy.reshape(-1, 2), score=score, ignore=ignore, box_area=area, notices=notices)
    return replace(dump, shapes=shapes, box=box)


def _inside(boxes: Floats) -> float:
    """The share of boxes that lie in their image, if they are YOLO's."""
    return float((np.abs(boxes[:, :2] - 0.5) + boxes[:, 2:] / 2 <= 0.51).all(axis=1).mean())


def _ordered(boxes: Floats) -> float:
    """The share of boxes that end after they start, if they are corners."""
    return float((boxes[:, 2:] >= boxes[:, :2]).all(axis=1).mean())


def _score_is_last(first: Floats, rest: Floats, numbered: bool, box: str | None) -> tuple[bool, bool]:
    """The verdict, and whether the numbers leave it in doubt. Ultralytics, which numbers, puts it last."""
    if not is_fraction(rest[:, :3]):
        return is_fraction(rest[:, 3]) and not is_fraction(first), False
    shifted = np.column_stack([first, rest[:, :3]])
    fit = _ordered if box == "xyxyn" else _inside
    if_last, if_second = fit(shifted), fit(rest)
    if box is None and max(if_last, if_second) < 0.9 and max(_ordered(shifted), _ordered(rest)) == 1:
        if_last, if_second = _ordered(shifted), _ordered(rest)
    if abs(if_last - if_second) > 0.05:
        return if_last > if_second, False
    return numbered, True
