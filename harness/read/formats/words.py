"""Cropped words: one file with a picture's name and its text on each line."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from harness.read.dump import Columns, Dump
from harness.read.formats.icdar import unquote
from harness.read.lines import Lines, is_number
from harness.read.names import PICTURES
from harness.read.options import Side
from harness.read.source import Source

_picture = re.compile(rf'(?i).*?(?:{"|".join(map(re.escape, PICTURES))})"?( *+[,;] ?|\t| |$)').match
_is_header = re.compile(
    r'(?i)"?(image|img|file|name|path|id)\w*"?[,;\t ]++"?(text|word|label|transcription|pred|gt)\w*"?'
    r'([,;\t ]++"?(score|conf)\w*"?)?\s*+'
).fullmatch


def read(source: Source, names: Sequence[str], side: Side) -> Dump:
    lines = Lines(source, names)
    sample = [text for text in lines.sample() if not _is_header(text)]
    found = Counter(map(_separator, sample))
    written = found.most_common(1)[0][0] if found else "\t"
    separator, padded = written[0], len(found) == 1 and len(written) > 1
    scored = _ends_in_scores(sample, separator, side)
    expected = f"expected a picture's name, {separator!r} and its text{', then a score' * scored}."
    columns, images, notices = Columns("words", str(source.path)), list[str](), list[str]()
    for rows in lines:
        texts = []
        for row, line in enumerate(rows.texts):
            if not images and not notices and _is_header(line):
                notices.append("skipped 1 header line")
                continue
            name, cut, text = line.partition(separator)
            if scored:
                text, cut, score = text.rpartition(separator)
                cut = cut if is_number(score) else ""
            if not cut and (scored or not name.lower().endswith(PICTURES)):
                raise rows.fault(row, expected)
            images.append(name.strip().strip('"'))
            texts.append(text if separator == "\t" else _unquote(text.removeprefix(" " * padded)))
        image = np.arange(len(images) - len(texts), len(images))
        columns.add(image, np.zeros(0), label=columns.labels.of(texts))
    return Dump(columns.table(images, notices), "pictures")


def _separator(line: str) -> str:
    if "\t" in line:
        return "\t"
    found = _picture(line) or re.match(r"[^,; ]*+( *+[,;] ?| )", line)
    return (found[1].lstrip() or found[1] if found else "") or "\t"


def _ends_in_scores(sample: list[str], separator: str, side: Side) -> bool:
    """PaddleOCR writes a confidence after each text."""
    if side.fields or side.is_truth:
        return side.fields == "text,score"
    ends = [text.rpartition(separator)[2] if text.count(separator) > 1 else "" for text in sample]
    return bool(ends) and all(is_number(end) and "." in end and float(end) <= 1 for end in ends)


def _unquote(text: str) -> str:
    """ICDAR escapes a quote with a backslash, and a spreadsheet by doubling it."""
    if '""' in text[1:-1] and "\\" not in text and re.fullmatch(r'"(?:[^"]|"")*+"', text):
        return text[1:-1].replace('""', '"')
    return unquote(text)
