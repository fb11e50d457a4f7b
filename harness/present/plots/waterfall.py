"""Audits as waterfalls: from one protocol's figure, cause by cause, to the other's."""

from collections.abc import Mapping
from itertools import accumulate, pairwise
from typing import Any

from matplotlib.figure import Figure

from harness.compare.leaderboard import Leaderboard
from harness.present.audits import signed
from harness.present.plots.sheet import COLOURS, FAINT, INK, MARGIN, WIDTH, Scale, Sheet, Style, round_ticks
from harness.present.report.runs import dump_name
from harness.present.report.view import ModelView

MOST_AUDITS = 3
ROW, NAMES = 13.0, 170.0
LEAST_SPAN = 1.0
"""The points that the axis spans at least, so that a trifle is drawn as one."""
GAIN, LOSS = COLOURS[:2]


def waterfall(board: Leaderboard, views: Mapping[str, ModelView]) -> Figure | None:
    """Of the best model that has an audit. The report draws every model's."""
    model = next((name for name in board["models"] if name in views and has_waterfall(views[name])), None)
    if model is None:
        return None
    shown = list(filter(_shows, views[model]["audits"]))
    audits = shown[:MOST_AUDITS]
    some = f" {len(audits)} of its {len(shown)} audits." * (len(audits) < len(shown))
    sheet = Sheet(
        f"Why protocols disagree on {dump_name(board, model)}",
        f"{board['title']}, in percentage points.{some}",
    )
    for audit in audits:
        sheet.top = _draw(sheet, audit) + 14
    return sheet.finish(sheet.top - 14)


def has_waterfall(view: ModelView) -> bool:
    return any(map(_shows, view["audits"]))


def _shows(audit: Mapping[str, Any]) -> bool:
    """Whether any cause is worth a printed digit."""
    return any(round(100 * cause["amount"], 2) for cause in audit["causes"])


def _draw(sheet: Sheet, audit: Mapping[str, Any]) -> float:
    """Returns where the panel ends."""
    amounts = [100 * cause["amount"] for cause in audit["causes"]]
    levels = list(accumulate(amounts, initial=100 * audit["value_a"]))
    names = [audit["a"], *(cause["name"] for cause in audit["causes"]), audit["b"]]
    changes = [signed(cause["amount"]).replace("-", "−") for cause in audit["causes"]]
    ticks = round_ticks([*levels, min(levels) + LEAST_SPAN], 7)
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
    better = -1 if audit["lower_is_better"] else 1
    colours = [(GAIN if better * amount > 0 else LOSS) if round(amount, 2) else "none" for amount in amounts]
    sheet.boxes(bars, colours)
    joint = Style(FAINT, "o", "-")
    sheet.lines(
        [[(x(level), y(row)), (x(level), y(row + 1))] for row, level in enumerate(levels)], joint, 0.5
    )
    sheet.marks([(x(levels[0]), y(0)), (x(levels[-1]), y(len(levels)))], joint, 5.5)
    return y.start + 14
