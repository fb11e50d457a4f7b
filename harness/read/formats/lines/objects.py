"""A file for each image, with a class, a box and for predictions a score on each line."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, repeat, takewhile

import numpy as np

from harness.arrays import Bools, Floats
from harness.errors import InputError
from harness.read.dump import Columns, Dump, Numbering, are_numbers, check_numbers, refuse_text_options
from harness.read.format import Files, Fit, Format
from harness.read.names import PICTURES
from harness.read.options import Side
from harness.read.parsing.box_columns import box_readings
from harness.read.parsing.five_numbers import task_of_numbers
from harness.read.parsing.headers import is_header
from harness.read.parsing.lines import BLANK, NUMBER, Lines, Rows, is_number
from harness.read.parsing.numbers import parse_numbers

DIFFICULT = "difficult"
_separated = re.compile(rf"([,;]) *+{NUMBER} *+\1 *+{NUMBER} *+\1 *+{NUMBER} *+\1").search


def recognise(files: Files) -> Fit:
    rows = [
        re.split(r"[\s,;]+", _unflagged(line).strip(BLANK)) for line in files.lines if not is_header(line)
    ]
    fitting = [row for row in rows if _could_be_an_object(row)]
    if not rows or 2 * len(fitting) < len(rows):
        return Fit.POSSIBLE if not rows and files.lines and files.task == "objects" else Fit.NO
    return Fit.NO if task_of_numbers(files) == "text" else Fit.POSSIBLE


def _could_be_an_object(fields: list[str]) -> bool:
    """With a field to spare either way, so that a faulty line is named as one."""
    numbers = list(map(bool, map(is_number, fields)))
    if numbers[0]:
        return (
            5 <= len(fields) <= 6 and all(numbers)
            if all(numbers[:4])
            else all(numbers[-4:]) and len(fields) > 4
        )
    if fields[0].lower().endswith(PICTURES):  # A file per class, or a cropped word with numbers in its text.
        return len(fields) == 6 and all(numbers[1:])
    return sum(numbers[-5:]) >= 3 and sum(numbers) <= 7


def read(files: Files, numbered: bool = True) -> list[Dump]:
    """Without `numbered`, first fields that are numbers are names all the same."""
    source, names, side = files.source, files.names, files.side
    refuse_text_options(source, side)
    lines = Lines(source, names, side)
    sample = lines.sample()
    found = Counter(match[1] if match else None for match in map(_separated, sample))
    separator = found.most_common(1)[0][0] if found else None
    count = _number_count(sample, separator, side)
    expected = (
        f"expected a name{', a score' * (count == 5 and not side.is_truth)} and four coordinates, with a "
        "point in decimals. Mend the line."
    )
    if side.is_truth and count == 4 and _number_count(sample, separator, side.options.side(False)) == 5:
        expected += " If these are predictions with scores, give the ground truth first."
    (columns, suspects), *others = lines.in_halves(
        partial(_gather, str(source.path), separator, count, expected)
    )
    for other, more in others:
        suspects |= {name: suspect for name, suspect in more.items() if name not in columns.labels}
        columns.extend(other)
    shapes = columns.table(names, lines.notices)
    for start, fault in suspects.values():
        if not start or start in columns.labels:
            raise fault
    labels = [label.strip().strip('"') for label in shapes.labels]
    numbering: Numbering | None = "number" if numbered and are_numbers(labels) else None
    readings = box_readings(Dump(replace(shapes, labels=labels), "files", numbering=numbering), side)
    return [replace(each, numbering="index") if numbering and each.relative else each for each in readings]


def _gather(
    place: str, separator: str | None, count: int, expected: str, batches: Iterator[Rows]
) -> tuple[Columns, dict[str, tuple[str, InputError]]]:
    """And for each name that may be another with a number too many: that other, and the fault if it is."""
    columns = Columns("objects", place)
    suspects: dict[str, tuple[str, InputError]] = {}
    for rows in batches:
        written, values, difficult = _parse(rows, separator, count, expected)
        known = len(columns.labels)
        label = columns.labels.of(written)
        for row in np.flatnonzero(label >= known).tolist() if difficult is not None else ():
            if written[row] not in suspects and (start := _before_number(written[row])) is not None:
                suspects[written[row]] = start, rows.fault(row, expected)
        ignore = np.zeros(len(label), bool) if difficult is None else difficult
        fifth = values[:, 0].copy() if count == 5 else None
        columns.add(rows.file, values[:, -4:], label=label, score=fifth, ignore=ignore)
    return columns, suspects


def _unflagged(text: str) -> str:
    text = text.rstrip(BLANK)
    return text[: -len(DIFFICULT)].rstrip(BLANK) if text.lower().endswith(DIFFICULT) else text


def _number_count(sample: list[str], separator: str | None, side: Side) -> int:
    """Four, or five with a score or with a column of difficult flags."""
    if side.fields:
        return 4 if side.fields == "none" else 5
    rows = [_unflagged(text).split(separator)[1:] for text in sample]
    longer = [fields for fields in rows if len(list(takewhile(is_number, reversed(fields)))) >= 5]
    if side.is_truth:
        flagged = all(fields[-1].strip() in ("0", "1") for fields in longer)
        return 5 if len(longer) == len(rows) and flagged else 4
    return 5 if 2 * len(longer) >= len(rows) else 4


def _parse(
    rows: Rows, separator: str | None, count: int, expected: str
) -> tuple[list[str], Floats, Bools | None]:
    """Names, numbers and flags. Most batches have one word before the numbers, none after, and no flags."""
    cut = separator or " "
    parts = list(chain.from_iterable(map(str.partition, rows.texts, repeat(cut))))
    names = parts[::3]
    if all(names) and "\t" not in "".join(names):
        with suppress(ValueError):
            values = parse_numbers(parts[2::3], separator, count)
            check_numbers(values, rows.place)
            return names, values, None
    plain = list(map(_unflagged, rows.texts))
    split = [text.rsplit(separator, count) or [""] for text in plain]
    values = rows.numbers([cut.join(fields[1:]) for fields in split], separator, count, expected)
    flags = [len(text) < len(whole.rstrip(BLANK)) for text, whole in zip(plain, rows.texts, strict=True)]
    return [fields[0].strip() for fields in split], values, np.array(flags)


def _before_number(name: str) -> str | None:
    """`cat 10` is a line with a number too many if `cat` is a class, while `limit 30` is a fair name.

    Gives the part before such a number, or "" if the name cannot be right.
    """
    words = re.split(r"[\s,;]+", name.strip('"'))
    if len(words) < 2 or not (is_number(words[-1]) or words[-1].lower().lstrip("-") in ("nan", "inf")):
        return None if name else ""
    return " ".join(words[:-1]) if words[-1].isdigit() and not is_number(words[-2]) else ""


FORMAT = Format(
    "objects",
    "a file per image: class, [score,] box",
    ("objects",),
    (".txt", ".csv", ".tsv"),
    recognise,
    read,
    "per image",
    options=("box", "order", "fields"),
)
