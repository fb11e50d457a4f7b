"""Works out, once for a whole dump, what the fields of its ICDAR lines are."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from harness.errors import InputError
from harness.read.formats.icdar_line import Line, field_counts, is_grouped_number
from harness.read.lines import NUMBER, Lines, is_number, spread
from harness.read.options import Side
from harness.shapes import DONT_CARE

MARKER = "####"
SCRIPTS = {"arabic", "latin", "chinese", "japanese", "korean", "bangla", "hindi", "symbols", "mixed", "none"}
WIDTHS = {"xyxy": 4, "xywh": 4, "cxcywh": 4, "quad": 8, "polygon": None}
MANY = 20
"""With this many rows, a column of nothing but decimals is not text."""

_first_separator = re.compile(rf"\s*+{NUMBER} *+(, |[,;\t]|(?<= ))").match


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
    sparse: bool
    """Only don't-cares have a text."""
    notices: tuple[str, ...]

    def __str__(self) -> str:
        shape = {4: "left,top,right,bottom", 8: "x1,y1,x2,y2,x3,y3,x4,y4", None: "x1,y1,...,xn,yn"}
        return ",".join([shape[self.width], *self.fields]).replace(",", self.separator or " ")


def recognise_layout(lines: Lines, side: Side) -> Layout:
    if side.box not in (None, *WIDTHS) or "box" in (side.fields or ""):
        raise InputError(
            f"{lines.source.path} holds text shapes. For those, {side.flag('box')} is one of "
            f"{', '.join(WIDTHS)}, and {side.flag('fields')} names only what follows the coordinates."
        )
    texts = lines.sample()
    found = Counter(match[1] for match in map(_first_separator, texts) if match)
    separator = (found.most_common(1)[0][0][:1] or None) if found else ","
    sample = _survey(lines, separator)
    starts = [line.fields[line.numbers].lstrip() for line in sample if line.worded]
    marked = bool(starts) and all(text.startswith(MARKER) for text in starts)
    width = WIDTHS[side.box] if side.box else _width(sample, side, marked)
    notices: tuple[str, ...] = ()
    if side.fields:
        fields = tuple(name for name in side.fields.split(",") if name != "none")
    else:
        fields, notices = _fields(sample, width, side)
        _refuse_lookalikes(sample, str(lines.source.path), side)
    if side.box is None and width is None and _share(sample, lambda line: line.numbers > 9) < 0.05:
        notices += (
            f"a few lines have over four vertices; {side.flag('box')} quad says that those are texts",
        )
    pentagons = (len(line.fields) > 10 and line.continues(8) for line in sample)
    if side.box is None and width == 8 and fields == ("text",) and any(pentagons):
        notices += (f"a few texts start like a fifth vertex; {side.flag('box')} polygon says that they are",)
    sparse = side.is_truth and _only_dont_cares(sample)
    return Layout(
        separator, list(found) == [", "], width, fields, marked and "text" in fields, sparse, notices
    )


def _only_dont_cares(sample: list[Line]) -> bool:
    texts = {line.tail(line.numbers - line.numbers % 2).strip() for line in sample}
    return texts == {"", DONT_CARE}


def _refuse_lookalikes(sample: list[Line], place: str, side: Side) -> None:
    """Files that would parse, but as something they are not."""
    padded = [line for line in sample if line.worded and not line.fields[-1]]
    if any(line.tail(line.numbers).rstrip(",") == DONT_CARE for line in padded) or (
        len(padded) > 2 and _share(sample, padded.__contains__) > 0.7
    ):
        raise InputError(
            f"{place}: texts are followed by empty fields, as a spreadsheet pads its rows. Remove the "
            f"separators at the line ends, or keep them as text by stating {side.flag('fields')}."
        )

    def has_decimal_comma(line: Line) -> bool:
        return any(re.fullmatch(r" *[01],[0-9]+ *", field) for field in line.fields[line.numbers :])

    if not side.is_truth and _share(sample, has_decimal_comma) > 0.5:
        raise InputError(
            f"{place}: the scores seem to have a decimal comma. Write them with a point, or keep them as text "
            f"by stating {side.flag('fields')}."
        )

    def is_box_and_offsets(line: Line) -> bool:
        if line.numbers != 32:
            return False
        left, top, right, bottom, *offsets = map(float, line.fields[:32])
        return abs(left + max(offsets[::2]) - right) < 3 and abs(top + max(offsets[1::2]) - bottom) < 3

    if side.box is None and _share(sample, is_box_and_offsets) > 0.9:
        raise InputError(
            f"{place}: each line is a box and 14 offsets from its corner, as in CTW1500's first release. "
            "Add the corner to the offsets, and write only the 14 vertices."
        )


def _survey(lines: Lines, separator: str | None) -> list[Line]:
    """Some lines of every length, so that one polygon among a million quadrilaterals is seen."""
    examples: dict[int, list[str]] = defaultdict(list)
    totals: Counter[int] = Counter()
    for rows in lines:
        counts = field_counts(rows.texts, separator)
        for count in np.flatnonzero(np.bincount(counts)).tolist():
            alike = np.flatnonzero(counts == count)
            totals[count] += len(alike)
            examples[count] += [rows.texts[row] for row in alike[:: max(1, len(alike) // 60)].tolist()]
    size = max(1, min(60, 600 // max(1, len(examples))))
    chosen = {count: spread(texts, size) for count, texts in examples.items()}
    return [Line.split(text, separator, totals[n] / len(chosen[n])) for n in chosen for text in chosen[n]]


def _share(sample: list[Line], test: Callable[[Line], object]) -> float:
    return sum(line.weight for line in sample if test(line)) / (sum(line.weight for line in sample) or 1)


def _width(sample: list[Line], side: Side, marked: bool) -> int | None:
    """Any line that surely has more vertices decides, since reading them as text would be silent."""
    worded = "text" in (side.fields or "") or any(line.worded for line in sample)

    def goes_on(line: Line, width: int) -> bool:
        if line.numbers < width + 2 or marked:
            return line.numbers >= width + 2
        if not side.is_truth and line.has_score_at(width) and line.differs_at(width):
            return False
        if not worded:
            return line.continues(width) or not is_grouped_number(line.tail(width))
        return (
            len(line.fields) > width + 2 and line.continues(width) and not is_grouped_number(line.tail(width))
        )

    # Among quadrilaterals with texts, a fifth vertex alone is more likely a text such as 1,2,3.
    sure = 8 if marked or not worded or _share(sample, lambda line: goes_on(line, 8)) > 0.5 else 10
    if any(goes_on(line, 8) and goes_on(line, sure) for line in sample):
        return None
    if _share(sample, lambda line: line.numbers > 11) > 0.5:
        return None
    if _share(sample, lambda line: line.numbers >= 7) >= 0.5:
        return 8
    if _share(sample, lambda line: line.numbers >= 6 and goes_on(line, 4) and line.continues(4)) > 0.5:
        return 8  # Triangles, or lines cut short: a fault either way, unless polygons are stated.
    return 8 if any(line.numbers >= 8 and goes_on(line, 4) for line in sample) else 4


def _fields(sample: list[Line], width: int | None, side: Side) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What follows the coordinates in most lines, and notices. The other lines are then faults."""

    def end(line: Line) -> int:
        if width:
            return width
        even = line.numbers - line.numbers % 2
        scored = not side.is_truth and even == len(line.fields) > 2 and line.has_score_at(even - 2)
        return even - 2 * (scored and 0 < float(line.fields[-2]) < 1)

    whole = [line for line in sample if line.numbers >= (width or 2)]
    longer = [line for line in whole if len(line.fields) > end(line)]
    worded = any(line.worded for line in longer)
    if side.is_truth and _only_dont_cares(sample):
        return ("text",), ()
    share = _share(whole, lambda line: len(line.fields) > end(line))
    if not any(line.tail(end(line)).strip(", ") for line in longer):
        return (), ()
    if share < 0.5 or (share == 0.5 and width is None and not worded):
        return (), ()
    second = _share(longer, lambda line: len(line.fields) > end(line) + 1) >= 0.5
    if second and _share(longer, lambda line: line.fields[end(line)].strip().lower() in SCRIPTS) > 0.9:
        return ("script", "text"), ()
    if side.is_truth:
        if second and all(line.has_score_at(end(line)) and "." in line.fields[end(line)] for line in longer):
            return ("score", "text"), ("left out the scores before the texts, which only predictions need",)
        return ("text",), ()

    def holds_scores(column: Callable[[Line], int]) -> bool:
        def scored(line: Line) -> bool:
            return line.has_score_at(column(line)) and not is_grouped_number(line.tail(column(line)))

        numeric = [line for line in longer if is_number(line.fields[column(line)])]
        decimal = [line for line in numeric if "." in line.fields[column(line)]]
        # Percentages and logits: texts are not all decimals, nor do they all have a number beside them.
        always = len(decimal) == len(longer) or len(numeric) == len(longer) > 2
        if (always and second and worded) or MANY <= len(decimal) == len(longer):
            return True
        # Half is enough with decimals: a stray NaN must be a fault, not turn all the scores into text.
        return _share(longer, scored) >= (0.5 if decimal else 1)

    if holds_scores(end):
        spoken = any(line.tail(end(line) + 1).strip(", ") for line in longer)
        return ("score", "text") if second and spoken else ("score",), ()
    if second and holds_scores(lambda line: -1):
        return ("text", "score"), ()
    notice = f"read the numbers after the coordinates as text; {side.flag('fields')} score makes them scores"
    if worded and second and _share(longer, lambda line: line.numbers > end(line)) == 1:
        return ("text",), (notice.replace(" score ", " score,text "),)
    return ("text",), () if worded else (notice,)
