"""The confusion matrix as a heat map."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from matplotlib import colormaps
from matplotlib.figure import Figure

from harness.present.plots.sheet import FAINT, MARGIN, WIDTH, Sheet, fitted, room_for

MOST_CLASSES = 30
WIDEST_CELL = 40.0
# The cells keep their colours in the report's dark theme, so their figures must too.
ON_LIGHT, ON_DARK = "#000000", "#ffffff"


def confusion_plot(title: str, matrix: Mapping[str, Any]) -> Figure | None:
    """From the `confusion` of a result's JSON. A cell's shade is its share of its row."""
    if not matrix["cells"]:
        return None
    names = _most_confused(matrix)
    told = f"At IoU {matrix['iou']:g}, " + (
        "all predictions." if matrix["min_score"] is None else f"scores from {matrix['min_score']:g}."
    )
    told += " Shaded by the share of the row."
    if len(names) < len(matrix["classes"]):
        told += f" The {len(names) - 1} most confused classes of {len(matrix['classes']) - 1:,}."
    sheet = Sheet(f"Confusion matrix: {title}", told)
    side = room_for(names, 100)
    left, top = MARGIN + 16 + side + 6, sheet.top + 0.87 * side
    step = min((WIDTH - side / 2 - left) / len(names), WIDEST_CELL)
    size = len(names) * step
    for index, name in enumerate(fitted(names, side).values()):
        sheet.text(left - 4, top + (index + 0.5) * step, name, "right", size=7)
        sheet.text(left + (index + 0.5) * step + 2, top - 3, name, turn=60, size=7)
    for line in range(len(names) + 1):
        sheet.rule((left, top + line * step), (left + size, top + line * step))
        sheet.rule((left + line * step, top), (left + line * step, top + size))

    totals: Counter[str] = Counter()
    for truth, _, count in matrix["cells"]:
        totals[truth] += count
    place = {name: index for index, name in enumerate(names)}
    boxes, shades = [], []
    for truth, predicted, count in matrix["cells"]:
        if truth in place and predicted in place:
            x, y, share = left + place[predicted] * step, top + place[truth] * step, count / totals[truth]
            boxes.append((x, y, x + step, y + step))
            shades.append(0.08 + 0.92 * share)
            figure, colour = _short(count), ON_DARK if share > 0.55 else ON_LIGHT
            small = min(7, 1.45 * step / len(figure))
            sheet.text(x + step / 2, y + step / 2, figure, "center", size=small, colour=colour)
    sheet.boxes(boxes, colormaps["Blues"](shades))
    sheet.text(MARGIN + 6, top + size / 2, "truth", "center", colour=FAINT, turn=90)
    sheet.text(left + size / 2, top + size + 12, "predicted", "center", colour=FAINT)
    return sheet.finish(top + size + 16)


def _most_confused(matrix: Mapping[str, Any]) -> list[str]:
    """The classes to draw, in their own order, then the background."""
    *classes, background = matrix["classes"]
    swapped, seen = Counter[str](), Counter[str]()
    for *pair, count in matrix["cells"]:
        for name in pair:
            seen[name] += count
            swapped[name] += count * (pair[0] != pair[1] and background not in pair)
    kept = set(sorted(classes, key=lambda name: (-swapped[name], -seen[name]))[:MOST_CLASSES])
    return [*filter(kept.__contains__, classes), background]


def _short(count: int) -> str:
    return str(count) if count < 10_000 else f"{count / 1000:.0f}k"
