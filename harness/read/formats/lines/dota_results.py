"""The results of DOTA's task 1: a file for each class, with an image, a score and four corners on each line."""

import numpy as np

from harness.read.dump import Codes, Columns, Dump
from harness.read.format import Files, Fit, Format
from harness.read.names import base_name, picture_id
from harness.read.parsing.lines import BLANK, Lines, is_number
from harness.read.parsing.quad_lines import CORNERS, are_pixels, fields_of, separator_of

EXPECTED = "expected an image, a score and eight coordinates. Mend the line."


def recognise(files: Files) -> Fit:
    if all(base_name(name).lower().startswith("task1_") for name in files.names):
        return Fit.SURE
    rows = [] if files.side.is_truth else list(map(fields_of, files.lines))
    if not rows or not all(are_pixels(row[2:]) and is_number(row[1]) for row in rows):
        return Fit.NO
    truth = files.truth
    if truth is None or truth.kind != "objects":
        return Fit.NO
    return Fit.SURE if {picture_id(row[0]) for row in rows} <= set(truth.images) else Fit.NO


def read(files: Files) -> Dump:
    lines, columns = Lines(files.source, files.names, files.side), Columns("objects", files.place)
    images, columns.labels = Codes(), Codes(files.names)
    for rows in lines:
        separator = separator_of(rows.texts[0])
        split = [text.strip(BLANK).split(separator, 1) for text in rows.texts]
        values = rows.numbers([fields[-1] for fields in split], separator, 1 + CORNERS, EXPECTED)
        image, sides = images.of([fields[0].strip() for fields in split]), np.full(len(split), 4)
        columns.add(image, values[:, 1:], sides=sides, label=rows.file, score=values[:, 0].copy())
    table = columns.table(images, lines.notices, oriented=True)
    return Dump(table, "ids", "image, score, oriented boxes", None, "files")


FORMAT = Format(
    "dota-results",
    "DOTA's Task1 files, one per class: image, score, four corners",
    ("objects",),
    (".txt",),
    recognise,
    read,
    "several",
    sides=("pred",),
    options=("order",),
)
