"""YOLO's labels and `save_txt` results: a class index, then a box, a polygon or a pose in fractions."""

import re
from dataclasses import replace

import numpy as np

from harness.arrays import Floats
from harness.errors import InputError
from harness.read.dump import BOX_WORDS, Columns, Dump, corners
from harness.read.format import Files, Fit, Format
from harness.read.formats.lines import objects
from harness.read.parsing.lines import BLANK, NUMBER, Lines, is_number
from harness.read.parsing.object_outlines import as_masks, oriented_if_quadrilaterals

EXPECTED = "expected a class number, then a box or a polygon's vertices as fractions{}. Mend the line."


def recognise(files: Files) -> Fit:
    rows = [_fields(line) for line in files.lines]
    fitting = [row for row in rows if len(row) >= 5 and all(map(is_number, row)) and _are_fractions(row[1:5])]
    whole = all(float(row[0]).is_integer() for row in fitting)
    return (
        Fit.LIKELY if whole and 2 * len(fitting) > len(rows) and files.side.relative is not False else Fit.NO
    )


def read(files: Files, keypoints: int = 0) -> list[Dump]:
    """`keypoints` is how many numbers follow each box, where a data.yaml says."""
    try:
        return _boxes_only(files)
    except InputError:
        lines = Lines(files.source, files.names, files.side)
        longer = re.compile(rf"[\s,;]*+(?:{NUMBER}[\s,;]++){{6}}{NUMBER}").match
        if files.side.box not in (None, "yolo") or not any(any(map(longer, rows.texts)) for rows in lines):
            raise
    return [_any_rows(lines, files, keypoints)]


def _boxes_only(files: Files) -> list[Dump]:
    readings = objects.read(files)
    first = readings[0]
    if len(first.shapes) and first.numbering is None:
        raise InputError(
            f"{files.place}: a line of YOLO's starts with a class number, not {first.shapes.labels[0]!r}."
        )
    if not files.side.is_truth and len(first.shapes) and first.shapes.score is None:
        raise _no_scores(files)
    return [
        replace(each, numbering="index", relative=each.relative or not len(each.shapes)) for each in readings
    ]


def _any_rows(lines: Lines, files: Files, keypoints: int) -> Dump:
    """Rows of each length are read together, and then put back in the files' order."""
    scored = not files.side.is_truth
    expected = EXPECTED.format(", then a confidence" * scored)
    columns, polygons, poses = Columns("objects", files.place), 0, 0
    batches = [(rows, [" ".join(_fields(text)) for text in rows.texts]) for rows in lines]
    widths = [np.array([text.count(" ") + 1 for text in texts]) for _, texts in batches]
    all_odd = all((each % 2).all() for each in widths)
    alike = len({width for each in widths for width in set(each.tolist())}) == 1
    for (rows, texts), width in zip(batches, widths, strict=True):
        found, masks = np.zeros((len(texts), 6)), np.empty(len(texts), object)
        for count in set(width.tolist()):
            at = np.flatnonzero(width == count)
            values = rows.numbers([texts[row] for row in at.tolist()], " ", count, expected, at)
            if scored and count > 6 and (values[:, -1] % 1 == 0).all() and values[:, -1].max() > 1:
                values = values[:, :-1]  # A tracker's ids.
            if scored and alike and (truth := files.truth) is not None and truth.keypoints:
                keypoints = values.shape[1] - 6
            extra = _pose_numbers(values, scored, keypoints) if alike else 0
            shape = values[:, 1 : values.shape[1] - scored - extra]
            if shape.shape[1] % 2 or shape.shape[1] < 4:
                raise _no_scores(files) if scored and all_odd else rows.fault(int(at[0]), expected)
            if (wrong := (np.abs(shape - 0.5) > 1.5).any(axis=1) | (values[:, 0] % 1 != 0)).any():
                raise rows.fault(int(at[wrong.argmax()]), expected)
            found[at] = np.column_stack([values[:, 0], _bounds(shape), values[:, -1]])
            if shape.shape[1] > 4:
                masks[at] = as_masks(shape)
            polygons, poses = polygons + len(at) * (shape.shape[1] > 4), poses + len(at) * bool(extra)
        label = columns.labels.of(found[:, 0].astype(int).tolist())
        score = found[:, 5].copy() if scored else None
        columns.add(rows.file, found[:, 1:5].copy(), label=label, score=score, masks=masks)
    table = columns.table(files.names, lines.notices, keypoints=bool(poses))
    table = oriented_if_quadrilaterals(table) if polygons else replace(table, masks=None)
    shapes = f"{'oriented boxes' if table.oriented else 'polygons'} in fractions"
    return Dump(
        table, "files", f"{shapes if polygons else BOX_WORDS['yolo']}{', score' * scored}", True, "index"
    )


def _bounds(shape: Floats) -> Floats:
    if shape.shape[1] == 4:
        return corners(shape, "yolo")[0]
    points = shape.reshape(len(shape), -1, 2)
    return np.hstack([points.min(axis=1), points.max(axis=1)])


def _pose_numbers(values: Floats, scored: bool, stated: int) -> int:
    """How many numbers after each box are keypoints. They lie in the box, as a polygon's later vertices do not."""
    extra = values.shape[1] - 5 - scored
    if stated or extra < 2:
        return stated if stated == extra else 0
    for step in (3, 2):
        if extra % step == 0:
            points = values[:, 5 : 5 + extra].reshape(len(values), -1, step)
            flagged = step == 3 and not scored and bool(np.isin(points[..., 2], (0, 1, 2)).all())
            near = (np.abs(points[..., :2] - values[:, None, 1:3]) <= 0.6 * values[:, None, 3:5]).all(axis=2)
            inside = (np.abs(values[:, 1:3] - 0.5) + values[:, 3:5] / 2 <= 0.51).all()
            # A polygon's second vertex lies near its first, where a box's size has nothing to do with its centre.
            reach = np.ptp(points[..., :2], axis=1).max(axis=1)
            apart = (np.abs(values[:, 3:5] - values[:, 1:3]).max(axis=1) > 1.5 * reach).mean() > 0.3
            if flagged or extra % 2 or (inside and apart and (near | (points[..., 0] == 0)).mean() > 0.9):
                return extra if flagged or near.mean() > 0.5 else 0
    return 0


def _fields(line: str) -> list[str]:
    return line.strip(BLANK).replace(",", " ").replace(";", " ").split()


def _are_fractions(fields: list[str]) -> bool:
    return all(-1 <= float(field) < 2 for field in fields) and any("." in field for field in fields)


def _no_scores(files: Files) -> InputError:
    return InputError(
        f"{files.source.path} has no confidences, and AP ranks boxes by them. Run the model again with "
        "save_conf=True (--save-conf in YOLOv5)."
    )


FORMAT = Format(
    "yolo",
    "YOLO labels or save_txt results: boxes, oriented boxes, polygons or poses",
    ("objects",),
    (".txt",),
    recognise,
    read,
    "per image",
    options=objects.FORMAT.options,
)
