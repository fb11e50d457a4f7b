"""How many of the numbers on a dump's lines are coordinates."""

from harness.read.format import Files
from harness.read.formats.lines.icdar.doubts import settled, undecided
from harness.read.formats.lines.icdar.line import Line, is_grouped_number, share


def coordinate_count(sample: list[Line], files: Files, marked: bool) -> int | None:
    """4 or 8, or None for polygons. Any line that surely has more vertices decides."""
    side = files.side
    worded = "text" in (side.fields or "") or any(line.worded for line in sample)

    def goes_on(line: Line, width: int) -> bool:
        if line.numbers < width + 2 or marked:
            return line.numbers >= width + 2
        if not side.is_truth and any(
            line.has_score_at(at) and line.differs_at(at) for at in (width, width + 1)
        ):
            return False
        if not worded and not line.is_closed_at(width):
            return line.continues(width) or not is_grouped_number(line.tail(width))
        more = len(line.fields) > width + 2 or not worded
        return more and line.continues(width) and not is_grouped_number(line.tail(width))

    def is_amount(line: Line) -> bool:
        return "000" in line.fields[5:] and bool(is_grouped_number(line.tail(4)))

    if any(goes_on(line, 8) and goes_on(line, 10) and not line.is_closed_at(8) for line in sample):
        return None
    # Among quadrilaterals with texts, a fifth vertex alone is a text such as 1,2,3.
    spoken = worded or share(sample, lambda line: line.numbers == 9) > 0
    sure = 8 if marked or not spoken or share(sample, lambda line: goes_on(line, 8)) > 0.5 else 10
    longer = [line for line in sample if goes_on(line, 8) and goes_on(line, sure)]
    if longer and not marked and all(line.is_closed_at(8) for line in sample if line.numbers >= 10):
        return _quadrilaterals_or_not(longer, sample, files, worded)
    if longer or share(sample, lambda line: line.numbers > 11 and not line.is_closed_at(8)) > 0.5:
        return None
    if share(sample, lambda line: line.numbers >= 7 and not is_amount(line)) >= 0.5:
        return 8
    if share(sample, lambda line: line.numbers >= 6 and goes_on(line, 4) and line.continues(4)) > 0.5:
        return 8  # Triangles, or lines cut short: a fault either way, unless polygons are stated.
    return 8 if any(line.numbers >= 8 and goes_on(line, 4) for line in sample) else 4


def _quadrilaterals_or_not(longer: list[Line], sample: list[Line], files: Files, worded: bool) -> int | None:
    """Every longer line starts with a whole word's outline, so the rest may be a text of numbers."""
    if any(len(line.fields) == 8 for line in sample):
        return None
    flag = files.side.flag("box")

    def after_polygon(line: Line) -> str:
        end = min(line.numbers, len(line.fields) - worded)
        return line.tail(end - end % 2)

    readings = [
        (f"{flag} quad", [line.tail(8) for line in longer]),
        (f"{flag} polygon", list(map(after_polygon, longer))),
    ]
    if (best := settled(readings, files)) is None:
        raise undecided(readings, files)
    return None if best else 8
