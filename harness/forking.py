"""Shares work with a forked child, which changes only the time. A library's caller is never forked."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

Answer = TypeVar("Answer")
Item = TypeVar("Item")

allowed = False
"""Set by a program that owns its process."""
_dying: list[int] = []


def can_fork() -> bool:
    threading = sys.modules.get("threading")
    alone = threading is None or threading.active_count() == 1
    return allowed and sys.platform == "linux" and alone and len(os.sched_getaffinity(0)) > 1


def in_halves(
    work: Callable[[Sequence[Item]], Answer], items: Sequence[Item], least: int = 2
) -> list[Answer]:
    """The answers for each half of the items. With fewer than `least`, or no second core, one answer for all."""
    if len(items) < least or not can_fork():
        return [work(items)]
    half = (len(items) + 1) // 2
    with in_child(partial(work, items[half:])) as second:
        return [work(items[:half]), second()]


@contextmanager
def in_child(work: Callable[[], Answer]) -> Iterator[Callable[[], Answer]]:
    """Starts `work` in a child. If that fails, the parent does the work, and so raises the error itself.

    multiprocessing would take longer to import than a small data set takes to read.
    """
    if not can_fork():
        yield work
        return
    import pickle
    import signal

    reap()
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
                reap()
            finally:
                os._exit(0)
        pipe.close()

        def result() -> Answer:
            with suppress(EOFError, pickle.UnpicklingError):
                return pickle.load(answers)  # Written by our own child, never by a file.
            return work()

        try:
            yield result
        finally:
            with suppress(ProcessLookupError):
                os.kill(child, signal.SIGKILL)
            _dying.append(child)


def reap() -> None:
    """Before the next fork, and at the end. A child takes milliseconds to free its memory, so nobody waits at once."""
    while _dying:
        with suppress(ChildProcessError):
            os.waitpid(_dying.pop(), 0)
