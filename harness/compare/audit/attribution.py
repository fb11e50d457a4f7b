"""Exact splits of a change in a ratio or in hmean. Swapping A and B changes the sign of every part."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from harness.arrays import Bools, Floats, sum_by
from harness.compare.audit.account import NOISE, Cause, culprits, images_behind
from harness.match.figures import exact_totals, recall_precision_hmean
from harness.match.ledger import Entries
from harness.summarise.result import Result

SIDES = {"gt": "recall", "pred": "precision"}


def ratio_parts(a: tuple[Floats, Floats], b: tuple[Floats, Floats]) -> Floats:
    """Each row's part in the change of Σcredit / Σweight, given both columns under A and under B.

    With R the ratio, W the total weight and bars for means over A and B, Δcredit = R̄·ΔW + W̄·ΔR.
    """
    totals = [float(weight.sum()) for _, weight in (a, b)]
    mean_ratio = sum(side[0].sum() / total for side, total in zip((a, b), totals, strict=True) if total) / 2
    return (b[0] - a[0] - mean_ratio * (b[1] - a[1])) / (sum(totals) / 2 or 1)


def slopes(a: Result, b: Result) -> dict[str, float]:
    """By side, what a change in recall and in precision is worth in the headline figure between A and B.

    At one precision P, Δhmean = ΔR · 2P² / ((R₁ + P)(R₂ + P)). The mean of that over both P, and the same
    for precision, account for the whole change.
    """
    if (rules := a.protocol.rules).headline != "hmean":  # It is recall, or an error rate: 1 less that.
        return {"gt": -1.0 if rules.lower_is_better else 1.0, "pred": 0.0}
    recall, precision, _ = recall_precision_hmean(np.array([exact_totals(r.image_counts) for r in (a, b)]))
    return {
        side: float(sum(fixed**2 / np.prod(moving + fixed) for fixed in other if fixed))
        for side, moving, other in (("gt", recall, precision), ("pred", precision, recall))
    }


def floored_counts(result: Result) -> Floats:
    """The image counts, a side's credits being all 0 where their sum is negative."""
    counts = result.image_counts
    return counts if result.protocol.rules.lower_is_better else counts * (counts.sum(axis=0) >= 0)


@dataclass(frozen=True, eq=False)
class Attribution:
    """The change in recall and in precision between two text results on one scene, by side and shape."""

    shapes: dict[str, Floats]
    floors: dict[str, Floats]
    """By image: the part that comes of raising negative credits to 0."""
    slopes: dict[str, float]

    @staticmethod
    def between(a: Result, b: Result, ordinary: Mapping[str, Bools] | None = None) -> "Attribution":
        """With `ordinary` shapes for each side, weights are counted in units of such a shape."""
        shapes, floors = {}, {}
        for side in SIDES:
            columns = (_columns(result, side, ordinary and ordinary[side]) for result in (a, b))
            shapes[side], floors[side] = np.split(ratio_parts(*columns), [len(getattr(a.scene, side))])
        return Attribution(shapes, floors, slopes(a, b))

    def cause(
        self,
        name: str,
        about: str,
        chosen: Mapping[str, Bools] | None,
        results: Mapping[str, Result],
        **details: Any,
    ) -> Cause:
        """The cause that owns the chosen shapes; with None, all shapes and the floors."""
        figures, shapes = {}, {}
        for side, figure in SIDES.items():
            parts = self.shapes[side] if chosen is None else self.shapes[side] * chosen[side]
            figures[figure] = float(parts.sum() + (self.floors[side].sum() if chosen is None else 0)) + 0.0
            rows = np.flatnonzero(np.abs(parts) > NOISE)
            shapes[side] = culprits(side, rows, parts[rows] * self.slopes[side], **results)
        amount = sum(figures[figure] * self.slopes[side] for side, figure in SIDES.items())
        floors = sum(self.floors[side] * self.slopes[side] for side in SIDES) if chosen is None else 0.0
        has_sides = results["a"].protocol.rules.headline == "hmean"
        images = images_behind(shapes, floors)
        return Cause(name, about, amount, images, shapes, (figures if has_sides else {}) | details)


def _columns(result: Result, side: str, ordinary: Any) -> tuple[Floats, Floats]:
    """Credits and weights of the shapes, then of one weightless row per image for its floor."""
    entries: Entries = getattr(result.ledger, side)
    raw = sum_by(getattr(result.scene, side).image, entries.credit, len(result.scene.images))
    raised = floored_counts(result)[:, 0 if side == "gt" else 2] - raw
    credit, weight = np.concatenate([entries.credit, raised]), np.concatenate([entries.weight, 0 * raised])
    if ordinary is None or not counts_characters(result):
        return credit, weight
    sample = entries.weight[ordinary] if ordinary.any() else result.ledger.gt.weight
    unit = sample.sum() / np.count_nonzero(sample) if sample.any() else 1.0
    credit, weight = credit / unit, weight / unit
    # Ordinary shapes earn all that they weigh, so evening them out changes neither total.
    credit[np.flatnonzero(ordinary)] = weight[np.flatnonzero(ordinary)] = 1
    return credit, weight


def counts_characters(result: Result) -> bool:
    return result.protocol.rules.unit == "character"
