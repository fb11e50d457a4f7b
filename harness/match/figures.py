"""A ledger's figures. Unless a family says otherwise: recall, precision and hmean, from four sums per image."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from harness.arrays import Floats, ratio, sum_by
from harness.match.ledger import Ledger
from harness.overlap.scene import Scene
from harness.rules.family import Rules

if TYPE_CHECKING:
    from harness.families.objects.ranking import Ranking

COLUMNS = ("recall_credit", "gt_total", "precision_credit", "pred_total")
COUNTED = ("recall", "precision", "hmean")
Metrics = dict[str, float | int | None]
# Whole numbers, which float32 adds exactly, and so identically on every machine.
Weights = NDArray[np.float32]


@dataclass(frozen=True, eq=False, repr=False)
class Figures:
    scene: Scene
    ledger: Ledger
    rules: Rules

    @cached_property
    def image_counts(self) -> Floats:
        """One row of `COLUMNS` per image."""
        scene, ledger = self.scene, self.ledger
        sides = (scene.gt.image, ledger.gt), (scene.pred.image, ledger.pred)
        sums = [
            sum_by(image, column, len(scene.images))
            for image, side in sides
            for column in (side.credit, side.weight)
        ]
        return np.column_stack(sums)

    def metrics(self) -> Metrics:
        """Fractions, then whole counts; None where undefined."""
        counts = self.ledger.gt.counts | self.ledger.pred.counts
        return {**self.counted(), **{name: int(column.sum()) for name, column in counts.items()}}

    def counted(self) -> dict[str, float]:
        figures = recall_precision_hmean(exact_totals(self.image_counts))
        return dict(zip(COUNTED, map(float, figures), strict=True))

    def per_image(self) -> dict[str, Floats]:
        """The columns of a table with a row for each image: counts, then figures."""
        columns = (*self.image_counts.T, *recall_precision_hmean(self.image_counts))
        return dict(zip((*COLUMNS, *COUNTED), columns, strict=True))

    def headline_of(self, totals: Floats) -> Floats:
        """From sums of `COLUMNS`, which run along the last axis."""
        return recall_precision_hmean(totals)[2]

    def draws(self, weights: Weights) -> Floats:
        """The headline figure for each row of `weights`, which says how often each image counts."""
        return self.headline_of(weights @ self.image_counts)

    def figure_draws(self, weights: Weights) -> dict[str, Floats]:
        """Likewise for every fraction of `metrics` that is defined."""
        counted = dict(zip(COUNTED, recall_precision_hmean(weights @ self.image_counts), strict=True))
        return counted | {self.rules.headline: self.draws(weights)}

    def drawn_count(self, name: str, weights: Weights) -> Floats:
        """The total of one of the ledger's `counts`, for each row of `weights`."""
        sides = (self.scene.gt, self.ledger.gt), (self.scene.pred, self.ledger.pred)
        by_image = np.zeros(len(self.scene.images))
        for shapes, side in sides:
            if name in side.counts:
                by_image += sum_by(shapes.image, side.counts[name], len(by_image))
        return weights @ by_image

    def claimable(self) -> Metrics:
        """The figures that a claim may state, by the keys of the families' `spellings` or as `class:NAME`."""
        return self.metrics()

    @property
    def ranking(self) -> "Ranking | None":
        """Where the figures are made of each class's AP."""
        return None


def recall_precision_hmean(totals: Floats) -> tuple[Floats, Floats, Floats]:
    """From sums of `COLUMNS`, which run along the last axis."""
    recall, precision = (ratio(np.maximum(totals[..., side], 0), totals[..., side + 1]) for side in (0, 2))
    return recall, precision, ratio(2 * recall * precision, recall + precision)


def exact_totals(counts: Floats) -> Floats:
    """The sums over images, the same to the last bit in whichever order the images come."""
    return np.array([math.fsum(column) for column in counts.T.tolist()])
