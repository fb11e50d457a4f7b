"""VisDrone's detection annotations and results, with the ignored regions of its toolkit."""

from dataclasses import replace

import numpy as np

from harness.arrays import Bools, Floats, count_by, offsets
from harness.read import limits
from harness.read.dump import Columns, Dump, corners
from harness.read.format import Files, Fit, Format
from harness.read.parsing.lines import BLANK, Lines, is_number
from harness.read.parsing.regions import as_crowds, with_used_classes, without
from harness.read.wording import counted
from harness.shapes import Shapes

CLASSES = "pedestrian people bicycle car van truck tricycle awning-tricycle bus motor".split()  # noqa: SIM905
REGION, OTHERS = 0, 11
MOST_REGIONS = 1000
EXPECTED = "expected left, top, width, height, score, a category from 0 to 11, truncation and occlusion. Mend the line."
_spaced = str.maketrans(',;"', "   ")


def recognise(files: Files) -> Fit:
    """A quadrilateral has eight numbers too, but its last two corners do not all lie at the origin."""
    rows = [line.strip(BLANK).translate(_spaced).split() for line in files.lines]
    fitting = [
        row for row in rows if len(row) == 8 and all(map(is_number, row)) and _fits(*map(float, row[4:]))
    ]
    return Fit.LIKELY if 2 * len(fitting) > len(rows) and files.side.options.task != "text" else Fit.NO


def _fits(score: float, category: float, truncation: float, occlusion: float) -> bool:
    flags = truncation == occlusion == -1 or (0 <= score <= 1 and {truncation, occlusion} <= {0, 1, 2})
    return flags and category in range(OTHERS + 1)


def read(files: Files) -> Dump:
    lines, columns = (
        Lines(files.source, files.names, replace(files.side, box="xywh")),
        Columns("objects", files.place),
    )
    lines.refuse_crowded_files()
    for rows in lines:
        values = rows.numbers("\n".join(rows.texts).translate(_spaced).split("\n"), None, 8, EXPECTED)
        if (wrong := ~np.isin(values[:, 5], range(OTHERS + 1))).any():
            raise rows.fault(int(wrong.argmax()), EXPECTED)
        if files.side.is_truth and (wrong := ~np.isin(values[:, 4], (0, 1))).any():
            problem = "in ground truth, the fifth number is 0 or 1. Give the ground truth first."
            raise rows.fault(int(wrong.argmax()), problem)
        xy, area = corners(values[:, :4], "xywh")
        columns.add(
            rows.file, xy, label=values[:, 5].astype(np.int64), score=values[:, 4].copy(), box_area=area
        )
    table = columns.table(files.names, lines.notices)
    table = without(table, table.codes == OTHERS, "of category 11 (others), as VisDrone's toolkit does")
    return _truth(table, files) if files.side.is_truth else _results(table, files)


def _truth(table: Shapes, files: Files) -> Dump:
    assert table.score is not None
    is_region = table.codes == REGION
    crowd = (table.score == 0) & ~is_region
    covered = _half_covered(table, is_region) & ~crowd
    notices = [
        f"{done} {counted(int(marked.sum()), 'object')} {why}"
        for marked, done, why in (
            (crowd, "took as crowds", "with a score of 0"),
            (covered, "marked as difficult", "of which half or more is in ignored regions"),
        )
        if marked.any()
    ]
    table = replace(
        table,
        labels=list(CLASSES),
        label=table.codes - 1,
        class_ids=list(range(1, OTHERS)),
        crowd=crowd,
        ignore=crowd | covered,
    )
    table = as_crowds(table, is_region, "ignored region", files.place)
    return Dump(table, "files", "corner and size", False).noting(*notices)


def _results(table: Shapes, files: Files) -> Dump:
    """A 0 is a model that learnt the ignored regions as a class, or one that counts from 0: the join finds out."""
    layout = "corner and size, score"
    if files.side.class_base or files.side.classes or (table.codes == REGION).any():
        table = with_used_classes(replace(table, labels=list(map(str, range(OTHERS)))))
        return Dump(table, "files", layout, False, "id", dict(enumerate(CLASSES)))
    return Dump(with_used_classes(replace(table, labels=["", *CLASSES])), "files", layout, False)


def _half_covered(table: Shapes, is_region: Bools) -> Bools:
    covered, start = np.zeros(len(table), bool), offsets(count_by(table.image, len(table.images)))
    for image in np.flatnonzero(count_by(table.image[is_region], 1)).tolist():
        rows = slice(start[image], start[image + 1])
        boxes = table.boxes[rows]
        limits.refuse_past(MOST_REGIONS, int(is_region[rows].sum()), "ignored regions", table.images[image])
        area = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1)
        covered[rows] = (2 * _inside(boxes, boxes[is_region[rows]]) >= area) & (area > 0)
    return covered & ~is_region


def _inside(boxes: Floats, regions: Floats) -> Floats:
    """Each box's area in the regions' union, summed over the cells into which their edges cut the image."""
    spans, lengths = [], []
    for axis in (0, 1):
        edges = np.sort(regions[:, axis::2], axis=None)
        low, high = edges[:-1], edges[1:]
        spans.append(((regions[:, axis, None] <= low) & (high <= regions[:, axis + 2, None])).astype(float))
        lengths.append(
            (np.minimum(boxes[:, axis + 2, None], high) - np.maximum(boxes[:, axis, None], low)).clip(0)
        )
    return np.asarray(((lengths[0] @ (spans[0].T @ spans[1] > 0)) * lengths[1]).sum(axis=1))


FORMAT = Format(
    "visdrone",
    "VisDrone's detection annotations or results",
    ("objects",),
    (".txt",),
    recognise,
    read,
    "per image",
)
