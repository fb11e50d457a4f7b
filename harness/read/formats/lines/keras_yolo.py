"""keras-yolo3's list, which is Roboflow's `_annotations.txt`: a picture and all of its boxes on each line."""

import re

import numpy as np

from harness.read.dump import Columns, Dump
from harness.read.format import Files, Fit, Format
from harness.read.names import PICTURES
from harness.read.parsing.lines import BLANK, Lines

BOX = r"(?:-?[0-9.]++,){4}[0-9]++"
EXPECTED = (
    "expected a picture, then left,top,right,bottom,class for each box, with spaces between. Mend the line."
)


def recognise(files: Files) -> Fit:
    rows = list(map(_picture_and_boxes, files.lines))
    fitting = [boxes for picture, boxes in rows if picture.lower().endswith(PICTURES)]
    return Fit.SURE if any(fitting) and 2 * len(fitting) > len(rows) and files.side.is_truth else Fit.NO


def read(files: Files) -> Dump:
    columns, images = Columns("objects", files.place), list[str]()
    for rows in Lines(files.source, files.names):
        pictures, boxes = zip(*map(_picture_and_boxes, rows.texts), strict=True)
        for row, picture in enumerate(pictures):
            if not picture.lower().endswith(PICTURES):
                raise rows.fault(row, EXPECTED)
        if len(owner := np.repeat(np.arange(len(boxes)), list(map(len, boxes)))):
            values = rows.numbers([box for own in boxes for box in own], ",", 5, EXPECTED, owner)
            label = columns.labels.of(values[:, 4].astype(int).tolist())
            columns.add(owner + len(images), values[:, :4].copy(), label=label)
        images += pictures
    return Dump(columns.table(images), "pictures", "corners", numbering="index")


def _picture_and_boxes(line: str) -> tuple[str, list[str]]:
    """A picture's name may hold spaces."""
    line = line.strip(BLANK)
    first = re.search(rf"\s{BOX}(?!\S)", line)
    return (line[: first.start()].strip(), line[first.start() :].split()) if first else (line, [])


FORMAT = Format(
    "keras-yolo",
    "a picture and its boxes on each line, as in Roboflow's _annotations.txt",
    ("objects",),
    (".txt",),
    recognise,
    read,
    sides=("gt",),
)
