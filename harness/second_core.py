"""Work in a forked child, for a program that owns its process. A library's caller is never forked."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

Answer = TypeVar("Answer")


def can_fork() -> bool:
    threading = sys.modules.get("threading")
    alone = threading is None or threading.active_count() == 1
    return sys.platform == "linux" and alone and len(os.sched_getaffinity(0)) > 1


@contextmanager
def in_child(work: Callable[[], Answer]) -> Iterator[Callable[[], Answer]]:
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

        def result() -> Answer:
            with suppress(EOFError, pickle.UnpicklingError):
                return pickle.load(answers)  # Written by our own child, never by a file.
            return work()

        try:
            yield result
        finally:
            with suppress(ProcessLookupError, ChildProcessError):
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
