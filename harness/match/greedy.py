"""The two ways in which protocols use shapes up."""

from collections.abc import Callable
from itertools import groupby
from operator import itemgetter

import numpy as np

from harness.arrays import Bools, Floats, Ints, flags, order_by, run_starts, sum_by

FEW = 64


def first_come(chooser: Ints, chosen: Ints, reusable: Bools | None = None) -> Ints:
    """The pairs that a loop in order would accept, each chooser taking its first free choice.

    `chooser` lists each chooser's pairs together, and a `reusable` choice is never used up.
    """
    size = int(chosen.max(initial=-1)) + 1
    chooser = np.cumsum(run_starts(chooser))
    if reusable is not None and reusable.any():
        chosen = np.where(reusable, size + np.arange(len(chosen)), chosen)
        size += len(chosen)
    pairs = np.arange(len(chooser))
    accepted = []
    # A pair that comes first for both its shapes is safe to accept, which settles most in a round or two.
    while len(pairs) > FEW:
        a, b = chooser[pairs], chosen[pairs]
        earliest = np.full(size, len(chooser))
        np.minimum.at(earliest, b, pairs)
        safe = run_starts(a) & (earliest[b] == pairs)
        accepted.append(pairs[safe])
        left = pairs[~(flags(a[safe], len(chooser) + 1)[a] | flags(b[safe], size)[b])]
        slow, pairs = len(left) > 0.9 * len(pairs), left
        if slow:
            break
    served, taken, rest = 0, set(), []
    for pair, a_row, b_row in zip(
        pairs.tolist(), chooser[pairs].tolist(), chosen[pairs].tolist(), strict=True
    ):
        if a_row != served and b_row not in taken:
            served = a_row
            taken.add(b_row)
            rest.append(pair)
    return np.sort(np.concatenate([*accepted, np.array(rest, np.int64)]))


def gather(
    pairs: Bools,
    leaders: tuple[Ints, Bools],
    members: tuple[Ints, Bools],
    share: Floats,
    least: float,
    accept: Callable[[list[int]], bool],
) -> Ints:
    """Splits and merges: each free leader in order gathers its free members, and all are used up if accepted.

    `leaders` and `members` give each pair's row and whether each row is free, which is updated in place.
    A leader whose members' shares cannot come to `least` is not tried. Returns the accepted pairs.
    """
    (leader, leader_free), (member, member_free) = leaders, members
    open_pairs = np.flatnonzero(pairs & leader_free[leader] & member_free[member])
    total = sum_by(leader[open_pairs], share[open_pairs], len(leader_free))
    open_pairs = open_pairs[total[leader[open_pairs]] >= least - 1e-4]
    open_pairs = open_pairs[order_by(leader[open_pairs])]
    accepted: list[int] = []
    used: set[int] = set()
    rows = zip(leader[open_pairs].tolist(), member[open_pairs].tolist(), open_pairs.tolist(), strict=True)
    for _, group in groupby(rows, key=itemgetter(0)):
        gathered = {row: pair for _, row, pair in group if row not in used}
        if gathered and accept(list(gathered.values())):
            used.update(gathered)
            accepted += gathered.values()
    leader_free[leader[accepted]] = member_free[member[accepted]] = False
    return np.array(accepted, np.int64)
