"""The ledger: the matches, and for every shape a credit, a weight, an outcome and the reason for it.

Recall is the ground truth's credits over its weights, and precision the same for the predictions.
Everything after matching reads the ledger and never matches again.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any

import numpy as np

from harness.arrays import Bools, Codes, Floats, Ints, count_by, order_by
from harness.match.reasons import Why


class Outcome(IntEnum):
    DROPPED = 0
    """A prediction that took no part: past the limit per image, or too far from every lexicon word."""
    IGNORED = 1
    MATCHED = 2
    SPLIT = 3
    MERGED = 4
    MISREAD = 5
    MISSED = 6
    FALSE_ALARM = 7
    DUPLICATE = 8

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


@dataclass(frozen=True, eq=False)
class Entries:
    """One side of the ledger, row for row with the scene's table."""

    credit: Floats
    weight: Floats
    outcome: Codes
    counts: dict[str, Floats] = field(default_factory=dict)
    """Side counts, which are reported as their sums."""
    reason: Codes | None = None
    """The rule that decided: n for `rules.reasons[n - 1]`, 0 for none. This and the next two come on request."""
    partner: Ints | None = None
    """The row of the other side that the reason speaks of, or -1."""
    measured: Floats | None = None
    """The value that the rule tested, or NaN."""


@dataclass(frozen=True, eq=False)
class Levels:
    """Objects are matched once per size range and IoU threshold; `Entries` shows the first of each."""

    gt_counted: Bools
    """Shape (objects, sizes)."""
    pred_counted: Bools
    """Whether a prediction that matches nothing is a false alarm: shape (predictions, sizes)."""
    rows: Ints
    """The predictions that take an object at some size and threshold."""
    outcome: Codes
    """MATCHED, FALSE_ALARM or IGNORED for each of `rows`: shape (rows, sizes, thresholds)."""
    place: Ints
    """For each of `rows`, how many predictions of its image and class come before it, where a rule asks."""


@dataclass(frozen=True, eq=False)
class Ledger:
    gt: Entries
    pred: Entries
    match_gt: Ints
    match_pred: Ints
    """Match k joins rows `match_gt[k]` and `match_pred[k]`. Sorted by ground-truth row, then prediction."""
    levels: Levels | None = None
    remarks: Counter[str] = field(default_factory=Counter)
    """Counts of oddities that the user should hear of."""
    explain: Callable[[], tuple[Why, Why]] | None = None
    """Set by a matcher, and run by the engine if reasons are wanted: the ground truth's and the predictions'."""


def text_ledger(
    words: Bools,
    live: Bools,
    matches: tuple[Ints, Ints],
    credits: tuple[Floats, Floats],
    weights: tuple[Floats | Ints, Floats | Ints] | None = None,
    misread: Bools | None = None,
    explain: Callable[[], tuple[Why, Why]] | None = None,
) -> Ledger:
    """Names each shape's outcome from the matches. Without `weights`, each word and live prediction weighs 1."""
    order = order_by(*matches)
    gt, pred = matches[0][order], matches[1][order]
    split, merged = count_by(gt, len(words))[gt] > 1, count_by(pred, len(live))[pred] > 1
    wrong = np.zeros(len(gt), bool) if misread is None else misread[order]
    sides = []
    for side, (counted, rows, unmatched) in enumerate(
        ((words, gt, Outcome.MISSED), (live, pred, Outcome.FALSE_ALARM))
    ):
        outcome = np.where(counted, unmatched, Outcome.IGNORED).astype(np.int8)
        outcome[rows] = Outcome.MATCHED
        outcome[rows[wrong]] = Outcome.MISREAD
        # A shape in both a split and a merge is named for what happened to its own side.
        for pairs, name in ((split, Outcome.SPLIT), (merged, Outcome.MERGED))[:: 1 if side else -1]:
            outcome[rows[pairs]] = name
        weight = counted if weights is None else counted * weights[side]
        sides.append(Entries(credits[side], weight.astype(np.float64), outcome))
    return Ledger(sides[0], sides[1], gt, pred, explain=explain)


def merge(parts: list[tuple[Ledger, Ints, Ints]], gt_size: int, pred_size: int) -> Ledger:
    """The ledger of a scene from those of its parts, each with its rows. A prediction in no part is dropped."""
    ledgers, gt_rows, pred_rows = zip(*parts, strict=True)

    def placed(columns: list[Any], rows: tuple[Ints, ...], size: int, blank: float = 0) -> Any:
        whole = np.full((size, *columns[0].shape[1:]), blank, columns[0].dtype)
        for column, where in zip(columns, rows, strict=True):
            whole[where] = column
        return whole

    def renumbered(indices: list[Ints], rows: tuple[Ints, ...]) -> Ints:
        return np.concatenate([where[index] for index, where in zip(indices, rows, strict=True)])

    def entries(sides: list[Entries], rows: tuple[Ints, ...], others: tuple[Ints, ...], size: int) -> Entries:
        whole = Entries(
            placed([side.credit for side in sides], rows, size),
            placed([side.weight for side in sides], rows, size),
            placed([side.outcome for side in sides], rows, size),
            {name: placed([side.counts[name] for side in sides], rows, size) for name in sides[0].counts},
        )
        if sides[0].reason is None:
            return whole
        partners = [np.append(other, -1)[side.partner] for side, other in zip(sides, others, strict=True)]
        return replace(
            whole,
            reason=placed([side.reason for side in sides], rows, size),
            partner=placed(partners, rows, size, -1),
            measured=placed([side.measured for side in sides], rows, size, np.nan),
        )

    levels = None
    if each := [ledger.levels for ledger in ledgers if ledger.levels]:
        levels = Levels(
            placed([part.gt_counted for part in each], gt_rows, gt_size),
            placed([part.pred_counted for part in each], pred_rows, pred_size),
            renumbered([part.rows for part in each], pred_rows),
            np.concatenate([part.outcome for part in each]),
            np.concatenate([part.place for part in each]),
        )
    return Ledger(
        entries([ledger.gt for ledger in ledgers], gt_rows, pred_rows, gt_size),
        entries([ledger.pred for ledger in ledgers], pred_rows, gt_rows, pred_size),
        renumbered([ledger.match_gt for ledger in ledgers], gt_rows),
        renumbered([ledger.match_pred for ledger in ledgers], pred_rows),
        levels,
        sum((ledger.remarks for ledger in ledgers), Counter()),
    )


def part(ledger: Ledger, gt_rows: Ints, pred_rows: Ints) -> Ledger:
    """The ledger of some whole images, whose rows are given in order. It has no reasons and no remarks."""

    def entries(side: Entries, rows: Ints) -> Entries:
        counts = {name: column[rows] for name, column in side.counts.items()}
        return Entries(side.credit[rows], side.weight[rows], side.outcome[rows], counts)

    levels, matches = ledger.levels, np.isin(ledger.match_gt, gt_rows)
    if levels:
        own = np.isin(levels.rows, pred_rows)
        levels = Levels(
            levels.gt_counted[gt_rows],
            levels.pred_counted[pred_rows],
            pred_rows.searchsorted(levels.rows[own]),
            levels.outcome[own],
            levels.place[own],
        )
    return Ledger(
        entries(ledger.gt, gt_rows),
        entries(ledger.pred, pred_rows),
        gt_rows.searchsorted(ledger.match_gt[matches]),
        pred_rows.searchsorted(ledger.match_pred[matches]),
        levels,
    )
