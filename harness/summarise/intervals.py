"""95% intervals from bootstrap draws. docs/leaderboards.md gives the simulations that set the constants."""

from typing import TYPE_CHECKING, TypedDict

import numpy as np

from harness.arrays import Floats

if TYPE_CHECKING:
    from harness.summarise.result import Result

LEVEL = 0.05
FEWEST_IMAGES = 5
# The harmonic mean over the classes. Below it, AP's bias dwarfs its spread, and resampling cannot tell its size.
FEWEST_OBJECTS = 10
UNSEEN_BIAS = 0.08
TOP_POINT = {"11-point": 1 / 11, "11-point-devkit": 1 / 11, "101-point": 1 / 101}
NO_INTERVAL = "No interval is given where the images, or the classes' objects, are too few for one to hold"


class Margin(TypedDict):
    """What an interval needs beside the draws."""

    stretch: float
    below: float
    most: float | None


def margin(result: "Result", draws: Floats) -> Margin | None:
    """None where no interval would hold."""
    images, below = len(result.scene.images), 0.0
    if result.value is None or images < FEWEST_IMAGES:
        return None
    if ranking := result.ranking:
        present = ranking.objects[:, 0] > 0
        objects = ranking.objects[present, 0]
        if 1 / np.mean(1 / objects) < FEWEST_OBJECTS:
            return None
        # AP takes the peaks of a noisy curve, so a sample overstates it, and by more than resampling shows.
        below = max(draws.mean() - result.value, 0) + UNSEEN_BIAS * np.mean(objects**-0.5)
        # Where every object was found, so it is in every resample, but more images would lose the point at full recall.
        below += TOP_POINT.get(ranking.rules.ap, 0) * np.mean(ranking.recall(0)[present] == 1)
    # Resamples of few images vary too little. This is about what Student's t would add.
    stretch = images / (images - 3)
    return Margin(
        stretch=stretch,
        below=round(float(below), 8),
        most=None if result.protocol.rules.lower_is_better else 1,
    )


def interval(value: float, draws: Floats, margin: Margin) -> tuple[float, float]:
    """The middle 95% of the draws, set about the value, and widened each way by their bias."""
    centre = float(draws.mean())
    low, high = (margin["stretch"] * (np.quantile(draws, [LEVEL / 2, 1 - LEVEL / 2]) - centre)).tolist()
    bias = abs(centre - value)
    return (
        round(max(value + low - bias - margin["below"], 0.0), 8),
        round(float(min(value + high + bias, margin["most"] or np.inf)), 8),
    )
