"""CTW1500's first release: on each line a box, then 14 vertices as offsets from its top left corner."""

import numpy as np

from harness.read.dump import Columns, Dump
from harness.read.format import Files, Fit, Format
from harness.read.parsing.lines import BLANK, Lines, is_number

NUMBERS, SLACK = 32, 3
EXPECTED = "expected left,top,right,bottom and 14 pairs of offsets. Mend the line."


def _spaced(line: str) -> str:
    return line.strip(BLANK).replace(",", " ").replace(";", " ").replace('"', "")


def _fits(line: str) -> bool:
    fields = _spaced(line).split()
    if len(fields) != NUMBERS or not all(map(is_number, fields)):
        return False
    left, top, right, bottom, *offsets = map(float, fields)
    misses = (
        left + max(offsets[::2]) - right,
        top + max(offsets[1::2]) - bottom,
        min(offsets[::2]),
        min(offsets[1::2]),
    )
    return max(offsets) > SLACK and max(map(abs, misses)) < SLACK


def recognise(files: Files) -> Fit:
    fitting = not files.side.box and 2 * sum(map(_fits, files.lines)) > len(files.lines)
    return Fit.SURE if fitting else Fit.NO


def read(files: Files) -> Dump:
    lines, columns = Lines(files.source, files.names, files.side), Columns("text", str(files.source.path))
    lines.refuse_crowded_files()
    for rows in lines:
        values = rows.numbers(list(map(_spaced, rows.texts)), None, NUMBERS, EXPECTED)
        xy = values[:, 4:].reshape(len(values), -1, 2) + values[:, None, :2]
        columns.add(rows.file, xy, sides=np.full(len(xy), xy.shape[1]))
    return Dump(columns.table(files.names, lines.notices), "files", "a box and offsets", relative=False)


FORMAT = Format("ctw1500", "CTW1500's boxes and offsets", ("text",), (".txt",), recognise, read, "per image")
