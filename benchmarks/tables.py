"""Measurements as Markdown tables, and their places in the page."""

import platform
import re
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

import psutil
from tabulate import tabulate

from benchmarks.measure import Run
from benchmarks.peers import CORES
from benchmarks.rows.row import Row
from harness import __version__

Cells = dict[str, str]
COLUMNS = ("row", "work", "ours", "against", "its time", "ratio", "scores")


def unmeasured(row: Row, reason: str) -> Cells:
    return {
        "row": f"`{row.name}`",
        "work": row.work,
        "against": row.other.label if row.other else "",
        "ratio": reason,
    }


def measured(row: Row, ours: Run, other: Run | None = None) -> Cells:
    cells = unmeasured(row, "") | {"ours": _cost(ours)}
    if other:
        ratio = other.seconds / ours.seconds
        cells["its time"] = _cost(other)
        cells["ratio"] = (
            f"{ratio:.2f}× faster"
            if row.other and row.other.is_peer and ratio >= 1
            else f"{1 / ratio:.2f}× the time"
        )
    if row.tolerance is not None:
        cells["scores"] = f"agree {row.proviso}" if row.checked_on else "agree"
    return cells


def table(rows: Sequence[Cells]) -> str:
    columns = [name for name in COLUMNS if any(row.get(name) for row in rows)]
    return tabulate([[row.get(name, "") for name in columns] for row in rows], columns, "github")


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    packages = ", ".join(f"{name} {version(name)}" for name in ("numpy", "shapely"))
    return (
        f"Measured on {model[1] if model else platform.machine()}, {CORES} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()},\n"
        f"with Python {platform.python_version()}, harness {__version__}, {packages}."
    )


def rewrite(page: Path, blocks: Mapping[str, str]) -> None:
    """Puts each block between `<!-- NAME -->` and `<!-- /NAME -->`, or with those at the end of the page."""
    text = page.read_text(encoding="utf-8") if page.exists() else ""
    for name, block in blocks.items():
        opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
        found = re.search(f"{opening}.*?{closing}", text, re.DOTALL)
        before, after = (text[: found.start()], text[found.end() :]) if found else (text + "\n", "\n")
        text = f"{before}{opening}\n\n{block}\n\n{closing}{after}"
    page.write_text(text, encoding="utf-8")


def _cost(run: Run) -> str:
    cpu = "" if run.cpu is None else f" ({run.cpu:.2f})"
    return f"{run.seconds:.{3 if run.seconds < 0.2 else 2}f} s{cpu}, {run.megabytes:,.0f} MB"
