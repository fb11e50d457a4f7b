"""95% intervals from bootstrap draws. docs/leaderboards.md gives the simulations that set the constants."""

from typing import TYPE_CHECKING, TypedDict

import numpy as np

from harness.arrays import Floats

if TYPE_CHECKING:
    from harness.summarise.result import Result

LEVEL, Z = 0.05, 1.96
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
    shapes: int | None
    """For a share, such as recall: how many shapes it is of. None for AP."""


def margin(result: "Result", draws: Floats, figure: str | None = None) -> Margin | None:
    """For the headline, unless another figure is named. None where no interval would hold."""
    figure = figure or result.protocol.rules.headline
    images, value, below = len(result.scene.images), result.metrics[figure], 0.0
    if value is None or images < FEWEST_IMAGES:
        return None
    side = result.ledger.pred if figure == "precision" else result.ledger.gt
    shapes: int | None = int(np.count_nonzero(side.weight))
    if ranking := result.ranking:
        mean = ranking.means[figure]
        present = (ranking.objects[:, mean.size] > 0) & mean.chosen.any(axis=1)
        objects = ranking.objects[present, mean.size]
        if 1 / np.mean(1 / objects) < FEWEST_OBJECTS:
            return None
        shapes = None if mean.of == "AP" else int(objects.sum())
        if mean.of == "AP":
            # AP takes the peaks of a noisy curve, so a sample overstates it, and by more than resampling shows.
            below = max(draws.mean() - value, 0) + UNSEEN_BIAS * np.mean(objects**-0.5)
            # Where all objects were found, so they are in any resample, but more images would lose the top point.
            levels = mean.chosen.sum(axis=0) > 0
            found = ranking.recall(mean.size, thresholds=levels)[present] == 1
            below += TOP_POINT.get(ranking.rules.ap, 0) * np.mean(found)
    # Resamples of few images vary too little. This is about what Student's t would add.
    stretch = images / (images - 3)
    return Margin(
        stretch=stretch,
        below=round(float(below), 8),
        most=None if result.protocol.rules.lower_is_better else 1,
        shapes=shapes,
    )


def interval(value: float, draws: Floats, margin: Margin) -> tuple[float, float]:
    """The middle 95% of the draws, set about the value, and widened each way by their bias."""
    centre = float(draws.mean())
    low, high = (margin["stretch"] * (np.quantile(draws, [LEVEL / 2, 1 - LEVEL / 2]) - centre)).tolist()
    bias = abs(centre - value)
    low, high = value + low - bias - margin["below"], value + high + bias
    if margin["shapes"] is not None and 0 <= value <= 1:
        least, most = _wilson(value, margin["stretch"] * float(draws.std()), margin["shapes"])
        low, high = min(low, least), max(high, most)
    return round(max(low, 0.0), 8), round(float(min(high, margin["most"] or np.inf)), 8)


def _wilson(share: float, spread: float, shapes: int) -> tuple[float, float]:
    """For as many independent trials as would vary so much: resamples lack the errors that the test set lacks."""
    variance = share * (1 - share)
    doubt = Z**2 * (spread**2 / variance if variance else 1 / max(shapes, 1))
    centre, half = share + doubt / 2, (doubt * variance + doubt**2 / 4) ** 0.5
    return (centre - half) / (1 + doubt), (centre + half) / (1 + doubt)
