"""Cuts shapes out of other shapes: words out of don't-cares, don't-cares out of predictions."""

from dataclasses import dataclass

import numpy as np

from harness.arrays import Bools, Floats, Ints, sum_by
from harness.overlap.areas import shared_area
from harness.overlap.pairs import near_pairs
from harness.overlap.regions import Regions, unions
from harness.overlap.shares import Shares
from harness.shapes import Shapes


def cut_out(regions: Regions, rows: Ints, cutters: Regions, cutter_rows: Ints) -> Regions:
    """`regions`, with each of `cutter_rows` cut out of the row beside it."""
    if not len(rows):
        return regions
    import shapely

    order = np.argsort(rows, kind="stable")
    distinct, group = np.unique(rows[order], return_inverse=True)
    removed = unions(cutters.geometries(cutter_rows[order]), group, len(distinct))
    return regions.with_geometries(distinct, shapely.difference(regions.geometries(distinct), removed))


@dataclass(frozen=True, eq=False)
class Intrusions:
    """The words that reach into don't-cares.

    TedEval and CLEval cut every such word out of its don't-care. Cutting is slow and seldom decides
    anything, so they first bound its effect with `least_shared` and cut only where the bounds leave a doubt.
    """

    shares: Shares
    dont_care: Ints
    word: Ints
    area: Floats

    @staticmethod
    def near(preds: Bools, shares: Shares, gt: Shapes) -> "Intrusions":
        """Into the don't-cares that the given predictions overlap."""
        regions = shares.gt_regions
        dont_cares = np.unique(shares.gt[gt.ignored[shares.gt] & preds[shares.pred] & (shares.area > 0)])
        words = np.flatnonzero(~gt.ignored)
        a, b = near_pairs(
            gt.image[dont_cares], regions.bounds[:, dont_cares], gt.image[words], regions.bounds[:, words]
        )
        area = shared_area(regions, dont_cares[a], regions, words[b])
        return Intrusions(shares, dont_cares[a][area > 0], words[b][area > 0], area[area > 0])

    @property
    def most_lost(self) -> Floats:
        """For each pair, the most area that its ground-truth shape can lose."""
        return sum_by(self.dont_care, self.area, len(self.shares.gt_regions))[self.shares.gt]

    @property
    def least_shared(self) -> Floats:
        return np.maximum(self.shares.area - self.most_lost, 0) * (1 - 1e-9)

    def cut_near(self, preds: Bools) -> Shares:
        """The shares, exact for the given predictions."""
        shares = self.shares
        wanted = np.isin(self.dont_care, shares.gt[preds[shares.pred] & (shares.area > 0)])
        regions = cut_out(shares.gt_regions, self.dont_care[wanted], shares.gt_regions, self.word[wanted])
        return shares.reshaped(regions, shares.pred_regions)


def area_on_neighbours(shares: Shares, pairs: Ints) -> Floats:
    """For each pair, the prediction's area outside its word and inside any other ground-truth shape."""
    pair_of_pred = np.full(len(shares.pred_regions), -1)
    pair_of_pred[shares.pred[pairs]] = np.arange(len(pairs))
    others = (pair_of_pred[shares.pred] >= 0) & (shares.area > 0)
    others[pairs] = False
    pair, neighbour = pair_of_pred[shares.pred[others]], shares.gt[others]
    area = sum_by(pair, shares.area[others], len(pairs))

    # The sum is exact for a lone neighbour that the word does not overlap.
    regions = shares.gt_regions
    tangled = (np.bincount(pair)[pair] > 1) | (
        shared_area(regions, shares.gt[pairs[pair]], regions, neighbour) > 0
    )
    if tangled.any():
        import shapely

        order = np.argsort(pair[tangled], kind="stable")
        distinct, group = np.unique(pair[tangled][order], return_inverse=True)
        around = unions(regions.geometries(neighbour[tangled][order]), group, len(distinct))
        own = pairs[distinct]
        outside = shapely.difference(
            shares.pred_regions.geometries(shares.pred[own]), regions.geometries(shares.gt[own])
        )
        area[distinct] = shapely.area(shapely.intersection(outside, around))
    return area
