"""Draws every figure. One job does them all, on several cores, since Matplotlib is slow to load."""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from harness.present.plots import benchmark_plots, perturbation_plot, save_plot
from harness.workflow.files import read_json, remove_others, safe_name, write_json
from harness.workflow.orders import Orders, beside
from harness.workflow.views import views

ENDINGS = ("svg", "pdf")


def run(orders: Orders, record: Path) -> list[Path]:
    outcome = read_json(beside(orders["tables"], "outcome"))
    boards = sorted(outcome["boards"], key=lambda folder: -len(outcome["boards"][folder]["models"]))
    tasks = [
        *(("boards", each) for each in boards),
        *(("experiments", each) for each in outcome["experiments"]),
    ]
    with ProcessPoolExecutor(
        orders["threads"], get_context("fork" if sys.platform == "linux" else None)
    ) as pool:
        drawn = list(
            pool.map(partial(_draw, orders), tasks, [outcome[kind][folder] for kind, folder in tasks])
        )
    stems: dict[str, dict[str, dict[str, str]]] = {"boards": {}, "experiments": {}}
    for (kind, folder), each in zip(tasks, drawn, strict=True):
        stems[kind][folder] = each
    files = [Path(f"{stem}.{ending}") for each in drawn for stem in each.values() for ending in ENDINGS]
    remove_others(Path(orders["results"]), [f"*/plots/*.{ending}" for ending in ENDINGS], files)
    return [*files, write_json(beside(record, "stems"), stems)]


def _draw(orders: Orders, task: tuple[str, str], content: Any) -> dict[str, str]:
    """Each figure's path, less its ending."""
    kind, folder = task
    if kind == "experiments":
        figures = {"perturbations": perturbation_plot(content)}
    else:
        figures = (
            benchmark_plots(content, views(orders, folder, content["models"])) if content["results"] else {}
        )
    stems = {name: Path(orders["results"], folder, "plots", safe_name(name)) for name in figures}
    for name, figure in figures.items():
        save_plot(figure, stems[name])
    return {name: str(stem) for name, stem in stems.items()}
