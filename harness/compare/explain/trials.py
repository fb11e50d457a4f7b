"""Measures the claimed figures under many variants, sharing whatever work they have in common."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from harness.arrays import Floats
from harness.compare.claims import Figure, measures
from harness.compare.explain.chance import REACHES
from harness.overlap.scene import Scene
from harness.rules.family import Rules
from harness.rules.protocol import Protocol
from harness.summarise.result import Result, evaluate

ROUND_CUTOFFS = np.array([0.001, 0.005, 0.01, 0.02, *(np.arange(1, 20) / 20), 0.99])


@dataclass(frozen=True, eq=False)
class Trial:
    """One set of rules, at one or more score cut-offs."""

    protocol: Protocol
    departures: int
    """A round cut-off counts as one, and any other as two."""
    values: Floats
    """Shape (cut-offs, claimed figures)."""
    cutoffs: Floats | None = None


class Bench:
    def __init__(self, scene: Scene, figures: dict[str, Figure]) -> None:
        self.scene, self.keys = scene, list(figures)
        # Under these, a result bears on neither a match nor its chance.
        self._floors = {key: each.value - (max(REACHES) + 1) * each.unit for key, each in figures.items()}
        self._tried: set[Rules | None] = {None}

    def trials(self, variant: Protocol, departures: int) -> list[Trial]:
        """Empty if the variant does not give every claimed figure."""
        if (stand_in := variant.rules.stand_in(self.keys, departures)) in self._tried:
            return []
        self._tried.add(stand_in)
        cutoffs = self.round_cutoffs if departures < 2 else np.zeros(0)
        if (values := variant.rules.at_cutoffs(self.scene, self._floors, cutoffs)) is None:
            found = list(self._from_result(variant, departures))
        else:
            found = [
                Trial(variant, departures, values[:1]),
                Trial(variant, departures + 1, values[1:], cutoffs[: len(values) - 1]),
            ]
        return [each for each in found if len(each.values) and not np.isnan(each.values).any()]

    @cached_property
    def round_cutoffs(self) -> Floats:
        """Those that drop some predictions and keep some."""
        score = self.scene.pred.score
        if score is None or not len(score):
            return np.zeros(0)
        cutoffs = (ROUND_CUTOFFS * (100 if score.max() > 1 else 1)).round(6)
        return cutoffs[(cutoffs > score.min()) & (cutoffs <= score.max())]

    def _from_result(self, variant: Protocol, departures: int) -> Iterator[Trial]:
        rules = variant.rules
        result = evaluate(self.scene, [variant])[0]
        found = measures(result)
        yield Trial(variant, departures, np.array([[found.get(key) for key in self.keys]], float))
        # Other families match afresh for each cut-off, which only their presets are worth.
        affordable = departures <= rules.serves_high_scores_first
        # The curve pools all shapes, which a family's own precision and recall need not do.
        pooled = set(self.keys) <= {
            key for key, value in result.figures.counted().items() if found.get(key) == value
        }
        if affordable and result.has_scores and pooled:
            yield from self._along_curve(variant, departures, result)

    def _along_curve(self, variant: Protocol, departures: int, result: Result) -> Iterator[Trial]:
        curve = result.curve
        values = np.column_stack([curve.columns()[key] for key in self.keys])
        if not curve.thinned:
            rows = np.searchsorted(-curve.cutoff, -self.round_cutoffs, "right") - 1
            yield Trial(variant, departures + 1, values[rows[rows >= 0]], self.round_cutoffs[rows >= 0])
        if not departures:
            yield Trial(variant, 2, values[:-1], curve.cutoff[:-1])
