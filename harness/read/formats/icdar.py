"""ICDAR text files: one per image, with a rectangle, quadrilateral or polygon on each line."""

import re
from collections.abc import Sequence
from itertools import repeat

import numpy as np

from harness.arrays import Floats, Ints, offsets, spans
from harness.read import limits
from harness.read.dump import Columns, Dump, check_numbers, corners, outlines
from harness.read.formats.icdar_layout import (
    MARKER,
    Layout,
    Line,
    field_counts,
    is_grouped_number,
    recognise_layout,
)
from harness.read.lines import BLANK, Lines, Rows, is_number
from harness.read.options import Side
from harness.read.source import Source

_quoted = re.compile(r'\s*"(.*)"\s*').fullmatch


def read(source: Source, names: Sequence[str], side: Side) -> Dump:
    lines = Lines(source, names, side)
    lines.check_length()
    layout = recognise_layout(lines, side)
    expected = (
        f"expected {layout}, as in the rest of these files, with a point in decimals. Mend the line, or state "
        f"the layout with {side.flag('box')} and {side.flag('fields')}."
    )
    columns = Columns("text", str(source.path))
    for rows in lines:
        widths = _widths(rows, layout, expected)
        xy, score = _numbers(rows, widths, layout, expected)
        label = None
        if "text" in layout.fields:
            texts = _texts(rows, widths, layout, expected)
            if layout.fields[-1] == "score":
                texts, score = _final_scores(rows, texts, layout, expected)
            label = columns.labels.of(texts)
        if layout.width == 4:
            xy, widths = _rectangles(xy.reshape(-1, 4), side), widths * 2
        columns.add(rows.file, xy, sides=widths // 2, label=label, score=score)
    shapes = columns.table(names, [*lines.notices, *layout.notices])
    shapes.labels[:] = [_clean(text, layout) for text in shapes.labels]
    return Dump(shapes, "files", rectangles=layout.width == 4)


def unquote(text: str) -> str:
    """As the official scorers do it: only a text that is wholly in quotes has escapes."""
    quoted = _quoted(text)
    return quoted[1].replace("\\\\", "\\").replace('\\"', '"') if quoted else text


def _clean(text: str, layout: Layout) -> str:
    if layout.padded:
        text = text.removeprefix(" ")
    return unquote(text.removeprefix(MARKER) if layout.marked else text)


def _rectangles(boxes: Floats, side: Side) -> Floats:
    """Turning y,x into x,y comes later, and must leave the corners clockwise."""
    boxes, _ = corners(boxes, side.box)
    return outlines(boxes) if side.order == "xy" else boxes[:, [0, 1, 0, 3, 2, 3, 2, 1]]


def _widths(rows: Rows, layout: Layout, expected: str) -> Ints:
    """The number of coordinates on each line."""
    if "text" not in layout.fields:
        texts = list(map(str.rstrip, rows.texts, repeat(BLANK)))
        widths = field_counts(texts, layout.separator) - len(layout.fields)
    elif layout.width:
        return np.full(len(rows.texts), layout.width)
    else:
        widths = np.array([_polygon_width(text, layout) for text in rows.texts])
    wrong = widths != layout.width if layout.width else (widths % 2 == 1) | (widths < 2)
    if wrong.any():
        raise rows.fault(int(wrong.argmax()), expected)
    limits.refuse_past(limits.VERTICES, int(widths.max()) // 2, "vertices", rows.place(int(widths.argmax())))
    return widths


def _polygon_width(text: str, layout: Layout) -> int:
    """Where a polygon ends and its text starts, though the text may start with numbers. 0 for a fault."""
    line = Line.split(text, layout.separator)
    scored = layout.fields[0] == "score"
    if layout.marked:
        return line.numbers - scored
    most = min(line.numbers - scored, len(line.fields) - len(layout.fields))
    width = most - most % 2
    if width < 2:
        return 0
    if width > 6 and is_grouped_number(",".join(line.fields[width - 2 + scored :])):
        if scored or not line.continues(width - 2):
            return width - 2
    # A last pair that goes on with the outline is a vertex, so the line has lost its text.
    if not scored and line.numbers == len(line.fields) == width + 2 and line.continues(width):
        return width if is_grouped_number(",".join(line.fields[width:])) else 0
    return width


def _numbers(rows: Rows, widths: Ints, layout: Layout, expected: str) -> tuple[Floats, Floats | None]:
    """All coordinates joined, and the scores that directly follow them."""
    scored = layout.fields[:1] == ("score",)
    start = offsets(widths)
    xy, score = np.empty(start[-1]), np.empty(len(widths))
    for width in [layout.width] if layout.width else sorted(set(widths.tolist())):
        alike = np.flatnonzero(widths == width)
        values = rows.numbers(layout.separator, width + scored, alike, expected)
        xy[slice(None) if layout.width else spans(start[alike], widths[alike])] = values[:, :width].ravel()
        score[alike] = values[:, -1]
    return xy, score if scored else None


def _texts(rows: Rows, widths: Ints, layout: Layout, expected: str) -> list[str]:
    separator = layout.separator
    before = (widths + layout.fields.index("text")).tolist()
    try:
        return [text.split(separator, count)[count] for text, count in zip(rows.texts, before, strict=True)]
    except IndexError:
        raise rows.fault(int((field_counts(rows.texts, separator) <= before).argmax()), expected) from None


def _final_scores(rows: Rows, tails: list[str], layout: Layout, expected: str) -> tuple[list[str], Floats]:
    pairs = [tail.rsplit(layout.separator, 1) for tail in tails]
    for row, pair in enumerate(pairs):
        if len(pair) < 2 or not is_number(pair[1]):
            raise rows.fault(row, expected)
    score = np.array([float(score.strip()) for _, score in pairs])
    check_numbers(score, rows.place)
    return [text for text, _ in pairs], score
