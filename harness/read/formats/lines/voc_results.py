"""The VOC kit's results: a file for each class, with an image, a score and a box on each line."""

import re
from dataclasses import replace

from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.formats.lines import objects
from harness.read.join.class_files import class_keys, class_of_file
from harness.read.join.image_names import resolve
from harness.read.names import base_name, stem


def recognise(files: Files) -> Fit:
    """The lines look like those of a file per image, so the names of the files and lines decide."""
    if files.side.is_truth or not objects.recognise(files):
        return Fit.NO
    if all(re.match(r"(?i)comp\d_", base_name(name)) for name in files.names):
        return Fit.SURE
    starts = {re.split(r"[\s,;]+", line.strip())[0] for line in files.lines}
    # So many numbered files of classes' names are images, which spares waiting for the ground truth.
    numbered = len(files.names) > 100 and all(stem(name)[-1:].isdigit() for name in files.names)
    if numbered and all(start.isalpha() or len(start) < 3 for start in starts):
        return Fit.NO
    truth = files.truth
    if truth is None or truth.kind != "objects":
        return Fit.NO
    keys = class_keys(truth)
    if {start.casefold() for start in starts} <= keys.keys():
        return Fit.NO
    images = sum(map(bool, resolve(files.names, truth, "files").ids))
    if sum(class_of_file(name, keys) is not None for name in files.names) > images:
        return Fit.SURE
    return Fit.SURE if not images and starts <= set(truth.images) and max(map(len, starts)) > 3 else Fit.NO


def read(files: Files) -> list[Dump]:
    return list(map(_transposed, objects.read(files, numbered=False)))


def _transposed(dump: Dump) -> Dump:
    """The same lines, with the names as images and the files as classes."""
    rows = dump.shapes
    table = replace(rows, images=rows.labels, image=rows.codes, labels=rows.images, label=rows.image)
    return replace(dump, shapes=table, naming="ids", numbering="files")


FORMAT = Format(
    "voc-results",
    "a file per class: image, score, box",
    ("objects",),
    objects.FORMAT.suffixes,
    recognise,
    read,
    "several",
    sides=("pred",),
    options=objects.FORMAT.options,
)
