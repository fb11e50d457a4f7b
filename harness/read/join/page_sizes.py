"""A page that the engine saw at another resolution than the ground truth states."""

from dataclasses import replace

import numpy as np

from harness.read.dump import Dump
from harness.read.format import Files
from harness.read.wording import counted

SLACK = 0.01


def at_truth_sizes(dump: Dump, files: Files) -> Dump:
    """`dump` has the ground truth's ids for its images."""
    table, truth = dump.shapes, files.truth
    if truth is None or truth.sizes is None or table.sizes is None or dump.relative:
        return dump
    known = dict(zip(truth.images, truth.sizes.tolist(), strict=True))
    scale = np.array([known.get(image, [np.nan] * 2) for image in table.images]) / table.sizes
    other = (abs(scale - 1) > SLACK).any(axis=1)
    alike = other & (abs(scale[:, 0] - scale[:, 1]) < SLACK * scale[:, 0])
    if alike.any():
        factors = np.repeat(np.where(alike[:, None], scale, 1)[table.image], table.sides, axis=0)
        dump = replace(dump, shapes=replace(table, xy=table.xy * factors))
        dump = dump.noting(f"scaled {counted(int(alike.sum()), 'page')} to the ground truth's size")
    if odd := int((other & ~alike).sum()):
        return dump.noting(f"{counted(odd, 'page')} of other proportions than the ground truth states")
    return dump
