"""A detector's figures on resamples of the images."""

from functools import partial
from typing import Any

import numpy as np

from harness.arrays import Floats, Ints, ratio
from harness.families.objects.means import Mean
from harness.families.objects.ranking import Ranking
from harness.families.objects.resampling import Resampler, summer
from harness.match.figures import Weights


def mean_draws(ranking: Ranking, names: list[str], weights: Weights) -> dict[str, Floats]:
    """Of those among the named figures that are defined."""
    kept = ranking.scene.kept
    drawn: dict[str, Floats] = {}
    values = kept((mean_draws, ranking), ranking.metrics)
    figures = {name: ranking.means[name] for name in names if values[name] is not None}
    whole = np.ones((1, weights.shape[1]), np.float32)
    for size in {figure.size for figure in figures.values()}:
        resampler = kept((Resampler, ranking, size), partial(Resampler, ranking, size))
        own = {name: each for name, each in figures.items() if each.size == size}
        # The first draw is the test set itself. What the resampler's shortcuts take from it, they take from all.
        by_image = np.ascontiguousarray(np.vstack([whole, weights]).T)
        objects = (resampler.objects @ by_image).astype(np.float64)
        chosen = {name: each.chosen for name, each in own.items() if each.of == "AP"}
        found = dict(zip(chosen, resampler.mean_ap(by_image, np.array([*chosen.values()])), strict=True))
        found |= {
            name: _at_one_point(ranking, each, by_image, objects)
            for name, each in own.items()
            if each.of != "AP"
        }
        drawn |= {name: each[1:] + (values[name] - each[0]) for name, each in found.items()}
    return drawn


def _at_one_point(ranking: Ranking, figure: Mean, by_image: Weights, objects: Floats) -> Floats:
    """The classes' mean recall or precision. A cut-off stays where the whole test set puts it."""
    pred, entries = ranking.scene.pred, ranking.ledger.pred

    def by_class(rows: Ints, values: Any) -> Any:
        counted = pred.codes[rows] < len(objects)
        rows = rows[counted]
        return (
            summer(pred.codes[rows], pred.image[rows], (len(objects), len(by_image)), values[counted])
            @ by_image
        )

    if figure.of == "AR":
        hits = by_class(ranking.levels.rows, ranking.found(figure.size, figure.most))
        shares = ratio(hits, objects * len(ranking.rules.thresholds))
    else:
        assert ranking.operating_point
        score = np.zeros(0) if pred.score is None else pred.score
        rows = np.flatnonzero(score >= ranking.operating_point.cutoff)
        hits, predicted = by_class(rows, entries.credit[rows]), by_class(rows, entries.weight[rows])
        if figure.of == "recall":
            shares = ratio(hits, objects)
        else:  # Above a class's best score, Ultralytics takes its precision to be 1.
            shares = np.where(
                predicted > 0, ratio(hits, predicted), by_class(np.arange(len(pred)), entries.weight) > 0
            )
    return ratio((shares * (objects > 0)).sum(axis=0), np.count_nonzero(objects, axis=0))
