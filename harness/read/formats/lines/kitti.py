"""KITTI's object labels and results: a file for each image, of which the 2D boxes are read."""

import re
from contextlib import suppress
from itertools import chain, repeat

import numpy as np

from harness.arrays import Floats
from harness.errors import InputError
from harness.read.dump import Columns, Dump, Numbering, are_numbers
from harness.read.format import Files, Fit, Format
from harness.read.parsing.lines import BLANK, Lines, Rows, is_number
from harness.read.parsing.regions import as_crowds, with_used_classes, without

NUMBERS = 14
"""Truncation, occlusion, the viewing angle, the box, three sizes, a position and a rotation. A score may follow."""
BOX = slice(3, 7)
DONT_CARE = "dontcare"


def recognise(files: Files) -> Fit:
    fitting = [line for line in files.lines if _count(line)]
    if 2 * len(fitting) <= len(files.lines):
        return Fit.NO
    named = any(not is_number(_fields(line)[0]) for line in fitting)
    return Fit.SURE if named else Fit.LIKELY if all("." in line for line in fitting) else Fit.NO


def read(files: Files) -> Dump:
    lines, columns = Lines(files.source, files.names), Columns("objects", files.place)
    lines.refuse_crowded_files()
    counts = list(map(_count, lines.sample()))
    scored = counts.count(NUMBERS + 1) > counts.count(NUMBERS)
    expected = f"expected a class and KITTI's {NUMBERS} numbers{', then a score' * scored}. Mend the line."
    for rows in lines:
        names, values = _parse(rows, NUMBERS + scored, expected)
        score = values[:, -1].copy() if scored else None
        columns.add(rows.file, values[:, BOX].copy(), label=columns.labels.of(names), score=score)
    table = columns.table(files.names)
    is_region = np.array([name.lower() == DONT_CARE for name in table.labels], bool)[table.codes]
    if files.side.is_truth:
        table = as_crowds(table, is_region, "DontCare region", files.place)
    else:
        table = without(table, is_region, "marked DontCare")
    table = with_used_classes(table)
    numbering: Numbering | None = "number" if are_numbers(table.labels) else None
    return Dump(table, "files", "2D boxes" + ", score" * scored, False, numbering)


def _parse(rows: Rows, count: int, expected: str) -> tuple[list[str], Floats]:
    """Most batches have one word and a space before the numbers."""
    parts = list(chain.from_iterable(map(str.partition, rows.texts, repeat(" "))))
    if all(parts[::3]):
        with suppress(InputError):
            return parts[::3], rows.numbers(parts[2::3], None, count, expected)
    split = list(map(_fields, rows.texts))
    for row, fields in enumerate(split):
        if len(fields) != count + 1 and _count(rows.texts[row]) != count:
            raise rows.fault(row, expected)
    values = rows.numbers([" ".join(fields[-count:]) for fields in split], None, count, expected)
    return [" ".join(fields[:-count]) for fields in split], values


def _count(line: str) -> int:
    """How many numbers follow the class, or 0 if the line is not KITTI's."""
    fields = _fields(line)
    for count in (NUMBERS + 1, NUMBERS):
        if len(fields) > count and all(map(is_number, numbers := fields[-count:])):
            truncated, occluded, angle, left, top, right, bottom = map(float, numbers[:7])
            # A polygon may have as many numbers, but not these small ones before a box in pixels.
            boxed = len(fields) == count + 1 and left <= right >= 2 and top <= bottom and abs(angle) <= 10
            if -1 <= truncated <= 1 and occluded in (-1, 0, 1, 2, 3) and (boxed or not is_number(fields[0])):
                return count
    return 0


def _fields(line: str) -> list[str]:
    line = line.strip(BLANK)
    return line.split() if len(line.split(None, NUMBERS)) > NUMBERS else re.split(r"\s*[,;]\s*|\s+", line)


FORMAT = Format(
    "kitti", "KITTI's object labels or results", ("objects",), (".txt",), recognise, read, "per image"
)
