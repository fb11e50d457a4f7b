"""The headline figure on resamples of the images. An image drawn twice counts twice.

The resamples depend only on the number of images, so the draws of two dumps on one ground truth are paired.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from harness.arrays import Floats
from harness.match.figures import Weights

if TYPE_CHECKING:
    from harness.summarise.result import Result

DRAWS = 1000
SEED = 0
LEVEL = 0.05
NO_INTERVAL = "No interval is given where too many classes have too few objects for one to hold"
BLOCK_CELLS = 1 << 23


def bootstrap(results: list["Result"], draws: int = DRAWS) -> list[Floats]:
    """The draws for each of several results on one ground truth."""
    if not results:
        return []
    blocks = [
        [result.figures.draws(weights) for result in results]
        for weights in resamples(len(results[0].scene.images), draws)
    ]
    # Rounding hides the last bits, which differ between linear algebra libraries.
    return [np.round(np.concatenate(each), 8) for each in zip(*blocks, strict=True)]


def resamples(images: int, draws: int) -> Iterator[Weights]:
    """How often each image is drawn, in blocks of shape (draws, images)."""
    random = np.random.default_rng(SEED)
    step = max(BLOCK_CELLS // images, 1)
    for first in range(0, draws, step):
        weights = np.empty((min(step, draws - first), images), np.float32)
        for row in weights:
            row[:] = np.bincount(random.integers(images, size=images), minlength=images)
        yield weights


def supports_interval(result: "Result") -> bool:
    return True


def interval(value: float, draws: Floats, *, bounded: bool = True) -> tuple[float, float]:
    """The middle 95% of the draws, stretched to take in the same range corrected for bias.

    AP takes the peaks of a noisy curve, so a sample overstates it and resampling overstates it again.
    With many classes that bias rivals the spread, and plain percentiles miss too often.
    """
    low, high = np.quantile(draws, [LEVEL / 2, 1 - LEVEL / 2]).tolist()
    correction = 2 * (value - float(draws.mean()))
    return round(max(low + min(correction, 0), 0), 8), round(
        min(high + max(correction, 0), 1 if bounded else np.inf), 8
    )
