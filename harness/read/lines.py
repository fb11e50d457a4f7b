"""Many text files as batches of rows that remember their file and line."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, repeat

import numpy as np

from harness.arrays import Floats, Ints, offsets, owners
from harness.errors import InputError
from harness.read import limits
from harness.read.dump import check_numbers
from harness.read.headers import check_header, is_header
from harness.read.options import Side
from harness.read.source import Source
from harness.read.wording import clipped, counted

BATCH = 2**20
BLANK = " \t,;\x1a"
NUMBER = r"[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
is_number = re.compile(rf"\s*{NUMBER}\s*").fullmatch


@dataclass(frozen=True)
class Rows:
    """The lines of one batch that hold something."""

    lines: "Lines"
    texts: list[str]
    file: Ints
    number: Ints

    def place(self, row: int) -> str:
        return f"{self.lines.source.place(self.lines.names[self.file[row]])}, line {self.number[row]}"

    def fault(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.place(row)}: {problem} The line is: {clipped(self.texts[row])}")

    def numbers(self, separator: str | None, count: int, rows: Ints, expected: str) -> Floats:
        """The first `count` fields of the given rows."""
        texts = self.texts if len(rows) == len(self.texts) else [self.texts[row] for row in rows.tolist()]

        def load(texts: list[str]) -> Floats:
            return np.loadtxt(texts, delimiter=separator, usecols=range(count), comments=None, ndmin=2)

        try:
            values = load(texts)
        except ValueError:
            raise self.fault(rows[first_refused(texts, load)], expected) from None
        check_numbers(values, lambda row: self.place(rows[row]))
        return values


class Lines:
    """Each pass over it splits the text afresh, since a string per line would outweigh the table."""

    def __init__(self, source: Source, names: Sequence[str], side: Side | None = None) -> None:
        """With a side, a first line that names the coordinates is checked and skipped."""
        self.source, self.names = source, names
        self._batches: list[tuple[str, Ints]] = []
        headers, size = 0, 0
        texts: list[str] = []
        spans: list[tuple[int, int, int]] = []
        for file, name in enumerate(names):
            text = source.text(name)
            if side and (header := is_header(text)):
                check_header(header[0], source.place(name), side)
                text = "\n" * header[0].count("\n") + text[header.end() :]
                headers += 1
            start, line = 0, 1
            while start < len(text):
                end = text.find("\n", start + BATCH)
                piece = text[start:] if end < 0 else text[start:end]
                start += len(piece) + 1
                piece = piece.removesuffix("\n") if end < 0 else piece
                count = piece.count("\n") + 1
                texts.append(piece)
                spans.append((file, line, count))
                line, size = line + count, size + len(piece) + 1
                if size >= BATCH:
                    self._batches.append(("\n".join(texts), np.array(spans)))
                    texts, spans, size = [], [], 0
        if texts:
            self._batches.append(("\n".join(texts), np.array(spans)))
        total = sum(int(spans[:, 2].sum()) for _, spans in self._batches)
        limits.refuse_past(2 * limits.SHAPES, total, "lines", str(source.path))
        self.notices = [f"skipped {counted(headers, 'header line')}"] if headers else []

    def __iter__(self) -> Iterator[Rows]:
        for text, spans in self._batches:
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

    def check_length(self) -> None:
        """Only a batch's last line can be much longer than a batch."""
        for text, spans in self._batches:
            if len(text) > 2 * BATCH:
                place = f"{self.source.place(self.names[spans[-1, 0]])}, line {spans[-1, 1:].sum() - 1}"
                limits.refuse_past(limits.LINE_LENGTH, len(text) - text.rfind("\n") - 1, "characters", place)

    def sample(self, size: int = 500) -> list[str]:
        """Rows from all over the dump."""
        step = max(1, len(self._batches) // 4)
        rows = [row for text, _ in self._batches[::step] for row in spread(text.split("\n"), size)]
        return spread([row for row in rows if row.strip(BLANK)], size) or next(
            (r.texts[:size] for r in self), []
        )


def spread(rows: list[str], size: int) -> list[str]:
    return rows[:: max(1, len(rows) // size)]


def first_refused(texts: list[str], load: Callable[[list[str]], object]) -> int:
    """The first row that `load` refuses, by halving, so that a fault needs no parser of its own."""
    low, high = 0, len(texts)
    while high - low > 1:
        middle = (low + high) // 2
        try:
            load(texts[low:middle])
            low = middle
        except ValueError:
            high = middle
    return low
