"""One result by class, by confusion and by group of images, as rows of plain text."""

import unicodedata
from collections.abc import Iterator

from harness.present.tables import Table, span
from harness.present.terminal import percent
from harness.summarise.classes import COLUMNS, COUNTS
from harness.summarise.intervals import NO_INTERVAL
from harness.summarise.result import Result

MOST_CLASSES_IN_MATRIX = 25
MOST_CONFUSIONS = 20


def per_class(name: str, result: Result) -> Iterator[Table]:
    def cell(column: str, value: float | None) -> str:
        if value is None:
            return "-"
        return f"{value:,}" if column in COUNTS else f"{value:.4g}" if column == "cutoff" else percent(value)

    if rows := result.class_rows:
        shown = [
            key
            for key in COLUMNS
            if key not in COUNTS[1:] and any(row[key] is not None for row in rows.values())
        ]
        yield Table(
            f"{name} by class. Precision, recall and F1 are at each class's best cut-off, tuned on the test set",
            ["class", *(key.replace("cutoff", "cut-off") for key in shown)],
            [[label, *(cell(key, row[key]) for key in shown)] for label, row in rows.items()],
        )


def confusion(name: str, result: Result) -> Iterator[Table]:
    if result.ranking:
        yield _classes_confused(name, result)
    elif result.protocol.rules.reads_text:
        found = result.character_confusions
        yield Table(
            f"{name}: the commonest of {sum(row[2] for row in found):,} character errors",
            ["truth", "read as", "count"],
            [
                [_visible(truth), _visible(read), f"{count:,}"]
                for truth, read, count in found[:MOST_CONFUSIONS]
            ],
            text_columns=2,
        )


def slices(name: str, result: Result) -> Iterator[Table]:
    figures = [key for key, value in result.metrics.items() if not isinstance(value, int)]
    for slicing, groups in result.slices.items():
        rows = []
        for group, each in groups.items():
            rows.append(
                [group, f"{len(each.scene.images):,}", *(percent(each.metrics[key]) for key in figures)]
            )
            if any(each.intervals.values()):
                rows.append(["", "", *(span(*each.intervals[key] or (None, None)) for key in figures)])
        lacking = any(
            each.metrics[key] is not None and not each.intervals[key]
            for each in groups.values()
            for key in figures
        )
        caption = f"{name} by {slicing}, each figure over its 95% interval" + f". {NO_INTERVAL}" * lacking
        yield Table(caption, [slicing, "images", *figures], rows)


def _classes_confused(name: str, result: Result) -> Table:
    pairs = result.confused()
    names, cells = pairs.cells(list(result.class_ap))
    kept = (
        "all predictions (--min-score keeps fewer)"
        if pairs.cutoff is None
        else f"scores from {pairs.cutoff:g}"
    )
    at = f"at IoU {pairs.iou:g}, for {kept}"
    if len(names) - 1 > MOST_CLASSES_IN_MATRIX:
        between = cells[(cells[:, 0] != cells[:, 1]) & (cells[:, :2] < len(names) - 1).all(axis=1)]
        rows = [[names[row], names[column], f"{count:,}"] for row, column, count in between[:MOST_CONFUSIONS]]
        caption = f"{name}: the commonest confusions {at}. --json has the whole matrix"
        return Table(caption, ["truth", "predicted", "count"], rows, text_columns=2)
    counts = {(row, column): f"{count:,}" for row, column, count in cells.tolist()}
    return Table(
        f"{name}: the confusion matrix {at}. Rows are the truth, and columns the predicted class",
        ["truth", *names],
        [
            [label, *(counts.get((row, at), ".") for at in range(len(names)))]
            for row, label in enumerate(names)
        ],
    )


def _visible(character: str) -> str:
    if not character:
        return "(nothing)"
    if unicodedata.category(character)[0] in "CMZ":
        return f"({unicodedata.name(character, f'U+{ord(character):04X}').lower()})"
    return character
