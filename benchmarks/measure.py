"""Runs a row's commands: their times, their peak memory and whether their scores agree."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from benchmarks.commands import Command, Figures
from benchmarks.rows import Row

SAMPLE_SECONDS = 0.01


class RowFailedError(Exception):
    """The first line of the message goes into the table, so it holds no path."""


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    figures: Figures


def measure(row: Row, scratch: Path, repeats: int) -> list[Run]:
    """Ours, then the other's if the row has one.

    Watching memory takes time, so it has a run to itself, which also warms the file cache. The timed runs take
    turns, so that a busy spell slows both sides.
    """
    commands = [row.ours, *filter(None, [row.other])]
    _build({name for command in (*commands, *(row.checked_on or ())) for name in command.inputs}, scratch)
    watched = [run(command, scratch, watch=True) for command in commands]
    if row.tolerance is not None:
        ours, other = [run(command, scratch) for command in row.checked_on] if row.checked_on else watched
        check_agreement(ours.figures, other.figures, row.tolerance)
    turns = [[run(command, scratch).seconds for command in commands] for _ in range(repeats)]
    return [
        Run(median(seconds), first.megabytes, first.figures)
        for first, seconds in zip(watched, zip(*turns, strict=True), strict=True)
    ]


def check_agreement(ours: Figures, other: Figures, tolerance: float) -> None:
    if not other:
        raise RowFailedError("there is no score to compare")
    for name, value in other.items():
        if ours.get(name) is None or not abs(ours[name] - value) <= tolerance:
            raise RowFailedError(f"our {name} is {ours.get(name)}, not {value}")


def run(command: Command, scratch: Path, *, watch: bool = False) -> Run:
    """Runs in an empty folder, so that nothing is left over from the run before."""
    argv = command.argv(scratch)
    with TemporaryDirectory(dir=scratch) as folder:
        out, err = Path(folder, "stdout"), Path(folder, "stderr")
        with out.open("w") as stdout, err.open("w") as stderr:
            start = time.perf_counter()
            process = subprocess.Popen(
                argv, cwd=folder, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr
            )
            peak = _watch(psutil.Process(process.pid)) if watch else 0
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        printed, complaint = out.read_text(), err.read_text()[-1000:]
    if process.returncode:
        raise RowFailedError(f"{command.label} exited with {process.returncode}\n{complaint}")
    try:
        figures = command.read(printed)
    except (ValueError, LookupError, SyntaxError):
        raise RowFailedError(f"{command.label} printed no score\n{complaint}") from None
    # The kernel's figure is for the largest single process, but it misses no spike between samples.
    return Run(figures.pop("seconds", seconds), max(peak, usage.ru_maxrss * 1024) / 1e6, figures)


def _watch(root: psutil.Process) -> int:
    """The most bytes that the process tree held at once. Pages shared after a fork count once."""
    peak = 0
    while root.status() != psutil.STATUS_ZOMBIE:
        held = 0
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.Error):
                held += process.memory_full_info().pss
        peak = max(peak, held)
        time.sleep(SAMPLE_SECONDS)
    return peak


def _build(names: set[str], scratch: Path) -> None:
    # In another process, because the kernel starts a child's peak memory at its parent's.
    if missing := sorted(name for name in names if not (scratch / name).exists()):
        argv = [sys.executable, "-m", "benchmarks.inputs", str(scratch), *missing]
        built = subprocess.run(argv, cwd=Path(__file__).parents[1], capture_output=True, text=True)
        if built.returncode:
            raise RowFailedError(f"its input could not be built\n{built.stderr[-1000:]}")
