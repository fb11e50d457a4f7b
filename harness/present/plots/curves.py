"""Precision against recall: by protocol, and by class."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from harness.compare.leaderboard import Leaderboard
from harness.present.plots.sheet import Panels, Scale, Sheet, Style, fitted, round_ticks
from harness.present.report.runs import run_names
from harness.present.report.view import ModelView

AXES = "recall (%)", "precision (%)"
MOST_NAMED = 6
OTHERS = Style("#88888866", "", "-")


def precision_recall(board: Leaderboard, views: Mapping[str, ModelView]) -> Figure | None:
    """A point for each dump as it stands, and a curve over the cut-offs where it has scores."""
    points: dict[str, dict[str, Any]] = {}
    curves: dict[str, dict[str, Any]] = {}
    for protocol, standings in board["results"].items():
        for row in standings["rows"]:
            name, metrics = row["name"], row["metrics"]
            if metrics.get("recall") is not None and metrics.get("precision") is not None:
                points.setdefault(protocol, {})[name] = 100 * metrics["recall"], 100 * metrics["precision"]
            if curve := views.get(name, {}).get("curves", {}).get(protocol):
                curves.setdefault(protocol, {})[name] = np.transpose(curve) / 10
    protocols = [protocol for protocol in board["results"] if protocol in points or protocol in curves]
    if not curves and sum(map(len, points.values())) < 2:
        return None

    told = "A point is a dump with all its predictions." if points else "All classes together."
    told += " A line follows a dump as its score cut-off falls." * bool(curves)
    told += _of_first_runs(board) * bool(curves)
    sheet = Sheet(f"Precision and recall: {board['title']}", told)
    shown = {name for each in (*points.values(), *curves.values()) for name in each}
    styles = _styles(board, shown)
    sheet.legend(styles, lines=bool(curves), marks=bool(points))
    every = [(0, 0), (100, 100)] if curves else [point for each in points.values() for point in each.values()]
    across, up = (
        round_ticks([max(min(axis) - 1, 0), min(max(axis) + 1, 100)]) for axis in zip(*every, strict=True)
    )
    panels = Panels(sheet, len(protocols), 3 if len(protocols) in (5, 6, 9) else 4)
    titles = fitted(protocols, panels.width + panels.gap)
    lines: dict[str, list[Any]] = {name: [] for name in styles}
    marks: dict[str, list[Any]] = {name: [] for name in styles}
    for index, protocol in enumerate(protocols):
        x, y = panels.scales(index, titles[protocol], across, up)
        sheet.grid(x, y, across, up, labels=panels.outer(index))
        for name, curve in curves.get(protocol, {}).items():
            lines[name].append(_placed(curve, x, y))
        for name, (recall, precision) in points.get(protocol, {}).items():
            marks[name].append((x(recall), y(precision)))
    for name, style in reversed(styles.items()):
        if lines[name]:
            sheet.lines(lines[name], style)
        if marks[name]:
            sheet.marks(marks[name], style, 5)
    sheet.axis_names(*AXES, panels.bottom + 24)
    return sheet.finish(panels.bottom + 28)


def class_curves(board: Leaderboard, views: Mapping[str, ModelView]) -> Figure | None:
    by_model = {name: view["class_curves"] for name, view in views.items() if view["class_curves"]}
    styles = _styles(board, set(by_model))
    if not styles:
        return None
    first = by_model[next(iter(styles))]
    classes = list(first["curves"])
    some = f" The {len(classes)} classes with most objects, of {first['classes']:,}." * (
        len(classes) < first["classes"]
    )
    sheet = Sheet(
        f"Precision and recall per class: {board['title']}",
        f"Under {first['protocol']}, at IoU {first['iou']:g}, precision interpolated.{some}{_of_first_runs(board)}",
    )
    # Panels this small cannot keep more than a few lines apart.
    named = dict(list(styles.items())[: MOST_NAMED if len(styles) > MOST_NAMED + 1 else None])
    others = {f"{len(styles) - len(named)} other models": OTHERS} if len(named) < len(styles) else {}
    sheet.legend(named | others, marks=False)
    panels = Panels(sheet, len(classes), 3 if len(classes) <= 9 else 5 if len(classes) <= 40 else 7, gap=14)
    ticks = [0, 50, 100]
    titles = fitted(classes, panels.width + panels.gap).values()
    scales = [panels.scales(index, title, ticks, ticks) for index, title in enumerate(titles)]
    for index, (x, y) in enumerate(scales):
        sheet.grid(x, y, ticks, ticks, labels=panels.outer(index))
    for model in reversed(styles):
        curves = by_model[model]["curves"]
        lines = [
            _placed(np.transpose(curves[name]) / 10, *scale)
            for name, scale in zip(classes, scales, strict=True)
            if curves.get(name)
        ]
        sheet.lines(lines, named.get(model, OTHERS), 1 if model in named else 0.5)
    sheet.axis_names(*AXES, panels.bottom + 24)
    return sheet.finish(panels.bottom + 28)


def _of_first_runs(board: Leaderboard) -> str:
    return " Lines are of first runs." * any(run_names(board, model) for model in board["models"])


def _styles(board: Leaderboard, shown: set[str]) -> dict[str, Style]:
    """By place on the board, so that a model looks the same in every figure."""
    return {name: Style.of(index) for index, name in enumerate(board["models"]) if name in shown}


def _placed(curve: Any, x: Scale, y: Scale) -> Any:
    """Rounded, since the digits are most of an SVG's size."""
    return np.column_stack([x(curve[:, 0]), y(curve[:, 1])]).round(1)
