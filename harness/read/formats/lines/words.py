"""Cropped words: one file with a picture's name and its text on each line."""

import re
from collections import Counter

import numpy as np

from harness.errors import InputError
from harness.read.dump import Columns, Dump
from harness.read.format import Files, Fit, Format
from harness.read.formats.lines.icdar import unquote
from harness.read.names import PICTURES
from harness.read.parsing.lines import BLANK, Lines, is_number

_picture = re.compile(rf'(?i).*?(?:{"|".join(map(re.escape, PICTURES))})"?( *+[,;] ?|\t| |$)').match
_is_cell = re.compile(r'"(?:[^"]|"")*+"').fullmatch


def recognise(files: Files) -> Fit:
    def fits(line: str) -> bool:
        fields = re.split(r"[\s,;]+", line.strip(BLANK))
        boxed = sum(map(bool, map(is_number, fields[-5:]))) >= 4
        if len(fields) > 4 and all(map(is_number, fields[:4])):  # A shape, whatever its text.
            return False
        return bool(_picture(line) or (re.search('[\t"]', line) and not boxed))

    def is_named(line: str) -> bool:
        fields = re.split(r"[\s,;]+", line.strip(BLANK))
        return len(fields) > 1 and not (len(fields) > 4 and all(map(is_number, fields[:4])))

    if len(files.names) > 1:
        return Fit.NO
    if 2 * sum(map(fits, files.lines)) > len(files.lines):
        return Fit.POSSIBLE
    if files.task != "words":
        return Fit.NO
    return Fit.POSSIBLE if 2 * sum(map(is_named, files.lines)) > len(files.lines) else Fit.NO


def read(files: Files) -> Dump:
    source, names, side = files.source, files.names, files.side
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
    scored = _ends_in_scores(sample, separator, files)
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
    return Dump(columns.table(images), "pictures", "name, text" + ", score" * scored)


def _separator(line: str) -> str:
    if "\t" in line:
        return "\t"
    found = _picture(line) or re.match(r"[^,; ]*+( *+[,;] ?| )", line)
    return (found[1].lstrip() or found[1] if found else "") or "\t"


def _is_padded(line: str, separator: str) -> bool:
    return separator != " " and line.partition(separator)[2].endswith(separator)


def _ends_in_scores(sample: list[str], separator: str, files: Files) -> bool:
    """PaddleOCR writes a confidence after each text. But a text may end in such a number too."""
    side = files.side
    if side.fields or side.is_truth:
        return side.fields == "text,score"
    split = [
        line.partition(separator)[2].rpartition(separator) for line in sample if line.count(separator) > 1
    ]
    ends = [end.strip('"') for _, _, end in split]
    if sum(bool(is_number(end)) and "." in end and float(end) <= 1 for end in ends) <= len(sample) / 2:
        return False
    known = set(truth.labels) if separator != "\t" and (truth := files.truth) is not None else set()
    return sum("".join(parts).strip() in known for parts in split) <= sum(
        parts[0].strip() in known for parts in split
    )


def _unquote(text: str, quotes_wrap: bool) -> str:
    """ICDAR escapes a quote with a backslash, and a spreadsheet by doubling it. Label files do neither."""
    if '""' in text[1:-1] and "\\" not in text and _is_cell(text):
        return text[1:-1].replace('""', '"')
    return unquote(text) if quotes_wrap else text


FORMAT = Format(
    "words",
    "cropped words: a picture's name and its text on each line",
    ("words",),
    (".txt", ".csv", ".tsv"),
    recognise,
    read,
    options=("fields",),
)
