"""ICDAR text files: one per image, with a rectangle, quadrilateral or polygon on each line."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat

import numpy as np

from harness.arrays import Floats, Ints, offsets, spans
from harness.read import limits
from harness.read.dump import Columns, Dump, corners, outlines
from harness.read.format import Files, Fit, Format
from harness.read.formats.lines.icdar.layout import MARKER, Layout, recognise_layout
from harness.read.formats.lines.icdar.line import Line, field_counts
from harness.read.formats.lines.icdar.polygons import polygon_widths
from harness.read.parsing.five_numbers import task_of_numbers
from harness.read.parsing.headers import is_header
from harness.read.parsing.lines import BLANK, NUMBER, Lines, Rows
from harness.read.wording import counted
from harness.shapes import DONT_CARE

_quoted = re.compile(r'\s*+"(.*)"\s*+').fullmatch
_starts_with_numbers = re.compile(rf'[\s"]*+(?:{NUMBER}"?+[\s,;]++"?+){{2}}{NUMBER}(?![\w.])').match


def recognise(files: Files) -> Fit:
    """Lines start with coordinates. Three will do, so that a faulty line is named as one."""
    shapes = [line for line in files.lines if not is_header(line)]
    fitting = list(filter(_starts_with_numbers, shapes))
    if not fitting or 2 * len(fitting) < len(shapes):
        return Fit.POSSIBLE if files.lines and not shapes and files.task != "objects" else Fit.NO
    return Fit.NO if task_of_numbers(files) == "objects" else Fit.POSSIBLE


def read(files: Files) -> Dump:
    source, names, side = files.source, files.names, files.side
    lines = Lines(source, names, side)
    lines.refuse_crowded_files()
    layout = recognise_layout(lines, files)
    expected = (
        f"expected {layout}, with a point in decimals and no quotes around numbers. Mend the line, "
        f"or state the layout of these files with {side.flag('box')} and {side.flag('fields')}."
    )

    def gather(batches: Iterator[Rows]) -> Columns:
        columns = Columns("text", str(source.path))
        for rows in batches:
            if layout.sparse:
                rows = replace(rows, texts=[_with_text(text, layout) for text in rows.texts])
            widths = _widths(rows, layout, expected)
            label = None
            if "text" in layout.fields:
                numeric, texts = _cut(rows, widths, layout, expected)
                label = columns.labels.of(texts)
            else:
                numeric = list(map(str.rstrip, rows.texts, repeat(BLANK)))
            xy, score = _numbers(rows, numeric, widths, layout, expected)
            if layout.width == 4:
                xy, widths = outlines(corners(xy.reshape(-1, 4), side.box)[0], side.order), widths * 2
            columns.add(rows.file, xy, sides=widths // 2, label=label, score=score)
        return columns

    columns, *others = lines.in_halves(gather)
    for other in others:
        columns.extend(other)
    shapes = columns.table(names, [*lines.notices, *layout.notices])
    texts = [_clean(text, layout) for text in shapes.labels]
    if side.is_truth and shapes.label is not None:
        loose = [index for index, text in enumerate(texts) if text != text.strip() == DONT_CARE]
        for index in loose:
            texts[index] = DONT_CARE
        if count := int(np.isin(shapes.label, loose).sum()) if loose else 0:
            notice = f"took {counted(count, 'text')} of {DONT_CARE} with spaces around it as don't-cares"
            shapes = replace(shapes, notices=(*shapes.notices, notice))
    return Dump(
        replace(shapes, labels=texts), "files", layout.described(side.box), rectangles=layout.width == 4
    )


def unquote(text: str) -> str:
    """As the official scorers do it: only a text that is wholly in quotes has escapes."""
    quoted = '"' in text and _quoted(text)
    return quoted[1].replace("\\\\", "\\").replace('\\"', '"') if quoted else text


def _with_text(text: str, layout: Layout) -> str:
    """Ends a line of bare coordinates in an empty text."""
    line = Line.split(text, layout.separator)
    bare = line.numbers == len(line.fields) and line.numbers % 2 == 0
    return f'{text}{layout.separator or " "}""' if bare else text


def _clean(text: str, layout: Layout) -> str:
    if layout.padded:
        text = text.removeprefix(" ")
    return unquote(text.removeprefix(MARKER) if layout.marked else text)


def _widths(rows: Rows, layout: Layout, expected: str) -> Ints:
    """The number of coordinates on each line."""
    if layout.width:
        return np.full(len(rows.texts), layout.width)
    if "text" in layout.fields:
        widths = polygon_widths(rows.texts, layout)
    else:
        numeric = list(map(str.rstrip, rows.texts, repeat(BLANK)))
        widths = field_counts(numeric, layout.separator) - len(layout.fields)
    if (wrong := (widths % 2 == 1) | (widths < 2)).any():
        raise rows.fault(int(wrong.argmax()), expected)
    limits.refuse_past(limits.VERTICES, int(widths.max()) // 2, "vertices", rows.place(int(widths.argmax())))
    return widths


def _cut(rows: Rows, widths: Ints, layout: Layout, expected: str) -> tuple[list[str], list[str]]:
    """Each line's coordinates and score, and its text."""
    separator = layout.separator
    before = (widths + (layout.fields[0] == "score")).tolist()
    try:
        tails = [text.split(separator, count)[count] for text, count in zip(rows.texts, before, strict=True)]
    except IndexError:
        raise rows.fault(int((field_counts(rows.texts, separator) <= before).argmax()), expected) from None
    numeric = [text[: -len(tail) - 1] for text, tail in zip(rows.texts, tails, strict=True)]
    if layout.fields[0] == "script" or layout.fields[-1] == "score":
        if (short := field_counts(tails, separator) < 2).any():
            raise rows.fault(int(short.argmax()), expected)
        if layout.fields[0] == "script":
            return numeric, [tail.split(separator, 1)[1] for tail in tails]
        pairs = [tail.rsplit(separator, 1) for tail in tails]
        numeric = [f"{box}{separator or ' '}{pair[1]}" for box, pair in zip(numeric, pairs, strict=True)]
        return numeric, [pair[0] for pair in pairs]
    return numeric, tails


def _numbers(
    rows: Rows, numeric: list[str], widths: Ints, layout: Layout, expected: str
) -> tuple[Floats, Floats | None]:
    """All coordinates joined, and the scores. Lines of one length are parsed together."""
    scored = "score" in layout.fields
    if layout.width:
        values = rows.numbers(numeric, layout.separator, layout.width + scored, expected)
        return values[:, : layout.width], values[:, -1].copy() if scored else None
    start = offsets(widths)
    xy, score = np.empty(start[-1]), np.empty(len(widths))
    for width in dict.fromkeys(widths.tolist()):
        alike = np.flatnonzero(widths == width)
        parts = [numeric[row] for row in alike.tolist()]
        values = rows.numbers(parts, layout.separator, width + scored, expected, alike)
        xy[spans(start[alike], widths[alike])] = values[:, :width].ravel()
        score[alike] = values[:, -1]
    return xy, score if scored else None


FORMAT = Format(
    "icdar",
    "a file per image: a rectangle, quadrilateral or polygon, then [score,] text",
    ("text",),
    (".txt", ".csv", ".tsv"),
    recognise,
    read,
    "per image",
    options=("box", "order", "fields"),
)
