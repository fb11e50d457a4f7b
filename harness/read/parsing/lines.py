"""Many text files as batches of rows that remember their file and line."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, repeat
from typing import TypeVar

import numpy as np

from harness.arrays import Floats, Ints, offsets, owners
from harness.errors import InputError
from harness.forking import in_halves
from harness.read import limits
from harness.read.dump import check_numbers
from harness.read.options import Side
from harness.read.parsing.headers import check_header, is_header
from harness.read.parsing.numbers import first_refused, parse_numbers
from harness.read.source import Source
from harness.read.wording import clipped, counted

Answer = TypeVar("Answer")
BATCH = 2**19
WORTH_A_FORK = 8
"""In batches."""
BLANK = " \t,;\x1a\xa0\ufeff"
"""A row of only these is empty: spreadsheets write their separators even there."""
NUMBER = r"[-+]?(?:(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?)"
is_number = re.compile(rf" *+{NUMBER}[ \t]*+").fullmatch


@dataclass(frozen=True, eq=False, repr=False)
class Rows:
    """The lines of one batch that hold something."""

    lines: "Lines"
    texts: list[str]
    file: Ints
    number: Ints

    def place(self, row: int) -> str:
        return self.lines.place(self.file[row], self.number[row])

    def fault(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.place(row)}: {problem} The line is: {clipped(self.texts[row])}")

    def numbers(
        self, parts: list[str], separator: str | None, count: int, expected: str, rows: Ints | None = None
    ) -> Floats:
        """Parses the numeric part of every row, or of the given rows."""
        at = np.arange(len(parts)) if rows is None else rows
        try:
            values = parse_numbers(parts, separator, count)
        except ValueError:
            row = first_refused(parts, lambda some: parse_numbers(some, separator, count))
            raise self.fault(at[row], expected) from None
        check_numbers(values, lambda row: self.place(at[row]))
        return values


class Lines:
    """Each pass splits the text afresh, since a string for every line would outweigh the table."""

    def __init__(self, source: Source, names: Sequence[str], side: Side | None = None) -> None:
        """With a side, lines are shapes: a first line that names coordinates is checked and skipped."""
        self.source, self.names = source, names
        self._side, self._headers = side, 0
        self._longest_file = 0, ""
        """The most lines that a large file has, and its place."""
        self._batches: list[tuple[str, Ints]] = []
        texts: list[str] = []
        spans: list[tuple[int, int, int]] = []
        size = total = 0
        for file, name in enumerate(names):
            line = 1
            for piece in pieces(self._text(name)):
                count = piece.count("\n") + 1
                texts.append(piece)
                spans.append((file, line, count))
                line, size, total = line + count, size + len(piece) + 1, total + count
                if size >= BATCH:
                    limits.refuse_past(2 * limits.SHAPES, total, "lines", str(source.path))
                    longest = limits.LINE_LENGTH if side else limits.RECORD_BYTES
                    last = len(piece) - piece.rfind("\n") - 1
                    limits.refuse_past(longest, last, "characters", self.place(file, line - 1))
                    self._longest_file = max(self._longest_file, (line - 1, source.place(name)))
                    self._batches.append(("\n".join(texts), np.array(spans)))
                    texts, spans, size = [], [], 0
        if texts:
            self._batches.append(("\n".join(texts), np.array(spans)))

    def _text(self, name: str) -> str:
        text = self.source.text(name)
        if self._side and not text[:1].isdigit() and (header := is_header(text)):
            check_header(header[0], self.source.place(name), self._side)
            self._headers += 1
            return "\n" * header[0].count("\n") + text[header.end() :]
        return text

    def refuse_crowded_files(self) -> None:
        """For files of one image each, before their lines are parsed; some may be blank."""
        count, place = self._longest_file
        limits.refuse_past(3 * limits.SHAPES_PER_IMAGE, count, "lines", place)

    @property
    def notices(self) -> list[str]:
        return [f"skipped {counted(self._headers, 'header line')}"] if self._headers else []

    def place(self, file: int, line: int) -> str:
        return f"{self.source.place(self.names[file])}, line {line}"

    def __iter__(self) -> Iterator[Rows]:
        return self._rows(self._batches)

    def in_halves(self, read: Callable[[Iterator[Rows]], Answer]) -> list[Answer]:
        """What `read` makes of the rows, in one piece or in two."""
        return in_halves(lambda batches: read(self._rows(batches)), self._batches, WORTH_A_FORK)

    def _rows(self, batches: Sequence[tuple[str, Ints]]) -> Iterator[Rows]:
        for text, spans in batches:
            file, first, count = spans.T
            texts = text.split("\n")
            piece = owners(count)
            number = np.arange(len(texts)) + (first - offsets(count)[:-1])[piece]
            kept: slice | Ints = slice(None)
            if not all(map(str.lstrip, texts, repeat(BLANK))):
                filled = list(map(bool, map(str.lstrip, texts, repeat(BLANK))))
                texts, kept = list(compress(texts, filled)), np.flatnonzero(filled)
            if texts:
                yield Rows(self, texts, file[piece][kept], number[kept])

    def sample(self, size: int = 100) -> list[str]:
        """Rows from all over the dump."""
        batches = self._batches[:: max(1, len(self._batches) // 2)]
        rows = [row for text, _ in batches for row in spread(list(filter(None, text.split("\n"))), size)]
        filled = [row for row in rows if row.strip(BLANK)]
        return spread(filled, size) or next((rows.texts[:size] for rows in self), [])


def pieces(text: str) -> list[str]:
    """The text cut at line ends into parts of about a batch, without those line ends."""
    if len(text) <= BATCH:
        return [text.removesuffix("\n")] if text else []
    parts, start = [], 0
    while (end := text.find("\n", start + BATCH)) >= 0:
        parts.append(text[start:end])
        start = end + 1
    return [*parts, text[start:].removesuffix("\n")]


def spread(rows: list[str], size: int) -> list[str]:
    return rows[:: max(1, len(rows) // size)]
