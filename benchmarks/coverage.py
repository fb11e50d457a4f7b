"""How often the 95% intervals hold the true figure, on made-up boxes: python -m benchmarks.coverage [TRIALS]."""

import sys
from typing import Any

import numpy as np
from tabulate import tabulate

import harness

PROTOCOLS = ("iou", "voc07", "voc12", "coco")
# Images, classes, how fast the classes' shares fall, and the chances of finding the hardest and the easiest.
SETTINGS = {
    "10 images, 1 class": (10, 1, 0, 0.7, 0.7),
    "30 images, 1 class": (30, 1, 0, 0.7, 0.7),
    "50 images, 10 classes": (50, 10, 0, 0.5, 0.9),
    "300 images, 10 classes": (300, 10, 0, 0.5, 0.9),
    "350 images, 80 classes": (350, 80, 0, 0.5, 0.9),
    "1,000 images, 80 uneven classes, a weak model": (1000, 80, 1, 0.2, 0.5),
    "50 images, 5 classes, a nearly perfect model": (50, 5, 0, 1, 1.2),
}
POPULATION = 200_000


def sides(random: np.random.Generator, images: int, classes: int, fall: float, *chances: float) -> list[Any]:
    """One to five objects in each image. Images differ in difficulty, so that their boxes are not independent."""
    image = np.repeat(np.arange(images), random.integers(1, 6, images))
    left = 40.0 * (np.arange(len(image)) % 5)
    shares = np.arange(1.0, classes + 1) ** -fall
    labels = random.choice(classes, len(image), p=shares / shares.sum())
    gt = {
        "image": image,
        "boxes": np.column_stack([left, 0 * left, left + 20, 0 * left + 20]),
        "labels": labels,
    }
    chance = np.linspace(chances[0], chances[1], classes)[labels] + random.uniform(-0.3, 0.3, images)[image]
    found = random.random(len(image)) < chance
    boxes = (
        gt["boxes"] + ~found[:, None] * [0, 50, 0, 50] + random.uniform(0, 5, (len(image), 1)) * [1, 0, 1, 0]
    )
    return [gt, gt | {"boxes": boxes, "scores": random.normal(found, 1)}]


def coverage(protocol: str, setting: tuple[Any, ...], trials: int) -> str:
    random = np.random.default_rng([1, PROTOCOLS.index(protocol), *setting[:2]])

    def result(images: int) -> harness.Result:
        gt, pred = sides(random, images, *setting[1:])
        return harness.score(gt, pred, protocol)

    truth = result(POPULATION).value or 0
    given = list(filter(None, (result(setting[0]).interval for _ in range(trials))))
    return f"{100 * np.mean([low <= truth <= high for low, high in given]):.1f}" if given else "-"


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 400
    rows = [
        [name, *(coverage(each, setting, count) for each in PROTOCOLS)] for name, setting in SETTINGS.items()
    ]
    print(tabulate(rows, ["test set", *PROTOCOLS], "github", disable_numparse=True))
