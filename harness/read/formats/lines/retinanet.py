"""keras-retinanet's table, which Roboflow exports too: no header, and a picture, corners and a class in each row."""

import csv

import numpy as np

from harness.read.dump import Codes, Columns, Dump, are_numbers
from harness.read.format import Files, Fit, Format
from harness.read.formats.lines import csv as table
from harness.read.formats.lines.csv.header import delimiter_of
from harness.read.names import PICTURES
from harness.read.parsing.lines import BLANK, Lines, is_number

EXPECTED = "expected a picture, left, top, right, bottom and a class, or a picture alone. Mend the line."


def recognise(files: Files) -> Fit:
    rows = [row for line in files.lines if any((row := _cells(line, delimiter_of(line)))[1:])]
    fitting = [
        row
        for row in rows
        if len(row) == 6 and row[0].lower().endswith(PICTURES) and all(map(is_number, row[1:5]))
    ]
    # With numbers alone, it may be a file of one class's results, which has a score before each box.
    named = files.side.is_truth or not all(is_number(row[5]) for row in fitting)
    fits = named and len(fitting) > 0.5 * len(rows) and files.side.options.task != "text"
    return Fit.LIKELY if fits and not table.recognise(files) else Fit.NO


def read(files: Files) -> Dump:
    columns, images = Columns("objects", files.place), Codes()
    delimiter = delimiter_of(files.lines[0]) if files.lines else ","
    for rows in Lines(files.source, files.names):
        cells = [_cells(text, delimiter) for text in rows.texts]
        image = images.of([row[0] for row in cells])
        filled = [at for at, row in enumerate(cells) if any(row[1:])]
        for at in filled:
            if len(cells[at]) != 6 or not all(cells[at]):
                raise rows.fault(at, EXPECTED)
        if filled:
            boxes = rows.numbers(
                [" ".join(cells[at][1:5]) for at in filled], None, 4, EXPECTED, np.array(filled)
            )
            columns.add(image[filled], boxes, label=columns.labels.of([cells[at][5] for at in filled]))
    table = columns.table(images)
    return Dump(table, "pictures", "corners", numbering="number" if are_numbers(table.labels) else None)


def _cells(line: str, delimiter: str) -> list[str]:
    line = line.rstrip(BLANK)
    if '"' not in line:
        return list(map(str.strip, line.split(delimiter)))
    return list(map(str.strip, next(csv.reader([line[:10_000]], delimiter=delimiter))))


FORMAT = Format(
    "retinanet",
    "keras-retinanet's CSV without a header, as from Roboflow",
    ("objects",),
    (".csv", ".txt"),
    recognise,
    read,
)
