"""The usual mistakes behind a score near zero, each with the scene as it would be without it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from harness.arrays import Floats, count_by, order_by, present
from harness.overlap.boxes import Closest
from harness.overlap.objects import Gauge
from harness.overlap.scene import Scene, Traits
from harness.rules.family import Rules
from harness.rules.protocol import rule_values
from harness.shapes import Shapes

# A guess that makes boxes this much larger than the truth's is wrong, and on a dense page slow to score.
OVERSIZED = 20
# The least change of scale that is taken for resizing.
RESIZED = 0.1


class Mistake(NamedTuple):
    guess: str
    """Completes "If ..."."""
    cure: str
    mended: Scene


def usual_mistakes(scene: Scene, rules: Rules) -> Iterator[Mistake]:
    """Those that show in any few images. No two have the same cure."""
    if scene.kind == "words" or not len(scene.gt) or not len(scene.pred):
        return
    most = OVERSIZED * _typical_area(scene.gt)
    masks = rule_values(rules).get("geometry") == "mask"  # They would not follow the vertices.
    guesses = () if masks else chain(_coordinates(scene), _resized(scene))
    yield from (each for each in guesses if _typical_area(each.mended.pred) <= most)
    if scene.kind == "objects":
        yield from _classes(scene)


def _typical_area(shapes: Shapes) -> float:
    return float(np.abs((shapes.boxes[:, 2:] - shapes.boxes[:, :2]).prod(axis=1)).mean())


def _moved(scene: Scene, xy: Floats) -> Scene:
    return replace(scene, pred=replace(scene.pred, xy=xy, box_area=None, stated_area=None))


def _coordinates(scene: Scene) -> Iterator[Mistake]:
    pred = scene.pred
    swapped = _moved(scene, pred.xy[:, ::-1].copy())
    yield Mistake("the predictions are in y,x order", "pass --pred-order yx", swapped)
    if pred.geometry == "outline" and not Traits.of(pred).rectangles:
        return

    def rectangles(low: Floats, high: Floats) -> Scene:
        corners = [0, 1, 2, 3] if pred.geometry == "box" else [0, 1, 2, 1, 2, 3, 0, 3]
        return _moved(scene, np.hstack([low, high])[:, corners].reshape(-1, 2))

    in_fractions = "fraction" in str((pred.reading or {}).get("layout"))
    cures = [
        f"pass --pred-box {box}"
        for box in (("xywhn", "yolo", "xyxyn") if in_fractions else ("xywh", "cxcywh", "xyxy"))
    ]
    first, second = pred.xy[pred.start[:-1]], pred.xy[pred.start[:-1] + pred.sides // 2]
    if pred.box_area is None:
        yield Mistake("the boxes end in width and height", cures[0], rectangles(first, first + second))
    else:
        second = second - first
        guess = "the boxes hold corners where width and height were expected"
        yield Mistake(guess, cures[2], rectangles(first, second))
    centred = rectangles(first - second / 2, first + second / 2)
    yield Mistake("the boxes are centre, width and height", cures[1], centred)


def _resized(scene: Scene) -> Iterator[Mistake]:
    """Predictions in the pixels of the network's input: the pictures scaled alike, or all stretched to one size."""
    gt, pred = scene.gt, scene.pred
    if ((middle := pred.xy.mean(axis=0)) <= 0).any():
        return
    scale = gt.xy.mean(axis=0) / middle
    if (scale > 0).all() and np.abs(scale - 1).max() > RESIZED:
        guess = "the pictures were resized to about {:.2f} of their width and {:.2f} of their height".format(
            *1 / scale
        )
        yield Mistake(guess, "scale the predictions back", _moved(scene, pred.xy * scale))
    if gt.sizes is not None and np.isfinite(gt.sizes).all() and np.ptp(gt.sizes, axis=0).any():
        sizes = gt.sizes[pred.image].repeat(pred.sides, axis=0)
        size = middle / (gt.xy / gt.sizes[gt.image].repeat(gt.sides, axis=0).clip(1)).mean(axis=0).clip(1e-3)
        guess = f"every picture was resized to about {size[0]:.0f}x{size[1]:.0f}"
        yield Mistake(guess, "scale each picture's predictions back", _moved(scene, pred.xy * sizes / size))


def _classes(scene: Scene) -> Iterator[Mistake]:
    """Renames each predicted class to the one that its boxes most often lie on."""
    gt, pred = scene.gt, scene.pred
    first = Closest(len(gt))
    for pairs in Gauge(scene, "box", inclusive=False, regions=False).blocks(0.5, by_class=False):
        first.offer(pairs.gt, pairs.pred, 1 / (1 + scene.score_ranks[pairs.pred]))
    found = np.flatnonzero(first.partner >= 0)
    ballots = pred.codes[first.partner[found]] * len(gt.labels) + gt.codes[found]
    choices, votes = np.unique(ballots, return_counts=True)
    said, meant = np.divmod(choices[order_by(votes)], len(gt.labels))
    renamed = np.arange(len(pred.labels))
    renamed[said] = meant
    # Each class's first vote is free, so only the later ones are evidence. A list of classes maps one to one.
    voters = present(said)
    agreeing = np.sort(votes)[renamed[said] == meant].sum() - len(voters)
    if 2 * agreeing <= votes.sum() - len(voters) or len(set(renamed[voters].tolist())) < 0.75 * len(voters):
        return
    wrong = [label for label in dict.fromkeys(said[::-1].tolist()) if renamed[label] != label]
    if wrong:
        examples = ", ".join(
            f"{pred.labels[label]!r} for {gt.labels[renamed[label]]!r}" for label in wrong[:2]
        )
        guess = f"the class ids are off by one, or from another list ({examples})"
        mended = replace(scene, pred=replace(pred, label=renamed[pred.codes]))
        yield Mistake(guess, "give the model's class names with --pred-classes", mended)


def another_split(scene: Scene) -> Iterator[Mistake]:
    predicted = count_by(scene.pred.image, len(scene.images)) > 0
    if predicted.mean() < 0.5:
        guess = (
            f"the dump is of another split, with only {predicted.sum():,} of these {len(predicted):,} images"
        )
        gt = scene.gt.take(np.flatnonzero(predicted[scene.gt.image]))
        yield Mistake(guess, "give that split's ground truth, or --image-set", replace(scene, gt=gt))
