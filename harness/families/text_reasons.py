"""The reasons that text families share, and the choice of the pair that each shape's reason speaks of."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from harness.arrays import Bools, Floats, Ints, falling_ranks, flags, order_by, run_starts
from harness.match.cutoff import Cut
from harness.match.ledger import Ledger, Outcome
from harness.match.reasons import Reason, Why
from harness.overlap.shares import Shares
from harness.rules.family import Rules

UNMATCHED = Outcome.MISSED, Outcome.FALSE_ALARM
GROUPED = Outcome.SPLIT, Outcome.MERGED
GT, PRED = 0, 1
THRESHOLDS = ("iou", "dont_care", "tr", "tp", "threshold")
SHOWN = 0.001

Case = tuple[Reason, Bools | bool, Floats | Ints | float]
"""A reason, the pairs for which it holds, and what was measured on each pair."""


class Always(Reason):
    DONT_CARE = "It is a don't-care, so finding it is not required.", Outcome.IGNORED
    NOT_FOUND = "No prediction that takes part overlaps it.", Outcome.MISSED
    ONLY_IGNORED = (
        "The prediction that overlaps it most is ignored for lying on a don't-care.",
        Outcome.MISSED,
    )
    STRAY = "It overlaps no word and no don't-care.", Outcome.FALSE_ALARM
    NEAR_DONT_CARE = "It overlaps no word, and too little of it lies on a don't-care.", Outcome.FALSE_ALARM


ALWAYS = (*Cut, *Always)


class Excused(Reason):
    """For the families that have the rule `dont_care`."""

    ON_DONT_CARE = (
        "{measured:.1%} of it lies on a don't-care, and more than {dont_care:.1%} excuses it.",
        Outcome.IGNORED,
    )


class Telling:
    """Both sides' reasons. It starts with those of `Always`, and each call overrides them for some shapes."""

    def __init__(self, ledger: Ledger, shares: Shares, reasons: tuple[Reason, ...]) -> None:
        self.shares, self.rows = shares, (shares.gt, shares.pred)
        self.outcomes = ledger.gt.outcome, ledger.pred.outcome
        self.sides = Why(len(ledger.gt.outcome), reasons), Why(len(ledger.pred.outcome), reasons)
        size = len(ledger.pred.outcome)
        self.is_match = np.isin(shares.gt * size + shares.pred, ledger.match_gt * size + ledger.match_pred)
        gt, pred = self.outcomes[GT][shares.gt], self.outcomes[PRED][shares.pred]
        self.counts = (gt > Outcome.IGNORED) & (pred > Outcome.IGNORED)
        """The pairs of a word and a live prediction."""
        self.one_is_taken = ~(np.isin(gt, UNMATCHED) & np.isin(pred, UNMATCHED))

        self.shapes(GT, Always.DONT_CARE, self.outcomes[GT] == Outcome.IGNORED)
        self.shapes(GT, Always.NOT_FOUND, self.outcomes[GT] == Outcome.MISSED)
        self.shapes(PRED, Always.STRAY, self.outcomes[PRED] == Outcome.FALSE_ALARM)
        self.pairs((Outcome.FALSE_ALARM,), (shares.area > 0), (Always.NEAR_DONT_CARE, True, np.nan))

    def shapes(self, side: int, reason: Reason, chosen: Bools, measured: Floats | Ints | None = None) -> None:
        """Keeps each shape's partner. `measured` has a value for every shape of the side."""
        why = self.sides[side]
        why.put(
            reason,
            chosen,
            why.partner[chosen],
            np.nan if measured is None else measured[chosen].astype(np.float64),
        )

    def pairs(
        self,
        outcomes: tuple[int, ...],
        among: Bools,
        *cases: Case,
        rank: Floats | None = None,
        sides: tuple[int, ...] = (GT, PRED),
    ) -> None:
        """Each shape with one of the outcomes takes its best pair, and the first case that holds for that."""
        rank = self.shares.iou if rank is None else rank
        for side in sides:
            why, own, other = self.sides[side], self.rows[side], self.rows[1 - side]
            best = np.flatnonzero(among & np.isin(self.outcomes[side], outcomes)[own])
            best = best[order_by(own[best], falling_ranks(rank[best]))]
            best = best[run_starts(own[best])]
            for reason, holds, measured in reversed(cases):
                chosen = best[np.broadcast_to(holds, own.shape)[best]]
                why.put(
                    reason, own[chosen], other[chosen], 1.0 * np.broadcast_to(measured, own.shape)[chosen]
                )

    def ignored(self, reason: Reason, on_dont_care: Floats) -> None:
        """The ignored predictions, given the share that was tested for each pair."""
        among = self.outcomes[GT][self.shares.gt] == Outcome.IGNORED
        rank = on_dont_care + self.shares.of_pred
        self.pairs((Outcome.IGNORED,), among, (reason, True, on_dont_care), rank=rank, sides=(PRED,))

    def unmatched(self, *cases: Case, fits: Bools, near: Bools | bool = False) -> None:
        """Speaks of a pair that `fits` before any other. Pairs that are `near` count as overlapping."""
        shares = self.shares
        ignored = self.outcomes[PRED][shares.pred] == Outcome.IGNORED
        touching, rank = (shares.area > 0) | near, np.clip(shares.iou, 0, 1) + 2 * (fits & self.counts)
        cases = ((Always.ONLY_IGNORED, ignored, np.nan), *cases)
        self.pairs(UNMATCHED, touching & (self.counts | ignored), *cases, rank=rank)

    def matched(self, *cases: Case) -> None:
        """The shapes of one-to-one matches."""
        self.pairs((Outcome.MATCHED, Outcome.MISREAD), self.is_match, *cases)

    def grouped(self, split: tuple[Reason, Floats | Ints], merged: tuple[Reason, Floats | Ints]) -> None:
        """The shapes of splits and of merges, each with a measure for every word, or every prediction."""
        partners = self.shares.partners(self.is_match)
        for outcome, (reason, measured), rows, count in zip(
            GROUPED, (split, merged), self.rows, partners, strict=True
        ):
            self.pairs((outcome,), self.is_match & (count > 1), (reason, True, measured[rows]))

    def flagged(self, pairs: Ints) -> Bools:
        return flags(pairs, len(self.shares.gt))


def kept_apart(sides: tuple[Why, Why], rules: Rules) -> tuple[Why, Why]:
    """Moves a value by one unit of the last digit shown where it would look equal to the threshold beside it."""
    for code, reason in enumerate(rules.reasons, 1):
        for threshold in (getattr(rules, name) for name in THRESHOLDS if f"{{{name}" in reason.wording):
            for why in sides:
                gap = why.measured - threshold
                near = (why.reason == code) & (np.abs(gap) > 1e-7) & (np.abs(gap) < 0.51 * SHOWN)
                why.measured[near] = threshold + SHOWN * np.sign(gap[near])
    return sides


def explained(ledger: Ledger, shares: Shares, rules: Rules, tell: Callable[[Telling], None]) -> Ledger:
    """The ledger, which will call `tell` if it is asked for its reasons."""

    def explain() -> tuple[Why, Why]:
        telling = Telling(ledger, shares, rules.reasons)
        tell(telling)
        return kept_apart(telling.sides, rules)

    return replace(ledger, explain=explain)
