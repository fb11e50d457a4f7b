"""Writes the index and the checked claims, and withdraws the results that the config no longer asks for."""

from pathlib import Path
from typing import Any

from harness.compare.compiled import Compiled
from harness.present import overview
from harness.present.reproduction import reproduction_markdown
from harness.workflow.jobs import Job
from harness.workflow.records import read_json

OVERVIEWS = ("README.md", "reproduction.md", "reproduction.json", "report.html")


def run(job: Job) -> dict[str, Any]:
    benchmarks = compiled_benchmarks(job)
    texts = {"index": overview.index(job.orders["title"], benchmarks)}
    if claims := [claim for each in benchmarks for claim in each.claims]:
        texts |= {"md": reproduction_markdown(claims), "json": overview.rounded_json({"claims": claims})}
    contents = {Path(job.output[name]): text for name, text in texts.items()}
    earlier = [
        record for name in ("leaderboards", "experiments", "simulated") for record in job.records(name)
    ]
    wanted, root = (
        {*map(str, contents), *(file for each in earlier for file in each["files"])},
        job.results.path,
    )
    # The plots and the report go too: they would show the old numbers until their own jobs have run.
    job.results.withdraw(lambda name: str(root / name) not in wanted)
    job.publish(contents)
    return {"summary": overview.summary(Path("results", job.orders["name"]), benchmarks)}


def compiled_benchmarks(job: Job) -> list[Compiled]:
    """In the config's order, each with its leaderboard and its experiment."""
    found = {each["folder"]: Compiled(**each) for each in job.earlier("leaderboards")}
    for each in job.earlier("experiments"):
        found.setdefault(each["folder"], Compiled(**each)).experiment = each["experiment"]
    return [found[folder] for folder in job.orders["folders"]]


def withdraw_overviews(job: Job) -> None:
    """They show a benchmark's old numbers, and Snakemake may have been asked for its tables alone."""
    job.results.withdraw(lambda name: name in OVERVIEWS or name.startswith(f"{job.orders['folder']}/plots/"))


def views(job: Job, benchmark: Compiled) -> list[Any]:
    """What the score jobs left for the plots and the report, in the leaderboard's order, less those that failed."""
    files = [Path(file) for file in job.input["views"] if Path(file).parent.name == benchmark.folder]
    # Of a model's runs, the first is shown.
    found = {view["name"]: view for view in (read_json(file) for file in files[::-1] if file.stat().st_size)}
    return [found[name] for name in benchmark.audits]
