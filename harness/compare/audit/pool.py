"""Two scenes of one dump in one numbering of images and labels, from which scenes in between are drawn."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from harness.arrays import Bools, Ints, offsets, order_by
from harness.overlap.boxes import box_areas
from harness.overlap.scene import Scene
from harness.shapes import Shapes, image_order


@dataclass(frozen=True, eq=False)
class Pool:
    """Each table holds the old scene's rows, then the new one's."""

    old: Scene
    new: Scene
    gt: Shapes
    pred: Shapes

    @staticmethod
    def of(old: Scene, new: Scene) -> "Pool":
        images = image_order({*old.images, *new.images})
        labels: dict[str, int] = {}
        gt = _joined(old.gt, new.gt, images, labels)
        return Pool(old, new, gt, _joined(old.pred, new.pred, images, labels))

    def is_new(self, side: str) -> Bools:
        return np.arange(len(getattr(self, side))) >= len(getattr(self.old, side))

    def positions(self, scene: Scene) -> Ints:
        """Of a scene's images among the pool's."""
        return _positions(scene.images, self.gt.images)

    def scene(self, rows: Ints, pred_rows: Ints, flags_of: Ints, labels_of: Ints, outlines_of: Ints) -> Scene:
        """The given rows, each taking its flags, its label and its outline from the row that those name."""
        rows = rows[order_by(self.gt.image[rows])]
        gt = replace(
            self.gt.take(outlines_of[rows]),
            label=self.gt.codes[labels_of[rows]],
            ignore=self.gt.ignored[flags_of[rows]],
            crowd=None if self.gt.crowd is None else self.gt.crowd[flags_of[rows]],
        )
        return Scene.of(gt, self.pred.take(pred_rows), lexicons=self.old.lexicons)


def _positions(names: list[str], among: list[str]) -> Ints:
    index = {name: position for position, name in enumerate(among)}
    return np.array([index[name] for name in names], np.int64)


def _joined(old: Shapes, new: Shapes, images: list[str], labels: dict[str, int]) -> Shapes:
    """`labels` is extended in place, so that predictions number their classes as the ground truth does."""
    tables = []
    for table in (old, new):
        names = table.labels if table.label is not None else [""]
        keys = map(str.casefold, names) if table.kind == "objects" else names
        codes = np.array([labels.setdefault(key, len(labels)) for key in keys], np.int64)
        columns: dict[str, Any] = {
            "image": _positions(table.images, images)[table.image],
            "xy": table.xy,
            "label": codes[0 * table.image if table.label is None else table.label],
            "score": table.score,
            "ignore": table.ignore,
        }
        if table.kind == "objects":
            area = box_areas(table, slice(None), inclusive=False)
            columns["box_area"] = area
            columns["crowd"] = np.zeros(len(table), bool) if table.crowd is None else table.crowd
        tables.append(columns)
    joined: dict[str, Any] = {
        name: np.concatenate([each[name] for each in tables])
        for name in tables[0]
        if all(each[name] is not None for each in tables)
    }
    start = offsets(np.concatenate([old.sides, new.sides]))
    return Shapes(old.kind, images, start=start, labels=list(labels), **joined)
