"""Five numbers on a line of ground truth: a class and its box, or a rectangle and its text of digits."""

import re

from harness.read.format import Files
from harness.read.parsing.headers import is_header
from harness.read.parsing.lines import BLANK, is_number
from harness.shapes import Kind


def task_of_numbers(files: Files) -> Kind | None:
    """Which of the two the lines hold, where neither a protocol nor the other side says, and the numbers do."""
    side = files.side
    if not side.is_truth or side.options.task:
        return None
    lines = [line for line in files.lines if not is_header(line)]
    fields = [re.split(r"[\s,;]+", line.strip(BLANK)) for line in lines]
    rows = [
        list(map(float, row[:5])) for row in fields if len(row) in (5, 6) and all(map(is_number, row[:5]))
    ]
    if not rows or 2 * len(rows) < len(lines):
        return None
    if all(row[4] < 2 for row in rows) and all(row[3] < 2 for row in rows):
        return "objects"

    def are_boxes(at: int) -> bool:
        sound = sum(row[at] < row[at + 2] and row[at + 1] < row[at + 3] for row in rows)
        return side.box not in (None, "xyxy") or sound >= 0.8 * len(rows)

    as_text, as_objects = are_boxes(0), are_boxes(1)
    if as_text != as_objects:
        return "text" if as_text else "objects"
    # Classes come again and again, as left edges seldom do.
    repeats = len(rows) / len({row[0] for row in rows})
    if re.search("[,;]", lines[-1]):  # ICDAR's separator
        return None if as_text and repeats >= 5 else "text"
    return "objects" if not as_text or repeats >= 2 else None
