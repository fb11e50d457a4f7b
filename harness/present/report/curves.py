"""Precision-recall curves, thinned to what a plot can show."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from harness.summarise.cutoffs import Curve
from harness.summarise.result import Result

MOST_CLASSES = 105


def protocol_curves(results: Mapping[str, Result]) -> dict[str, list[list[int]]]:
    """For the first protocol, and for those whose curves need no fresh matching at each cut-off."""
    return {
        name: _thinned(result.curve, 100)
        for place, (name, result) in enumerate(results.items())
        if (result.ranking or "recall" in result.metrics)
        and result.has_scores
        and result.scene.score_ranks.any()
        and (place == 0 or (result.protocol.rules.serves_high_scores_first and not result.ranking))
    }


def class_curves(results: Mapping[str, Result]) -> dict[str, Any] | None:
    """Under the first protocol, with precision interpolated as AP does it."""
    name, result = next(iter(results.items()))
    if not (result.ranking and result.class_curves):
        return None
    return {
        "protocol": name,
        "iou": result.ranking.rules.iou,
        "classes": sum(label in result.class_curves for label in result.class_ap),
        "curves": commonest_curves(result, MOST_CLASSES),
    }


def commonest_curves(result: Result, most: int) -> dict[str, list[list[int]]]:
    """Of the classes with most objects, in the order of the result's table."""
    labels = [label for label in result.class_ap if label in result.class_curves]
    kept = set(sorted(labels, key=lambda label: -(result.class_rows[label]["objects"] or 0))[:most])
    points = 50 if len(kept) <= 40 else 25
    return {
        label: _thinned(result.class_curves[label], points, interpolated=True)
        for label in labels
        if label in kept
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
