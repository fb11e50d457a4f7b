"""Recall, precision and hmean, from four numbers per image."""

import math

import numpy as np

from harness.arrays import Floats, ratio, sum_by
from harness.match.ledger import Ledger
from harness.overlap.scene import Scene
from harness.rules.families import RecognitionRules, Rules

COLUMNS = ("recall_credit", "gt_total", "precision_credit", "pred_total")
Metrics = dict[str, float | int | None]


def image_counts(scene: Scene, ledger: Ledger, rules: Rules) -> Floats:
    """One row of `COLUMNS` per image."""
    sides = (scene.gt.image, ledger.gt), (scene.pred.image, ledger.pred)
    sums = [
        sum_by(image, column, len(scene.images))
        for image, side in sides
        for column in (side.credit, side.weight)
    ]
    counts = np.column_stack(sums)
    return np.maximum(counts, 0) if getattr(rules, "floor", None) == "image" else counts


def recall_precision_hmean(totals: Floats) -> tuple[Floats, Floats, Floats]:
    """From sums of `COLUMNS`, which run along the last axis."""
    recall, precision = (ratio(np.maximum(totals[..., side], 0), totals[..., side + 1]) for side in (0, 2))
    return recall, precision, ratio(2 * recall * precision, recall + precision)


def headline(totals: Floats, rules: Rules) -> Floats:
    """Hmean; for cropped words, the mean credit of a word."""
    return recall_precision_hmean(totals)[0 if isinstance(rules, RecognitionRules) else 2]


def exact_totals(counts: Floats) -> Floats:
    """The sums over images, the same to the last bit in whichever order the images come."""
    return np.array([math.fsum(column) for column in counts.T.tolist()])


def text_metrics(counts: Floats, ledger: Ledger, rules: Rules) -> Metrics:
    totals = exact_totals(counts)
    if isinstance(rules, RecognitionRules):
        return {rules.headline: float(headline(totals, rules))}
    metrics: Metrics = dict(
        zip(("recall", "precision", "hmean"), map(float, recall_precision_hmean(totals)), strict=True)
    )
    sums = {name: int(column.sum()) for name, column in (ledger.gt.counts | ledger.pred.counts).items()}
    if "read_chars" in sums:
        metrics["recognition_score"] = sums.pop("read_chars") / max(sums.pop("matched_chars"), 1)
    return metrics | sums
