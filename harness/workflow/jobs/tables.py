"""Writes every table of the run, and removes those of benchmarks that the config no longer has."""

import json
from pathlib import Path
from typing import Any

from harness.compare.leaderboard import FORMAT
from harness.present.leaderboard_files import FORMATS
from harness.present.perturbations import perturbations_markdown
from harness.present.reproduction import reproduction_markdown
from harness.workflow import pages
from harness.workflow.compiling import Compiled, compiled
from harness.workflow.files import remove_others, write_json, write_text
from harness.workflow.orders import Orders, beside

# Only these are ever removed: whatever else is in the folder is the user's.
OURS = [
    "report.html",  # It and the plots show the old numbers until their own jobs have run.
    "*/plots/*.svg",
    "*/plots/*.pdf",
    *(f"*/leaderboard.{ending}" for ending in FORMATS),
    *(
        f"{name}.{ending}"
        for name in ("*/audits", "*/perturbations", "reproduction")
        for ending in ("md", "json")
    ),
]


def run(orders: Orders, record: Path) -> list[Path]:
    results, benchmarks = Path(orders["results"]), [compiled(each) for each in orders["benchmarks"]]
    texts = {f"{each.folder}/{name}": text for each in benchmarks for name, text in _files(each).items()}
    if claims := [claim for each in benchmarks for claim in each.claims]:
        texts |= {
            "reproduction.md": reproduction_markdown(claims),
            "reproduction.json": _json({"claims": claims}),
        }
    texts["README.md"] = pages.index(orders["title"], benchmarks)
    written = [write_text(results / name, text) for name, text in texts.items()]
    remove_others(results, OURS, written)
    outcome = {
        "summary": pages.summary(results, benchmarks),
        "failures": [failure for each in benchmarks for failure in each.failures],
        "boards": {each.folder: each.board for each in benchmarks if each.board},
        "experiments": {each.folder: each.experiment for each in benchmarks if each.experiment},
        "claims": claims,
    }
    return [*written, write_json(beside(record, "outcome"), outcome)]


def _files(benchmark: Compiled) -> dict[str, str]:
    files = {}
    if benchmark.board:
        files = {f"leaderboard.{ending}": render(benchmark.board) for ending, render in FORMATS.items()}
        files["audits.md"] = pages.audits_markdown(benchmark)
        files["audits.json"] = _json({"title": benchmark.title, "models": benchmark.audits})
    if benchmark.experiment:
        files["perturbations.md"] = perturbations_markdown(benchmark.experiment)
        files["perturbations.json"] = _json(benchmark.experiment)
    return files


def _json(content: dict[str, Any]) -> str:
    """Rounded, since the last bits of a long sum differ from one processor to another."""
    rounded = json.loads(json.dumps(content), parse_float=lambda text: round(float(text), 12) + 0.0)
    return json.dumps({"format": FORMAT, **rounded}, indent=1, allow_nan=False) + "\n"
