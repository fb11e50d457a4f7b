"""The scene and the ledger of each group of images. Nothing is matched again."""

from dataclasses import replace

import numpy as np

from harness.match.ledger import Ledger, part
from harness.overlap.scene import Scene
from harness.shapes import subset_term
from harness.summarise.classes import natural_order


def sliced(scene: Scene, ledger: Ledger) -> dict[str, list[tuple[str, Scene, Ledger]]]:
    return {
        slicing: [_slice(scene, ledger, slicing, group) for group in natural_order(set(groups))]
        for slicing, groups in (scene.gt.groups or {}).items()
    }


def _slice(scene: Scene, ledger: Ledger, slicing: str, group: str) -> tuple[str, Scene, Ledger]:
    assert scene.gt.groups
    images = np.flatnonzero([own == group for own in scene.gt.groups[slicing]])
    (gt, gt_rows), (pred, pred_rows) = scene.gt.of_images(images), scene.pred.of_images(images)
    gt = replace(gt, groups=None, subset=(*gt.subset, subset_term("slice", [f"{slicing}:{group}"])))
    return group, replace(scene, gt=gt, pred=pred), part(ledger, gt_rows, pred_rows)
