"""Finds the pairs of shapes that may overlap, without a matrix of all pairs."""

import numpy as np

from harness.arrays import Floats, Ints, blocks, count_by, offsets, order_by, owners, spans
from harness.errors import InputError

# Inclusive pixels and truncated character centres reach up to one pixel past a bounding box.
REACH = 1.0
# Past this many pairs in one group, a spatial index is quicker than testing them all.
INDEXED_GROUP = 30_000
BLOCK = 1 << 17
MAX_PAIRS = 10_000_000


class TooManyPairsError(InputError):
    pass


def near_pairs(a_group: Ints, a_bounds: Floats, b_group: Ints, b_bounds: Floats) -> tuple[Ints, Ints]:
    """Rows of a and b in the same group whose bounds (left, top, right, bottom) come within reach.

    The pairs are sorted by a, then b.
    """
    a_group, b_group, groups = _compact(a_group, b_group)
    b_order = order_by(b_group)
    b_count = count_by(b_group, groups)
    b_start = offsets(b_count)
    indexed = count_by(a_group, groups) * np.maximum(b_count - 16, 0) > INDEXED_GROUP
    reach = b_bounds[:, b_order] + np.array([[-REACH], [-REACH], [REACH], [REACH]])

    found = _Found()
    partners = np.where(indexed, 0, b_count)[a_group]
    rows = np.flatnonzero(partners)
    for block in blocks(partners[rows], BLOCK):
        counts = partners[rows[block]]
        a, b = rows[block][owners(counts)], spans(b_start[a_group[rows[block]]], counts)
        for low, high in ((1, 3), (0, 2)):
            near = np.flatnonzero((a_bounds[low][a] <= reach[high][b]) & (a_bounds[high][a] >= reach[low][b]))
            a, b = a[near], b[near]
        found.add(a, b_order[b])
    if not indexed.any():
        return found.joined()

    import shapely

    rows = np.flatnonzero(indexed[a_group])
    rows = rows[order_by(a_group[rows])]
    for members in np.split(rows, np.flatnonzero(np.diff(a_group[rows])) + 1):
        first, end = b_start[a_group[members[0]] :][:2]
        tree = shapely.STRtree(shapely.box(*reach[:, first:end]))
        for some in np.array_split(members, 1 + len(members) * (end - first) // MAX_PAIRS):
            a, b = tree.query(shapely.box(*a_bounds[:, some]))
            found.add(some[a], b_order[first + b])
    a, b = found.joined()
    return np.divmod(np.sort(a * len(b_group) + b), len(b_group))


def _compact(a_group: Ints, b_group: Ints) -> tuple[Ints, Ints, int]:
    """Renumbers the groups where a table over all their numbers would dwarf the input."""
    groups = int(max(a_group.max(initial=0), b_group.max(initial=0))) + 1
    if groups <= 8 * (len(a_group) + len(b_group)):
        return a_group, b_group, groups
    distinct, index = np.unique(np.concatenate([a_group, b_group]), return_inverse=True)
    return index[: len(a_group)], index[len(a_group) :], len(distinct)


class _Found:
    def __init__(self) -> None:
        self.a: list[Ints] = []
        self.b: list[Ints] = []
        self.total = 0

    def add(self, a: Ints, b: Ints) -> None:
        self.total += len(a)
        if self.total > MAX_PAIRS:
            raise TooManyPairsError(
                f"More than {MAX_PAIRS:,} pairs of shapes overlap, which is past the limit. "
                "Check that coordinates are in pixels, or thin the predictions with --min-score."
            )
        self.a.append(a)
        self.b.append(b)

    def joined(self) -> tuple[Ints, Ints]:
        return np.concatenate(self.a), np.concatenate(self.b)
