"""Works out, once for a whole dump, what the fields of its ICDAR lines are."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import repeat, takewhile

import numpy as np

from harness.arrays import Ints
from harness.errors import InputError
from harness.read.lines import NUMBER, Lines, is_number, spread
from harness.read.options import Side

MARKER = "####"
SCRIPTS = {
    "arabic",
    "latin",
    "chinese",
    "japanese",
    "korean",
    "bangla",
    "hindi",
    "symbols",
    "mixed",
    "none",
    "null",
}
WIDTHS = {"xyxy": 4, "xywh": 4, "cxcywh": 4, "quad": 8, "polygon": None}
MANY = 20
"""With this many rows, a column of nothing but decimals is not text."""

is_grouped_number = re.compile(r"-?[1-9]\d{0,2}(?:,\d{3})+(?![\d,]).*").fullmatch
_first_separator = re.compile(rf"\s*{NUMBER} *(, |[,;\t]|(?<= ))").match


@dataclass(frozen=True)
class Layout:
    separator: str | None
    """None for runs of spaces."""
    padded: bool
    """A space follows each comma, so the one before the text is no part of it."""
    width: int | None
    """The number of coordinates; None for polygons."""
    fields: tuple[str, ...]
    marked: bool
    """Every text follows `####`."""
    notices: tuple[str, ...] = ()

    def __str__(self) -> str:
        shape = {4: "left,top,right,bottom", 8: "x1,y1,x2,y2,x3,y3,x4,y4", None: "x1,y1,...,xn,yn"}[
            self.width
        ]
        return ",".join([shape, *self.fields]).replace(",", self.separator or " ")


@dataclass(frozen=True)
class Line:
    fields: list[str]
    numbers: int
    """How many fields at the start are numbers."""
    weight: float = 1
    """How many lines of the dump it stands for."""

    @classmethod
    def split(cls, text: str, separator: str | None, weight: float = 1) -> "Line":
        fields = text.split(separator)
        return cls(fields, len(list(takewhile(is_number, fields))), weight)

    def continues(self, width: int) -> bool:
        """Whether the two fields after `width` coordinates are one more vertex, not a text like 1,250."""
        if self.numbers < width + 2:
            return False
        *known, x, y = map(float, self.fields[: width + 2])
        xs, ys = known[::2], known[1::2]
        reach = 3 * max(max(xs) - min(xs), max(ys) - min(ys), 10)
        return min(xs) - reach <= x <= max(xs) + reach and min(ys) - reach <= y <= max(ys) + reach


def field_counts(texts: list[str], separator: str | None) -> Ints:
    if separator is None:
        return np.fromiter(map(len, map(str.split, texts)), np.int64, len(texts))
    return np.fromiter(map(str.count, texts, repeat(separator)), np.int64, len(texts)) + 1


def recognise_layout(lines: Lines, side: Side) -> Layout:
    if side.box not in (None, *WIDTHS) or "box" in (side.fields or ""):
        raise InputError(
            f"{lines.source.path} holds text shapes. For those, {side.flag('box')} is one of "
            f"{', '.join(WIDTHS)}, and {side.flag('fields')} names only what follows the coordinates."
        )
    texts = lines.sample(200)
    found = Counter(match[1] for match in map(_first_separator, texts) if match)
    written = found.most_common(1)[0][0] if found else ","
    separator = written[:1] or None
    sample = _survey(lines, separator)
    marked = any(re.search(f"{MARKER}.", text) for text in texts) and all(MARKER in text for text in texts)
    width = WIDTHS[side.box] if side.box else _width(sample, side)
    notices: tuple[str, ...] = ()
    if side.fields:
        fields = tuple(name for name in side.fields.split(",") if name != "none")
    else:
        fields, notices = _fields(sample, width, side)
    return Layout(separator, list(found) == [", "], width, fields, marked and "text" in fields, notices)


def _survey(lines: Lines, separator: str | None) -> list[Line]:
    """Some lines of every length, so that one polygon among a million quadrilaterals is seen."""
    examples: dict[int, list[str]] = defaultdict(list)
    totals: Counter[int] = Counter()
    for rows in lines:
        counts = field_counts(rows.texts, separator)
        for count in set(counts.tolist()):
            alike = np.flatnonzero(counts == count)
            totals[count] += len(alike)
            examples[count] += [rows.texts[row] for row in alike[:: max(1, len(alike) // 100)].tolist()]
    size = max(2, min(100, 1000 // max(1, len(examples))))
    chosen = {count: spread(texts, size) for count, texts in examples.items()}
    return [
        Line.split(text, separator, totals[count] / len(texts))
        for count, texts in chosen.items()
        for text in texts
    ]


def _share(sample: list[Line], lines: list[Line]) -> float:
    return sum(line.weight for line in lines) / (sum(line.weight for line in sample) or 1)


def _is_score(field: str) -> bool:
    return bool(is_number(field)) and 0 <= float(field) <= 1


def _width(sample: list[Line], side: Side) -> int | None:
    def goes_on(line: Line, width: int) -> bool:
        if not line.continues(width):
            return False
        rest = line.fields[width:]
        if not side.is_truth and _is_score(rest[0]) and (len(rest) == 2 or "." in rest[0]):
            return False
        return not worded or (len(rest) > 2 and not is_grouped_number(",".join(rest)))

    worded = any(field.strip() for line in sample for field in line.fields[line.numbers :])
    worded = worded or "text" in (side.fields or "")
    if (
        any(goes_on(line, 8) for line in sample)
        or _share(sample, [s for s in sample if s.numbers > 11]) > 0.5
    ):
        return None
    if _share(sample, [line for line in sample if line.numbers >= 7]) >= 0.5:
        return 8
    return 8 if any(line.numbers >= 8 and goes_on(line, 4) for line in sample) else 4


def _fields(sample: list[Line], width: int | None, side: Side) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What follows the coordinates in most lines. The others are then faults."""
    whole = [line for line in sample if line.numbers >= (width or 2)]
    tails = [(line, line.fields[width or _polygon_width(line, side) :]) for line in whole]
    filled = [(line, tail) for line, tail in tails if tail]
    if not any(field.strip() for _, tail in filled for field in tail):
        return (), ()
    worded = [line for line, _ in filled if any(map(str.strip, line.fields[line.numbers :]))]
    share = _share(whole, [line for line, _ in filled])
    if share < 0.5 or (share == 0.5 and width is None and not worded):
        return (), ()
    if all(len(tail) > 1 and tail[0].strip().lower() in SCRIPTS for _, tail in filled):
        return ("script", "text"), ()
    if side.is_truth:
        return ("text",), ()

    def holds_scores(column: int) -> bool:
        cells = [(line, tail[column]) for line, tail in filled]
        if _share(whole, [line for line, cell in cells if _is_score(cell)]) >= 0.9 * share:
            return True
        # A stray NaN or word must be a fault, not a reason to read every score as text.
        if _share(whole, [line for line, cell in cells if _is_score(cell) and "." in cell]) >= 0.5 * share:
            return True
        return len(cells) >= MANY and all(is_number(cell) and "." in cell for _, cell in cells)

    longer = _share(whole, [line for line, tail in filled if len(tail) > 1]) >= 0.5 * share
    if holds_scores(0):
        return ("score", "text") if longer else ("score",), ()
    if longer and holds_scores(-1):
        return ("text", "score"), ()
    if worded:
        return ("text",), ()
    notice = (
        f"the numbers after the coordinates were read as text; {side.flag('fields')} score makes them scores"
    )
    return ("text",), (notice,)


def _polygon_width(line: Line, side: Side) -> int:
    width = line.numbers - line.numbers % 2
    score_then_digits = (
        width == len(line.fields) > 2 and "." in line.fields[-2] and _is_score(line.fields[-2])
    )
    return width - 2 * (score_then_digits and not side.is_truth and float(line.fields[-2]) > 0)
