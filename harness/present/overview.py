"""A run's own pages: the index, each benchmark's audits, and the last words on the terminal."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from harness.compare.compiled import Compiled
from harness.compare.leaderboard import FORMAT
from harness.present import standings
from harness.present.markup import markdown_table, markdown_text
from harness.present.perturbations import responses
from harness.present.reproduction import tally
from harness.present.tables import Table
from harness.present.terminal import percent, printable, table, wrapped

INDEX_COLUMNS = 6
TERMINAL_BOARDS = 2


def index(title: str, benchmarks: list[Compiled]) -> str:
    blocks = [
        f"# {markdown_text(title)}",
        "Written by `harness run`, which also writes `report.html` and the plots here.",
    ]
    if claims := [claim for each in benchmarks for claim in each.claims]:
        blocks.append(f"[Published claims, checked](reproduction.md): {tally(claims)}.")
    for each in benchmarks:
        blocks.append(f"## {markdown_text(each.title)}")
        links = {}
        if each.board:
            scores = _first_columns(standings.scores(each.board))
            blocks += [f"{scores.caption}.", markdown_table(*scores[1:])] if each.board["results"] else []
            links = {"Every protocol, with credits and notices": "leaderboard.md", "CSV": "leaderboard.csv"}
            links |= {"LaTeX": "leaderboard.tex", "JSON": "leaderboard.json", "Audits": "audits.md"}
            if failed := [name for name in each.board["models"] if name not in each.audits]:
                blocks.append(f"Failed: {markdown_text(', '.join(failed))}. The notices say why.")
        if each.experiment:
            links["Perturbations"] = "perturbations.md"
        blocks.append(
            " · ".join(f"[{text}]({each.folder}/{file})" for text, file in links.items()) or "Failed."
        )
    return "\n\n".join(blocks) + "\n"


def audits_markdown(benchmark: Compiled) -> str:
    blocks = [
        f"# {markdown_text(benchmark.title)}: audits",
        "Why each model's score changes from one protocol to another. The causes add up to the gap, in points. "
        "The [leaderboard](leaderboard.md) says where the data comes from.",
    ]
    for name, model in benchmark.audits.items():
        blocks.append(f"## {markdown_text(_audited(benchmark, name))}")
        for audit in model["audits"]:
            blocks += [f"### {markdown_text(_gap(audit))}", *_causes(audit)]
        if losses := model["losses"]:
            blocks += [f"### What is lost under {markdown_text(losses['protocol'])}", *_causes(losses)]
    return "\n\n".join(blocks) + "\n"


def summary(results: Path, benchmarks: list[Compiled]) -> str:
    """The fullest leaderboards, each with its largest gap, and where everything is."""
    ranked = [each for each in benchmarks if each.board and each.board["results"]]
    fullest = sorted(ranked, key=lambda each: -len(each.audits))[:TERMINAL_BOARDS]
    blocks = []
    for each in benchmarks:
        if each.board and each in fullest:
            scores = _first_columns(standings.scores(each.board))
            blocks += [
                f"{wrapped(f'{each.title}: {scores.caption}')}\n{table(*scores[1:])}",
                *_largest_gap(each),
            ]
        elif each.experiment and not ranked:
            values = responses(each.experiment)
            blocks.append(f"{wrapped(f'{each.title}: {values.caption}')}\n{table(*values[1:])}")
    if claims := [claim for each in benchmarks for claim in each.claims]:
        blocks.append(wrapped(f"Published claims: {tally(claims)}."))
    places = [("Leaderboard", f"{each.folder}/leaderboard.md") for each in benchmarks if each.board]
    places += [("All tables", "README.md"), ("Report", "report.html")]
    return "\n\n".join(
        [*blocks, "\n".join(printable(f"{what:<13}{results / file}") for what, file in places)]
    )


def rounded_json(content: dict[str, Any]) -> str:
    """Rounded, since the last bits of a long sum differ from one processor to another."""
    rounded = json.loads(json.dumps(content), parse_float=lambda text: round(float(text), 12) + 0.0)
    return json.dumps({"format": FORMAT, **rounded}, indent=1, allow_nan=False) + "\n"


def _first_columns(scores: Table) -> Table:
    keep = 1 + INDEX_COLUMNS
    return scores._replace(header=scores.header[:keep], rows=[row[:keep] for row in scores.rows])


def _audited(benchmark: Compiled, name: str) -> str:
    results = benchmark.board["results"].values() if benchmark.board else []
    has_runs = any(row["name"] == name and "runs" in row for each in results for row in each["rows"])
    return name + " (first run)" * has_runs


def _gap(audit: Mapping[str, Any]) -> str:
    before, after = percent(audit["value_a"]), percent(audit["value_b"])
    return f"{audit['from']} {before} to {audit['to']} {after} ({_points(audit['gap'])})"


def _causes(account: Mapping[str, Any]) -> list[str]:
    rows = [
        [cause["name"], ", ".join(cause["images"]), _points(cause["amount"]), f"{cause['shape_count']:,}"]
        for cause in account["causes"]
    ]
    if not rows:
        return ["No difference."]
    return [
        markdown_text(account["method"]),
        markdown_table(["cause", "most of all in", "points", "shapes"], rows, 2),
    ]


def _largest_gap(benchmark: Compiled) -> list[str]:
    """Of the first audit, which is the config's own choice if it names one."""
    firsts = {name: model["audits"][0] for name, model in benchmark.audits.items() if model["audits"]}
    name = max(firsts, key=lambda name: abs(firsts[name]["gap"]), default=None)
    if name is None or not firsts[name]["causes"]:
        return []
    causes = ", ".join(f"{cause['name']} {_points(cause['amount'])}" for cause in firsts[name]["causes"][:3])
    return [wrapped(f"{_audited(benchmark, name)} goes from {_gap(firsts[name])}. Largest causes: {causes}.")]


def _points(fraction: float) -> str:
    return f"{100 * fraction:+z.2f}"
