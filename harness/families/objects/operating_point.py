"""The precision and recall that Ultralytics prints: class means at one score cut-off for all classes."""

from typing import NamedTuple

import numpy as np

from harness.arrays import ratio
from harness.families.objects.ranking import Ranking

CUTOFFS = np.linspace(0, 1, 1000)
WINDOW = 101


class Point(NamedTuple):
    precision: float
    recall: float
    cutoff: float


def operating_point(ranking: Ranking) -> Point | None:
    """At the cut-off where the classes' mean F1, smoothed over a tenth of the range, is highest.

    The cut-offs run from 0 to 1, so scores on another scale have no such point.
    """
    entries, score = ranking.ledger.pred, ranking.scene.pred.score
    classes = np.flatnonzero(ranking.objects[:, 0])
    if not len(classes) or (score is not None and ((score < 0) | (score > 1)).any()):
        return None
    precision, recall = np.zeros((2, len(classes), len(CUTOFFS)))
    for row, label in enumerate(classes.tolist()):
        preds = ranking.order[ranking.class_start[label] : ranking.class_start[label + 1]]
        if len(preds := preds[entries.weight[preds] > 0]) and score is not None:
            hits, along = np.cumsum(entries.credit[preds]), -score[preds]
            recall[row] = np.interp(-CUTOFFS, along, hits / ranking.objects[label, 0], left=0)
            precision[row] = np.interp(-CUTOFFS, along, hits / np.arange(1, len(hits) + 1), left=1)
    f1 = ratio(2 * precision * recall, precision + recall).mean(axis=0)
    best = np.convolve(np.pad(f1, WINDOW // 2, "edge"), np.ones(WINDOW) / WINDOW, "valid").argmax()
    return Point(float(precision[:, best].mean()), float(recall[:, best].mean()), float(CUTOFFS[best]))
