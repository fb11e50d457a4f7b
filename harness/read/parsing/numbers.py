"""Many numbers at once, from text or from Python floats."""

import struct
from collections.abc import Callable, Sequence

import numpy as np

from harness.arrays import Floats

MANY_ROWS, MANY_NUMBERS = 8_000, 60_000
"""Either is worth importing msgspec for."""


def floats(values: Sequence[float]) -> Floats:
    """Packing is twice as quick as NumPy's own conversion of a list."""
    return np.frombuffer(struct.pack(f"{len(values)}d", *values)).copy()


def parse_numbers(rows: list[str], separator: str | None, count: int) -> Floats:
    """Rows of exactly `count` numbers each, or a ValueError."""
    many = len(rows) >= MANY_ROWS or len(rows) * count >= MANY_NUMBERS
    if many and (values := _as_json(rows, separator, count)) is not None:
        return values
    if not all(map(str.strip, rows)):
        raise ValueError("no numbers")
    return np.loadtxt(rows, delimiter=separator, comments=None, ndmin=2).reshape(len(rows), count)


def _as_json(rows: list[str], separator: str | None, count: int) -> Floats | None:
    """msgspec gives the same floats three times as fast, but only from JSON's spelling: not .5 or 007."""
    import msgspec

    separator = separator or " "
    # A null after each row shows that all are equally long.
    text = (f"{separator}null{separator}" if count > 1 else separator).join(rows)
    if separator != "," and "," in text:
        return None
    try:
        values = msgspec.json.decode(f"[{text.replace(separator, ',')}]", type=list[float | None])
        if count > 1:
            if values[count :: count + 1] != [None] * (len(rows) - 1):
                return None
            del values[count :: count + 1]
        return floats(values).reshape(len(rows), count)  # type: ignore[arg-type]
    except (ValueError, msgspec.DecodeError, struct.error):
        return None


def first_refused(rows: list[str], parse: Callable[[list[str]], object]) -> int:
    """The first row that `parse` refuses, by halving, so that a fault needs no parser of its own."""
    low, high = 0, len(rows)
    while high - low > 1:
        middle = (low + high) // 2
        try:
            parse(rows[low:middle])
            low = middle
        except ValueError:
            high = middle
    return low
