"""Average precision, and the figures that VOC and COCO make of it."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from harness.arrays import Floats, Ints, count_by, offsets, order_by, ratio, sum_by
from harness.families.objects.rules import MapRules
from harness.match.figures import Figures, Metrics, Weights
from harness.match.ledger import Levels, Outcome

Totals = NDArray[np.int32] | NDArray[np.float32]
RECALL_POINTS = {
    # Three of these lie just above 0.3, 0.6 and 0.7; in MATLAB only the first does.
    "11-point": np.arange(0, 1.1, 0.1),
    "11-point-devkit": np.array([0, 0.1, 0.2, 0.1 * 3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]),
    "101-point": np.linspace(0, 1, 101),
}


def average_precision(hits: Totals, counted: Totals, objects: Ints, rule: str) -> Floats:
    """AP for each row of running totals along a ranking; NaN for a row with no objects.

    The totals are needed only where a hit may be, since precision peaks nowhere else.
    """
    envelope = np.maximum.accumulate((hits / np.maximum(counted, 1))[:, ::-1], axis=1)[:, ::-1]
    total = np.maximum(objects, 1)[:, None]
    points = RECALL_POINTS.get(rule)
    reached = hits if points is None else points.searchsorted(hits / total, "right")
    ap = (np.diff(reached, axis=1, prepend=0) * envelope).sum(axis=1) / (
        total[:, 0] if points is None else len(points)
    )
    return np.where(objects > 0, ap, np.nan)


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

    @cached_property
    def order(self) -> Ints:
        pred = self.scene.pred
        return order_by(
            pred.codes, self.scene.score_ranks, *([pred.image] if self.rules.ties == "image" else [])
        )

    @cached_property
    def class_start(self) -> Ints:
        return offsets(count_by(self.scene.pred.codes, len(self.scene.pred.labels)))

    @cached_property
    def objects(self) -> Ints:
        """How many count: shape (classes, sizes)."""
        gt = self.scene.gt
        return np.column_stack(
            [count_by(gt.codes[counted], len(gt.labels)) for counted in self.levels.gt_counted.T]
        )

    def classes(self) -> Iterator[tuple[int, Ints, Ints, Ints]]:
        """For each class with objects: its index, its predictions in order, and for those of them that
        reach an object, their positions in that order and in `levels`."""
        level_row = np.full(len(self.scene.pred), -1)
        level_row[self.levels.rows] = np.arange(len(self.levels.rows))
        for label in np.flatnonzero(self.objects.any(axis=1)).tolist():
            preds = self.order[self.class_start[label] : self.class_start[label + 1]]
            in_levels = level_row[preds]
            positions = np.flatnonzero(in_levels >= 0)
            yield label, preds, positions, in_levels[positions]

    @cached_property
    def ap(self) -> Floats:
        """Shape (classes, sizes, thresholds); NaN where there are no objects."""
        _, sizes, levels = self.levels.outcome.shape
        table = np.full((len(self.objects), sizes, levels), np.nan)
        for label, preds, positions, rows in self.classes():
            strays = self.levels.pred_counted.T.take(preds, axis=1)
            strays[:, positions] = False
            outcome = self.levels.outcome.transpose(1, 2, 0).take(rows, axis=2)
            hits = np.cumsum(outcome == Outcome.MATCHED.value, axis=2, dtype=np.int32)
            counted = np.cumsum(outcome != Outcome.IGNORED.value, axis=2, dtype=np.int32)
            counted += np.cumsum(strays, axis=1, dtype=np.int32)[:, None, positions]
            flat = sizes * levels, len(rows)
            objects = self.objects[label].repeat(levels)
            ap = average_precision(hits.reshape(flat), counted.reshape(flat), objects, self.rules.ap)
            table[label] = ap.reshape(sizes, levels)
        return table

    def recall(self, size: int, most: int | None = None) -> Floats:
        """Per class, over the thresholds, from at most `most` predictions per image and class."""
        levels = self.levels
        found = (levels.outcome[:, size] == Outcome.MATCHED.value).sum(axis=1)
        if most is not None:
            found *= levels.place < most
        objects = self.objects[:, size]
        total = sum_by(self.scene.pred.codes[levels.rows], found, len(objects))
        return np.where(objects > 0, ratio(total, objects * levels.outcome.shape[2]), np.nan)

    def metrics(self) -> Metrics:
        if not self.rules.sizes:
            return {"mAP": _mean(self.ap)}
        at = {f"AP{level}": np.isclose(self.rules.thresholds, level / 100) for level in (50, 75)}
        return {
            "AP": _mean(self.ap[:, 0]),
            **{name: _mean(self.ap[:, 0, chosen]) for name, chosen in at.items()},
            **{f"AP{name}": _mean(self.ap[:, size]) for size, name in enumerate("sml", 1)},
            **{f"AR{most}": _mean(self.recall(0, most)) for most in (1, 10, 100)},
            **{f"AR{name}": _mean(self.recall(size)) for size, name in enumerate("sml", 1)},
        }

    def claimable(self) -> Metrics:
        metrics = self.metrics()
        means = dict.fromkeys(names_of_mean_ap(self.rules), metrics[self.rules.headline])
        classes = {f"class:{name}": ap for name, ap in self.per_class().items()}
        return {**metrics, **means, **self.counted(), **classes}

    def draws(self, weights: Weights) -> Floats:
        from harness.families.objects.resampling import mean_ap_draws

        return mean_ap_draws(self, weights)

    def per_class(self) -> dict[str, float | None]:
        return dict(sorted(zip(self.scene.gt.labels, map(_mean, self.ap[:, 0]), strict=True)))


def names_of_mean_ap(rules: MapRules) -> list[str]:
    """At one threshold, mAP is also AP50 or AP75."""
    at_threshold = {0.5: ["AP50"], 0.75: ["AP75"]}.get(rules.iou, []) if rules.iou_to is None else []
    return ["mAP", *at_threshold]


def _mean(values: Floats) -> float | None:
    defined = np.sort(values[~np.isnan(values)])
    return float(defined.mean()) if len(defined) else None
