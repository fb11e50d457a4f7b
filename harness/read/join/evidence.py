"""What the overlaps between the two sides say, where the files alone leave several readings."""

import numpy as np

from harness.arrays import Ints, count_by, flags, offsets, order_by, ratio
from harness.shapes import Shapes

IMAGES, TRUTHS, PREDICTIONS = 200, 100, 1000
"""How many images are looked at, and how many shapes of each side in one."""
MARGIN = 4
"""A reading is overwhelmingly favoured if it has this many times the votes of any other."""


def partners(truth: Shapes, pred: Shapes) -> tuple[Ints, Ints]:
    """Rows of the ground truth in a sample of images, each with the best-scored prediction that lies on it."""
    size = len(truth.images)
    shared = np.flatnonzero((count_by(truth.image, size) > 0) & (count_by(pred.image, size) > 0))
    found = [(shared[:0], shared[:0])]
    if not (len(shared) and len(truth.xy)):
        return found[0]
    images = shared[:: -(-len(shared) // IMAGES)]
    for own, other in zip(_rows(truth, images), _rows(pred, images), strict=True):
        if pred.score is not None:
            other = other[np.argsort(-pred.score[other], kind="stable")]
        own, other = own[:TRUTHS], other[:PREDICTIONS]
        a, b = truth.boxes[own][:, None], pred.boxes[other][None]
        sides = np.minimum(a[..., 2:], b[..., 2:]) - np.maximum(a[..., :2], b[..., :2])
        common = sides.clip(0).prod(axis=2)
        areas = (a[..., 2:] - a[..., :2]).prod(axis=2) + (b[..., 2:] - b[..., :2]).prod(axis=2)
        close = ratio(common, areas - common) > 0.5
        covered = close.any(axis=1)
        found.append((own[covered], other[close.argmax(axis=1)[covered]]))
    return np.concatenate([pair[0] for pair in found]), np.concatenate([pair[1] for pair in found])


def favoured(votes: list[int], least: int = 1) -> int | None:
    """The reading that has at least so many votes, and far more than any other."""
    second, best = sorted([0, *votes])[-2:]
    return votes.index(best) if best >= max(least, MARGIN * second) else None


def _rows(table: Shapes, images: Ints) -> list[Ints]:
    rows = np.flatnonzero(flags(images, len(table.images))[table.image])
    rows = rows[order_by(table.image[rows])]
    return np.split(rows, offsets(count_by(table.image[rows], len(table.images))[images])[1:-1])
