"""One ICDAR line as fields, and what those suggest about where its coordinates end."""

import re
from collections.abc import Callable
from functools import cache
from itertools import repeat
from math import hypot
from operator import sub
from typing import NamedTuple

import numpy as np

from harness.arrays import Ints
from harness.read.parsing.lines import NUMBER, is_number

is_grouped_number = re.compile(r"-?[1-9][0-9]{0,2}(?:,[0-9]{3})++(?![0-9,]).*").fullmatch
_is_padded = re.compile(" *0[0-9]+").fullmatch


class Line(NamedTuple):
    fields: list[str]
    numbers: int
    """How many fields at the start are numbers."""
    weight: float
    """How many lines of the dump it stands for."""

    @classmethod
    def split(cls, text: str, separator: str | None, weight: float = 1) -> "Line":
        numeric = text[: _leading_numbers(separator)(text)]
        return cls(
            text.split(separator), len(numeric.rstrip(separator).split(separator)) * bool(numeric), weight
        )

    @property
    def worded(self) -> bool:
        return any(map(str.strip, self.fields[self.numbers :]))

    def tail(self, width: int) -> str:
        return ",".join(self.fields[width:])

    def has_score_at(self, column: int) -> bool:
        field = self.fields[column]
        return bool(is_number(field)) and 0 <= float(field) <= 1 and not field.startswith("00")

    def differs_at(self, column: int) -> bool:
        """Whether this number is written with other decimals than the first coordinate, or is a fraction."""
        decimals = [len(self.fields[at].strip().partition(".")[2]) for at in (0, column)]
        return decimals[0] < decimals[1] or 0 < float(self.fields[column]) < 1

    def continues(self, width: int) -> bool:
        """Whether the two fields after `width` coordinates lie near enough to be one more vertex."""
        if self.numbers < width + 2 or any(map(_is_padded, self.fields[width : width + 2])):
            return False
        *known, x, y = map(float, self.fields[: width + 2])
        xs, ys = known[::2], known[1::2]
        extents = max(xs) - min(xs), max(ys) - min(ys)
        reach = max(min(extents), 10) if self.is_closed_at(width) else 2 * max(*extents, 10)
        return min(xs) - reach <= x <= max(xs) + reach and min(ys) - reach <= y <= max(ys) + reach

    def outline_end(self, most: int) -> int:
        """How many of so many numbers are a polygon's: a text such as 12,05,2020 starts like one more vertex."""
        width = most - most % 2
        while width > 8 and not self._is_vertex(width - 2):
            width -= 2
        # What looks like a vertex beside a stray one is no vertex either.
        return self.outline_end(width - 2) if width > 10 and not self._is_vertex(width - 4) else width

    def _is_vertex(self, at: int) -> bool:
        pair = self.fields[at : at + 2]
        whole = "." not in "".join(self.fields[:8])
        if any(map(_is_padded, pair)) or (whole and "." in "".join(pair)):
            return False
        *known, x, y = map(float, self.fields[: at + 2])
        xs, ys = known[::2], known[1::2]
        reach = max(map(hypot, map(sub, xs, xs[1:]), map(sub, ys, ys[1:])))
        return hypot(max(min(xs) - x, x - max(xs), 0), max(min(ys) - y, y - max(ys), 0)) <= 1.2 * reach

    def is_closed_at(self, width: int) -> bool:
        """Whether four vertices make a whole word, as the first four of a longer outline seldom do."""
        if width != 8 or self.numbers < 8:
            return False
        a, b, c, d = (complex(float(self.fields[at]), float(self.fields[at + 1])) for at in range(0, 8, 2))
        area = abs(((b - a).conjugate() * (d - a)).imag)
        return abs(a + c - b - d) * max(abs(b - a), abs(d - a)) < area / 3


def share(sample: list[Line], test: Callable[[Line], object]) -> float:
    return sum(line.weight for line in sample if test(line)) / (sum(line.weight for line in sample) or 1)


@cache
def _leading_numbers(separator: str | None) -> Callable[[str], int]:
    """Gives the length of the run of numbers that a line starts with."""
    run = re.compile(rf"(?: *+{NUMBER}(?: *+{separator or '(?<= )'}| *+$))*+").match
    return lambda text: match.end() if (match := run(text)) else 0


def field_counts(texts: list[str], separator: str | None) -> Ints:
    if separator is None:
        return np.fromiter(map(len, map(str.split, texts)), np.int64, len(texts))
    return np.fromiter(map(str.count, texts, repeat(separator)), np.int64, len(texts)) + 1
