"""Lines of a name and a box. A file per image names classes; a VOC file per class names images."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, repeat, takewhile

import numpy as np

from harness.arrays import Bools, Floats
from harness.errors import InputError
from harness.read.dump import Columns, Dump, are_numbers, check_numbers, refuse_text_options
from harness.read.formats.object_layout import interpret
from harness.read.lines import BLANK, NUMBER, Lines, Rows, is_number
from harness.read.numbers import parse_numbers
from harness.read.options import Side
from harness.read.source import Source

DIFFICULT = "difficult"
_separated = re.compile(rf"([,;]) *+{NUMBER} *+\1 *+{NUMBER} *+\1 *+{NUMBER} *+\1").search


def read(source: Source, names: Sequence[str], side: Side) -> Dump:
    refuse_text_options(source, side)
    lines = Lines(source, names, side)
    sample = lines.sample()
    found = Counter(match[1] if match else None for match in map(_separated, sample))
    separator = found.most_common(1)[0][0] if found else None
    count = _number_count(sample, separator, side)
    expected = (
        f"expected a name{', a score' * (count == 5 and not side.is_truth)} and four coordinates, with a "
        f"point in decimals. Mend the line, or state the layout of these files with {side.flag('fields')}."
    )
    columns = Columns("objects", str(source.path))
    suspects: dict[str, tuple[str, InputError]] = {}
    for rows in lines:
        written, values, difficult = _parse(rows, separator, count, expected)
        known = len(columns.labels)
        label = columns.labels.of(written)
        for row in np.flatnonzero(label >= known).tolist() if difficult is not None else ():
            if written[row] not in suspects and (start := _before_number(written[row])) is not None:
                suspects[written[row]] = start, rows.fault(row, expected)
        ignore = np.zeros(len(label), bool) if difficult is None else difficult
        fifth = values[:, 0].copy() if count == 5 else None
        columns.add(rows.file, values[:, -4:], label=label, score=fifth, ignore=ignore)
    shapes = columns.table(names, lines.notices)
    for start, fault in suspects.values():
        if not start or start in columns.labels:
            raise fault
    labels = [label.strip().strip('"') for label in shapes.labels]
    dump = Dump(replace(shapes, labels=labels), "files", numbering="index" if are_numbers(labels) else None)
    return interpret(dump, side) if len(shapes) else dump


def as_files_per_class(dump: Dump) -> Dump:
    """The same lines, with the names as images and the files as classes."""
    shapes = dump.shapes
    assert shapes.label is not None
    shapes = replace(
        shapes, images=shapes.labels, image=shapes.label, labels=shapes.images, label=shapes.image
    )
    return replace(dump, shapes=shapes, naming="ids", numbering="files")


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
