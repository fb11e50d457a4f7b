"""Puts any table, from files or from memory, into the form that the protocols rely on."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from harness.arrays import Floats, count_by
from harness.errors import InputError
from harness.read import limits
from harness.read.dump import Codes, check_numbers
from harness.read.names import class_key, loosely
from harness.read.wording import clipped, counted, listed
from harness.shapes import DONT_CARE, Shapes, image_order

TRUTH, PREDICTIONS = "ground truth", "predictions"


def check_table(table: Shapes, place: str) -> None:
    """Refuses numbers that are not finite, and anything past the limits."""

    def image_of(row: int) -> str:
        return f"{place}, image {clipped(table.images[table.image[row]])}"

    limits.refuse_past(limits.SHAPES, len(table), "shapes", place)
    if not len(table):
        return
    check_numbers(table.xy, lambda vertex: image_of(int(np.searchsorted(table.start, vertex, "right")) - 1))
    if table.score is not None:
        check_numbers(table.score, image_of)
    crowding = count_by(table.image, len(table.images))
    fullest = f"{place}, image {clipped(table.images[crowding.argmax()])}"
    limits.refuse_past(limits.SHAPES_PER_IMAGE, int(crowding.max()), "shapes", fullest)
    if table.kind == "text":
        limits.refuse_past(
            limits.VERTICES, int(table.sides.max()), "vertices", image_of(int(table.sides.argmax()))
        )
    if table.label is not None and max(map(len, table.labels)) > limits.TEXT_LENGTH:
        lengths = np.array(list(map(len, table.labels)))[table.label]
        limits.refuse_past(
            limits.TEXT_LENGTH, int(lengths.max()), "characters of text", image_of(int(lengths.argmax()))
        )


def finish_truth(table: Shapes, place: str = TRUTH) -> Shapes:
    """Checks ground truth, puts its images in order, merges labels that are the same, and sets `ignore`."""
    check_table(table, place)
    notices = [*table.notices, *_odd_shapes(table, place, "--gt-box")]
    images = image_order(table.images)
    if images != table.images:
        position = Codes(images).of(table.images)
        back = np.argsort(position)
        table = replace(
            table,
            images=images,
            image=position[table.image],
            sizes=None if table.sizes is None else table.sizes[back],
            file_names=table.file_names and [table.file_names[index] for index in back.tolist()],
        )
    if table.kind == "objects" and table.class_ids is None:
        spellings = len(set(table.labels))
        table = _relabel(table, [])
        if merged := spellings - len(table.labels):
            notices.append(
                f"merged {counted(merged, 'class name')} with another that differs only in case or spacing"
            )
    elif table.kind != "objects":
        table = _relabel(table, [])
    ignore = np.zeros(len(table), bool) if table.ignore is None else table.ignore
    if table.kind == "text" and table.label is not None:
        ignore = ignore | np.array([text == DONT_CARE for text in table.labels], bool)[table.label]
        if "" in table.labels and set(table.labels) <= {"", DONT_CARE}:
            table = replace(table, label=None, labels=[])
    return replace(table, ignore=ignore, score=None, notices=tuple(f"Ground truth: {n}." for n in notices))


def align(
    table: Shapes,
    truth: Shapes,
    *,
    ignore_unknown_images: bool = False,
    place: str = PREDICTIONS,
    lists_every_image: bool = False,
) -> Shapes:
    """Checks predictions, and renumbers their images and classes as the ground truth's.

    `lists_every_image` says that an image without predictions should still be among `table.images`.
    """
    if table.kind != truth.kind:
        raise InputError(
            f"{place} holds {table.kind}, but the ground truth holds {truth.kind}. Check both paths. "
            "(A table holds objects if it has a class column and no text column.)"
        )
    check_table(table, place)
    notices = list(table.notices)
    index = {image: position for position, image in enumerate(truth.images)}
    position = np.array([index.get(image, -1) for image in table.images], np.int64)
    if unknown := [image for image in table.images if image not in index]:
        notices.append(unknown_images(unknown, len(table.images), truth, ignore_unknown_images, place))
        table = table.take(np.flatnonzero(position[table.image] >= 0))
    if missing := sorted(index.keys() - set(table.images), key=index.__getitem__):
        what = "no file or entry, so no predictions," if lists_every_image else "no predictions"
        notices.append(
            f"{what} for {len(missing):,} of {counted(len(index), 'image')} ({listed(missing, 3)})"
        )
    table = replace(table, images=truth.images, image=position[table.image], ignore=None, crowd=None)
    notices += _odd_shapes(table, place, "--pred-box")
    table = _relabel(table, truth.labels if table.kind == "objects" else [])
    if table.kind == "objects" and table.label is not None:
        extra = count_by(table.label, len(table.labels))[len(truth.labels) :]
        if strange := [
            name for name, used in zip(table.labels[len(truth.labels) :], extra, strict=True) if used
        ]:
            notices.append(
                f"{counted(int(extra.sum()), 'box')} in {counted(len(strange), 'class')} that the ground truth "
                f"lacks ({listed(strange, 10)})"
            )
    if not len(table):
        table = replace(table, score=np.zeros(0), label=np.zeros(0, np.int64))
    notes = tuple(f"Predictions: {notice}." for notice in notices)
    return replace(table, notices=notes, sizes=truth.sizes, file_names=truth.file_names, class_ids=None)


def unknown_images(unknown: Collection[str], total: int, truth: Shapes, ignore: bool, place: str) -> str:
    """The notice for predictions on images that the ground truth lacks, or the error if they are not ignored."""
    if ignore and len(unknown) < total:
        return f"ignored {counted(len(unknown), 'image')} that the ground truth lacks ({listed(unknown)})"
    from difflib import get_close_matches

    alike = {loosely(image): image for image in truth.images}
    described = []
    for image in list(unknown)[:5]:
        key = loosely(image)
        near = [key] if key in alike else get_close_matches(key[:100], list(alike)[:5000], 1)
        described.append(clipped(image) + (f" (nearest: {clipped(alike[near[0]])})" if near else ""))
    cure = "Rename them, or pass --ignore-unknown-images to leave them out."
    if len(unknown) == total:
        if ignore:
            return f"ignored every image, as the ground truth has none of them ({', '.join(described)})"
        cure = f"Its ids look like {listed(truth.images[:3])}. Check that both are of the same split. {cure}"
    raise InputError(
        f"{place}: the ground truth lacks {len(unknown):,} of these {counted(total, 'image')}: "
        f"{', '.join(described)}{', ...' * (len(unknown) > 5)}. {cure}"
    )


def reversed_corners(boxes: Floats, place: str, flag: str) -> list[str]:
    """A few reversed boxes are a model's slips. Many are another layout."""
    count = int(np.count_nonzero((boxes[:, 2] < boxes[:, 0]) | (boxes[:, 3] < boxes[:, 1])))
    if count > len(boxes) / 2 or count > max(10, len(boxes) / 5):
        raise InputError(
            f"{place}: {count:,} of {counted(len(boxes), 'box')} end left of or above where they start. If the "
            f"last two numbers are width and height, pass {flag} xywh (or cxcywh, if the first two are the centre)."
        )
    return [f"kept {counted(count, 'box')} with reversed corners as written"] if count else []


def _odd_shapes(table: Shapes, place: str, flag: str) -> list[str]:
    if table.kind == "objects":
        return reversed_corners(table.boxes, place, flag)
    notices = []
    if table.kind == "text" and (flat := int(np.count_nonzero(table.sides < 3))):
        notices.append(f"{counted(flat, 'shape')} with fewer than three vertices, and so no area")
    loose = np.array([text != text.strip() for text in table.labels], bool)
    if table.label is not None and (count := int(loose[table.label].sum())):
        notices.append(f"kept the spaces around {counted(count, 'text')}, as the official scorers do")
    return notices


def _relabel(table: Shapes, known: list[str]) -> Shapes:
    """Labels made distinct, after the known ones. Classes ignore case, and new ones are sorted."""
    if table.label is None:
        return table
    if table.kind != "objects":
        if len(set(table.labels)) == len(table.labels):
            return table
        codes = Codes()
        return replace(table, label=codes.of(table.labels)[table.label], labels=list(codes))
    labels, exact = list(known), {name: index for index, name in enumerate(known)}
    folded = {class_key(name): index for name, index in exact.items()}
    numbered = all(map(str.isdecimal, table.labels))
    for name in image_order(table.labels) if numbered else sorted(table.labels, key=class_key):
        if folded.setdefault(class_key(name), len(labels)) == len(labels):
            labels.append(name)
    position = np.array([exact.get(name, folded[class_key(name)]) for name in table.labels], np.int64)
    return replace(table, labels=labels, label=position[table.label])
