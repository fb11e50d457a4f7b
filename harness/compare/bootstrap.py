"""The headline figure on resamples of the images. An image drawn twice counts twice.

The resamples depend only on the number of images, so the draws of two dumps on one ground truth are paired.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from harness.arrays import Floats, Ints
from harness.match.ledger import Outcome
from harness.summarise.counts import headline
from harness.summarise.precision import Ranking, average_precision
from harness.summarise.result import Result

DRAWS = 1000
SEED = 0
BLOCK_CELLS = 1 << 23
# Whole numbers, which float32 adds exactly, and so identically on every machine.
Weights = NDArray[np.float32]


def bootstrap(results: list[Result], draws: int = DRAWS) -> list[Floats]:
    """The draws for each of several results on one ground truth."""
    if not results:
        return []
    blocks = [
        [_figure(result, weights) for result in results]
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


def _figure(result: Result, weights: Weights) -> Floats:
    if not result.ranking:
        return headline(weights @ result.image_counts, result.protocol.rules)
    ap = np.array(list(_class_draws(result.ranking, weights))).reshape(-1, len(weights))
    return np.nansum(ap, axis=0) / np.maximum((~np.isnan(ap)).sum(axis=0), 1)


def _class_draws(ranking: Ranking, weights: Weights) -> Iterator[Floats]:
    """AP in every draw, for each class and threshold."""
    scene, levels = ranking.scene, ranking.levels
    by_image = np.ascontiguousarray(weights.T)
    gt = np.flatnonzero(levels.gt_counted[:, 0])
    objects = _sums(scene.gt.codes[gt], scene.gt.image[gt], len(scene.gt.labels), by_image).astype(np.int64)
    for label, preds, positions, rows in ranking.classes():
        image, outcome = scene.pred.image[preds], levels.outcome[rows, 0]
        ever_hits = positions[(outcome == Outcome.MATCHED).any(axis=1)]
        counts = levels.pred_counted[preds, 0]
        counts[positions] = (outcome != Outcome.IGNORED).any(axis=1)
        ranked = _running_totals(np.flatnonzero(counts), ever_hits, image, by_image)
        for verdicts in outcome.T:
            hits = positions[verdicts == Outcome.MATCHED]
            counted = ranked.take(np.searchsorted(ever_hits, hits), axis=1)
            if len(excused := positions[counts[positions] & (verdicts == Outcome.IGNORED)]):
                before = np.cumsum(weights.take(image[excused], axis=1), axis=1)
                counted -= np.pad(before, ((0, 0), (1, 0))).take(np.searchsorted(excused, hits), axis=1)
            found = np.cumsum(weights.take(image[hits], axis=1), axis=1)
            yield average_precision(found, counted, objects[label], ranking.rules.ap)


def _running_totals(members: Ints, stops: Ints, image: Ints, by_image: Weights) -> Weights:
    """The weight of the members up to and including each stop: shape (draws, stops)."""
    members = members[members <= stops.max(initial=-1)]
    between = _sums(np.searchsorted(stops, members), image[members], len(stops), by_image)
    return np.cumsum(np.ascontiguousarray(between.T), axis=1)


def _sums(group: Ints, image: Ints, groups: int, by_image: Weights) -> Weights:
    from scipy.sparse import csr_array

    return (
        csr_array((np.ones(len(group), np.float32), (group, image)), shape=(groups, len(by_image))) @ by_image
    )
