"""Folders, archives, formats and records in memory, turned into one table of shapes for each side.

`recognise` picks a module of `formats/`, which reports what the files state as a `Dump`. `join/` then names
the images and classes and settles the units, in the same way for every format and for `memory/`.
"""

from harness.read.lexicon import read_lexicon
from harness.read.options import ReadOptions
from harness.read.pair import read_pair
from harness.read.sides import files_behind, read_predictions, read_truth

__all__ = ["ReadOptions", "files_behind", "read_lexicon", "read_pair", "read_predictions", "read_truth"]
