"""Made-up objects, and what a made-up detector finds among them. Everything is seeded."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from harness.arrays import Bools, Floats, Ints, run_starts


class Objects(NamedTuple):
    image: Ints
    label: Ints
    box: Floats
    """Left, top, width and height."""
    crowd: Bools


class Detections(NamedTuple):
    image: Ints
    label: Ints
    box: Floats
    score: Floats


@dataclass(frozen=True)
class Recipe:
    images: int
    classes: int
    objects: float
    """In an average image."""
    detections: float
    size: tuple[int, int] = (640, 480)
    sides: tuple[int, int] = (10, 270)
    error: float = 0.06
    """How far off the best box of an object lies, as a share of its side."""
    strays: float = 0.5
    """The share of the other boxes that belong to no object."""
    crowds: float = 0.01

    def scaled(self, factor: float) -> "Recipe":
        return replace(self, images=round(self.images * factor))

    def truth(self) -> Objects:
        """Classes follow Zipf's law, and each image has up to three of them."""
        draw, count = np.random.default_rng(0), round(self.images * self.objects)
        image = np.sort(
            np.append(np.arange(self.images), draw.integers(self.images, size=count - self.images))
        )
        label = self._classes(draw, 3 * self.images)[3 * image + draw.integers(3, size=count)]
        return Objects(image, label, self._boxes(draw, count).round(2), draw.random(count) < self.crowds)

    def dump(self, seed: int = 1) -> Detections:
        """By image, then by falling score, as detectors write. An object's first box is its best."""
        truth, draw = self.truth(), np.random.default_rng(seed)
        count = round(self.images * self.detections)
        source = np.sort(draw.integers(len(truth.image), size=count))
        best = run_starts(source) & (draw.random(count) < 0.85)
        error = np.where(best, self.error, self.error + 0.15) * draw.lognormal(0, 0.5, count)
        box = truth.box[source]
        box += draw.normal(size=(count, 4)) * np.tile(box[:, 2:], 2) * error[:, None]
        box[:, 2:] = np.abs(box[:, 2:]) + 1
        stray = ~best & (draw.random(count) < self.strays)
        box[stray] = self._boxes(draw, int(stray.sum()))
        mistaken = draw.random(count) < np.where(best, 0.05, 0.5)
        label = np.where(mistaken, self._classes(draw, count), truth.label[source])
        score = np.where(best, draw.beta(2, 1.5, count), draw.beta(0.6, 6, count))
        order = np.lexsort((-score, truth.image[source]))
        return Detections(truth.image[source][order], label[order], box[order], score[order])

    def _classes(self, draw: np.random.Generator, count: int) -> Ints:
        weights = 1 / np.arange(1, self.classes + 1)
        return draw.choice(self.classes, count, p=weights / weights.sum())

    def _boxes(self, draw: np.random.Generator, count: int) -> Floats:
        low, high = np.log(self.sides)
        sides = np.exp(draw.uniform(low, high, (count, 1))) * draw.uniform(0.7, 1.3, (count, 2))
        return np.hstack([draw.random((count, 2)) * (self.size - sides), sides])


COCO = Recipe(5000, 80, 7.3, 86.4)
WEAK = replace(COCO, error=0.2)
MANY_CLASSES = Recipe(6667, 1203, 12, 300, crowds=0)
ONE_CLASS = Recipe(2936, 1, 147, 300, (2400, 3200), (60, 200), strays=0.2, crowds=0)
CROWDED = Recipe(60, 1, 1000, 3000, (1400, 1000), (20, 120), strays=0.1, crowds=0)
MASKS = Recipe(1000, 80, 7.3, 70)
LVIS = Recipe(767, 1203, 12, 300, crowds=0)
AERIAL = Recipe(458, 15, 63, 153, (2000, 2000), (12, 150), crowds=0.05)
