"""Measurements as Markdown tables, and their places in the page."""

import platform
import re
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

import psutil
from tabulate import tabulate

from benchmarks.commands import CORES, SCRIPTS, Peers
from benchmarks.measure import Run
from benchmarks.rows import Row

Cells = dict[str, str]
COLUMNS = ("row", "work", "ours", "against", "its time", "ratio", "scores", "target", "met")


def unmeasured(row: Row, reason: str) -> Cells:
    targets = [
        row.faster and _speed_target(row.faster),
        row.cost and f"at most {row.cost:g}×",
        row.lighter and "less memory",
        row.megabytes and f"under {row.megabytes:,g} MB",
    ]
    target = ", ".join(each for each in targets if isinstance(each, str))
    against = row.other.label if row.other else ""
    return {"row": f"`{row.name}`", "work": row.work, "against": against, "target": target, "met": reason}


def measured(row: Row, ours: Run, other: Run | None = None) -> Cells:
    cells, held = {"ours": _cost(ours)}, []
    if row.megabytes:
        held.append(("memory", ours.megabytes < row.megabytes))
    if other:
        ratio = other.seconds / ours.seconds
        cells["its time"] = _cost(other)
        cells["ratio"] = f"{ratio:.2f}× faster" if row.faster and ratio >= 1 else f"{1 / ratio:.2f}× the time"
        if row.faster:
            held.append(("time", ratio >= row.faster))
        if row.cost:
            held.append(("time", 1 / ratio <= row.cost))
        if row.lighter:
            held.append(("memory", ours.megabytes < other.megabytes))
    if row.tolerance is not None:
        cells["scores"] = "agree once ties are broken" if row.checked_on else "agree"
    missed = " and ".join(name for name, holds in held if not holds)
    return unmeasured(row, f"**no** ({missed})" if missed else "yes" if held else "") | cells


def table(rows: Sequence[Cells]) -> str:
    columns = [name for name in COLUMNS if any(row.get(name) for row in rows)]
    return tabulate([[row.get(name, "") for name in columns] for row in rows], columns, "github")


def method(peers: Peers, repeats: int, large: bool) -> str:
    """The command, hardware and versions. Paths are left out: they mean nothing on another machine."""
    options = ["--peers PYTHON"] if peers.python else []
    options += [f"--{name} SCRIPT" for name in SCRIPTS if peers.scripts[name]]
    options += [f"--repeats {repeats}", *(["--large"] if large else [])]
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    packages = ", ".join(f"{name} {version(name)}" for name in ("detection-harness", "numpy", "shapely"))
    return (
        f"Measured by `python -m benchmarks {' '.join(options)}`\n"
        f"on {model[1] if model else platform.machine()}, {CORES} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()},\n"
        f"with Python {platform.python_version()}, {packages}."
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
    return f"{run.seconds:.{3 if run.seconds < 0.2 else 2}f} s, {run.megabytes:,.0f} MB"


def _speed_target(faster: float) -> str:
    if faster < 1:
        return f"within {1 / faster:g}×"
    return f"{faster:g}× faster" if faster > 1 else "faster"
