"""How far objects and predictions overlap, as boxes, outlines or masks."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from harness.arrays import Bools, Floats, Ints, among, order_by, ratio
from harness.overlap.areas import shared_area
from harness.overlap.boxes import Overlaps, box_areas, box_overlaps, shared_box_areas
from harness.overlap.pairs import near_blocks, within_limit
from harness.overlap.scene import Scene
from harness.overlap.shares import share
from harness.shapes import Shapes

Compared = Literal["box", "outline", "mask"]
ROUNDING = 1e-6


@dataclass(frozen=True, eq=False, repr=False)
class Gauge:
    """One way to measure the objects of a scene."""

    scene: Scene
    geometry: Compared
    inclusive: bool
    """Whether a box is a pixel wider and higher than its corners are apart."""
    regions: bool
    """Whether a crowd is measured by the share of the prediction that lies in it."""

    @cached_property
    def sides(self) -> tuple[Shapes, Shapes]:
        if self.geometry == "mask":
            from harness.overlap.masks import rasters

            return rasters(self.scene)
        return self.scene.gt, self.scene.pred

    @cached_property
    def areas(self) -> tuple[Floats, Floats]:
        if self.geometry == "outline":
            return self.scene.outlines[0].filled.area, self.scene.outlines[1].filled.area
        if self.geometry == "mask":
            gt, pred = (side.box_area for side in self.sides)
            assert gt is not None and pred is not None
            return gt, pred
        gt, pred = (box_areas(side, slice(None), self.inclusive) for side in self.sides)
        return gt, pred

    @cached_property
    def _crowds(self) -> Bools:
        return self.scene.gt.crowds & self.regions

    def overlaps(self, least: float, *, by_class: bool = True) -> Overlaps:
        """The pairs that touch and whose `fit` comes to `least`, and perhaps a few more."""
        key = "overlaps", self.geometry, self.inclusive, self._crowds.any(), by_class
        known: dict[float, Overlaps] = self.scene.kept(key, dict)
        if not known or min(known) > least:
            found = Overlaps.joined(list(within_limit(self.blocks(least, by_class=by_class), len)))
            known.clear()
            known[least] = found.take(order_by(found.pred, found.gt))
        return known[min(known)]

    def fit(self, pairs: Overlaps) -> Floats:
        """What a threshold tests."""
        crowds = self._crowds
        return np.where(crowds[pairs.gt], pairs.of_pred, pairs.iou) if crowds.any() else pairs.iou

    def blocks(self, least: float, *, by_class: bool = True, rows: Ints | None = None) -> Iterator[Overlaps]:
        """As `overlaps`, for the given predictions, in no order and with no limit."""
        gt, pred = self.sides
        least = max(least - ROUNDING, 0)
        groups = [
            side.image * len(pred.labels) + side.codes if by_class else side.image for side in (gt, pred)
        ]
        # Only a prediction whose group has objects needs its bounds worked out.
        peopled = among(groups[1], groups[0])
        rows = np.flatnonzero(peopled) if rows is None else rows[peopled[rows]]
        # Boxes whose IoU comes to `least` still touch when both are shrunk about their centres to this.
        scale = (1 - least) / (1 + least) if self.geometry == "box" else 1.0
        gt_bounds = self._bounds(gt.boxes, np.where(self._crowds, 1, scale))
        pred_bounds = self._bounds(pred.boxes.take(rows, axis=0), scale)
        for near, gt_rows in near_blocks(groups[1][rows], pred_bounds, groups[0], gt_bounds, reach=0):
            found = self._measured(gt_rows, rows[near], least)
            yield found.take(np.flatnonzero((found.iou > 0) & (self.fit(found) >= least)))

    def _bounds(self, boxes: Floats, scale: Floats | float) -> Floats:
        bounds = boxes.T.copy()
        bounds[2:] += self.inclusive
        margin = (bounds[2:] - bounds[:2]) * ((1 - scale) / 2)
        bounds[:2] += margin
        bounds[2:] -= margin
        return bounds

    def _measured(self, gt_rows: Ints, pred_rows: Ints, least: float) -> Overlaps:
        gt, pred = self.sides
        if self.geometry == "box":
            return box_overlaps(gt, pred, (gt_rows, pred_rows), inclusive=self.inclusive)
        # Shapes share no more than their boxes do, which spares measuring most near misses.
        smaller = np.minimum(self.areas[0][gt_rows], self.areas[1][pred_rows])
        most = np.minimum(shared_box_areas(gt, pred, (gt_rows, pred_rows), inclusive=False), smaller)
        hopeful = np.flatnonzero((most > 0) & (self.fit(self._of(gt_rows, pred_rows, most)) >= least))
        gt_rows, pred_rows = gt_rows[hopeful], pred_rows[hopeful]
        if self.geometry == "mask":
            from harness.masks import shared_pixels

            return self._of(gt_rows, pred_rows, shared_pixels(gt, gt_rows, pred, pred_rows))
        regions = [side.filled for side in self.scene.outlines]
        return self._of(gt_rows, pred_rows, shared_area(regions[0], gt_rows, regions[1], pred_rows))

    def _of(self, gt_rows: Ints, pred_rows: Ints, shared: Floats) -> Overlaps:
        gt_area, pred_area = self.areas[0][gt_rows], self.areas[1][pred_rows]
        divide = share if self.geometry == "outline" else ratio
        return Overlaps(
            gt_rows, pred_rows, divide(shared, gt_area + pred_area - shared), divide(shared, pred_area)
        )
