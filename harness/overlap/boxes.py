"""The candidate pairs of objects: a prediction and an object of the same class in the same image."""

from dataclasses import dataclass

import numpy as np

from harness.arrays import Floats, Ints, ratio
from harness.overlap.pairs import near_pairs
from harness.shapes import Shapes


@dataclass(frozen=True, eq=False)
class Overlaps:
    """Sorted by `pred`, then `gt`."""

    gt: Ints
    pred: Ints
    iou: Floats
    of_pred: Floats


def box_pairs(gt: Shapes, pred: Shapes, *, by_class: bool = True) -> tuple[Ints, Ints]:
    """Ground-truth and predicted rows, sorted by prediction."""
    groups = [side.image * len(pred.labels) + side.codes if by_class else side.image for side in (pred, gt)]
    pred_rows, gt_rows = near_pairs(groups[0], pred.boxes.T, groups[1], gt.boxes.T)
    return gt_rows, pred_rows


def box_overlaps(gt: Shapes, pred: Shapes, pairs: tuple[Ints, Ints], *, inclusive: bool) -> Overlaps:
    gt_rows, pred_rows = pairs
    g, d = gt.boxes.take(gt_rows, axis=0).T, pred.boxes.take(pred_rows, axis=0).T
    width, height = (
        np.maximum(np.minimum(g[high], d[high]) - np.maximum(g[low], d[low]) + inclusive, 0)
        for low, high in ((0, 2), (1, 3))
    )
    shared = width * height
    gt_area, pred_area = box_areas(gt, gt_rows, inclusive), box_areas(pred, pred_rows, inclusive)
    return Overlaps(gt_rows, pred_rows, ratio(shared, pred_area + gt_area - shared), ratio(shared, pred_area))


def box_areas(shapes: Shapes, rows: Ints | slice, inclusive: bool) -> Floats:
    if shapes.box_area is not None and not inclusive:
        return shapes.box_area[rows]
    left, top, right, bottom = shapes.boxes.T
    area: Floats = (right[rows] - left[rows] + inclusive) * (bottom[rows] - top[rows] + inclusive)
    return area
