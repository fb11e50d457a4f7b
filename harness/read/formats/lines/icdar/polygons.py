"""Where each polygon ends and its text starts."""

import numpy as np

from harness.arrays import Ints
from harness.read.formats.lines.icdar.layout import Layout
from harness.read.formats.lines.icdar.line import Line, is_grouped_number


def polygon_widths(texts: list[str], layout: Layout) -> Ints:
    """The number of coordinates on each line, or 0 for a fault."""
    lines = [Line.split(text, layout.separator) for text in texts]
    widths = [_polygon_width(line, layout) for line in lines]
    if layout.fields[0] == "text":
        # Two numbers that surely start a text on one line do so on the others too.
        end = -1 if "score" in layout.fields else None
        pairs = zip(lines, widths, strict=True)
        known = {tuple(line.fields[width:end]) for line, width in pairs if width and line.numbers > width + 2}
        for row, line in enumerate(lines) if known else ():
            if widths[row] > 8 and tuple(line.fields[widths[row] - 2 : end]) in known:
                widths[row] -= 2
    return np.array(widths)


def _polygon_width(line: Line, layout: Layout) -> int:
    scored = layout.fields[0] == "score"
    if layout.marked:
        return line.numbers - scored
    most = min(line.numbers - scored, len(line.fields) - len(layout.fields))
    width = most - most % 2
    if width < 2:
        return 0
    if scored and line.numbers == width + 1 and line.has_score_at(width):
        return width
    if line.numbers > width:
        width = line.outline_end(width)
    if scored:
        while width > 2 and not line.has_score_at(width) and is_grouped_number(line.tail(width - 1)):
            width -= 2
        sure = line.numbers == width + 1 or line.has_score_at(width) or "." in line.fields[width]
        return width if sure else 0
    while width > 6 and is_grouped_number(line.tail(width - 2)) and not line.continues(width - 2):
        width -= 2
    # If the numbers left over go on with the outline, the line has lost its text or half a vertex.
    lost = line.numbers == len(line.fields) == width + 2 and layout.fields == ("text",)
    return 0 if lost and line.continues(width) and not is_grouped_number(line.tail(width)) else width
