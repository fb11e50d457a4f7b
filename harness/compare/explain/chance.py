"""How easily a search would have matched a claim that had nothing to do with this dump."""

import numpy as np

from harness.arrays import Floats
from harness.compare.claims import Figure
from harness.match.figures import COUNTED

LIKELY = 0.05
REACHES = (20, 200)
METHOD = (
    "Chance is the share of neighbouring claims that some variant at least as plain would match too; the "
    "neighbours lie within 20, or 200, units of each last digit. From 5% a match is marked."
)


def chance(figures: dict[str, Figure], values: Floats) -> float:
    """`values` has a row for each variant tried and a column for each figure.

    The nearer neighbours catch results that crowd round the claim, and the wider ones steady the count.
    """
    keys = list(figures)
    # Hmean follows from recall and precision, so matching it as well is no further evidence.
    free = [key for key in keys if key != "hmean" or not set(keys) >= set(COUNTED)]
    stated, unit = np.array([(figures[key].value, figures[key].unit) for key in free]).T
    steps = np.rint((values[:, [keys.index(key) for key in free]] - stated) / unit) + 0.0
    shares = []
    for reach in REACHES:
        matched = len(np.unique(steps[(np.abs(steps) <= reach).all(axis=1)], axis=0))
        # No figure lies below 0 or above 1.
        possible = sum(np.minimum(np.rint(room / unit), reach) for room in (stated, 1 - stated)) + 1
        shares.append(matched * float(np.prod(1 / possible)))
    return min(max(shares), 1.0)
