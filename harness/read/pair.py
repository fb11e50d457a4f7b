"""Reads both sides."""

from pathlib import Path

from harness.read.options import ReadOptions
from harness.read.sides import read_predictions, read_truth
from harness.shapes import Shapes


def read_pair(gt: Path, pred: Path, options: ReadOptions, *, fork: bool = False) -> tuple[Shapes, Shapes]:
    truth = read_truth(gt, options)
    return truth, read_predictions(pred, truth, options)
