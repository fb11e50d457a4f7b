"""AP on resamples of the images. An image drawn twice counts twice."""

from collections.abc import Iterator

import numpy as np

from harness.arrays import Codes, Floats, Ints, count_by, flags, offsets, order_by, run_ends
from harness.families.objects.average_precision import average_precision, tail
from harness.families.objects.ranking import Ranking
from harness.match.figures import Weights
from harness.match.ledger import Outcome


def mean_ap_draws(ranking: Ranking, weights: Weights) -> Floats:
    ap = np.array(list(_class_draws(ranking, weights))).reshape(-1, len(weights))
    return np.nansum(ap, axis=0) / np.maximum((~np.isnan(ap)).sum(axis=0), 1)


def _class_draws(ranking: Ranking, weights: Weights) -> Iterator[Floats]:
    """AP in every draw, for each class and threshold."""
    scene, levels = ranking.scene, ranking.levels
    by_image = np.ascontiguousarray(weights.T)
    gt = np.flatnonzero(levels.gt_counted[:, 0])
    objects = _sums(scene.gt.codes[gt], scene.gt.image[gt], len(scene.gt.labels), by_image).astype(np.int64)
    for label, preds, positions, rows in ranking.classes():
        image, outcome = scene.pred.image[preds], levels.outcome[rows, 0]
        strays = levels.pred_counted[preds, 0]
        strays[positions] = False
        strays_before = np.cumsum(strays)[positions]
        # Precision rises along a run of hits, so only the last of each run can be a peak.
        peaks = [_peaks(verdicts, strays_before, positions) for verdicts in outcome.T]
        any_peak = np.flatnonzero(flags(np.concatenate(peaks), len(preds)))
        strayed = _running_totals(np.flatnonzero(strays), any_peak, image, by_image)
        all_strays = _total(image[strays], by_image) if ranking.rules.curve_end == "slope" else 0
        for verdicts, stops in zip(outcome.T, peaks, strict=True):
            found = _running_totals(positions[verdicts == Outcome.MATCHED], stops, image, by_image)
            counted = found + strayed.take(np.searchsorted(any_peak, stops), axis=1)
            if len(missed := positions[verdicts == Outcome.FALSE_ALARM]):
                counted += _running_totals(missed, stops, image, by_image)
            draw = np.arange(len(weights)).repeat(len(stops))
            ap = average_precision(draw, found.ravel(), counted.ravel(), objects[label], ranking.rules)
            if ranking.rules.curve_end == "slope":
                hits = found.max(axis=1, initial=0).astype(np.int64)
                alarms = all_strays + _total(image[missed], by_image)
                ap += tail(hits, alarms, objects[label])
            yield ap


def _peaks(verdicts: Codes, strays_before: Ints, positions: Ints) -> Ints:
    """The positions of the hits after which a false alarm comes before the next hit."""
    hits = verdicts == Outcome.MATCHED
    false_alarms = (strays_before + np.cumsum(verdicts == Outcome.FALSE_ALARM))[hits]
    return positions[hits][run_ends(false_alarms)]


def _running_totals(members: Ints, stops: Ints, image: Ints, by_image: Weights) -> Weights:
    """The weight of the members up to and including each stop: shape (draws, stops)."""
    members = members[members <= stops.max(initial=-1)]
    between = _sums(np.searchsorted(stops, members), image[members], len(stops), by_image)
    return np.cumsum(np.ascontiguousarray(between.T), axis=1)


def _total(image: Ints, by_image: Weights) -> Ints:
    return _sums(0 * image, image, 1, by_image)[0].astype(np.int64)


def _sums(group: Ints, image: Ints, groups: int, by_image: Weights) -> Weights:
    from scipy.sparse import csr_array

    rows = np.ones(len(group), np.float32), image[order_by(group)], offsets(count_by(group, groups))
    return np.asarray(csr_array(rows, shape=(groups, len(by_image))) @ by_image)
