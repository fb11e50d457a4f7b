"""Turns class numbers and per-class file names into class names."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from harness.errors import InputError
from harness.read.dump import Dump, are_numbers, distinct_names
from harness.read.names import base_name, stem
from harness.read.options import Side
from harness.read.recognise import is_class_list
from harness.read.source import Source, open_source
from harness.read.wording import clipped, counted, listed
from harness.shapes import Shapes

VOC_CLASSES = (  # noqa: SIM905
    "aeroplane bicycle bird boat bottle bus car cat chair cow diningtable dog horse motorbike person "
    "pottedplant sheep sofa train tvmonitor"
).split()


def name_truth_classes(shapes: Shapes, dump: Dump, source: Source, side: Side) -> Shapes:
    if dump.numbering is None or shapes.label is None:
        return shapes
    numbers = [int(float(label)) for label in shapes.labels]
    names = _listed_classes(source, side) or {number: str(number) for number in numbers}
    if beyond := sorted(set(numbers) - names.keys()):
        raise InputError(
            f"{source.path} uses the class numbers {listed(list(map(str, beyond)))}, but its list names only "
            f"{len(names)} classes, counted from 0. Give the right list with {side.flag('classes')}."
        )
    ids = sorted(names)
    return replace(
        shapes,
        labels=[names[i] for i in ids],
        class_ids=ids,
        label=np.searchsorted(ids, numbers)[shapes.label],
    )


def name_predicted_classes(shapes: Shapes, dump: Dump, source: Source, side: Side, truth: Shapes) -> Shapes:
    if dump.numbering == "files":
        labels = _classes_of_files(shapes.labels, truth, source)
        missing = [label for label in truth.labels if label not in labels]
        notices = [f"no file for {counted(len(missing), 'class')} ({listed(missing)})"] if missing else []
        return replace(shapes, labels=labels, notices=(*shapes.notices, *notices))
    if dump.numbering is None or truth.kind != "objects":
        return shapes
    numbers = [int(float(label)) for label in shapes.labels]
    names, basis = _listed_classes(source, side), "the list of classes" if dump.numbering == "id" else None
    if not names:
        names, basis = _implied_classes(truth, dump, source, side)
    # COCO's category ids count from 1 by custom, and YOLO's indices from 0.
    first = int(basis is not None and dump.numbering == "id" and min(numbers) > 0)
    notice = f"class numbers count from {first} through {basis}; {side.flag('classes')} gives another list"
    taken = set(truth.labels)
    labels = [names.get(n - first, f"id {n}" if str(n) in taken else str(n)) for n in numbers]
    return replace(shapes, labels=labels, notices=(*shapes.notices, notice) if basis else shapes.notices)


def _implied_classes(
    truth: Shapes, dump: Dump, source: Source, side: Side
) -> tuple[dict[int, str], str | None]:
    """What the ground truth makes of class numbers and, if that is only a convention, which."""
    if truth.class_ids is not None:
        is_coco = truth.crowd is not None and truth.stated_area is not None
        if truth.labels == list(map(str, truth.class_ids)) or is_coco == (dump.numbering == "id"):
            return dict(zip(truth.class_ids, truth.labels, strict=True)), None
        return dict(enumerate(truth.labels)), "the ground truth's list of classes"
    if are_numbers(truth.labels) or not truth.labels:
        return {int(float(label)): label for label in truth.labels}, None
    if {label.casefold() for label in truth.labels} <= set(VOC_CLASSES):
        return dict(enumerate(VOC_CLASSES)), "the 20 VOC classes in alphabetical order"
    if len(truth.labels) == 1 and len(dump.shapes.labels) == 1 and float(dump.shapes.labels[0]) in (0, 1):
        return dict(enumerate(truth.labels)), "the ground truth's only class"
    raise InputError(
        f"{source.path} numbers its classes, but the ground truth names them ({listed(truth.labels, 3)}). "
        f"Give the model's class names, one a line, with {side.flag('classes')} FILE."
    )


def class_of_file(name: str, classes: dict[str, str]) -> str | None:
    """The longest class that ends the file's name after a separator."""
    text = stem(name).casefold()
    starts = [0, *(match.end() for match in re.finditer(r"[\W_]", text))]
    return next((classes[text[start:]] for start in starts if text[start:] in classes), None)


def class_keys(truth: Shapes) -> dict[str, str]:
    keys = {label.casefold().replace(" ", "_"): label for label in truth.labels}
    return keys | {label.casefold(): label for label in truth.labels}


def _classes_of_files(names: list[str], truth: Shapes, source: Source) -> list[str]:
    """What follows the prefix that the files share, so that `hot_dog` is never taken for `dog`."""
    keys = class_keys(truth)
    stems = list(map(stem, names))
    ends = [class_of_file(name, keys) for name in names]
    prefixes = Counter(text[: -len(end)] for text, end in zip(stems, ends, strict=True) if end)
    prefix = min(prefixes, key=lambda text: (-prefixes[text], len(text)), default="")
    labels = []
    for text, end in zip(stems, ends, strict=True):
        own = text[len(prefix) :] if text.casefold().startswith(prefix.casefold()) else end or text
        labels.append(keys.get(own.casefold(), own or text))
    for label, count in Counter(labels).items():
        if count > 1:
            same = [name for name, other in zip(names, labels, strict=True) if other == label]
            raise InputError(
                f"{source.path}: {listed(same)} are for the same class, {clipped(label)}. Keep one."
            )
    return labels


def _listed_classes(source: Source, side: Side) -> dict[int, str] | None:
    """From the stated file, else from those among the source's own files."""
    if side.classes:
        source = open_source(Path(side.classes), side.encoding)
    elif source.is_file:
        return None
    names = source.names if source.is_file else filter(is_class_list, source.names)
    lists = {name: classes for name in names if (classes := _read_class_list(source, name))}
    if side.classes and not lists:
        raise InputError(f"{source.path} names no classes. Write one a line, or `names:` in a YAML file.")
    first = next(iter(lists.values()), None)
    if any(classes != first for classes in lists.values()):
        raise InputError(
            f"{source.path}: {listed(lists)} list different classes. Choose with {side.flag('classes')}."
        )
    return first and distinct_names(first)


def _read_class_list(source: Source, name: str) -> dict[int, str]:
    text = source.text(name)
    if not base_name(name).lower().endswith((".yaml", ".yml")):
        return dict(enumerate(line.strip() for line in text.split("\n") if line.strip()))
    import yaml

    try:
        content = yaml.load(text, yaml.BaseLoader)  # Only strings, so that a class `no` stays a word.
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(
            f"{source.place(name)}: broken YAML ({clipped(str(error), 200)}). Mend it."
        ) from None
    names = content.get("names", {}) if isinstance(content, dict) else {}
    if isinstance(names, list):
        names = {str(index): name for index, name in enumerate(names)}
    if not isinstance(names, dict) or not all(
        re.fullmatch(r"\d{1,9}", k) and isinstance(v, str) for k, v in names.items()
    ):
        raise InputError(
            f"{source.place(name)}: `names` should be a list of classes, or map numbers to them."
        )
    return {int(number): name for number, name in names.items()}
