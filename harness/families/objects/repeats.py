"""Objects that were labelled twice."""

import msgspec
import numpy as np

from harness.arrays import Bools, run_starts
from harness.overlap.scene import Scene
from harness.shapes import Shapes


def repeats(scene: Scene) -> Bools:
    """The objects that equal an earlier one in image, class, marks, outline and mask."""
    return scene.kept("repeats", lambda: _repeats(scene.gt))


def _repeats(gt: Shapes) -> Bools:
    left = gt.boxes[:, 0] + 1e4 * gt.image  # Only rows that share their left edge need a closer look.
    ordered = np.sort(left)
    rows = np.flatnonzero(np.isin(left, ordered[~run_starts(ordered)]))
    facts = np.column_stack(
        [column[rows] for column in (gt.image, gt.codes, gt.ignored, gt.crowds, gt.boxes)]
    )
    _, group, uses = np.unique(facts, axis=0, return_inverse=True, return_counts=True)
    found, seen = np.zeros(len(gt), bool), set[tuple[int, bytes, bytes]]()
    shared = uses[group] > 1
    for row, own in zip(rows[shared].tolist(), group[shared].tolist(), strict=True):
        mask = None if gt.masks is None else gt.masks[row]
        outline = gt.xy[gt.start[row] : gt.start[row + 1]]
        key = own, outline.tobytes(), msgspec.json.encode(mask, enc_hook=lambda array: array.tolist())
        found[row] = key in seen
        seen.add(key)
    return found
