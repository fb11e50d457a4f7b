"""Some of the classes or images, and groups of images. Both sides are read whole, and then cut alike."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from harness.arrays import Ints, flags
from harness.errors import InputError, did_you_mean
from harness.read.groups import IMAGE_TITLES, image_groups, is_file, title_key
from harness.read.join.image_names import resolve
from harness.read.names import class_key
from harness.read.source import open_source
from harness.read.wording import clipped, counted, listed
from harness.shapes import Shapes, subset_term

MOST_CLASSES_NAMED = 8


@dataclass(frozen=True)
class Subset:
    """What a user can ask for. The fields are also options, keywords and config keys. See docs/breakdowns.md."""

    only_classes: Any = None
    """Names or category ids: a list, or one text with commas."""
    only_images: Any = None
    """A file with an image on each line, or images as for `only_classes`."""
    slices: Any = None
    """A table's path, a field of COCO's images, groups by image in memory, or a list of these."""

    def of(self, truth: Shapes, origin: Any = None) -> "Selection":
        """`origin` is the ground truth's path, or what was given in memory, for the fields of its images."""
        images = None if self.only_images is None else _images(self.only_images, truth)
        classes = None if self.only_classes is None else _classes(self.only_classes, truth)
        groups, notices = image_groups(self.slices, truth, origin, images)
        terms = [] if images is None else [f"images={len(images)}"]
        if classes is not None:
            named = classes if len(classes) <= MOST_CLASSES_NAMED else [str(len(classes))]
            terms.insert(0, subset_term("classes", named))
        return Selection(images, classes, groups or None, tuple(terms), tuple(notices))


@dataclass(frozen=True, eq=False, repr=False)
class Selection:
    """A `Subset`, found in one ground truth."""

    images: Ints | None = None
    classes: list[str] | None = None
    groups: dict[str, list[str]] | None = None
    terms: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()

    def truth(self, gt: Shapes) -> Shapes:
        if not self.terms and not self.groups:
            return gt
        notices = (*gt.notices, *self.notices)
        return self.cut(
            replace(gt, subset=self.terms, chosen_classes=self.classes, groups=self.groups, notices=notices)
        )

    def cut(self, table: Shapes) -> Shapes:
        if self.classes is not None:
            wanted = np.array([label in self.classes for label in table.labels], bool)
            table = table.take(np.flatnonzero(wanted[table.codes]))
        return table if self.images is None else table.of_images(self.images)[0]


def _classes(given: Any, truth: Shapes) -> list[str]:
    if truth.kind != "objects":
        raise InputError(
            "--only-classes needs objects, and this ground truth holds text, which has no classes."
        )
    by_name = {str(number): label for number, label in zip(truth.class_ids or (), truth.labels, strict=False)}
    by_name |= {class_key(label): label for label in truth.labels} | dict(
        zip(truth.labels, truth.labels, strict=True)
    )
    chosen = set()
    for name in [given] if isinstance(given, str) and given in by_name else _names(given, "--only-classes"):
        if (label := by_name.get(name, by_name.get(class_key(name)))) is None:
            hint = did_you_mean(name, truth.labels) or f" It has {listed(truth.labels)}."
            raise InputError(f"The ground truth has no class {clipped(name)!r}.{hint}")
        chosen.add(label)
    return sorted(chosen)


def _images(given: Any, truth: Shapes) -> Ints:
    if is_file(given):
        source = open_source(Path(given))
        lines = [line.strip(' \t,;"') for line in source.text(source.names[0]).split("\n")]
        names = _names(lines, str(given))
        names = names[title_key(names[0]) in IMAGE_TITLES and names[0] not in truth.images :]
    else:
        names = _names(given, "--only-images")
    ids = resolve(names, truth, "ids").ids
    unknown = [name for name, image in zip(names, ids, strict=True) if image is None]
    if unknown or not ids:
        no_file = " Nor is there such a file." * (isinstance(given, str | os.PathLike) and not is_file(given))
        raise InputError(
            f"--only-images: the ground truth lacks {counted(len(unknown), 'image')} ({listed(unknown)}).{no_file} "
            f"Its images are called {listed(truth.images[:3])}. Give one a line."
        )
    index = {image: at for at, image in enumerate(truth.images)}
    return np.flatnonzero(flags(np.array([index[image] for image in ids if image is not None]), len(index)))


def _names(given: Any, place: str) -> list[str]:
    if isinstance(given, str | os.PathLike) or not isinstance(given, Iterable):
        given = str(given).split(",")
    plain = (each.item() if hasattr(each, "item") else each for each in given)
    if names := list(dict.fromkeys(filter(None, (str(each).strip() for each in plain)))):
        return names
    raise InputError(f"{place} names nothing. Name one at least, or leave it out.")
