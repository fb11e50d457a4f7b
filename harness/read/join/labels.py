"""Which spellings are one class, and the predictions' classes in the ground truth's order."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from harness.arrays import count_by
from harness.errors import InputError
from harness.read.dump import Codes
from harness.read.format import Files
from harness.read.names import class_key, spelling
from harness.read.wording import counted, listed
from harness.shapes import Shapes, image_order

SYMBOL = 2
"""In a name this short, such as `k`, `K` or `Co`, the case is no slip of the hand."""


def distinct_texts(table: Shapes) -> Shapes:
    if table.label is None or len(set(table.labels)) == len(table.labels):
        return table
    codes = Codes()
    return replace(table, label=codes.of(table.labels)[table.label], labels=list(codes))


def merge_truth_classes(table: Shapes, files: Files) -> Shapes:
    """Classes that a list or a file's own ids declare stay as they are."""
    if table.class_ids is not None or table.label is None:
        return table
    key = class_key if files.side.options.class_case == "ignore" else spelling
    groups = _grouped(_in_order(table.labels), key)
    position = {name: at for at, names in enumerate(groups.values()) for name in names}
    labels, notices = [names[0] for names in groups.values()], []
    if merged := len(position) - len(groups):
        notices.append(
            f"merged {counted(merged, 'class name')} with another that differs only in case or spacing"
        )
    if twins := [name for names in _grouped(labels, class_key).values() if len(names) > 1 for name in names]:
        notices.append(f"kept apart the classes {listed(twins)}, which differ only in case")
    label = np.array([position[name] for name in table.labels], np.int64)[table.label]
    return replace(table, labels=labels, label=label, notices=(*table.notices, *notices))


def merge_predicted_classes(table: Shapes, truth: Shapes, files: Files) -> Shapes:
    """The ground truth's classes, then any others."""
    if table.label is None:
        return table
    case = files.side.options.class_case
    exact = {spelling(name): at for at, name in enumerate(truth.labels)}
    alike = _grouped(truth.labels, class_key)
    spelt = set(map(spelling, table.labels))
    if case is None and truth.class_ids is None:
        _refuse_doubtful_twins(alike, spelt, files)
    labels, position, folded = list(truth.labels), {}, []
    for name in _in_order(table.labels):
        key, twins = spelling(name), alike.get(class_key(name), [])
        # Beside a `k` of its own, or a ground truth with `q` and `Q`, a model's `K` is another class.
        cased = len(alike) < len(truth.labels) or spelt.intersection(twins)
        apart = case == "keep" or (not case and len(key) <= SYMBOL and cased)
        if key not in exact and len(twins) == 1 and not apart:
            key = spelling(twins[0])
            folded.append(name)
        if exact.setdefault(key, len(labels)) == len(labels):
            labels.append(name)
        position[name] = exact[key]
    label = np.array([position[name] for name in table.labels], np.int64)[table.label]
    notices = (
        [f"matched {counted(len(folded), 'class')} in another case ({listed(folded)})"] if folded else []
    )
    extra = count_by(label, len(labels))[len(truth.labels) :]
    if strange := [name for name, used in zip(labels[len(truth.labels) :], extra, strict=True) if used]:
        notices.append(
            f"{counted(int(extra.sum()), 'box')} in {counted(len(strange), 'class')} that the ground truth "
            f"lacks ({listed(strange, 10)})"
        )
    return replace(table, labels=labels, label=label, notices=(*table.notices, *notices))


def _refuse_doubtful_twins(alike: dict[str, list[str]], spelt: set[str], files: Files) -> None:
    """`Cat` beside `cat` is a slip or a class. If the model knows both, it is a class."""
    predicted = set(map(class_key, spelt))
    for key, twins in alike.items():
        if (
            len(twins) > 1
            and len(key) > SYMBOL
            and key in predicted
            and not spelt >= set(map(spelling, twins))
        ):
            raise InputError(
                f"The ground truth has the classes {listed(twins)}, which {files.source.path} does not tell "
                "apart. Pass --class-case ignore if they are one class, or --class-case keep if they are not."
            )


def _in_order(names: list[str]) -> list[str]:
    distinct = set(names)
    numbered = all(map(str.isdecimal, distinct))
    return image_order(distinct) if numbered else sorted(distinct, key=lambda name: (class_key(name), name))


def _grouped(names: Iterable[str], key: Callable[[str], str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for name in names:
        groups[key(name)].append(name)
    return dict(groups)
