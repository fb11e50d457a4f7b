"""Works out, once for a whole dump, what the fields of its ICDAR lines are."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from harness.errors import InputError
from harness.read.dump import BOX_WORDS
from harness.read.format import Files
from harness.read.formats.lines.icdar.fields import only_dont_cares, trailing_fields
from harness.read.formats.lines.icdar.line import Line, field_counts, share
from harness.read.formats.lines.icdar.width import coordinate_count
from harness.read.options import Side
from harness.read.parsing.lines import NUMBER, Lines, spread
from harness.shapes import DONT_CARE

MARKER = "####"
WIDTHS = {"xyxy": 4, "xywh": 4, "cxcywh": 4, "xyxyn": 4, "xywhn": 4, "yolo": 4, "quad": 8, "polygon": None}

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

    def described(self, box: str | None) -> str:
        shape = BOX_WORDS[box or {4: "xyxy", 8: "quad", None: "polygon"}[self.width]]
        return ", ".join([shape, *self.fields])

    def __str__(self) -> str:
        shape = {4: "left,top,right,bottom", 8: "x1,y1,x2,y2,x3,y3,x4,y4", None: "x1,y1,...,xn,yn"}
        return ",".join([shape[self.width], *self.fields]).replace(",", self.separator or " ")


def recognise_layout(lines: Lines, files: Files) -> Layout:
    side = files.side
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
    width = WIDTHS[side.box] if side.box else coordinate_count(sample, files, marked)
    notices: tuple[str, ...] = ()
    if side.fields:
        fields = tuple(name for name in side.fields.split(",") if name != "none")
    else:
        fields, notices = trailing_fields(sample, width, files)
        _refuse_lookalikes(sample, str(lines.source.path), side)
    if side.box is None and width is None and share(sample, lambda line: line.numbers > 9) < 0.05:
        notices += (
            f"a few lines have over four vertices; {side.flag('box')} quad says that those are texts",
        )
    pentagons = (len(line.fields) > 10 and line.continues(8) for line in sample)
    if side.box is None and width == 8 and fields == ("text",) and any(pentagons):
        notices += (f"a few texts start like a fifth vertex; {side.flag('box')} polygon says that they are",)
    sparse = side.is_truth and only_dont_cares(sample)
    return Layout(
        separator, list(found) == [", "], width, fields, marked and "text" in fields, sparse, notices
    )


def _refuse_lookalikes(sample: list[Line], place: str, side: Side) -> None:
    """Files that would parse, but as something they are not."""
    padded = [line for line in sample if line.worded and not line.fields[-1]]
    if any(line.tail(line.numbers).rstrip(",") == DONT_CARE for line in padded) or (
        len(padded) > 2 and share(sample, padded.__contains__) > 0.7
    ):
        raise InputError(
            f"{place}: texts are followed by empty fields, as a spreadsheet pads its rows. Remove the "
            f"separators at the line ends, or keep them as text by stating {side.flag('fields')} text."
        )

    def has_decimal_comma(line: Line) -> bool:
        return any(re.fullmatch(r" *[01],[0-9]+ *", field) for field in line.fields[line.numbers :])

    if not side.is_truth and share(sample, has_decimal_comma) > 0.5:
        raise InputError(
            f"{place}: the scores seem to have a decimal comma. Write them with a point, or keep them as text "
            f"by stating {side.flag('fields')} text."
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
