"""Runs a row's commands: their times, their peak memory and whether their scores agree."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from select import select
from tempfile import TemporaryDirectory

import psutil

from benchmarks.commands import Argument, Command, Figures
from benchmarks.rows.row import Row

PATIENCE = 6.0
"""A command is repeated for no more than this many seconds."""


class RowFailedError(Exception):
    """The first line of the message goes into the table, so it holds no path."""


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    figures: Figures
    cpu: float | None
    """Of all its processes. None where a command clocks itself."""
    elapsed: float
    """The whole process, which is longer than `seconds` where a command clocks itself."""


@dataclass
class Stopwatch:
    scratch: Path
    repeats: int
    slow: dict[tuple[Argument, ...], Run] = field(default_factory=dict)
    """The commands that use up `PATIENCE` in one run. Rows share that run."""

    def measure(self, row: Row) -> list[Run]:
        """Ours, then the other's if the row has one. The timed runs take turns, so a busy spell slows both."""
        commands = [row.ours, *filter(None, [row.other])]
        _build({name for each in (*commands, *(row.checked_on or ())) for name in each.inputs}, self.scratch)
        firsts = list(map(self._first, commands))
        if row.tolerance is not None:
            ours, other = map(self._first, row.checked_on) if row.checked_on else firsts
            check_agreement(ours.figures, other.figures, row.tolerance)
        timed: list[list[Run]] = [[] for _ in commands]
        for turn in range(self.repeats):
            for command, first, runs in zip(commands, firsts, timed, strict=True):
                if (turn + 1) * first.elapsed < PATIENCE:
                    runs.append(run(command, self.scratch))
        return [
            replace(_median(runs or [first]), megabytes=first.megabytes)
            for first, runs in zip(firsts, timed, strict=True)
        ]

    def _first(self, command: Command) -> Run:
        """This run has its memory watched, and warms the file cache."""
        first = self.slow.get(command.arguments) or run(command, self.scratch, watch=True)
        if first.elapsed >= PATIENCE:
            self.slow[command.arguments] = first
        return first


def _median(runs: list[Run]) -> Run:
    return sorted(runs, key=lambda each: each.seconds)[(len(runs) - 1) // 2]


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
    megabytes = max(peak, usage.ru_maxrss * 1024) / 1e6
    cpu = None if "seconds" in figures else usage.ru_utime + usage.ru_stime
    return Run(figures.pop("seconds", seconds), megabytes, figures, cpu, seconds)


def _watch(root: psutil.Process) -> int:
    """The most bytes that the process tree held at once. Pages shared after a fork count once."""
    peak, start, ended = 0, time.perf_counter(), os.pidfd_open(root.pid)
    while root.status() != psutil.STATUS_ZOMBIE:
        held = 0
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.Error):
                held += process.memory_full_info().pss
        peak = max(peak, held)
        # Ever more seldom, so that watching does not slow a long run. The wait ends with the process.
        select([ended], [], [], 0.01 + (time.perf_counter() - start) / 20)
    os.close(ended)
    return peak


def _build(names: set[str], scratch: Path) -> None:
    # In another process, because the kernel starts a child's peak memory at its parent's.
    if missing := sorted(name for name in names if not (scratch / name).exists()):
        argv = [sys.executable, "-m", "benchmarks.inputs", str(scratch), *missing]
        built = subprocess.run(argv, cwd=Path(__file__).parents[1], capture_output=True, text=True)
        if built.returncode:
            raise RowFailedError(f"its input could not be built\n{built.stderr[-1000:]}")
