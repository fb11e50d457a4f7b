"""The jobs that turn scores into tables and the report."""

from pathlib import Path
from typing import Any

from harness.compare.compiled import Compiled, compiled, compiled_experiment
from harness.present import overview
from harness.present.leaderboard_files import FORMATS
from harness.present.markup import markdown_text
from harness.present.perturbations import perturbations_markdown
from harness.present.reproduction import reproduction_markdown
from harness.present.standings import verdict
from harness.workflow.job import Job, Json, read_json

OVERVIEWS = ("README.md", "reproduction.md", "reproduction.json", "report.html")


def leaderboard(job: Job) -> Json:
    done = compiled(job.orders, job.records("scores"))
    assert done.board
    if (gate := done.board.get("gate")) and not gate["passed"]:
        done.worse = [f"{done.title}: {line}" for line in verdict(gate)]
    texts = {ending: render(done.board) for ending, render in FORMATS.items()}
    texts["audits"] = overview.audits_markdown(done)
    texts["audits_json"] = overview.rounded_json({"title": done.title, "models": done.audits})
    return _published(job, done, **texts)


def experiment(job: Job) -> Json:
    done = compiled_experiment(job.orders, *job.records("scores"))
    if done.experiment:
        page, content = perturbations_markdown(done.experiment), done.experiment
    else:
        reason = done.failures[0].partition("\n")[0]
        page, content = f"{markdown_text(reason)}\n", {"failed": reason}
    return _published(job, done, md=page, json=overview.rounded_json(content))


def tables(job: Job) -> Json:
    benchmarks = compiled_benchmarks(job)
    texts = {"index": overview.index(job.orders["title"], benchmarks)}
    if claims := [claim for each in benchmarks for claim in each.claims]:
        texts |= {"md": reproduction_markdown(claims), "json": overview.rounded_json({"claims": claims})}
    earlier = [each for name in ("leaderboards", "experiments", "simulated") for each in job.records(name)]
    wanted = {*job.output.values(), *(file for each in earlier for file in each["files"])}
    # What the config no longer asks for goes. So do the plots and the report, until their own jobs have run.
    job.results.withdraw(lambda name: str(job.results.path / name) not in wanted)
    job.publish_outputs(**texts)
    return {"summary": overview.summary(Path("results", job.orders["name"]), benchmarks)}


def report(job: Job) -> None:
    from harness.present.report import Section, render_report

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
    job.publish_outputs(page=render_report(job.orders["title"], sections, claims, experiments))


def compiled_benchmarks(job: Job) -> list[Compiled]:
    """In the config's order, each with its leaderboard and its experiment."""
    found = {each["folder"]: Compiled(**each) for each in job.earlier("leaderboards")}
    for each in job.earlier("experiments"):
        found.setdefault(each["folder"], Compiled(**each)).experiment = each["experiment"]
    return [found[folder] for folder in job.orders["folders"]]


def views(job: Job, benchmark: Compiled) -> list[Any]:
    """What the score jobs left for the plots and the report, in the leaderboard's order, less those that failed."""
    files = [Path(file) for file in job.input["views"] if Path(file).parent.name == benchmark.folder]
    # Of a model's runs, the first is shown.
    found = {view["name"]: view for view in (read_json(file) for file in files[::-1] if file.stat().st_size)}
    return [found[name] for name in benchmark.audits]


def _published(job: Job, benchmark: Compiled, **texts: str) -> Json:
    # These show the benchmark's old numbers, and Snakemake may have been asked for its tables alone.
    job.results.withdraw(lambda name: name in OVERVIEWS or name.startswith(f"{benchmark.folder}/plots/"))
    job.publish_outputs(**texts)
    return vars(benchmark)
