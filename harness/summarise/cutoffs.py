"""Recall, precision and hmean at every score cut-off, from raw counts, tied scores staying together."""

from dataclasses import dataclass, replace

import numpy as np

from harness.arrays import (
    Floats,
    Ints,
    count_by,
    offsets,
    order_by,
    owners,
    run_ends,
    run_starts,
    spans,
    sum_by,
)
from harness.match.engine import ledgers
from harness.match.figures import recall_precision_hmean
from harness.match.ledger import Ledger
from harness.overlap.scene import Scene
from harness.rules.family import Rules

# Where each cut-off needs matching afresh, cut-offs are thinned until that takes no more shapes than this.
MOST_REMATCHED = 3_000_000


@dataclass(frozen=True, eq=False)
class Curve:
    """Row k is the result of keeping the scores of `cutoff[k]` and above. Cut-offs fall."""

    cutoff: Floats
    recall: Floats
    precision: Floats
    hmean: Floats
    thinned: bool = False
    error_rate: tuple[str, Floats] | None = None
    """Where that is the headline figure, its name and values, which then stand for the other three."""

    @staticmethod
    def of(cutoff: Floats, totals: Floats) -> "Curve":
        return Curve(cutoff, *recall_precision_hmean(totals))

    def columns(self) -> dict[str, Floats]:
        if self.error_rate:
            return dict([("cutoff", self.cutoff), self.error_rate])
        return {name: getattr(self, name) for name in ("cutoff", "recall", "precision", "hmean")}

    def best(self) -> dict[str, float] | None:
        """The highest cut-off with the best figure. It is tuned on the test set, so it flatters the model."""
        if not len(self.cutoff):
            return None
        row = self.error_rate[1].argmin() if self.error_rate else self.hmean.argmax()
        return {name: float(column[row]) for name, column in self.columns().items()}


def curve(scene: Scene, ledger: Ledger, rules: Rules) -> Curve:
    if rules.serves_high_scores_first:
        return _from_ledger(_columns(scene, ledger), order_by(scene.score_ranks), ledger.gt.weight.sum())
    return _by_rematching(scene, rules)


def class_curves(scene: Scene, ledger: Ledger) -> dict[str, Curve]:
    gt, pred = scene.gt, scene.pred
    objects = sum_by(gt.codes, ledger.gt.weight, len(gt.labels))
    order, start = order_by(pred.codes, scene.score_ranks), offsets(count_by(pred.codes, len(pred.labels)))
    columns = _columns(scene, ledger)
    return {
        gt.labels[label]: _from_ledger(columns, order[start[label] : start[label + 1]], objects[label])
        for label in sorted(np.flatnonzero(objects).tolist(), key=gt.labels.__getitem__)
    }


def _columns(scene: Scene, ledger: Ledger) -> list[Floats]:
    """For each prediction: its score, the recall credit of what it matches, its own credit and its weight."""
    recall_credit = sum_by(ledger.match_pred, ledger.gt.credit[ledger.match_gt], len(scene.pred))
    return [_scores(scene), recall_credit, ledger.pred.credit, ledger.pred.weight]


def _from_ledger(columns: list[Floats], rows: Ints, gt_total: float) -> Curve:
    """`rows` go by falling score. These families serve high scores first, so dropping the rest changes no match."""
    score = columns[0][rows]
    last = run_ends(score)
    found, right, predicted = (np.cumsum(column[rows])[last] for column in columns[1:])
    return Curve.of(score[last], np.column_stack([found, np.full(len(found), gt_total), right, predicted]))


def _by_rematching(scene: Scene, rules: Rules) -> Curve:
    """Matches one copy of each image for each cut-off that changes it, all in one scene."""
    gt, pred, images = scene.gt, scene.pred, len(scene.images)
    gt_count, pred_start = count_by(gt.image, images), offsets(count_by(pred.image, images))
    cutoffs = np.unique(_scores(scene))[::-1]
    width = 1
    while True:
        step = scene.score_ranks // width
        last = np.flatnonzero(run_ends(pred.image * len(cutoffs) + step))
        # Each image first with no predictions, then with those down to each of its steps.
        image = np.concatenate([np.arange(images), pred.image[last]])
        kept = np.concatenate([np.zeros(images, np.int64), last + 1 - pred_start[pred.image[last]]])
        if kept.sum() + gt_count[image].sum() <= MOST_REMATCHED or width >= len(cutoffs) / 10:
            break
        width *= 2

    names = [scene.images[index] for index in image.tolist()]
    gt_copies = gt.take(spans(offsets(gt_count)[image], gt_count[image]))
    copies = replace(
        scene,
        gt=replace(gt_copies, images=names, image=owners(gt_count[image])),
        pred=replace(pred.take(spans(pred_start[image], kept)), images=names, image=owners(kept)),
    )
    figures = rules.figures(copies, ledgers(copies, [rules])[0])
    counts = figures.image_counts
    before = np.where(run_starts(pred.image[last]), pred.image[last], images + np.arange(len(last)) - 1)
    steps = -(-len(cutoffs) // width)
    changes = np.column_stack(
        [sum_by(step[last], column, steps) for column in (counts[images:] - counts[before]).T]
    )
    lowest = np.minimum((np.arange(steps) + 1) * width, len(cutoffs)) - 1
    totals = counts[:images].sum(axis=0) + np.cumsum(changes, axis=0)
    error_rate = (rules.headline, figures.headline_of(totals)) if rules.lower_is_better else None
    return Curve(cutoffs[lowest], *recall_precision_hmean(totals), width > 1, error_rate)


def _scores(scene: Scene) -> Floats:
    return np.zeros(0) if scene.pred.score is None else scene.pred.score
