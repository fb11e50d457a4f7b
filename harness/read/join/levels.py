"""Whether a dump's words or its lines are what the ground truth outlines."""

import re

import numpy as np

from harness.arrays import count_by
from harness.read.dump import Dump
from harness.read.format import Files
from harness.read.join.evidence import partners
from harness.read.join.images import on_truth_images
from harness.read.join.units import in_pixels
from harness.shapes import Shapes

LINES, WORDS = 0.2, 0.05
"""The least share of texts with a space in a ground truth of lines, and the most in one of words."""
UNSPACED = "[\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]"
"""Thai to Burmese, Khmer, Japanese and Chinese, whose lines need no spaces."""


def level_of(truth: Shapes) -> str | None:
    """By its texts, so that all engines are read alike. None where those do not tell."""
    if truth.kind != "text":
        return "lines"
    if truth.label is None:
        return None
    uses = count_by(truth.label[~truth.ignored], len(truth.labels))
    spaced = uses[np.array([" " in text.strip() for text in truth.labels], bool)].sum() / max(1, uses.sum())
    if spaced >= LINES:
        return "lines"
    placeholder = np.count_nonzero(uses) < 2
    sample = truth.labels[:: len(truth.labels) // 500 + 1]
    unspaced = sum(not text.isascii() and bool(re.search(UNSPACED, text)) for text in sample)
    return None if spaced > WORDS or placeholder or unspaced > WORDS * len(sample) else "words"


def best_overlapping(readings: list[Dump], truth: Shapes, files: Files) -> Dump:
    """The reading that covers most of the ground truth's shapes, and of equals the first."""

    def covered(dump: Dump) -> int:
        return len(partners(truth, in_pixels(on_truth_images(dump, truth, files), files).shapes)[0])

    return max(readings, key=covered)
