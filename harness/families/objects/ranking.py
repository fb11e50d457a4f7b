"""Each class's AP, and the figures that VOC, COCO, LVIS and Ultralytics make of it."""

from functools import cache, cached_property
from typing import TYPE_CHECKING

import numpy as np

from harness.arrays import Bools, Floats, Ints, count_by, offsets, order_by, ratio, sum_by
from harness.families.objects.hits import Hits, queue
from harness.families.objects.means import AT_THRESHOLD, Mean, means
from harness.families.objects.rules import MapRules
from harness.match.figures import Figures, Metrics, Weights
from harness.match.ledger import Levels, Outcome
from harness.threads import meanwhile

if TYPE_CHECKING:
    from harness.families.objects.operating_point import Point

ALL = slice(None)


class Ranking(Figures):
    """Each class's predictions in the order in which AP counts them."""

    rules: MapRules

    @property
    def ranking(self) -> "Ranking":
        return self

    @property
    def levels(self) -> Levels:
        assert self.ledger.levels
        return self.ledger.levels

    @property
    def order(self) -> Ints:
        return queue(self.scene, self.rules.ties).order

    @property
    def position(self) -> Ints:
        return queue(self.scene, self.rules.ties).position

    @property
    def class_start(self) -> Ints:
        return queue(self.scene, self.rules.ties).class_start

    @cached_property
    def objects(self) -> Ints:
        """How many count: shape (classes, sizes)."""
        gt = self.scene.gt
        return np.column_stack(
            [count_by(gt.codes[counted], len(gt.labels)) for counted in self.levels.gt_counted.T]
        )

    @cached_property
    def _takers(self) -> tuple[Ints, Ints]:
        """The rows of `levels` as they come in `order`, and their positions there."""
        positions = self.position[self.levels.rows]
        rows = order_by(positions)
        return rows, positions[rows]

    def hits(self, size: int = 0) -> Hits:
        """With a curve for each threshold and, within that, each class."""
        levels, (rows, positions), start = self.levels, self._takers, self.class_start
        classes, preds = len(self.objects), levels.rows[rows]
        label = self.scene.pred.codes[preds]
        strays = levels.pred_counted[:, size].take(self.order)
        strays[positions] = False
        strayed = offsets(strays)
        outcome = levels.outcome[:, size].T.take(rows, axis=1)
        alarms = offsets(outcome.ravel() == Outcome.FALSE_ALARM.value)
        level, row = np.nonzero(outcome == Outcome.MATCHED.value)
        lane, class_first = level * len(rows), positions.searchsorted(start)[label]
        before = (strayed[positions] - strayed[start[label]])[row]
        before += alarms[lane + row] - alarms[lane + class_first[row]]
        return Hits(preds[row], level * classes + label[row], before)

    def false_alarms(self, size: int = 0, kept: Bools | bool = True) -> Ints:
        """Among the `kept` predictions, for each curve of `hits`."""
        levels, pred, classes = self.levels, self.scene.pred, len(self.objects)
        kept = np.broadcast_to(kept, len(pred))
        strays = levels.pred_counted[:, size] & kept
        strays[levels.rows] = False
        alarms = (Outcome.FALSE_ALARM.value == levels.outcome[:, size].T) & kept[levels.rows]
        label, always = pred.codes[levels.rows], count_by(pred.codes[strays], classes)[:classes]
        return np.concatenate([always + count_by(label[own], classes) for own in alarms])

    def ap_of(self, hits: Hits, size: int = 0, cutoff: float | None = None) -> Floats:
        """Shape (classes, thresholds). High scores are served first, so a cut-off only shortens each curve."""
        kept: Bools | bool = True
        if cutoff is not None and (score := self.scene.pred.score) is not None:
            hits = hits.take(score[hits.rows] >= cutoff)
            kept = self.rules.curve_end == "drop" or score >= cutoff
        levels = len(self.rules.thresholds)
        objects = np.tile(self.objects[:, size], levels)
        return hits.ap(objects, self.rules, lambda: self.false_alarms(size, kept)).reshape(levels, -1).T

    @cached_property
    def ap(self) -> Floats:
        """Shape (classes, sizes, thresholds); NaN where there are no objects."""
        of_size, sizes = cache(lambda size: self.ap_of(self.hits(size), size)), range(self.objects.shape[1])
        _ = self._takers  # Both threads need it.
        with meanwhile(lambda: list(map(of_size, sizes[1::2])), len(self.order)):
            list(map(of_size, sizes[::2]))
        return np.stack(list(map(of_size, sizes)), axis=1)

    def found(self, size: int, most: int | None = None, thresholds: Bools | slice = ALL) -> Ints:
        """At how many thresholds each row of `levels` is a hit, among the best `most` of its image and class."""
        hits = self.levels.outcome[:, size, thresholds] == Outcome.MATCHED.value
        found: Ints = hits.sum(axis=1, dtype=np.int8).astype(np.int64)
        return found if most is None else found * (self.levels.place < most)

    def recall(self, size: int, most: int | None = None, thresholds: Bools | slice = ALL) -> Floats:
        """Per class, over the thresholds."""
        objects = self.objects[:, size]
        total = sum_by(
            self.scene.pred.codes[self.levels.rows], self.found(size, most, thresholds), len(objects)
        )
        return np.where(objects > 0, ratio(total, objects * len(self.rules.thresholds[thresholds])), np.nan)

    @cached_property
    def means(self) -> dict[str, Mean]:
        return means(self.rules, self.scene.gt)

    def value_of(self, figure: Mean) -> float | None:
        if figure.of == "AP":
            return mean(self.ap[:, figure.size][figure.chosen])
        if figure.of == "AR":
            return mean(self.recall(figure.size, figure.most))
        return getattr(self.operating_point, figure.of, None)

    @cached_property
    def operating_point(self) -> "Point | None":
        from harness.families.objects.operating_point import operating_point

        return operating_point(self)

    def metrics(self) -> Metrics:
        return {name: self.value_of(figure) for name, figure in self.means.items()}

    def claimable(self) -> Metrics:
        ap = self.ap[:, 0]
        at = {name: mean(ap[:, chosen]) for name, chosen in thresholds_named(self.rules).items()}
        classes = {f"class:{name}": value for name, value in self.per_class().items()}
        return {**self.counted(), **self.metrics(), "mAP": mean(ap), **at, **classes}

    def draws(self, weights: Weights) -> Floats:
        from harness.families.objects.mean_draws import mean_draws

        return mean_draws(self, [self.rules.headline], weights)[self.rules.headline]

    def figure_draws(self, weights: Weights) -> dict[str, Floats]:
        from harness.families.objects.mean_draws import mean_draws

        return mean_draws(self, list(self.means), weights)

    def per_class(self) -> dict[str, float | None]:
        means = np.sort(self.ap[:, 0], axis=1).mean(axis=1).tolist()
        return {
            name: None if ap != ap else ap
            for name, ap in sorted(zip(self.scene.gt.labels, means, strict=True))
        }


def thresholds_named(rules: MapRules) -> dict[str, Bools]:
    """Which of AP50 and AP75 a claim may state under these rules, each with its place among the thresholds."""
    at = {name: np.isclose(rules.thresholds, level) for name, level in AT_THRESHOLD.items()}
    given = rules.sizes or rules.summary != "usual"
    return {name: chosen for name, chosen in at.items() if chosen.all() or (chosen.any() and given)}


def mean(values: Floats) -> float | None:
    """Of those that are defined, and the same to the last bit in any order."""
    defined = np.sort(values[~np.isnan(values)])
    return float(defined.mean()) if len(defined) else None
