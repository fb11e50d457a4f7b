"""Audits as waterfalls: from one protocol's figure, cause by cause, to the other's."""

from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from matplotlib.figure import Figure

from harness.compare.leaderboard import Leaderboard
from harness.present.plots.sheet import COLOURS, FAINT, MARGIN, WIDTH, Scale, Sheet, Style, round_ticks
from harness.present.report.view import ModelView

MOST_AUDITS = 4
ROW = 13.0
GAIN, LOSS = COLOURS[:2]


def waterfall(board: Leaderboard, views: Mapping[str, ModelView]) -> Figure | None:
    """The largest gaps of the best model that has any. The report draws every model's."""
    audited = {name: [each for each in view["audits"] if each["causes"]] for name, view in views.items()}
    model = next((name for name in board["models"] if audited.get(name)), None)
    if model is None:
        return None
    audits = sorted(audited[model], key=lambda audit: -abs(audit["gap"]))[:MOST_AUDITS]
    some = f" The {len(audits)} largest gaps of {len(audited[model])}." * (len(audits) < len(audited[model]))
    sheet = Sheet(f"Why protocols disagree on {model}", f"{board['title']}. In percentage points.{some}")
    per_row = min(len(audits), 2)
    width = (WIDTH - 2 * MARGIN) / per_row
    for first in range(0, len(audits), per_row):
        row = audits[first : first + per_row]
        sheet.top = max(_draw(sheet, audit, MARGIN + at * width, width) for at, audit in enumerate(row)) + 14
    return sheet.finish(sheet.top - 14)


def _draw(sheet: Sheet, audit: Mapping[str, Any], left: float, width: float) -> float:
    """Returns where the panel ends."""
    amounts = [100 * cause["amount"] for cause in audit["causes"]]
    levels = list(accumulate(amounts, initial=100 * audit["value_a"]))
    names = [audit["a"], *(cause["name"] for cause in audit["causes"]), audit["b"]]
    figures = [f"{levels[0]:.2f}", *(f"{amount:+.2f}" for amount in amounts), f"{levels[-1]:.2f}"]
    ticks, side = round_ticks(levels, 4), 0.42 * width if width < WIDTH / 2 else 150
    x = Scale(ticks[0], ticks[-1], left + side + 38, left + width - 16)
    y = Scale(len(names) - 0.5, -0.5, sheet.top + len(names) * ROW, sheet.top)
    sheet.grid(x, y, ticks, [], labels=(True, False))
    for row, (name, figure) in enumerate(zip(names, figures, strict=True)):
        cause = 0 < row < len(names) - 1
        sheet.text(left + 6 * cause, y(row), name, room=side + 4, **({"colour": FAINT} if cause else {}))  # type: ignore[arg-type]
        sheet.text(left + side + 30, y(row), figure, "right")
    ends = [sorted((x(before), x(after))) for before, after in zip(levels, levels[1:], strict=False)]
    bars = [
        (low, y(row) - 4.5, max(high, low + 0.6), y(row) + 4.5) for row, (low, high) in enumerate(ends, 1)
    ]
    sheet.boxes(bars, [GAIN if amount > 0 else LOSS for amount in amounts])
    steps = [[(x(level), y(row)), (x(level), y(row + 1))] for row, level in enumerate(levels)]
    sheet.lines(steps, Style(FAINT, "", "-"), 0.5)
    sheet.marks(x([levels[0], levels[-1]]), y([0, len(names) - 1]), Style(FAINT, "o", "-"), 5.5)
    return y.start + 14
