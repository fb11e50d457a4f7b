"""Each model's rank under each protocol, joined by a line."""

import numpy as np
from matplotlib.figure import Figure

from harness.compare.leaderboard import Leaderboard
from harness.present.plots.sheet import FAINT, MARGIN, WIDTH, Sheet, Style, fitted, room_for


def ranks(board: Leaderboard) -> Figure | None:
    places = {
        protocol: {row["name"]: row["rank"] for row in standings["rows"]}
        for protocol, standings in board["results"].items()
        if len(standings["rows"]) > 1
    }
    if len(places) < 2:
        return None
    sheet = Sheet(f"Ranks across protocols: {board['title']}", "Lines cross where two protocols disagree.")
    side = room_for(board["models"], max(130, 230 - 15 * len(places)))
    models = fitted(board["models"], side)
    x = np.linspace(MARGIN + side + 26, WIDTH - MARGIN - side - 10, len(places))
    lowest = max(map(len, places.values()))
    heading = room_for(list(places), 120)
    slanted = heading > x[1] - x[0]
    top, step = sheet.top + (0.64 * heading + 12 if slanted else 22), 22 if lowest <= 10 else 14
    y = top + step * np.arange(lowest)

    for place, height in enumerate(y, 1):
        sheet.text(MARGIN + 10, height, str(place), "right", colour=FAINT)
    for across, protocol in zip(x, fitted(list(places), heading).values(), strict=True):
        sheet.rule((across, top - 8), (across, y[-1] + 8))
        align = "left" if slanted else "center"
        sheet.text(across, top - (11 if slanted else 16), protocol, align, room=heading, turn=40 * slanted)
    for index, model in enumerate(board["models"]):
        points = np.array(
            [
                (x[at], y[each[model] - 1] if model in each else np.nan)
                for at, each in enumerate(places.values())
            ]
        )
        sheet.lines([points], Style.of(index), 1.6)
        sheet.marks(points, Style.of(index), 6)

    # Tied models share a point, so their names take the free lines under it.
    first, *_, last = places.values()
    for column, across, align in ((first, x[0] - 9, "right"), (last, x[-1] + 9, "left")):
        for height, (model, rank) in zip(y, column.items(), strict=False):
            tied = list(column.values()).count(rank) > 1
            sheet.text(across, height, "= " * tied + models[model], align)
    ranked = {model for column in places.values() for model in column}
    sheet.top = y[-1] + 18
    if unnamed := ranked - first.keys() - last.keys():
        sheet.legend({name: Style.of(index) for index, name in enumerate(board["models"]) if name in unnamed})
    return sheet.finish(sheet.top - 8)
