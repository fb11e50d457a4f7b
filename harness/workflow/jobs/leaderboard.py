"""Ranks one benchmark's models, and writes its tables and audits."""

from pathlib import Path
from typing import Any

from harness.compare.compiled import compiled
from harness.present.leaderboard_files import FORMATS
from harness.present.overview import audits_markdown, rounded_json
from harness.present.standings import verdict
from harness.workflow.jobs import Job
from harness.workflow.jobs.tables import withdraw_overviews


def run(job: Job) -> dict[str, Any]:
    benchmark = compiled(job.orders, job.records("scores"))
    assert benchmark.board
    if (gate := benchmark.board.get("gate")) and not gate["passed"]:
        benchmark.worse = [f"{benchmark.title}: {line}" for line in verdict(gate)]
    texts = {ending: render(benchmark.board) for ending, render in FORMATS.items()}
    texts["audits"] = audits_markdown(benchmark)
    texts["audits_json"] = rounded_json({"title": benchmark.title, "models": benchmark.audits})
    withdraw_overviews(job)
    job.publish({Path(job.output[name]): text for name, text in texts.items()})
    return vars(benchmark)
