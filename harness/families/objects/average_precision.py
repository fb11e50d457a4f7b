"""The ways in which precision-recall curves become AP, for many curves at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from harness.arrays import Floats, Ints, ratio, run_starts, sum_by
from harness.families.objects.rules import MapRules

PERCENTS = np.linspace(0, 1, 101)
RECALL_POINTS = {
    # Three of these lie just above 0.3, 0.6 and 0.7; in MATLAB only the first does.
    "11-point": np.arange(0, 1.1, 0.1),
    "11-point-devkit": np.array([0, 0.1, 0.2, 0.1 * 3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]),
    "101-point": PERCENTS,
}
TRAPEZOID = np.array([0.5, *[1] * 99, 0.5]) / 100
WEIGHT_BELOW = np.concatenate([[0], np.cumsum(TRAPEZOID)])
# For each point, the sum over it and the later ones of weight times distance to full recall.
LEVERAGE_FROM = np.concatenate([np.cumsum((TRAPEZOID * (1 - PERCENTS))[::-1])[::-1], [0]])


def average_precision(
    curve: Ints, hits: NDArray[Any], counted: NDArray[Any], objects: Ints, rules: MapRules
) -> Floats:
    """AP for each curve, without `tail`; NaN for one with no objects.

    `hits` and `counted` are running totals along each curve, needed only where precision may peak.
    `curve` numbers them, rising, and `objects` has a count for each curve.
    """
    precision = hits.astype(np.float64) / np.maximum(counted, 1)
    peaks = peaks_of(curve, precision)
    curve, found = curve[peaks], hits[peaks].astype(np.float64)
    total = np.maximum(objects, 1)
    reached: NDArray[Any]
    whole: Ints | int
    if rules.ap == "area":
        reached, whole = found, total
    elif rules.ap == "trapezoid":
        # Between two hits the envelope is level, so interpolating gives that of the next higher recall.
        reached, whole = WEIGHT_BELOW[PERCENTS.searchsorted(found / total[curve], "left")], 1
    else:
        points = RECALL_POINTS[rules.ap]
        reached, whole = points.searchsorted(found / total[curve], "right") + 0.0, len(points)
    gained = reached - np.roll(reached, 1) * ~run_starts(curve)
    return np.where(objects > 0, sum_by(curve, gained * precision[peaks], len(objects)) / whole, np.nan)


def peaks_of(curve: Ints, precision: Floats) -> Ints:
    """The points that no later one of their curve tops."""
    # Lowering each curve below the one before lets one running maximum find the peaks of all.
    lowered = precision - 2.0 * curve
    return np.flatnonzero(lowered == np.maximum.accumulate(lowered[::-1])[::-1])


def tail(hits: Floats | Ints, false_alarms: Floats | Ints, objects: Ints) -> Floats:
    """What `curve_end=slope` adds: the area under a straight line from each curve's last point to (1, 0)."""
    recall = ratio(hits, objects)
    leverage = LEVERAGE_FROM[PERCENTS.searchsorted(recall, "left")]
    return ratio(hits, hits + false_alarms) * ratio(leverage, 1 - recall)
