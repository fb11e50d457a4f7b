"""The report and the plots of dumps that were ranked in this process."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from harness.compare.ranked_models import RankedModels
from harness.compare.swaps import audit_pairs
from harness.errors import InputError
from harness.summarise.result import Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from harness.compare.audit import Audit


def title_of(gt: str | os.PathLike[str]) -> str:
    """Without its folders: a page gets mailed."""
    return Path(gt).resolve().name if os.path.lexists(gt) else str(gt)


def check_page_paths(output: Path | None, photos: Path | None = None) -> None:
    """For before the scoring, which may take long."""
    if photos and not photos.is_dir():
        raise InputError(
            f"The photographs' path, {photos}, is not a folder. Give the folder that holds them."
        )
    if output and output.is_dir():
        raise InputError(f"{output} is a folder. Give a file, such as {output / 'report.html'}.")
    # `-o *.json` would otherwise replace the first dump.
    if (
        output
        and output.is_file()
        and output.stat().st_size
        and output.suffix.lower() not in (".html", ".htm")
    ):
        raise InputError(f"{output} exists and is not a web page. Give a name that ends in .html.")


def page(ranked: RankedModels, photos: Path | None) -> str:
    from harness.present.plots import benchmark_plots, svg_text
    from harness.present.report import Section, render_report

    board, models = ranked.board, _views(ranked)
    drawn = {name: svg_text(figure) for name, figure in benchmark_plots(board, models).items()}
    return render_report(board["title"], [Section(board=board, models=models, photos=photos, plots=drawn)])


def plots(ranked: RankedModels) -> dict[str, "Figure"]:
    from harness.present.plots import benchmark_plots, has_waterfall
    from harness.present.report.view import plot_view

    views: list[dict[str, Any]] = []
    for name in ranked.board["models"]:  # Only the best model with something to show has its audits drawn.
        results = ranked.results[name]
        views.append(plot_view(name, results, {} if any(map(has_waterfall, views)) else _audits(results)))
    return benchmark_plots(ranked.board, views)


def save_plots(ranked: RankedModels, folder: Path) -> list[Path]:
    from harness.present.plots import save_plot

    figures = plots(ranked)
    for name, figure in figures.items():
        save_plot(figure, folder / name)
    return [folder / f"{name}.{ending}" for name in figures for ending in ("svg", "pdf")]


def _views(ranked: RankedModels) -> list[dict[str, Any]]:
    from tqdm import tqdm

    from harness.present.report import PAGE_ROOM, model_view

    views = []
    for name, results in tqdm(
        ranked.results.items(), "auditing", unit="dump", disable=None, leave=False, delay=1
    ):
        views.append(model_view(name, results, _audits(results), PAGE_ROOM // len(ranked.runs)))
    return views


def _audits(results: dict[str, Result]) -> dict[tuple[str, str], "Audit"]:
    from harness.compare.audit import audit

    scored = {protocol: each.protocol for protocol, each in results.items() if each.value is not None}
    return {(a, b): audit(results[a], results[b]) for a, b in audit_pairs(scored)}
