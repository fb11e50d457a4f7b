"""Figures for the report and for papers."""

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure

from harness.compare.leaderboard import Leaderboard
from harness.present.plots.classes import ap_per_class
from harness.present.plots.confusion import confusion_plot
from harness.present.plots.curves import class_curves, precision_recall
from harness.present.plots.files import save_plot, svg_text
from harness.present.plots.perturbations import perturbation_plot
from harness.present.plots.ranks import ranks
from harness.present.plots.waterfall import has_waterfall, waterfall
from harness.present.report.runs import dump_name
from harness.present.report.view import ModelView

__all__ = ["benchmark_plots", "has_waterfall", "perturbation_plot", "save_plot", "svg_text"]


def benchmark_plots(board: Leaderboard, models: Sequence[ModelView]) -> dict[str, Figure]:
    """The figures that make sense for this board, by names fit for files."""
    views = {view["name"]: view for view in models}
    figures = {
        "ranks": ranks(board),
        "precision-recall": precision_recall(board, views),
        "precision-recall-per-class": class_curves(board, views),
        "ap-per-class": ap_per_class(board),
        "confusion": _confusion(board, views),
        "audit": waterfall(board, views),
    }
    return {name: figure for name, figure in figures.items() if figure}


def _confusion(board: Leaderboard, views: Mapping[str, ModelView]) -> Figure | None:
    """Of the best model. The report draws every model's."""
    model = next((name for name in board["models"] if name in views and views[name]["confusion"]), None)
    return None if model is None else confusion_plot(dump_name(board, model), views[model]["confusion"])
