"""Finds the pairs of shapes that may overlap, without a matrix of all pairs."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import numpy as np

from harness.arrays import Floats, Ints, blocks, count_by, offsets, order_by, spans
from harness.errors import InputError

# Inclusive pixels and truncated character centres reach up to one pixel past a bounding box.
REACH = 1.0
# Past this many pairs in one group, it is quicker to search that group by itself:
# in a table of all its pairs, or in a spatial index if it has more shapes than this on one side.
INDEXED_GROUP, LARGEST_TABLE = 3_000, 4_000
BLOCK = 1 << 17
MAX_PAIRS = 10_000_000

Block = TypeVar("Block")


class TooManyPairsError(InputError):
    pass


def near_pairs(a_group: Ints, a_bounds: Floats, b_group: Ints, b_bounds: Floats) -> tuple[Ints, Ints]:
    """Rows of a and b in the same group whose bounds (left, top, right, bottom) come within reach.

    The pairs are sorted by a, then b.
    """
    found = within_limit(near_blocks(a_group, a_bounds, b_group, b_bounds), lambda pairs: len(pairs[0]))
    a, b = map(np.concatenate, zip(*found, strict=True))
    keys = a * len(b_group) + b
    return (a, b) if (keys[1:] > keys[:-1]).all() else np.divmod(np.sort(keys), len(b_group))


def near_blocks(
    a_group: Ints, a_bounds: Floats, b_group: Ints, b_bounds: Floats, reach: float = REACH
) -> Iterator[tuple[Ints, Ints]]:
    """The same pairs, a few at a time and in no order. There is at least one block."""
    a_group, b_group, groups = _compact(a_group, b_group)
    b_order = order_by(b_group)
    b_count = count_by(b_group, groups)
    b_start = offsets(b_count)
    indexed = count_by(a_group, groups) * np.maximum(b_count - 16, 0) > INDEXED_GROUP
    b_reach = b_bounds[:, b_order] + np.array([[-reach], [-reach], [reach], [reach]])

    partners = np.where(indexed, 0, b_count)[a_group]
    rows = np.flatnonzero(partners)
    for block in blocks(partners[rows], BLOCK):
        counts = partners[rows[block]]
        a, b = rows[block].repeat(counts), spans(b_start[a_group[rows[block]]], counts)
        for low, high in ((1, 3), (0, 2)):
            near = np.flatnonzero(
                (a_bounds[low][a] <= b_reach[high][b]) & (a_bounds[high][a] >= b_reach[low][b])
            )
            a, b = a[near], b[near]
        yield a, b_order[b]

    rows = np.flatnonzero(indexed[a_group])
    rows = rows[order_by(a_group[rows])]
    for members in np.split(rows, np.flatnonzero(np.diff(a_group[rows])) + 1) if len(rows) else ():
        first, end = b_start[a_group[members[0]] :][:2]
        search = _by_table if end - first <= LARGEST_TABLE else _by_tree
        for a, b in search(a_bounds.take(members, axis=1), np.ascontiguousarray(b_reach[:, first:end])):
            yield members[a], b_order[first + b]


def _by_table(a_bounds: Floats, b_bounds: Floats) -> Iterator[tuple[Ints, Ints]]:
    # Rounding never reverses an order, so single precision loses no pair.
    with np.errstate(over="ignore"):
        a_single, b = a_bounds.astype(np.float32), b_bounds.astype(np.float32)
    step = max(4 * BLOCK // b.shape[1], 1)
    for first in range(0, a_single.shape[1], step):
        a = a_single[:, first : first + step, None]
        near = (a[0] <= b[2]) & (a[2] >= b[0]) & (a[1] <= b[3]) & (a[3] >= b[1])
        a_rows, b_rows = np.divmod(np.flatnonzero(near), b.shape[1])
        yield first + a_rows, b_rows


def _by_tree(a_bounds: Floats, b_bounds: Floats) -> Iterator[tuple[Ints, Ints]]:
    import shapely

    tree, step = shapely.STRtree(np.asarray(shapely.box(*b_bounds))), max(MAX_PAIRS // b_bounds.shape[1], 1)
    for first in range(0, a_bounds.shape[1], step):
        a, b = tree.query(shapely.box(*a_bounds[:, first : first + step]))
        yield first + a, b


def _compact(a_group: Ints, b_group: Ints) -> tuple[Ints, Ints, int]:
    """Renumbers the groups where a table over all their numbers would dwarf the input."""
    groups = int(max(a_group.max(initial=0), b_group.max(initial=0))) + 1
    if groups <= len(a_group) + len(b_group):
        return a_group, b_group, groups
    distinct, b_index = np.unique(b_group, return_inverse=True)
    # The groups that b lacks all become one, which is empty in b.
    a_index = distinct.searchsorted(a_group)
    a_index[np.append(distinct, -1)[a_index] != a_group] = len(distinct)
    return a_index, b_index, len(distinct) + 1


def within_limit(found: Iterable[Block], size: Callable[[Block], int]) -> Iterator[Block]:
    total = 0
    for block in found:
        if (total := total + size(block)) > MAX_PAIRS:
            raise TooManyPairsError(
                f"More than {MAX_PAIRS:,} pairs of shapes overlap, which is past the limit. "
                "Check that coordinates are in pixels, or thin the predictions with --min-score."
            )
        yield block
