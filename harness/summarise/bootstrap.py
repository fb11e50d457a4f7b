"""Figures on resamples of the images. An image drawn twice counts twice.

The resamples depend only on the number of images, so the draws of two dumps on one ground truth are paired.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from harness.arrays import Floats
from harness.forking import in_halves
from harness.match.figures import Weights

if TYPE_CHECKING:
    from harness.summarise.result import Result

DRAWS = 1000
SEED = 0
# A block of draws stays in the processor's cache, and on a vast set within memory.
DRAWS_AT_ONCE, BLOCK_CELLS = 125, 1 << 23
WORTH_A_FORK = 200_000
"""In predictions."""
Block = TypeVar("Block")


def bootstrap(results: list["Result"], draws: int = DRAWS) -> list[Floats]:
    """The headline's draws for each of several results on one ground truth."""
    if not results:
        return []
    blocks = _in_blocks(
        lambda weights: [result.figures.draws(weights) for result in results], results[0], draws
    )
    return list(map(_joined, zip(*blocks, strict=True)))


def bootstrap_figures(result: "Result", draws: int = DRAWS) -> dict[str, Floats]:
    """The draws of every fraction that is defined, not only of the headline."""
    blocks = _in_blocks(result.figures.figure_draws, result, draws)
    return {
        name: _joined([block[name] for block in blocks])
        for name, value in result.metrics.items()
        if value is not None and name in blocks[0]
    }


def _in_blocks(drawn: Callable[[Weights], Block], result: "Result", draws: int) -> list[Block]:
    """The first block lays out what all need, so a second core joins in after it."""
    images = len(result.scene.images)

    def some(blocks: Sequence[int]) -> list[Block]:
        return list(map(drawn, islice(resamples(images, draws), blocks[0], blocks[-1] + 1))) if blocks else []

    later = range(1, -(-draws // _step(images)))
    least = 2 if len(result.scene.pred) >= WORTH_A_FORK else draws
    return some([0]) + [block for half in in_halves(some, later, least) for block in half]


def _step(images: int) -> int:
    return min(max(BLOCK_CELLS // images, 1), DRAWS_AT_ONCE)


def _joined(blocks: Sequence[Floats]) -> Floats:
    # Rounding hides the last bits, which differ between linear algebra libraries.
    return np.concatenate(blocks, dtype=np.float64).round(8)


def resamples(images: int, draws: int) -> Iterator[Weights]:
    """How often each image is drawn, in blocks of shape (draws, images)."""
    random = np.random.default_rng(SEED)
    step = _step(images)
    for first in range(0, draws, step):
        weights = np.empty((min(step, draws - first), images), np.float32)
        for row in weights:
            row[:] = np.bincount(random.integers(images, size=images), minlength=images)
        yield weights
