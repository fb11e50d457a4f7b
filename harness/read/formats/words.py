"""Cropped words: one file with a picture's name and its text on each line."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from harness.errors import InputError
from harness.read.dump import Columns, Dump
from harness.read.formats.icdar import unquote
from harness.read.lines import Lines, is_number
from harness.read.names import PICTURES
from harness.read.options import Side
from harness.read.source import Source

_picture = re.compile(rf'(?i).*?(?:{"|".join(map(re.escape, PICTURES))})"?( *+[,;] ?|\t| |$)').match
_is_cell = re.compile(r'"(?:[^"]|"")*+"').fullmatch


def read(source: Source, names: Sequence[str], side: Side) -> Dump:
    lines = Lines(source, names)
    sample = lines.sample()
    found = Counter(map(_separator, sample))
    written = found.most_common(1)[0][0] if found else "\t"
    separator, padding = written[0], written[1:]
    if not side.fields and len(sample) > 2 and all(_is_padded(line, separator) for line in sample):
        raise InputError(
            f"{source.path}: every text ends in {separator!r}, as a spreadsheet pads its rows. Remove those, "
            f"or keep them with {side.flag('fields')} text."
        )
    scored = _ends_in_scores(sample, separator, side)
    pictured = sum(map(bool, map(_picture, sample))) > len(sample) / 2
    expected = f"expected a picture's name, {separator!r} and its text{', then a score' * scored}."
    columns, images = Columns("words", str(source.path)), list[str]()
    for rows in lines:
        texts = []
        for row, line in enumerate(rows.texts):
            cell, cut, text = line.partition(separator)
            name = cell.strip().strip('"')
            if scored:
                text, cut, score = text.rpartition(separator)
                cut = cut if is_number(score.strip('"')) else ""
            named = name.lower().endswith(PICTURES) if pictured else name
            if not named or not (cut or (pictured and not scored)) or "\t" in text:
                raise rows.fault(row, expected)
            images.append(name)
            texts.append(_unquote(text.removeprefix(padding), separator != "\t" or '"' in cell))
        image = np.arange(len(images) - len(texts), len(images))
        columns.add(image, np.zeros(0), label=columns.labels.of(texts))
    return Dump(columns.table(images), "pictures")


def _separator(line: str) -> str:
    if "\t" in line:
        return "\t"
    found = _picture(line) or re.match(r"[^,; ]*+( *+[,;] ?| )", line)
    return (found[1].lstrip() or found[1] if found else "") or "\t"


def _is_padded(line: str, separator: str) -> bool:
    return separator != " " and line.partition(separator)[2].endswith(separator)


def _ends_in_scores(sample: list[str], separator: str, side: Side) -> bool:
    """PaddleOCR writes a confidence after each text."""
    if side.fields or side.is_truth:
        return side.fields == "text,score"
    ends = [line.rpartition(separator)[2].strip('"') for line in sample if line.count(separator) > 1]
    scores = [end for end in ends if is_number(end) and "." in end and float(end) <= 1]
    return len(scores) > len(sample) / 2


def _unquote(text: str, quotes_wrap: bool) -> str:
    """ICDAR escapes a quote with a backslash, and a spreadsheet by doubling it. Label files do neither."""
    if '""' in text[1:-1] and "\\" not in text and _is_cell(text):
        return text[1:-1].replace('""', '"')
    return unquote(text) if quotes_wrap else text
