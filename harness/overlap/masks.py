"""Both sides' masks, on pictures of one size."""

import numpy as np

from harness import masks, run_lengths
from harness.arrays import Ints
from harness.errors import InputError
from harness.overlap.scene import Scene
from harness.shapes import Shapes


def rasters(scene: Scene) -> tuple[Shapes, Shapes]:
    """The ground truth and the predictions as `masks.rasterised` gives them."""
    return scene.kept("rasters", lambda: _rasters(scene))


def runs(scene: Scene, side: str, rows: Ints) -> list[tuple[int, Ints]]:
    """For drawing rows of "gt" or "pred": each mask's height, and its runs down the columns, background first."""
    column = rasters(scene)[side == "pred"].masks
    assert column is not None
    lengths, start = run_lengths.unpacked([rle["counts"] for rle in column[rows]])
    return [(rle["size"][0], lengths[start[n] : start[n + 1]]) for n, rle in enumerate(column[rows])]


def _rasters(scene: Scene) -> tuple[Shapes, Shapes]:
    sizes = _canvases(scene)
    gt, pred = (masks.rasterised(side, sizes) for side in (scene.gt, scene.pred))
    seen: dict[int, tuple[int, int]] = {}
    for side in (gt, pred):
        assert side.masks is not None
        for image, rle in zip(side.image.tolist(), side.masks.tolist(), strict=True):
            if (size := seen.setdefault(image, rle["size"])) != rle["size"]:
                one, other = ("{1}x{0}".format(*each) for each in (size, rle["size"]))
                raise InputError(
                    f"Image {scene.images[image]} has masks of two sizes, {one} and {other}. "
                    "Scale the predicted masks back to the picture that was labelled, or score the boxes with -p coco."
                )
    return gt, pred


def _canvases(scene: Scene) -> list[tuple[int, int]]:
    """Each image's height and width: as stated, else those of its run lengths, else enough to hold its shapes."""
    sizes = np.full((len(scene.images), 2), np.nan) if scene.gt.sizes is None else scene.gt.sizes.copy()
    if (unknown := np.isnan(sizes.sum(axis=1))).any():
        sizes[unknown] = 1
        sides = [side.take(np.flatnonzero(unknown[side.image])) for side in (scene.gt, scene.pred)]
        given = list(map(masks.stated, sides))
        for side, own in zip(sides, given, strict=True):
            np.maximum.at(sizes, side.image, np.ceil(side.boxes[:, 2:]) + 1)
            for image, mask in zip(side.image.tolist(), own, strict=True):
                for polygon in mask if isinstance(mask, list) else ():
                    corner = [max(polygon[axis::2], default=0) + 2 for axis in (0, 1)]
                    sizes[image] = np.maximum(sizes[image], corner)
        sizes[unknown] = np.minimum(sizes[unknown], masks.FARTHEST)
        for side, own in zip(sides, given, strict=True):
            for image, mask in zip(side.image.tolist(), own, strict=True):
                if isinstance(mask, masks.Runs):
                    sizes[image] = mask.size[::-1]
    return [(int(height), int(width)) for width, height in sizes.tolist()]
