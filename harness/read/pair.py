"""Reads both sides, at once if the caller allows a second process."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.options import ReadOptions
from harness.read.recognise import Plan, recognise
from harness.read.sides import fit_predictions, parse, read_predictions, read_truth, within_memory
from harness.read.source import open_source
from harness.shapes import Shapes


def read_pair(gt: Path, pred: Path, options: ReadOptions, *, fork: bool = False) -> tuple[Shapes, Shapes]:
    """The ground truth and the predictions aligned to it.

    `fork` changes only the time. It is for a program that owns its process, never for a library's caller.
    """
    if not (fork and _can_fork() and (gt.is_file() or gt.is_dir())):
        truth = read_truth(gt, options)
        return truth, read_predictions(pred, truth, options)
    side = options.side(is_truth=False)
    early: list[tuple[Plan, Dump]] = []
    with _in_child(lambda: read_truth(gt, options)) as result, within_memory(pred):
        source = None
        # A fault here may not be one once the ground truth is known, and one in the ground truth comes first.
        with suppress(InputError):
            source = open_source(pred, side.encoding)
            guess = recognise(source, side, None)
            early.append((guess, parse(source, guess, side)))
        truth = result()
        opened = source or open_source(pred, side.encoding)

        def parsed(plan: Plan) -> Dump:
            if early and early[0][0] == plan:
                return early.pop()[1]
            early.clear()
            return parse(opened, plan, side)

        confirmed = early and early[0][1].shapes.kind == truth.kind
        plan = early[0][0] if confirmed else recognise(opened, side, truth.kind)
        return truth, fit_predictions(opened, plan, truth, options, parsed)


def _can_fork() -> bool:
    threading = sys.modules.get("threading")
    alone = threading is None or threading.active_count() == 1
    return sys.platform == "linux" and alone and len(os.sched_getaffinity(0)) > 1


@contextmanager
def _in_child(work: Callable[[], Shapes]) -> Iterator[Callable[[], Shapes]]:
    """Starts `work` in a child. If that fails, the parent does the work, and so raises the error itself.

    multiprocessing would take longer to import than a small data set takes to read.
    """
    import pickle
    import signal

    reading, writing = os.pipe()
    with open(reading, "rb") as answers, open(writing, "wb") as pipe:  # noqa: PTH123
        try:
            child = os.fork()
        except OSError:
            yield work
            return
        if not child:
            try:
                answers.close()
                pickle.dump(work(), pipe, pickle.HIGHEST_PROTOCOL)
                pipe.close()
            finally:
                os._exit(0)
        pipe.close()

        def result() -> Shapes:
            with suppress(EOFError, pickle.UnpicklingError):
                table: Shapes = pickle.load(answers)  # Written by our own child, never by a file.
                return table
            return work()

        try:
            yield result
        finally:
            with suppress(ProcessLookupError, ChildProcessError):
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
