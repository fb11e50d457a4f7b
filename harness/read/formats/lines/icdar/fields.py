"""What follows the coordinates on a dump's lines: a text, a score, both or neither."""

from collections.abc import Callable
from string import digits

from harness.errors import InputError
from harness.read.format import Files
from harness.read.formats.lines.icdar.doubts import settled, undecided
from harness.read.formats.lines.icdar.line import Line, is_grouped_number, share
from harness.read.parsing.lines import is_number
from harness.shapes import DONT_CARE

SCRIPTS = {"arabic", "latin", "chinese", "japanese", "korean", "bangla", "hindi", "symbols", "mixed", "none"}
MANY = 20
"""With this many rows, a column of nothing but numbers beside a ground truth of words is not text."""
Fields = tuple[tuple[str, ...], tuple[str, ...]]
"""The fields, and notices."""


def only_dont_cares(sample: list[Line]) -> bool:
    texts = {line.tail(line.numbers - line.numbers % 2).strip() for line in sample}
    return texts == {"", DONT_CARE}


def trailing_fields(sample: list[Line], width: int | None, files: Files) -> Fields:
    """What follows the coordinates in most lines, and notices. The other lines are then faults."""
    side = files.side

    def find_end(line: Line) -> int:
        if width:
            return width
        even = line.outline_end(line.numbers)
        scored = not side.is_truth and even == len(line.fields) > 2 and line.has_score_at(even - 2)
        return even - 2 * (scored and 0 < float(line.fields[-2]) < 1)

    ends = {id(line): find_end(line) for line in sample}

    def end(line: Line) -> int:
        return ends[id(line)]

    whole = [line for line in sample if line.numbers >= (width or 2)]
    longer = [line for line in whole if len(line.fields) > end(line)]
    worded = any(line.worded for line in longer)
    if side.is_truth and only_dont_cares(sample):
        return ("text",), ()
    followed = share(whole, lambda line: len(line.fields) > end(line))
    if not any(line.tail(end(line)).strip(", ") for line in longer):
        return (), ()
    if followed < 0.5 or (followed == 0.5 and width is None and not worded):
        return (), ()
    second = share(longer, lambda line: len(line.fields) > end(line) + 1) >= 0.5
    scored = not side.is_truth and all(line.has_score_at(-1) and "." in line.fields[-1] for line in longer)
    if (
        second
        and not scored
        and share(longer, lambda line: line.fields[end(line)].strip().lower() in SCRIPTS) > 0.9
    ):
        return ("script", "text"), ()
    if side.is_truth:
        if second and all(line.has_score_at(end(line)) and "." in line.fields[end(line)] for line in longer):
            return ("score", "text"), ("left out the scores before the texts, which only predictions need",)
        # Where a digit comes next, as in 3,5 kg, the number has a decimal comma.
        led = (
            line.worded and line.numbers == end(line) + 1 and line.tail(line.numbers)[0] not in digits
            for line in whole
        )
        if len(whole) > 2 and all(led):
            raise InputError(
                f"{files.source.path}: a number stands before every text. Remove it if it is an angle, an id or a "
                f"score, or pass {side.flag('fields')} text if it is part of the text."
            )
        return ("text",), ()
    return _predicted_fields(longer, end, second, files)


def _predicted_fields(lines: list[Line], end: Callable[[Line], int], second: bool, files: Files) -> Fields:
    def is_sure(column: Callable[[Line], int]) -> bool:
        """Half is enough with decimals: a stray NaN must be a fault, not turn all the scores into text."""

        def scored(line: Line) -> bool:
            return line.has_score_at(column(line)) and not is_grouped_number(line.tail(column(line)))

        return share(lines, scored) >= 0.5 and any(
            scored(line) and "." in line.fields[column(line)] for line in lines
        )

    def is_possible(column: Callable[[Line], int]) -> bool:
        """Percentages and logits."""
        cells = [line.fields[column(line)] for line in lines]
        grouped = all(is_grouped_number(line.tail(end(line))) for line in lines)
        return not grouped and all(is_number(cell) and abs(float(cell)) <= 100 for cell in cells)

    spoken = second and any(line.tail(end(line) + 1).strip(", ") for line in lines)
    texts: dict[tuple[str, ...], list[str]] = {("text",): [line.tail(end(line)) for line in lines]}
    columns: dict[tuple[str, ...], Callable[[Line], int]] = {("score", "text") if spoken else ("score",): end}
    if spoken:
        columns["text", "score"] = lambda line: -1
    sure = [fields for fields, column in columns.items() if is_sure(column)]
    paired = all(len(line.fields) > end(line) + 1 for line in lines)
    possible = sure or [
        each for each, column in columns.items() if is_possible(column) and (paired or not spoken)
    ]
    if not possible:
        return ("text",), ()
    if len(sure) == 1 and len({line.fields[columns[sure[0]](line)] for line in lines}) >= MANY:
        return sure[0], ()
    for fields in possible:
        last = -1 if fields[0] == "text" else None
        texts[fields] = [",".join(line.fields[end(line) + (fields[0] == "score") : last]) for line in lines]
    flag = files.side.flag("fields")
    readings = [(f"{flag} {','.join(fields)}", own) for fields, own in texts.items()]
    if len(sure) == 1:  # Only the very texts of the ground truth outweigh a column of fractions.
        return ("text",) if settled(readings, files, exactly=True) == 0 else sure[0], ()
    if (best := settled(readings, files)) is not None:
        fields = list(texts)[best]
        return fields, (
            f"read what follows the coordinates as {','.join(fields)}, like the ground truth's texts",
        )
    if spoken:
        raise undecided(readings, files)
    # One number, and no such text in the ground truth. As a text it would score nothing, as a score be refused.
    if len(lines) >= MANY or all(line.has_score_at(end(line)) for line in lines):
        return ("score",), (f"read the numbers after the coordinates as scores; {flag} text says otherwise",)
    return ("text",), (f"read the numbers after the coordinates as text; {flag} score makes them scores",)
