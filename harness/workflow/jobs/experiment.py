"""Writes the tables of one benchmark's perturbation experiment."""

from pathlib import Path
from typing import Any

from harness.compare.compiled import compiled_experiment
from harness.present.markup import markdown_text
from harness.present.overview import rounded_json
from harness.present.perturbations import perturbations_markdown
from harness.workflow.jobs import Job
from harness.workflow.jobs.tables import withdraw_overviews


def run(job: Job) -> dict[str, Any]:
    done = compiled_experiment(job.orders, *job.records("scores"))
    if done.experiment:
        page, content = perturbations_markdown(done.experiment), done.experiment
    else:
        reason = done.failures[0].partition("\n")[0]
        page, content = f"{markdown_text(reason)}\n", {"failed": reason}
    withdraw_overviews(job)
    job.publish({Path(job.output["md"]): page, Path(job.output["json"]): rounded_json(content)})
    return vars(done)
