"""Folders, archives and formats, turned into one table of shapes for each side."""

from harness.read.lexicon import read_lexicon
from harness.read.options import ReadOptions
from harness.read.pair import read_pair
from harness.read.sides import read_predictions, read_truth

__all__ = ["ReadOptions", "read_lexicon", "read_pair", "read_predictions", "read_truth"]
