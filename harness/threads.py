"""Overlaps two pieces of array work. NumPy lets other threads run while it sorts, gathers and sums."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

WORTH_A_THREAD = 100_000
"""In rows."""


@contextmanager
def meanwhile(prepare: Callable[[], object], rows: int) -> Iterator[None]:
    """Runs `prepare` beside the block. It only fills caches, so whatever it leaves undone is done on demand."""
    if rows < WORTH_A_THREAD:
        yield
        return
    from threading import Thread

    def quietly() -> None:
        with suppress(Exception):  # The caller meets the same error when it asks for the result.
            prepare()

    (thread := Thread(target=quietly)).start()
    try:
        yield
    finally:
        thread.join()
