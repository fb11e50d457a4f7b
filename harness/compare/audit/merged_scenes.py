"""Two scenes of one dump in one numbering of images and labels, from which scenes in between are drawn."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from harness.arrays import Bools, Ints, offsets, order_by
from harness.overlap.boxes import box_areas
from harness.overlap.scene import Scene
from harness.shapes import Federation, Shapes, image_order


@dataclass(frozen=True, eq=False)
class MergedScenes:
    """Each table holds the old scene's rows, then the new one's."""

    old: Scene
    new: Scene
    gt: Shapes
    pred: Shapes

    @staticmethod
    def of(old: Scene, new: Scene) -> "MergedScenes":
        images = image_order({*old.images, *new.images})
        labels: dict[str, int] = {}
        gt, pred = (_joined(*sides, images, labels) for sides in ((old.gt, new.gt), (old.pred, new.pred)))
        sizes = np.full((len(images), 2), np.nan)
        for scene in (new, old):
            if scene.gt.sizes is not None:
                sizes[_positions(scene.images, images)] = scene.gt.sizes
        return MergedScenes(old, new, replace(gt, sizes=sizes, federation=federation(old.gt, new.gt)), pred)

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
    if old.oriented != new.oriented:
        old, new = (_upright(table) for table in (old, new))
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
            columns |= {"crowd": table.crowds, "masks": table.masks, "stated_area": table.stated_area}
            if old.box_area is not None or new.box_area is not None:
                columns["box_area"] = box_areas(table, slice(None), inclusive=False)
            if old.rasterised and new.rasterised:
                columns["box_area"] = table.box_area
        tables.append(columns)
    joined: dict[str, Any] = {
        name: np.concatenate([each[name] for each in tables])
        for name in tables[0]
        if all(each[name] is not None for each in tables)
    }
    start = offsets(np.concatenate([old.sides, new.sides]))
    joined |= {"oriented": old.oriented, "rasterised": old.rasterised and new.rasterised}
    return Shapes(old.kind, images, start=start, labels=list(labels), **joined)


def _upright(table: Shapes) -> Shapes:
    return replace(table, xy=table.boxes.reshape(-1, 2), start=2 * np.arange(len(table) + 1), oriented=False)


def federation(old: Shapes, new: Shapes) -> Federation | None:
    """The first one's lists, and the second's for the images that it adds, in the pool's class names."""
    if not (old.federation and new.federation):
        return None
    first, second = old.federation, new.federation
    both = Federation(second.absent | first.absent, second.not_exhaustive | first.not_exhaustive, {})
    return both.renamed({label: label.casefold() for label in (*old.labels, *new.labels)})
