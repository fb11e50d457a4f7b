"""Turns the names that a dump uses for images into the ground truth's ids."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from harness.errors import InputError
from harness.read.dump import Codes, Dump
from harness.read.names import image_id, picture_id, stem, without_prefix
from harness.read.source import Source
from harness.read.wording import clipped, listed
from harness.shapes import Shapes

Way = tuple[Callable[[str], str], dict[str, str]]
"""What to keep of a name, and the id that each such key stands for."""


def name_truth(dump: Dump, source: Source) -> Shapes:
    shapes = dump.shapes
    if dump.naming == "ids":
        return shapes
    if dump.naming == "files":
        ids = list(map(image_id, shapes.images))
        _refuse_repeats(ids, shapes.images, source)
        return replace(shapes, images=ids)
    _refuse_repeats(shapes.images, shapes.images, source)
    ids = list(map(picture_id, shapes.images))
    return replace(
        shapes, images=ids if len(set(ids)) == len(ids) else shapes.images, file_names=shapes.images
    )


def name_predictions(dump: Dump, ids: list[str] | None, truth: Shapes, source: Source) -> Shapes:
    """`ids` are those of the dump's images, if they have been resolved already."""
    shapes = dump.shapes
    if shapes.file_names:  # A whole data set, whose ids may be its own.
        by_name = resolve(shapes.file_names, truth, "pictures")
        ids = by_name if set(by_name) <= set(truth.images) else None
    ids = ids or resolve(shapes.images, truth, dump.naming, dump.whole_number_ids)
    if dump.naming != "ids":
        _refuse_repeats(ids, shapes.images, source)
    elif len(set(ids)) < len(ids):
        codes = Codes()
        return replace(shapes, image=codes.of(ids)[shapes.image], images=list(codes))
    return replace(shapes, images=ids)


def resolve(names: list[str], truth: Shapes, naming: str, whole_numbers: bool = False) -> list[str]:
    """The ids under the one way of naming that fits the most names. A name that it misses stays unknown."""
    known, best, most = set(truth.images), names, -1
    for shorten, ids in _ways(truth, naming, whole_numbers):
        keys = list(map(shorten, names))
        hits = sum(map(ids.__contains__, keys))
        if hits == len(names):
            return list(map(ids.__getitem__, keys))
        if hits > most:
            best, most = [ids.get(key, f"{key} (by name)" if key in known else key) for key in keys], hits
    return best


def _ways(truth: Shapes, naming: str, whole_numbers: bool) -> Iterator[Way]:
    """The likeliest first. A file is named after its picture sooner than after a COCO id."""
    by_id = dict(zip(truth.images, truth.images, strict=True))
    files = truth.file_names or []
    if naming != "files":
        yield str, by_id
        yield str, _unique(files, truth.images)
    shorten = (
        [image_id, stem] if naming == "files" else [picture_id, lambda name: without_prefix(picture_id(name))]
    )
    for ids in filter(None, [_unique(list(map(picture_id, files)), truth.images), by_id]):
        for way in shorten:
            yield way, ids
    if whole_numbers:
        yield (
            str,
            _unique([image.replace("_", "").lstrip("0") or "0" for image in truth.images], truth.images),
        )


def _unique(keys: list[str], images: list[str]) -> dict[str, str]:
    uses = Counter(keys)
    return {key: image for key, image in zip(keys, images, strict=False) if key and uses[key] == 1}


def _refuse_repeats(ids: list[str], names: list[str], source: Source) -> None:
    if len(set(ids)) < len(ids):
        image = Counter(ids).most_common(1)[0][0]
        same = [name for name, other in zip(names, ids, strict=True) if other == image]
        raise InputError(
            f"{source.path} gives the image {clipped(image)} more than once: {listed(same)}. "
            "Keep one, or give the folder of a single run."
        )
