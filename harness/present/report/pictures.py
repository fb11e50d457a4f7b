"""The selected images as columns: their names and their shapes."""

from functools import cached_property
from typing import Any

import numpy as np

from harness.arrays import Ints, count_by
from harness.overlap.scene import Scene
from harness.present.report.packing import PackedColumns, thousandths
from harness.present.report.selection import Selection
from harness.shapes import Shapes


class Pictures:
    def __init__(self, whole: Scene, kept: Selection, columns: PackedColumns) -> None:
        self.whole, self.kept, self.columns = whole, kept, columns
        everything = whole.kind == "text" and len(kept.images) == len(whole.images)
        self.scene = whole if everything else whole.part(kept.gt, kept.pred).scene
        self.gt_row, self.pred_row = renumbering(kept.gt, whole.gt), renumbering(kept.pred, whole.pred)
        """From the scene's rows to the page's; -1 for those left out."""
        self.places = {whole.images[index]: at for at, index in enumerate(kept.images.tolist())}
        # Whole pixels do for a large image. Smaller ones, down to the unit square, get finer steps.
        extent = np.abs(whole.gt.xy).max(initial=0) or 1000
        self.scale = 2.0 ** np.clip(np.floor(np.log2(1024 / extent)), 0, 20)

    def shapes(self) -> dict[str, Any]:
        gt, images = self.scene.gt, self.kept.images.tolist()
        return {
            "scale": float(self.scale),
            "names": self.columns.record([gt.images[index] for index in images]),
            "files": gt.file_names and self.columns.record([gt.file_names[index] for index in images]),
            "sizes": None if gt.sizes is None else self.columns.numbers(gt.sizes[images]),
            "groups": self.columns.record(
                [
                    [slicing, [groups[index] for index in images]]
                    for slicing, groups in (gt.groups or {}).items()
                ]
            ),
            "gt": self._side(gt),
            "pred": self._side(self.scene.pred),
        }

    @cached_property
    def masks(self) -> dict[str, dict[str, str]]:
        """Pixel for pixel as they were compared. scripts/masks.js traces their outlines."""
        from harness.overlap.masks import runs

        sides = {}
        for name, shapes in (("gt", self.scene.gt), ("pred", self.scene.pred)):
            each = runs(self.scene, name, np.arange(len(shapes)))
            changes = [np.concatenate([lengths[:2], lengths[2:] - lengths[:-2]]) for _, lengths in each]
            sides[name] = {
                "height": self.columns.numbers([height for height, _ in each]),
                "count": self.columns.numbers(list(map(len, changes))),
                "changes": self.columns.numbers(np.concatenate([[], *changes])),
            }
        return sides

    def _side(self, shapes: Shapes) -> dict[str, Any]:
        columns = self.columns
        side: dict[str, Any] = {
            "count": columns.numbers(count_by(shapes.image, len(shapes.images))[self.kept.images]),
            "sides": columns.numbers(shapes.sides),
            "x": columns.steps(shapes.xy[:, 0], self.scale),
            "y": columns.steps(shapes.xy[:, 1], self.scale),
        }
        if shapes.label is not None:
            used, label = np.unique(shapes.label, return_inverse=True)
            side["labels"] = columns.record([shapes.labels[index] for index in used.tolist()])
            side["label"] = columns.numbers(label)
        if shapes.score is not None:
            side["score"] = columns.numbers(thousandths(shapes.score))
        return side


def renumbering(rows: Ints, shapes: Shapes) -> Ints:
    """Each row's place among `rows`, or -1. One more at the end takes -1 to -1."""
    new = np.full(len(shapes) + 1, -1)
    new[rows] = np.arange(len(rows))
    return new
