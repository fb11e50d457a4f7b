"""Precision-recall curves, thinned to what a plot can show."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from harness.arrays import sum_by
from harness.summarise.cutoffs import Curve
from harness.summarise.result import Result

MOST_CLASSES = 105


def protocol_curves(results: Mapping[str, Result]) -> dict[str, list[list[int]]]:
    """For the first protocol, and for those whose curves need no fresh matching at each cut-off."""
    return {
        name: _thinned(result.curve, 100)
        for place, (name, result) in enumerate(results.items())
        if result.scene.kind != "words"
        and result.has_scores
        and result.scene.score_ranks.any()
        and (place == 0 or (result.protocol.rules.serves_high_scores_first and not result.ranking))
    }


def class_curves(results: Mapping[str, Result]) -> dict[str, Any] | None:
    """Under the first protocol, with precision interpolated as AP does it."""
    name, result = next(iter(results.items()))
    if not (result.ranking and result.class_curves):
        return None
    rules, gt = result.ranking.rules, result.scene.gt
    objects = dict(zip(gt.labels, sum_by(gt.codes, result.ledger.gt.weight, len(gt.labels)), strict=True))
    classes = sorted(sorted(result.class_curves, key=lambda label: -objects[label])[:MOST_CLASSES])
    return {
        "protocol": name,
        "iou": rules.iou,
        "classes": len(result.class_curves),
        "curves": {
            label: _thinned(result.class_curves[label], 50 if len(classes) <= 40 else 25, interpolated=True)
            for label in classes
        },
    }


def _thinned(curve: Curve, points: int, *, interpolated: bool = False) -> list[list[int]]:
    """Recall and precision in thousandths, at even steps along the curve. It runs level up to its first hit."""
    recall, precision = (column[curve.recall > 0] for column in (curve.recall, curve.precision))
    if not len(recall):
        return []
    envelope = np.maximum.accumulate(precision[::-1])[::-1]
    precision = envelope if interpolated else precision
    progress = np.maximum.accumulate(recall - envelope)
    steps = np.linspace(progress[0], progress[-1], points)[:-1]
    rows = np.unique([*np.searchsorted(progress, steps), len(recall) - 1])
    return (
        np.rint(1000 * np.array([[0, *recall[rows]], [precision[0], *precision[rows]]])).astype(int).tolist()
    )
