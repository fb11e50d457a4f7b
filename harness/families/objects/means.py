"""The figures that VOC, COCO, LVIS and Ultralytics give, each as what it is a mean of."""

from typing import Literal, NamedTuple

import numpy as np

from harness.arrays import Bools
from harness.families.objects.rules import MapRules
from harness.shapes import Shapes

AT_THRESHOLD = {"AP50": 0.5, "AP75": 0.75}


class Mean(NamedTuple):
    of: Literal["AP", "AR", "precision", "recall"]
    chosen: Bools
    """Shape (classes, thresholds). Only AP is ever of fewer than all."""
    size: int = 0
    most: int | None = None
    """The predictions that count in each image and class."""


def means(rules: MapRules, gt: Shapes) -> dict[str, Mean]:
    every = np.ones((len(gt.labels), len(rules.thresholds)), bool)
    at = {name: Mean("AP", every & np.isclose(rules.thresholds, iou)) for name, iou in AT_THRESHOLD.items()}
    figures = {rules.headline: Mean("AP", every)}
    if rules.summary == "ultralytics":
        figures |= {
            "mAP50": at["AP50"],
            "precision": Mean("precision", every),
            "recall": Mean("recall", every),
        }
    sizes = list(enumerate("sml", 1)) if rules.sizes else []
    if sizes or rules.summary == "lvis":
        figures |= at | {f"AP{name}": Mean("AP", every, size) for size, name in sizes}
    if rules.summary == "lvis":
        frequency = np.array([*map((gt.federation.frequency if gt.federation else {}).get, gt.labels)])
        figures |= {f"AP{group}": Mean("AP", every & (frequency == group)[:, None]) for group in "rcf"}
        figures[f"AR{rules.image_limit or ''}"] = Mean("AR", every)
    elif sizes:
        limits = [most for most in (1, 10, 100) if not rules.limit or most < rules.limit]
        figures |= {f"AR{most}": Mean("AR", every, 0, most) for most in filter(None, [*limits, rules.limit])}
        figures |= {f"AR{name}": Mean("AR", every, size) for size, name in sizes}
    return figures
