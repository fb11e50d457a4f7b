"""Pairs of a prediction and an object in one image, and how far their upright boxes overlap."""

from dataclasses import dataclass

import numpy as np

from harness.arrays import Floats, Ints, ratio
from harness.shapes import Shapes


@dataclass(frozen=True, eq=False, repr=False)
class Overlaps:
    gt: Ints
    pred: Ints
    iou: Floats
    of_pred: Floats

    def __len__(self) -> int:
        return len(self.gt)

    def take(self, pairs: Ints) -> "Overlaps":
        return Overlaps(*(column[pairs] for column in vars(self).values()))

    @staticmethod
    def joined(blocks: list["Overlaps"]) -> "Overlaps":
        return Overlaps(*map(np.concatenate, zip(*(vars(block).values() for block in blocks), strict=True)))


class Closest:
    """For each row, the best of the partners offered so far, or -1. Of equals, the lowest."""

    def __init__(self, size: int) -> None:
        self.partner: Ints = np.full(size, -1)
        self.value: Floats = np.zeros(size)

    def offer(self, rows: Ints, partners: Ints, values: Floats) -> None:
        before = self.value[rows]
        np.maximum.at(self.value, rows, values)
        best = values == self.value[rows]
        self.partner[rows[best & (values > before)]] = np.iinfo(np.int64).max
        np.minimum.at(self.partner, rows[best], partners[best])


def shared_box_areas(gt: Shapes, pred: Shapes, pairs: tuple[Ints, Ints], *, inclusive: bool) -> Floats:
    g, d = gt.boxes.take(pairs[0], axis=0).T, pred.boxes.take(pairs[1], axis=0).T
    width, height = (
        np.maximum(np.minimum(g[high], d[high]) - np.maximum(g[low], d[low]) + inclusive, 0)
        for low, high in ((0, 2), (1, 3))
    )
    return width * height


def box_overlaps(gt: Shapes, pred: Shapes, pairs: tuple[Ints, Ints], *, inclusive: bool) -> Overlaps:
    (gt_rows, pred_rows), shared = pairs, shared_box_areas(gt, pred, pairs, inclusive=inclusive)
    gt_area, pred_area = box_areas(gt, gt_rows, inclusive), box_areas(pred, pred_rows, inclusive)
    return Overlaps(gt_rows, pred_rows, ratio(shared, pred_area + gt_area - shared), ratio(shared, pred_area))


def box_areas(shapes: Shapes, rows: Ints | slice, inclusive: bool) -> Floats:
    if shapes.box_area is not None and not (inclusive or shapes.rasterised):
        return shapes.box_area[rows]
    left, top, right, bottom = shapes.boxes.T
    area: Floats = (right[rows] - left[rows] + inclusive) * (bottom[rows] - top[rows] + inclusive)
    return area
