"""DOTA's `labelTxt`: four corners, a class and a difficult flag on each line. Predictions end in a score."""

from dataclasses import replace
from itertools import compress

import numpy as np

from harness.read.dump import Columns, Dump, Numbering, are_numbers
from harness.read.format import Files, Fit, Format
from harness.read.parsing.lines import BLANK, Lines, is_number
from harness.read.parsing.quad_lines import CORNERS, are_pixels, fields_of, separator_of

HEADERS = ("imagesource:", "gsd:", "acquisition date")
CLASSES = (
    "plane baseball-diamond bridge ground-track-field small-vehicle large-vehicle ship tennis-court harbor "
    "basketball-court storage-tank soccer-ball-field roundabout swimming-pool helicopter container-crane "
    "airport helipad"
)
# The kit's splitter marks with a 2 what its cut left too little of.
FLAGS = {"0", "1", "2"}


def recognise(files: Files) -> Fit:
    """The lines could be those of text, unless a header, the flags, the classes or the task says otherwise."""
    if any(map(_is_header, files.lines)):
        return Fit.SURE
    rows = list(map(fields_of, files.lines))
    fitting = [row for row in rows if len(row) in (9, 10) and are_pixels(row[:CORNERS])]
    if 2 * len(fitting) <= len(rows):
        return Fit.NO
    if not files.side.is_truth:
        classed = all(
            len(row) == 10 and (row[-2].isdecimal() or not all(map(is_number, row))) for row in fitting
        )
        unscored = all(len(row) == 9 and not is_number(row[-1]) for row in fitting) and _are_known(fitting)
        return Fit.LIKELY if (classed or unscored) and files.task == "objects" else Fit.NO
    if "labeltxt" in files.source.place(files.names[0]).lower().split("/")[-2:]:
        return Fit.SURE
    flagged = all(len(row) == 10 and row[-1] in FLAGS for row in fitting)
    if files.task is not None:
        spaced = separator_of(files.lines[0]) is None
        return (
            Fit.LIKELY if files.task == "objects" and (flagged or spaced or _are_known(fitting)) else Fit.NO
        )
    named = not any(is_number(row[CORNERS]) for row in fitting)
    return Fit.LIKELY if (flagged and named) or _are_known(fitting) else Fit.NO


def _are_known(rows: list[list[str]]) -> bool:
    return {row[CORNERS].lower() for row in rows} <= set(CLASSES.split())


def read(files: Files) -> Dump:
    scored = not files.side.is_truth
    lines, columns = Lines(files.source, files.names, files.side), Columns("objects", files.place)
    last = "a score" if scored else "0 or 1 for difficult"
    expected = f"expected eight coordinates, a class and {last}. Mend the line."
    for rows in lines:
        kept = [not _is_header(text) for text in rows.texts]
        if not (texts := list(compress(rows.texts, kept))):
            continue
        rows = replace(rows, texts=texts, file=rows.file[kept], number=rows.number[kept])
        separator = separator_of(texts[0])
        names, numbers = [], []
        for row, text in enumerate(texts):
            fields = text.strip(BLANK).split(separator)
            if len(fields) == 9 and not scored:
                fields.append("0")
            elif scored and len(fields) == 10 and not is_number(fields[-1]):
                fields[-2:] = fields[-1], fields[-2]
            if len(fields) < 10 or not (scored or fields[-1].strip() in FLAGS):
                raise rows.fault(row, expected)
            if len(fields) > 10 and is_number(fields[CORNERS]):
                raise rows.fault(row, expected)
            names.append(" ".join(fields[CORNERS:-1]).strip())
            numbers.append((separator or " ").join([*fields[:CORNERS], fields[-1]]))
        values = rows.numbers(numbers, separator, CORNERS + 1, expected)
        ending = {"score": values[:, -1].copy()} if scored else {"ignore": values[:, -1] != 0}
        sides = np.full(len(names), 4)
        columns.add(rows.file, values[:, :-1], sides=sides, label=columns.labels.of(names), **ending)
    table = columns.table(files.names, lines.notices, oriented=True)
    numbering: Numbering | None = "number" if are_numbers(table.labels) else None
    return Dump(
        table, "files", f"oriented boxes, class, {'score' if scored else 'difficult'}", None, numbering
    )


def _is_header(line: str) -> bool:
    return not line[:1].isdigit() and line.lstrip(BLANK).lower().startswith(HEADERS)


FORMAT = Format(
    "dota",
    "DOTA's labelTxt: four corners, class, difficult flag or score",
    ("objects",),
    (".txt",),
    recognise,
    read,
    "per image",
    options=("order",),
)
