"""The candidate pairs of text shapes, with the area that each pair shares."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from harness.arrays import Bools, Floats, Ints, count_by, flags, ratio, sum_by
from harness.overlap.areas import shared_area
from harness.overlap.regions import Regions


@dataclass(frozen=True, eq=False, repr=False)
class Shares:
    """Pair k is ground-truth row `gt[k]` and prediction `pred[k]`, sorted by `gt`, then `pred`."""

    gt_regions: Regions
    pred_regions: Regions
    gt: Ints
    pred: Ints
    area: Floats
    totals: tuple[Floats, Floats] | None = None
    """The areas that shares are taken of, where those are not the regions' own."""

    @staticmethod
    def between(gt_regions: Regions, pred_regions: Regions, gt: Ints, pred: Ints) -> "Shares":
        return Shares(gt_regions, pred_regions, gt, pred, shared_area(gt_regions, gt, pred_regions, pred))

    @property
    def gt_area(self) -> Floats:
        return self.totals[0] if self.totals else self.gt_regions.area

    @property
    def pred_area(self) -> Floats:
        return self.totals[1] if self.totals else self.pred_regions.area

    @cached_property
    def of_gt(self) -> Floats:
        """σ: the share of the ground-truth shape that the prediction covers."""
        return share(self.area, self.gt_area[self.gt])

    @cached_property
    def of_pred(self) -> Floats:
        """τ: the share of the prediction that lies on the ground-truth shape."""
        return share(self.area, self.pred_area[self.pred])

    @cached_property
    def iou(self) -> Floats:
        return share(self.area, self.gt_area[self.gt] + self.pred_area[self.pred] - self.area)

    def preds_in(self, pairs: Bools) -> Bools:
        """For each prediction, whether it is in one of the given pairs."""
        return flags(self.pred[pairs], len(self.pred_regions))

    def partners(self, pairs: Bools) -> tuple[Ints, Ints]:
        """For every pair, how many of the given pairs hold its ground-truth shape, and its prediction."""
        return (
            count_by(self.gt[pairs], len(self.gt_regions))[self.gt],
            count_by(self.pred[pairs], len(self.pred_regions))[self.pred],
        )

    def exclusive(self, pairs: Bools) -> Bools:
        """Those of the given pairs that share neither shape with another of them."""
        of_gt, of_pred = self.partners(pairs)
        return np.logical_and(pairs, of_gt + of_pred == 2)

    def sum_per_gt(self, values: Floats | Ints | Bools) -> Floats:
        return sum_by(self.gt, values, len(self.gt_regions))

    def sum_per_pred(self, values: Floats | Ints | Bools) -> Floats:
        return sum_by(self.pred, values, len(self.pred_regions))

    def centre_distance(self, pairs: Ints) -> Floats:
        gap = self.gt_regions.centroids(self.gt[pairs]) - self.pred_regions.centroids(self.pred[pairs])
        return np.sqrt((gap * gap).sum(axis=0))

    def reshaped(self, gt_regions: Regions, pred_regions: Regions) -> "Shares":
        """The shares between regions of which a few rows have changed; only their pairs are measured again."""
        changed = (
            _changed(self.gt_regions, gt_regions)[self.gt]
            | _changed(self.pred_regions, pred_regions)[self.pred]
        )
        area = self.area.copy()
        area[changed] = shared_area(gt_regions, self.gt[changed], pred_regions, self.pred[changed])
        return replace(self, gt_regions=gt_regions, pred_regions=pred_regions, area=area)


def share(part: Floats, whole: Floats) -> Floats:
    """A ratio of areas, freed of the rounding error that would put an exact tie on either side of a threshold."""
    measured = ratio(part, whole)
    near = np.round(measured, 3)
    return np.where(np.abs(measured - near) < 1e-10, near, measured)


def _changed(before: Regions, after: Regions) -> Bools:
    return (before.first != after.first) | (before.count != after.count) | (before.area != after.area)
