"""How each protocol responds as the ground truth is damaged."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from harness.present.plots.sheet import Panels, Sheet, Style, round_ticks


def perturbation_plot(experiment: Mapping[str, Any]) -> Figure:
    sheet = Sheet(experiment["title"], "The ground truth, damaged at rising levels, scored against itself.")
    # Protocols often agree exactly, and dashes let one line show through another.
    styles = {
        name: Style.of(index)._replace(dashes=Style.of(7 * (index % 5)).dashes)
        for index, name in enumerate(experiment["protocols"])
    }
    sheet.legend(styles)
    perturbations = experiment["perturbations"]
    panels = Panels(sheet, len(perturbations), 3, head=32)
    sheet.top -= 14
    up = [0, 25, 50, 75, 100]
    lines: dict[str, list[Any]] = {name: [] for name in styles}
    for index, each in enumerate(perturbations):
        levels = each["levels"]
        across = levels if 1 < len(set(levels)) <= 6 else round_ticks(levels)
        x, y = panels.scales(index, each["name"], sorted(across), up)
        sheet.grid(x, y, across, up, labels=(True, panels.outer(index)[1]))
        for name, values in each["values"].items():
            points = np.column_stack([x(levels), y(100 * np.array(values, float))])
            lines[name].append(points[np.argsort(levels)])
    for index, (name, style) in enumerate(styles.items()):
        if lines[name]:
            sheet.lines(lines[name], style)
            sheet.marks(np.concatenate(lines[name]), style, 6 - 2.5 * index / len(styles))
    sheet.axis_names("level", "hmean (%)", panels.bottom + 10)
    return sheet.finish(panels.bottom + 14)
