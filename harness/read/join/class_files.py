"""The classes that files such as `comp4_det_test_cat.txt` are named after."""

import re
from collections import Counter

from harness.errors import InputError
from harness.read.names import stem
from harness.read.source import Source
from harness.read.wording import clipped, listed
from harness.shapes import Shapes


def class_of_file(name: str, classes: dict[str, str]) -> str | None:
    """The longest class that ends the file's name after a separator."""
    text = stem(name).casefold()
    starts = [0, *(match.end() for match in re.finditer(r"[\W_]", text))]
    return next((classes[text[start:]] for start in starts if text[start:] in classes), None)


def class_keys(truth: Shapes) -> dict[str, str]:
    keys = {label.casefold().replace(" ", "_"): label for label in truth.labels}
    return keys | {label.casefold(): label for label in truth.labels}


def classes_of_files(names: list[str], truth: Shapes, source: Source) -> list[str]:
    """What follows the prefix that the files share, so that `hot_dog` is never taken for `dog`."""
    keys = class_keys(truth)
    stems = list(map(stem, names))
    ends = [class_of_file(name, keys) for name in names]
    prefixes = Counter(text[: -len(end)] for text, end in zip(stems, ends, strict=True) if end)
    prefix = min(prefixes, key=lambda text: (-prefixes[text], len(text)), default="")
    labels = []
    for text, end in zip(stems, ends, strict=True):
        own = text[len(prefix) :] if text.casefold().startswith(prefix.casefold()) else end or text
        labels.append(own if own in truth.labels else keys.get(own.casefold(), own or text))
    for label, count in Counter(labels).items():
        if count > 1:
            same = [name for name, other in zip(names, labels, strict=True) if other == label]
            raise InputError(
                f"{source.path}: {listed(same)} are for the same class, {clipped(label)}. Keep one."
            )
    return labels
