"""Lines of a name and a box. A file per image names classes; a VOC file per class names images."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harness.arrays import Bools, Floats
from harness.errors import InputError
from harness.read.dump import Columns, Dump, check_numbers, corners
from harness.read.lines import BLANK, NUMBER, Lines, Rows, first_refused, is_number
from harness.read.options import Side
from harness.read.source import Source
from harness.read.wording import clipped

_separated = re.compile(rf"([,;\t]) *{NUMBER} *\1 *{NUMBER} *\1").search
_difficult = re.compile(r"(?i)[\s,;]difficult$").search


def read_per_class(source: Source, names: Sequence[str], side: Side) -> Dump:
    """The labels are the files' names: the ground truth's classes tell where a prefix ends."""
    dump = read(source, names, side)
    shapes = dump.shapes
    assert shapes.label is not None
    swapped = replace(
        shapes, images=shapes.labels, image=shapes.label, labels=shapes.images, label=shapes.image
    )
    return replace(dump, shapes=swapped, naming="ids", numbering="files")


def read(source: Source, names: Sequence[str], side: Side) -> Dump:
    if side.box in ("quad", "polygon") or "text" in (side.fields or ""):
        raise InputError(
            f"{source.path} holds objects, which have neither outlines nor texts. Drop that option."
        )
    lines = Lines(source, names, side)
    lines.check_length()
    sample = lines.sample(200)
    found = Counter(match[1] if match else None for match in map(_separated, sample))
    separator = found.most_common(1)[0][0] if found else None
    count = _number_count(sample, separator, side)
    expected = (
        f"expected a name{', a score' * (count == 5 and not side.is_truth)} and four coordinates, as in the rest "
        f"of these files, with a point in decimals. Mend the line, or state the layout with {side.flag('fields')}."
    )
    columns = Columns("objects", str(source.path))
    for rows in lines:
        table, difficult = _parse(rows, separator, count, expected)
        values = np.ascontiguousarray(table["values"])
        check_numbers(values, rows.place)
        label = columns.labels.of(table["name"].tolist())
        ignore = difficult if side.is_truth else None
        columns.add(
            rows.file,
            values[:, -4:],
            label=label,
            score=values[:, 0].copy() if count == 5 else None,
            ignore=ignore,
        )
    shapes = columns.table(names, lines.notices)
    shapes.labels[:] = [label.strip().strip('"') for label in shapes.labels]
    _check_names(shapes.labels, lines, expected)
    numbered = bool(shapes.labels) and all(
        re.fullmatch(r"[0-9]{1,9}(\.0*(e\+00)?)?", name) for name in shapes.labels
    )
    dump = Dump(shapes, "files", numbering="index" if numbered else None)
    return _interpret(dump, source, side) if len(shapes) else dump


def _split(text: str, separator: str | None) -> list[str]:
    text = text.rstrip(BLANK)
    flag = _difficult(text)
    return (text[: flag.start()].rstrip(BLANK) if flag else text).split(separator)


def _number_count(sample: list[str], separator: str | None, side: Side) -> int:
    """Four, or five with a score or a column of difficult flags."""
    if side.fields:
        return 4 if side.fields == "none" else 5
    rows = [_split(text, separator)[1:] for text in sample]
    longer = [fields for fields in rows if len(list(takewhile(is_number, reversed(fields)))) >= 5]
    if side.is_truth:
        flagged = all(fields[-1].strip() in ("0", "1") for fields in longer)
        return 5 if len(longer) == len(rows) and flagged else 4
    return 5 if 2 * len(longer) >= len(rows) else 4


def _parse(rows: Rows, separator: str | None, count: int, expected: str) -> tuple[NDArray[Any], Bools]:
    row_type = np.dtype([("name", object), ("values", float, count)])

    def load(texts: list[str], delimiter: str | None = "\0") -> NDArray[Any]:
        return np.loadtxt(texts, row_type, comments=None, delimiter=delimiter, ndmin=1)

    def tidy(text: str) -> str:
        fields = _split(text, separator)
        return "\0".join([(separator or " ").join(fields[:-count]), *fields[-count:]])

    try:
        return load(rows.texts, separator), np.zeros(len(rows.texts), bool)
    except ValueError:  # Some name holds a space, or some line ends in a flag.
        texts = [tidy(text) if text.strip() else "?" for text in rows.texts]
    try:
        return load(texts), np.array([bool(_difficult(text.rstrip(BLANK))) for text in rows.texts])
    except ValueError:
        raise rows.fault(first_refused(texts, load), expected) from None


def _check_names(names: list[str], lines: Lines, expected: str) -> None:
    """A line with a number too many must not pass as a class like `cat 10`; `limit 30` is a fair name."""
    known = set(names)
    for name in names:
        words = re.split(r"[\s,;]+", name)
        odd = len(words) > 1 and bool(is_number(words[-1]) or words[-1].lower() in ("nan", "inf"))
        if not name or (
            odd and (" ".join(words[:-1]) in known or is_number(words[-2]) or not words[-1].isdigit())
        ):
            wanted = re.split(r"[\s,;]+", name) if name else []
            for rows in lines:
                for row, text in enumerate(rows.texts):
                    fields = re.split(r"[\s,;]+", text.strip(BLANK))
                    if fields[: len(wanted)] == wanted and (name or all(map(is_number, fields))):
                        raise rows.fault(row, expected)
            raise InputError(f"{lines.source.path}: {clipped(name)!r} is no name: {expected}")


def _interpret(dump: Dump, source: Source, side: Side) -> Dump:
    """Decides from the whole table which number is the score, and whether the boxes are YOLO's."""
    shapes = dump.shapes
    boxes, score, ignore, notices = shapes.boxes, shapes.score, shapes.ignore, shapes.notices
    if score is not None:
        last = side.is_truth or side.fields == "box,score"
        if not last and side.fields != "score,box":
            last, doubt = _score_is_last(score, boxes, dump.numbering is not None)
            if doubt:
                where, other = ("last", "score,box") if last else ("second", "box,score")
                notices += (
                    f"the score was taken to come {where}; {side.flag('fields')} {other} says otherwise",
                )
        if last:
            boxes, score = np.column_stack([score, boxes[:, :3]]), boxes[:, 3].copy()
        if side.is_truth:
            ignore, score = (score == 1 if side.fields is None else ignore), None
    box = side.box
    if box is None and _is_fraction(boxes):
        as_corners = (boxes[:, 2:] >= boxes[:, :2]).all()
        box = "yolo" if not as_corners or (dump.numbering and _inside(boxes) > 0.5) else None
    xy, area = corners(boxes, box)
    shapes = replace(shapes, xy=xy.reshape(-1, 2), score=score, ignore=ignore, box_area=area, notices=notices)
    return replace(dump, shapes=shapes, relative=box == "yolo")


def _is_fraction(values: Floats) -> bool:
    """With room for boxes that stick out of their image."""
    return bool(values.min() >= -1 and values.max() < 2)


def _inside(boxes: Floats) -> float:
    """The share of boxes that lie in their image, if they are YOLO's."""
    return float((np.abs(boxes[:, :2] - 0.5) + boxes[:, 2:] / 2 <= 0.51).all(axis=1).mean())


def _score_is_last(first: Floats, rest: Floats, numbered: bool) -> tuple[bool, bool]:
    """The verdict, and whether the numbers leave it in doubt."""
    if not _is_fraction(rest[:, :3]):
        return _is_fraction(rest[:, 3]) and not _is_fraction(first), False
    if_last, if_second = _inside(np.column_stack([first, rest[:, :3]])), _inside(rest)
    if abs(if_last - if_second) > 0.1:
        return if_last > if_second, False
    return numbered, True
