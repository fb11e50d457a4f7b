"""The usual mistakes behind a score near zero, each with the scene as it would be without it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from harness.arrays import Floats, count_by, order_by, run_starts
from harness.overlap.boxes import box_overlaps, box_pairs
from harness.overlap.scene import Scene, Traits
from harness.shapes import Shapes

# Relative coordinates overshoot 1 a little where a box leaves the picture.
RELATIVE = 2.0
# A guess that makes boxes this much larger than the truth's is wrong, and on a dense page slow to score.
OVERSIZED = 20


class Mistake(NamedTuple):
    guess: str
    """Completes "If ..."."""
    cure: str
    mended: Scene


def usual_mistakes(scene: Scene) -> Iterator[Mistake]:
    if scene.kind != "words":
        most = OVERSIZED * _typical_area(scene.gt)
        yield from (each for each in _coordinates(scene) if _typical_area(each.mended.pred) <= most)
    if scene.kind == "objects":
        yield from _classes(scene)
    yield from _images(scene)


def _typical_area(shapes: Shapes) -> float:
    low, high = (extreme.reduceat(shapes.xy, shapes.start[:-1]) for extreme in (np.minimum, np.maximum))
    return float((high - low).prod(axis=1).mean())


def _coordinates(scene: Scene) -> Iterator[Mistake]:
    gt, pred = scene.gt, scene.pred

    def moved(xy: Floats) -> Scene:
        return replace(scene, pred=replace(pred, xy=xy, box_area=None))

    yield Mistake("the predictions are in y,x order", "pass --pred-order yx", moved(pred.xy[:, ::-1].copy()))
    relative = np.abs(pred.xy).max() <= RELATIVE < gt.xy.max()
    scale, sizes = _image_sizes(scene) if relative else (np.ones(2), "")
    if relative:
        yield Mistake(f"the coordinates are relative{sizes}", "pass --pred-box xyxyn", moved(pred.xy * scale))
    if pred.geometry == "outline" and not Traits.of(pred).rectangles:
        return

    def rectangles(low: Floats, high: Floats) -> Scene:
        corners = [0, 1, 2, 3] if pred.geometry == "box" else [0, 1, 2, 1, 2, 3, 0, 3]
        return moved(np.hstack([low, high])[:, corners].reshape(-1, 2) * scale)

    first, second = pred.xy[pred.start[:-1]], pred.xy[pred.start[:-1] + pred.sides // 2]
    if relative:
        guess = f"the boxes are a relative centre, width and height{sizes}"
        yield Mistake(guess, "pass --pred-box yolo", rectangles(first - second / 2, first + second / 2))
        return
    yield Mistake(
        "the boxes end in width and height", "pass --pred-box xywh", rectangles(first, first + second)
    )
    centred = rectangles(first - second / 2, first + second / 2)
    yield Mistake("the boxes are centre, width and height", "pass --pred-box cxcywh", centred)
    if pred.box_area is not None:
        guess = "the boxes hold corners where width and height were expected"
        yield Mistake(guess, "pass --pred-box xyxy", rectangles(first, second - first))


def _image_sizes(scene: Scene) -> tuple[Floats, str]:
    """For each predicted vertex. Where the ground truth gives no sizes, its extent stands in."""
    gt, pred = scene.gt, scene.pred
    if gt.sizes is not None and np.isfinite(gt.sizes).all():
        return gt.sizes[pred.image].repeat(pred.sides, axis=0), ""
    extent = gt.xy.max(axis=0)
    fitted = extent / np.clip(pred.xy.max(axis=0), 0.01, 1)
    return fitted, f" (to a guessed size of {fitted[0]:.0f}x{fitted[1]:.0f})"


def _classes(scene: Scene) -> Iterator[Mistake]:
    """Renames each predicted class to the one that its boxes most often lie on."""
    gt, pred = scene.gt, scene.pred
    shares = box_overlaps(gt, pred, box_pairs(gt, pred, by_class=False), inclusive=False)
    close = np.flatnonzero(shares.iou > 0.5)
    best = close[order_by(shares.gt[close], scene.score_ranks[shares.pred[close]])]
    best = best[run_starts(shares.gt[best])]
    pairs, votes = np.unique(
        pred.codes[shares.pred[best]] * len(gt.labels) + gt.codes[shares.gt[best]], return_counts=True
    )
    said, meant = np.divmod(pairs[order_by(votes)], len(gt.labels))
    renamed = np.arange(len(pred.labels))
    renamed[said] = meant
    wrong = [label for label in dict.fromkeys(said[::-1].tolist()) if renamed[label] != label]
    if wrong:
        examples = ", ".join(
            f"{pred.labels[label]!r} for {gt.labels[renamed[label]]!r}" for label in wrong[:2]
        )
        guess = f"the class ids are off by one, or from another list ({examples})"
        mended = replace(scene, pred=replace(pred, label=renamed[pred.codes]))
        yield Mistake(guess, "give the model's class names with --pred-classes", mended)


def _images(scene: Scene) -> Iterator[Mistake]:
    predicted = count_by(scene.pred.image, len(scene.images)) > 0
    if predicted.mean() < 0.5:
        guess = (
            f"the dump is of another split, with only {predicted.sum():,} of these {len(predicted):,} images"
        )
        gt = scene.gt.take(np.flatnonzero(predicted[scene.gt.image]))
        yield Mistake(guess, "give that split's ground truth, or --image-set", replace(scene, gt=gt))
