"""Which images and predictions the page holds, where it has no room for all."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from harness.arrays import Bools, Floats, Ints, count_by, flags, order_by, sum_by
from harness.match.figures import recall_precision_hmean
from harness.overlap.scene import Scene
from harness.summarise.result import Result

# The shares of the images kept. The sample is the same for every model, so that any two can be compared.
SAMPLE, WORST, DISPUTED, AUDITED, CONFUSED = 0.5, 0.1, 0.1, 0.15, 0.15

# The reasons are worked out for every shape of an image that is kept, and this bounds the time for that.
MOST_EXPLAINED = 600_000

Evidence = Sequence[Sequence[dict[str, Any]]]
"""For each cause, its images, the weightiest first."""


@dataclass(frozen=True)
class Selection:
    images: Ints
    gt: Ints
    pred: Ints
    """All three are indices into the scene, image by image."""
    floor: float | None
    """Predictions were left out at this score and below."""


class Queue:
    """The images in the order in which they are given room, and then the predictions that matter least."""

    def __init__(
        self,
        results: Sequence[Result],
        counts: Sequence[Floats],
        cutoff: float | None,
        evidence: Evidence,
        confused: Ints,
    ) -> None:
        """`confused` are the images that show the cells of a confusion matrix."""
        self.scene = scene = results[0].scene
        size, order = len(scene.images), _image_order(scene, counts, evidence, confused)
        shapes = count_by(scene.gt.image, size) + count_by(scene.pred.image, size)
        self.images = order[_leading(shapes[order], MOST_EXPLAINED)]
        self.needed = _needed(results, cutoff, evidence)
        self.spare = np.flatnonzero(~self.needed & flags(self.images, size)[scene.pred.image])
        if len(self.spare):
            self.spare = self.spare[order_by(scene.score_ranks[self.spare])]
        # Packed bytes, as on the public dumps. The caller measures them, and asks again if there are more.
        per_shape = 5 + len(results) * (2.5 if scene.kind == "objects" else 3)
        gt, pred = (4.0 * side.sides + per_shape for side in (scene.gt, scene.pred))
        if "mask" in map(compared_geometry, results):
            gt, pred = (
                cost + 2 * np.abs(side.boxes[:, 2] - side.boxes[:, 0])
                for cost, side in ((gt, scene.gt), (pred, scene.pred))
            )
        by_image = sum_by(scene.gt.image, gt, size) + sum_by(scene.pred.image, pred * self.needed, size)
        self.costs = 8 + by_image[self.images]
        self.spare_costs = np.cumsum(pred[self.spare]) + self.costs.sum()
        self.total = float(self.costs.sum() + pred[self.spare].sum())

    def within(self, allowance: float) -> Selection:
        gt, pred = self.scene.gt, self.scene.pred
        images = self.images[_leading(self.costs, allowance)]
        kept = flags(images, len(self.scene.images))
        spared = int(np.searchsorted(self.spare_costs, allowance, "right"))
        shown = self.needed | flags(self.spare[:spared], len(pred))
        rows = np.flatnonzero(shown & kept[pred.image])
        floor = None
        if pred.score is not None and spared < len(self.spare):
            floor = float(pred.score[self.spare[spared]])
        return Selection(
            np.sort(images), np.flatnonzero(kept[gt.image]), rows[order_by(pred.image[rows])], floor
        )


def _leading(costs: Floats | Ints, allowance: float) -> Bools:
    """As many of the first as fit, passing over any that alone would not."""
    possible = costs <= allowance
    return possible & (np.cumsum(costs * possible) <= allowance)


def compared_geometry(result: Result) -> str:
    """What the protocol compared, and so what the page draws: "box", "outline", "mask" or "none"."""
    return result.ranking.rules.gauge(result.scene).geometry if result.ranking else result.scene.gt.geometry


def follows_cutoff(result: Result) -> bool:
    """Whether the ledger also tells what a higher score cut-off would give."""
    ordered = result.protocol.rules.serves_high_scores_first or result.ranking is not None
    return ordered and result.has_scores and len(result.scene.pred) > 0


def image_counts(result: Result, cutoff: float | None) -> Floats:
    """`Result.image_counts` for the predictions from `cutoff` up.

    A detector reports many near-zero boxes to lift its AP, and with them every image would score near 0.
    """
    scene, ledger = result.scene, result.ledger
    if cutoff is None or scene.pred.score is None:
        return result.image_counts
    size, sure = len(scene.images), np.flatnonzero(scene.pred.score >= cutoff)
    hits, counted = (
        sum_by(scene.pred.image[sure], column[sure], size)
        for column in (ledger.pred.credit, ledger.pred.weight)
    )
    return np.column_stack([hits, count_by(scene.gt.image[ledger.gt.weight > 0], size), hits, counted])


def _needed(results: Sequence[Result], cutoff: float | None, evidence: Evidence) -> Bools:
    pred = results[0].scene.pred
    if cutoff is None or pred.score is None:
        return np.ones(len(pred), bool)
    needed = pred.score >= cutoff
    for result in results:
        needed[result.ledger.match_pred] = True
    needed[[row for images in evidence for image in images for row in image["pred"]]] = True
    return needed


def _image_order(scene: Scene, counts: Sequence[Floats], evidence: Evidence, confused: Ints) -> Ints:
    size = len(scene.images)
    hmeans = np.array([recall_precision_hmean(each)[2] for each in counts])
    lost = counts[0][:, 1::2].sum(axis=1) - counts[0][:, ::2].sum(axis=1)
    turn = np.full(size, np.inf)
    for order, share in (
        (np.argsort(np.arange(size) * 2654435761 % 2**32), SAMPLE),
        (np.lexsort((-lost, hmeans[0], lost == 0)), WORST),
        (np.lexsort((-lost, -np.ptp(hmeans, axis=0))), DISPUTED),
        (confused, CONFUSED),
    ):
        np.minimum.at(turn, order, np.arange(1, len(order) + 1) / share)
    index = dict(zip(scene.images, range(size), strict=True))
    for images in evidence:
        for place, image in enumerate(images):
            at = index[image["image"]]
            turn[at] = min(turn[at], place * len(evidence) / AUDITED)
    return np.argsort(turn, kind="stable")
