"""Turns the names that a dump uses for images into the ground truth's ids."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from harness.errors import InputError
from harness.read.dump import Codes, Dump
from harness.read.names import image_id, picture_id, stem
from harness.read.source import Source
from harness.read.wording import clipped, listed
from harness.shapes import Shapes


def name_truth(dump: Dump, source: Source) -> Shapes:
    shapes = dump.shapes
    if dump.naming == "files":
        ids = list(map(image_id, shapes.images))
        if len(set(ids)) < len(ids):
            ids = list(map(stem, shapes.images))
        _refuse_repeats(ids, shapes.images, source)
        return replace(shapes, images=ids)
    if dump.naming == "pictures":
        ids = list(map(picture_id, shapes.images))
        distinct = len(set(ids)) == len(ids)
        return replace(shapes, images=ids if distinct else shapes.images, file_names=shapes.images)
    return shapes


def name_predictions(dump: Dump, truth: Shapes, source: Source) -> Shapes:
    shapes = dump.shapes
    ids = resolve(shapes.images, truth, dump.naming, dump.whole_number_ids)
    if dump.naming != "ids":
        _refuse_repeats(ids, shapes.images, source)
    elif len(set(ids)) < len(ids):
        codes = Codes()
        return replace(shapes, image=codes.of(ids)[shapes.image], images=list(codes))
    return replace(shapes, images=ids)


def resolve(names: list[str], truth: Shapes, naming: str, whole_numbers: bool = False) -> list[str]:
    """The ids under the one way of naming that fits the most images. A name that it misses stays unknown."""
    known = dict(zip(truth.images, truth.images, strict=True))
    files = truth.file_names or []
    ways: list[tuple[Callable[[str], str], Callable[[], dict[str, str]]]]

    def by_file() -> dict[str, str]:
        return _unique(list(map(picture_id, files)), truth.images)

    def by_number() -> dict[str, str]:
        return _unique([image.replace("_", "").lstrip("0") or "0" for image in truth.images], truth.images)

    if naming == "files":
        ways = [(image_id, by_file), (image_id, known.copy), (stem, by_file), (stem, known.copy)]
    else:
        ways = [(str, known.copy), (picture_id, by_file), (picture_id, known.copy)]
        ways += [(lambda name: image_id(picture_id(name) + ".txt"), known.copy)]
        ways += [(str, by_number)] * whole_numbers
    best, most = list(map(image_id if naming == "files" else picture_id, names)) if not known else names, -1
    for key, build in ways:
        if not (table := build()):
            continue
        keys = list(map(key, names))
        hits = sum(map(table.__contains__, keys))
        if hits > most:
            best, most = (
                [
                    table.get(key, key if key not in known else name)
                    for key, name in zip(keys, names, strict=True)
                ],
                hits,
            )
        if hits == len(names):
            break
    return best


def _unique(keys: list[str], images: list[str]) -> dict[str, str]:
    uses = Counter(keys)
    return {key: image for key, image in zip(keys, images, strict=False) if key and uses[key] == 1}


def _refuse_repeats(ids: list[str], names: list[str], source: Source) -> None:
    if len(set(ids)) < len(ids):
        image = Counter(ids).most_common(1)[0][0]
        same = [name for name, other in zip(names, ids, strict=True) if other == image]
        raise InputError(
            f"{source.path}: {listed(same)} are for the same image, {clipped(image)}. "
            "Keep one, or give the folder of a single run."
        )
