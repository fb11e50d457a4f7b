"""How each protocol responds as the ground truth is damaged."""

import textwrap
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from harness.present.perturbations import headlines
from harness.present.plots.sheet import DASHES, FAINT, Panels, Sheet, Style, round_ticks


def perturbation_plot(experiment: Mapping[str, Any]) -> Figure:
    sheet = Sheet(experiment["title"], "The ground truth, damaged at rising levels, scored against itself.")
    # Protocols often agree exactly, and dashes let one line show through another.
    styles = {
        name: Style.of(index)._replace(dashes=DASHES[index and 1 + (index - 1) % (len(DASHES) - 1)])
        for index, name in enumerate(experiment["protocols"])
    }
    sheet.legend(styles)
    perturbations = experiment["perturbations"]
    panels = Panels(sheet, len(perturbations), 3, head=54)
    sheet.top -= 34
    up = [0, 25, 50, 75, 100]
    lines: dict[str, list[Any]] = {name: [] for name in styles}
    for index, each in enumerate(perturbations):
        levels = each["levels"]
        across = levels if 1 < len(set(levels)) <= 6 else round_ticks(levels)
        x, y = panels.scales(index, each["name"], sorted(across), up)
        sheet.grid(x, y, across, up, labels=(False, panels.outer(index)[1]))
        for level in across:
            # The first level is no damage at all, whatever its number would suggest.
            name = "intact" if level == levels[0] else f"{level:g}"
            sheet.text(x(level), y.start + 9, name, "center", size=7, colour=FAINT)
        for line, words in enumerate(
            textwrap.wrap(each["about"] or "level", int(panels.width / 4), max_lines=2)
        ):
            sheet.text((x.start + x.end) / 2, y.start + 20 + 9 * line, words, "center", size=7, colour=FAINT)
        for name, values in each["values"].items():
            points = np.column_stack([x(levels), y(100 * np.array(values, float))])
            lines[name].append(points[np.argsort(levels)])
    for index, (name, style) in enumerate(styles.items()):
        if lines[name]:
            sheet.lines(lines[name], style)
            sheet.marks(np.concatenate(lines[name]), style, 6 - 2.5 * index / len(styles))
    sheet.axis_names("", f"{headlines(experiment)} (%)", panels.bottom - 14)
    return sheet.finish(panels.bottom - 4)
