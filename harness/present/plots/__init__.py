"""Figures for the report and for papers."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.figure import Figure

from harness.compare.leaderboard import Leaderboard
from harness.present.plots.files import save_plot, svg_text

__all__ = ["benchmark_plots", "perturbation_plot", "save_plot", "svg_text"]


def benchmark_plots(board: Leaderboard, models: Sequence[Mapping[str, Any]]) -> dict[str, Figure]:
    figure = Figure()
    axes = figure.subplots()
    for protocol, standings in board["results"].items():
        axes.plot([row["value"] for row in standings["rows"]], label=protocol)
    return {"ranks": figure}


def perturbation_plot(experiment: Mapping[str, Any]) -> Figure:
    figure = Figure()
    axes = figure.subplots()
    for each in experiment["perturbations"]:
        for values in each["values"].values():
            axes.plot(each["levels"], values)
    return figure
