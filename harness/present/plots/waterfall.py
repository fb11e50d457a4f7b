"""Audits as waterfalls: from one protocol's figure, cause by cause, to the other's."""

from collections.abc import Mapping
from itertools import accumulate, pairwise
from typing import Any

from matplotlib.figure import Figure

from harness.compare.leaderboard import Leaderboard
from harness.present.plots.sheet import COLOURS, FAINT, INK, MARGIN, WIDTH, Scale, Sheet, Style, round_ticks
from harness.present.report.view import ModelView

MOST_AUDITS = 3
ROW, NAMES = 13.0, 170.0
GAIN, LOSS = COLOURS[:2]


def waterfall(board: Leaderboard, views: Mapping[str, ModelView]) -> Figure | None:
    """Of the best model that has an audit. The report draws every model's."""
    audited = {name: [each for each in view["audits"] if each["causes"]] for name, view in views.items()}
    model = next((name for name in board["models"] if audited.get(name)), None)
    if model is None:
        return None
    audits = audited[model][:MOST_AUDITS]
    some = f" {len(audits)} of its {len(audited[model])} audits." * (len(audits) < len(audited[model]))
    sheet = Sheet(f"Why protocols disagree on {model}", f"{board['title']}, in percentage points.{some}")
    for audit in audits:
        sheet.top = _draw(sheet, audit) + 14
    return sheet.finish(sheet.top - 14)


def _draw(sheet: Sheet, audit: Mapping[str, Any]) -> float:
    """Returns where the panel ends."""
    amounts = [100 * cause["amount"] for cause in audit["causes"]]
    levels = list(accumulate(amounts, initial=100 * audit["value_a"]))
    names = [audit["a"], *(cause["name"] for cause in audit["causes"]), audit["b"]]
    changes = [f"{amount:+.2f}".replace("-", "−") for amount in amounts]
    ticks = round_ticks(levels, 7)
    x = Scale(ticks[0], ticks[-1], MARGIN + NAMES + 48, WIDTH - 2 * MARGIN)
    y = Scale(len(names) - 0.5, -0.5, sheet.top + len(names) * ROW, sheet.top)
    sheet.grid(x, y, ticks, [], labels=(True, False))
    for row, (name, figure) in enumerate(
        zip(names, [f"{levels[0]:.2f}", *changes, f"{levels[-1]:.2f}"], strict=True)
    ):
        indent, colour = (6, FAINT) if 0 < row <= len(amounts) else (0, INK)
        sheet.text(MARGIN + indent, y(row), name, room=NAMES + 12, colour=colour)
        sheet.text(x.start - 12, y(row), figure, "right")
    ends = [sorted(x(pair)) for pair in pairwise(levels)]
    bars = [(low, y(row) - 4.5, max(high, low + 1), y(row) + 4.5) for row, (low, high) in enumerate(ends, 1)]
    sheet.boxes(bars, [GAIN if amount > 0 else LOSS for amount in amounts])
    joint = Style(FAINT, "o", "-")
    sheet.lines(
        [[(x(level), y(row)), (x(level), y(row + 1))] for row, level in enumerate(levels)], joint, 0.5
    )
    sheet.marks([(x(levels[0]), y(0)), (x(levels[-1]), y(len(levels)))], joint, 5.5)
    return y.start + 14
