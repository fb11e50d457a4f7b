"""Array types, and the ragged-array idioms that stand in for loops over shapes."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Codes = NDArray[np.int8]


def offsets(counts: Ints | Bools) -> Ints:
    """Where each run of the given lengths starts, then where the last one ends."""
    starts = np.zeros(len(counts) + 1, np.int64)
    np.cumsum(counts, out=starts[1:])
    return starts


def spans(starts: Ints, counts: Ints) -> Ints:
    """`range(start, start + count)` for every run, joined."""
    ends = offsets(counts)
    return np.repeat(starts - ends[:-1], counts) + np.arange(ends[-1])


def owners(counts: Ints) -> Ints:
    """For runs of the given lengths, the run that each element belongs to."""
    return np.repeat(np.arange(len(counts)), counts)


def run_starts(keys: Ints | Floats) -> Bools:
    """True at the first element of each run of equal keys."""
    first = np.ones(len(keys), bool)
    first[1:] = keys[1:] != keys[:-1]
    return first


def run_ends(keys: Ints | Floats) -> Bools:
    """True at the last element of each run of equal keys."""
    return run_starts(keys[::-1])[::-1]


def count_by(index: Ints, size: int) -> Ints:
    return np.bincount(index, minlength=size)


def sum_by(index: Ints, values: Floats | Ints | Bools, size: int) -> Floats:
    """Sums in element order, as a loop would: exact ties with a threshold depend on it."""
    return np.bincount(index, values, size).astype(np.float64, copy=False)


def flags(index: Ints, size: int) -> Bools:
    """True at the given positions."""
    mask = np.zeros(size, bool)
    mask[index] = True
    return mask


def present(index: Ints) -> Ints:
    """`np.unique` for small numbers from 0, without its import of `numpy.ma`."""
    return np.flatnonzero(np.bincount(index))


def among(values: Ints, pool: Ints) -> Bools:
    """`np.isin` for numbers from 0. That one sorts a sparse pool, and imports `numpy.ma` to do so."""
    size = int(max(values.max(initial=0), pool.max(initial=0))) + 1
    return flags(pool, size)[values] if size <= 2**26 else np.isin(values, pool)


def ratio(top: Floats | Ints, bottom: Floats | Ints) -> Floats:
    """`top / bottom`, and 0 where `bottom` is 0."""
    out = np.zeros(np.broadcast_shapes(top.shape, bottom.shape))
    np.divide(top, bottom, out=out, where=bottom != 0)
    return out


def blocks(costs: Ints, budget: int) -> list[slice]:
    """Consecutive slices that each cost about `budget`, so that temporary arrays stay small."""
    cuts = np.flatnonzero(run_starts(offsets(costs)[:-1] // budget)).tolist()
    return [slice(*ends) for ends in zip(cuts or [0], [*cuts[1:], len(costs)], strict=True)]


def falling_ranks(values: Floats) -> Ints:
    """0 for the greatest value, 1 for the next, and so on; equal values share a rank."""
    order = np.argsort(-values)
    ranks = np.empty(len(values), np.int64)
    ranks[order] = np.cumsum(run_starts(values[order])) - 1
    return ranks


def order_by(*keys: Ints) -> Ints:
    """The stable order by the first key, then the second, and so on. No key is negative.

    NumPy sorts plain integers many times faster than it sorts stably, so keys and position are packed into one.
    """
    size = len(keys[0])
    widths = [int(key.max(initial=0)).bit_length() for key in keys]
    if sum(widths) + size.bit_length() > 63:
        return np.lexsort(keys[::-1])
    packed = np.zeros(size, np.int64)
    for key, width in zip((*keys, np.arange(size)), (*widths, size.bit_length()), strict=True):
        packed <<= width
        packed |= key
    packed.sort()
    return packed & ((1 << size.bit_length()) - 1)
