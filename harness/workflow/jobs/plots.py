"""Draws every figure. One job does them all, on several cores, since Matplotlib is slow to load."""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from harness.compare.compiled import Compiled
from harness.present.plots import benchmark_plots, perturbation_plot, save_plot
from harness.workflow.job import Job
from harness.workflow.jobs.pages import compiled_benchmarks, views
from harness.workflow.names import safe_name


def plots(job: Job) -> dict[str, dict[str, str]]:
    """Returns each figure's SVG file, by benchmark and name."""
    benchmarks = sorted(compiled_benchmarks(job), key=lambda each: -len(each.audits))
    context = get_context("fork" if sys.platform == "linux" else None)
    (folder := Path(job.output["folder"])).mkdir(exist_ok=True)
    with ProcessPoolExecutor(job.threads, context) as pool:
        drawn = list(pool.map(partial(_draw, job, folder), benchmarks))
    files = sorted(folder.glob("*/plots/*"))
    job.publish({job.results.path / file.relative_to(folder): file.read_bytes() for file in files})
    return {each.folder: figures for each, figures in zip(benchmarks, drawn, strict=True)}


def _draw(job: Job, folder: Path, benchmark: Compiled) -> dict[str, str]:
    board = benchmark.board
    figures = benchmark_plots(board, views(job, benchmark)) if board and board["results"] else {}
    if benchmark.experiment:
        figures["perturbations"] = perturbation_plot(benchmark.experiment)
    stems = {name: folder / benchmark.folder / "plots" / safe_name(name) for name in figures}
    for name, figure in figures.items():
        save_plot(figure, stems[name])
    return {name: f"{stem}.svg" for name, stem in stems.items()}
