"""Puts the leaderboards, the plots and each dump's view on one page."""

from pathlib import Path

from harness.present.report import Section, render_report
from harness.workflow.jobs import Job
from harness.workflow.jobs.tables import compiled_benchmarks, views


def run(job: Job) -> None:
    benchmarks, [figures] = compiled_benchmarks(job), job.earlier("plots")
    sections, experiments = [], []
    for each in benchmarks:
        plots = {name: Path(file).read_text(encoding="utf-8") for name, file in figures[each.folder].items()}
        if each.experiment:
            experiments.append(each.experiment | {"plot": plots.pop("perturbations")})
        if each.board:
            photos = (job.orders["photos"][each.folder] or {}).get("path")
            sections.append(Section(board=each.board, models=views(job, each), photos=photos, plots=plots))
    claims = [claim for each in benchmarks for claim in each.claims]
    job.publish({Path(job.output["page"]): render_report(job.orders["title"], sections, claims, experiments)})
