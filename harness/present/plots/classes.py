"""AP per class: dots for a few models, a heat map for many."""

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure

from harness.arrays import Floats
from harness.compare.leaderboard import Leaderboard
from harness.present.plots.sheet import COLOURS, FAINT, MARGIN, WIDTH, Scale, Sheet, Style, fitted, room_for

MOST_CLASSES = 120
ROW = 12.0


def ap_per_class(board: Leaderboard) -> Figure | None:
    protocol = next((name for name, each in board["results"].items() if "per_class" in each["rows"][0]), None)
    if protocol is None:
        return None
    rows = board["results"][protocol]["rows"]
    classes = [name for name, ap in rows[0]["per_class"].items() if ap is not None]
    ap = 100 * np.array([[row["per_class"][name] for row in rows] for name in classes], float)
    order = np.argsort(-ap.mean(axis=1), kind="stable")
    told = f"Under {protocol}, easiest class first."
    if len(order) > MOST_CLASSES:
        told += f" The {MOST_CLASSES // 2} easiest and the {MOST_CLASSES // 2} hardest of {len(order):,}."
        order = np.delete(order, slice(MOST_CLASSES // 2, -MOST_CLASSES // 2))
    sheet = Sheet(f"AP per class: {board['title']}", told)
    names = [classes[index] for index in order]
    side = room_for(names, 130)
    styles = {row["name"]: Style.of(board["models"].index(row["name"])) for row in rows}
    draw = _dots if len(rows) <= len(COLOURS) else _heat_map
    draw(sheet, styles, ap[order], MARGIN + side + 8)
    for index, name in enumerate(fitted(names, side).values()):
        sheet.text(MARGIN + side, sheet.top + (index + 0.5) * ROW, name, "right", room=side)
    bottom = sheet.top + len(names) * ROW + 24
    sheet.text((MARGIN + side + WIDTH) / 2, bottom, "AP (%)", "center", colour=FAINT)
    return sheet.finish(bottom + 4)


def _dots(sheet: Sheet, styles: dict[str, Style], ap: Floats, left: float) -> None:
    sheet.legend(styles, lines=False)
    x = Scale(0, 100, left, WIDTH - 2 * MARGIN)
    y = Scale(len(ap) - 0.5, -0.5, sheet.top + len(ap) * ROW, sheet.top)
    sheet.grid(x, y, range(0, 101, 10), range(len(ap)), labels=(True, False))
    for column, style in reversed(list(enumerate(styles.values()))):
        sheet.marks(np.column_stack([x(ap[:, column]), y(np.arange(len(ap)))]), style, 5)


def _heat_map(sheet: Sheet, styles: dict[str, Style], ap: Floats, left: float) -> None:
    heading = room_for(list(styles), 120)
    sheet.top += 0.87 * heading
    step = (WIDTH - heading / 2 - left) / len(styles)
    for column, name in enumerate(fitted(list(styles), heading, 7).values()):
        sheet.text(left + (column + 0.5) * step + 2, sheet.top - 3, name, room=heading, turn=60, size=7)
    cells = [
        (left + column * step, sheet.top + row * ROW, left + (column + 1) * step, sheet.top + (row + 1) * ROW)
        for row, column in np.ndindex(*ap.shape)
    ]
    shade = colormaps["viridis"]
    sheet.boxes(np.round(cells, 1).tolist(), shade(ap.ravel() / 100))
    key, top = (
        Scale(0, 100, WIDTH / 2 - 70 + left / 2, WIDTH / 2 + 70 + left / 2),
        sheet.top + len(ap) * ROW + 6,
    )
    levels = np.arange(0, 100, 5)
    sheet.boxes([(key(level), top, key(level + 5), top + 7) for level in levels], shade((levels + 2.5) / 100))
    sheet.text(key.start - 4, top + 3.5, "0", "right", size=7, colour=FAINT)
    sheet.text(key.end + 4, top + 3.5, "100", size=7, colour=FAINT)
