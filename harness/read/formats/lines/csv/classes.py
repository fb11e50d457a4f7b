"""A table that gives each class twice, by number and by name."""

from dataclasses import replace

from harness.read.dump import are_numbers
from harness.read.formats.lines.csv.header import Header, plain
from harness.read.formats.lines.csv.images import BETWEEN
from harness.read.formats.lines.csv.records import Cells
from harness.read.join.labels import distinct_texts
from harness.read.options import Side
from harness.read.parsing.lines import is_number
from harness.shapes import Shapes


def class_columns(header: Header, rows: Cells | None) -> dict[str, int]:
    """Of several, one that holds names is the `class`, and one that holds none is its `number`."""
    # Beside a class that is written out, a bare `name` is something else, such as the object's own.
    ranked = sorted(header.classes, key=lambda at: plain(header.titles[at]) == "name")
    named = [
        at for at in ranked if rows and any(c.strip() and not is_number(c) for c in set(rows.columns[at]))
    ]
    numbered = [at for at in ranked if at not in named]
    return dict(zip(("class", "number"), named[:1] + numbered[:1], strict=False)) if named else {}


def numbers_and_names(table: Shapes, side: Side) -> tuple[Shapes, dict[int, str] | None]:
    """From labels that hold both: the numbers and their names, or the names alone if the numbers add nothing."""
    numbers, names = ([label.split(BETWEEN)[at].strip() for label in table.labels] for at in (0, 1))
    if are_numbers(numbers):
        beside = dict(zip((int(float(number)) for number in numbers), names, strict=True))
        # A ground truth's numbers that start later leave open how a model's are counted.
        if len(beside) == len(set(names)) == len(names) and (min(beside) == 0 or not side.is_truth):
            return replace(table, labels=numbers), beside
    return distinct_texts(replace(table, labels=names)), None
