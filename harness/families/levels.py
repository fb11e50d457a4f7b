"""Whether texts are words or lines, and the rule `spaces`, which makes the two comparable."""

from typing import Literal

import numpy as np

from harness.overlap.scene import Scene
from harness.shapes import Shapes

Spaces = Literal["counted", "free"]
SPACES = "a space is a character like any other, or it is none, and a split or merge at one costs nothing"
SPACES_CAUSE = "spaces between words"
# The least share of texts with a space in them that makes lines, and how many times rarer those are among words.
LINES, RARER = 0.1, 4


def without_spaces(texts: list[str]) -> list[str]:
    return ["".join(text.split()) for text in texts]


def hold_lines(side: Shapes) -> bool:
    return _spaced(side) >= LINES


def levels_differ(scene: Scene) -> bool:
    """Whether one side holds lines and the other words."""

    def differ() -> bool:
        if not all(len(side) and side.label is not None for side in (scene.gt, scene.pred)):
            return False
        fewer, more = sorted(map(_spaced, (scene.gt, scene.pred)))
        return more >= max(LINES, RARER * fewer)

    return scene.kept("levels differ", differ)


def level_notices(scene: Scene, spaces: Spaces) -> list[str]:
    if spaces == "free" or not levels_differ(scene):
        return []
    return [
        "One side holds lines and the other words. As their scripts do, CLEval and PopEval count spaces as "
        "characters, and CLEval charges for each split or merge; with spaces=free they do neither at a space."
    ]


def _spaced(side: Shapes) -> float:
    if side.label is None:
        return 0.0
    used = side.label if side.ignore is None else side.label[~side.ignore]
    spaced = np.array([len(text.split(None, 1)) > 1 for text in side.labels], bool)
    return float(spaced[used].mean()) if len(used) else 0.0
