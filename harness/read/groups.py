"""Each image's group, such as day or night: from a table, from a field of COCO's images, or from memory."""

import csv
import io
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from harness.arrays import Ints
from harness.errors import InputError, did_you_mean
from harness.read.join.image_names import resolve
from harness.read.source import open_source
from harness.read.wording import clipped, counted, listed
from harness.shapes import Shapes

NO_GROUP = "(none)"
MOST_GROUPS = 100
IMAGE_TITLES = (
    "image",
    "filename",
    "imagename",
    "file",
    "imagepath",
    "filepath",
    "path",
    "imageid",
    "img",
    "id",
    "name",
)

Pairs = list[tuple[Any, Any]]
"""Images, as the user names them, each with its group."""


def slicings(given: Any) -> list[Any]:
    return [] if given is None else list(given) if isinstance(given, list | tuple) else [given]


def is_file(given: Any) -> bool:
    return isinstance(given, str | os.PathLike) and os.path.exists(given) and not os.path.isdir(given)  # noqa: PTH110, PTH112 (they never raise)


def title_key(title: str) -> str:
    return "".join(filter(str.isalnum, title.lower()))


def image_groups(
    given: Any, truth: Shapes, origin: Any, scored: Ints | None
) -> tuple[dict[str, list[str]], list[str]]:
    """For each slicing, the group of each of the ground truth's images; and notices on those that are `scored`."""
    groups: dict[str, list[str]] = {}
    notices = []
    for each in slicings(given):
        before, too_many = len(groups), ""
        for name, pairs in _stated(each, truth, origin).items():
            if name in groups:
                raise InputError(f"--slices gives {clipped(name)} twice. Give it once, or rename one.")
            column, unknown = _by_image(name, pairs, truth)
            own = column if scored is None else [column[image] for image in scored.tolist()]
            said = f"Slices by {clipped(name)}:"
            if len(set(own)) > MOST_GROUPS:
                too_many = f"{said} {len(set(own)):,} groups are past the limit of {MOST_GROUPS}"
                notices.append(f"{too_many}, so it is left out.")
                continue
            groups[name] = column
            if unknown:
                notices.append(
                    f"{said} passed over {counted(len(unknown), 'unknown image')} ({listed(unknown, 3)})."
                )
            if lacking := own.count(NO_GROUP):
                notices.append(f"{said} put {counted(lacking, 'image')} without a group under {NO_GROUP}.")
        if len(groups) == before:
            raise InputError(f"{too_many}. Join some of them." if too_many else "--slices gives no groups.")
    return groups, notices


def _by_image(name: str, pairs: Pairs, truth: Shapes) -> tuple[list[str], list[str]]:
    names = [_text(image) for image, _ in pairs]
    distinct = list(dict.fromkeys(names))
    ids = dict(zip(distinct, resolve(distinct, truth, "ids").ids, strict=True))
    if not any(ids.values()):
        raise InputError(
            f"Slices by {clipped(name)}: the ground truth has none of these images ({listed(distinct, 3)}). "
            f"Its own are called {listed(truth.images[:3])}."
        )
    found: dict[str, str] = {}
    for image, group in zip(
        map(ids.get, names), (_text(value) or NO_GROUP for _, value in pairs), strict=True
    ):
        if image is not None and found.setdefault(image, group) != group:
            raise InputError(
                f"Slices by {clipped(name)}: the image {clipped(image)} is in two groups, "
                f"{listed([found[image], group])}. "
                "Give each image one row, with a column for each way to slice."
            )
    return [found.get(image, NO_GROUP) for image in truth.images], [each for each in ids if ids[each] is None]


def _text(value: Any) -> str:
    value = value.item() if hasattr(value, "item") else value
    if isinstance(value, list | dict):
        raise InputError(f"--slices: a group is a text or a number, not {clipped(str(value))}.")
    return "" if value is None or value != value else str(value).strip()


def _stated(given: Any, truth: Shapes, origin: Any) -> dict[str, Pairs]:
    if is_file(given):
        source = open_source(Path(given))
        return _table(source.text(source.names[0]) if source.is_file else "", Path(given), truth)
    if isinstance(given, str | os.PathLike):
        return {str(given): _field(str(given), origin)}
    if hasattr(given, "itertuples"):
        return _table(given.to_csv(), Path("slices"), truth)
    if not hasattr(given, "items"):
        raise InputError(
            "slices takes a table's path, a field of COCO's images, or a dict of groups by image."
        )
    pairs = list(given.items())
    if pairs and all(hasattr(groups, "items") for _, groups in pairs):
        return {str(name): list(groups.items()) for name, groups in pairs}
    return {str(getattr(given, "name", None) or "group"): pairs}


def _table(text: str, path: Path, truth: Shapes) -> dict[str, Pairs]:
    rows = _rows(text, path)
    first, keys = rows[0], list(map(title_key, rows[0]))
    at = next((keys.index(title) for title in IMAGE_TITLES if title in keys), 0)
    # A first row that names no image is a header, unless its groups come again.
    is_header = keys[at] in IMAGE_TITLES or not any(row[-1] == first[-1] for row in rows[1:])
    if is_header and first[at] not in truth.images and not resolve([first[at]], truth, "ids").ids[0]:
        titles = {
            column: title for column, title in enumerate(first) if title and keys[column] not in IMAGE_TITLES
        }
        rows = rows[1:]
    else:
        at = 0
        titles = {column: path.stem + f" {column}" * (len(first) > 2) for column in range(len(first))}
    titles.pop(at, None)
    if len(set(titles.values())) < len(titles):
        raise InputError(f"{path}: two columns have one title. Rename one.")
    return {title: [(row[at], row[column]) for row in rows] for column, title in titles.items()}


def _rows(text: str, path: Path) -> list[list[str]]:
    """All as long as the first."""
    lines = text.strip("\n").split("\n")
    delimiter = max("\t,;|", key=lines[0].count)
    try:
        cells = (
            csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
            if delimiter in lines[0]
            else (re.split(r"\s+", line.strip(), maxsplit=1) for line in lines)
        )
        rows = [row for row in ([cell.strip() for cell in each] for each in cells) if any(row)]
    except csv.Error as error:
        raise InputError(f"{path} is not a table ({error}).") from None
    if not rows or len(rows[0]) < 2:
        raise InputError(f"{path}: expected rows of an image and its group, such as `img_1,night`.")
    for row in rows:
        if any(row[len(rows[0]) :]):
            raise InputError(
                f"{path}: the row of {clipped(row[0])} has more cells than the first. Quote its group."
            )
    return [(row + [""] * len(rows[0]))[: len(rows[0])] for row in rows]


def _field(field: str, origin: Any) -> Pairs:
    images = _coco_images(origin)
    if not any(field in image for image in images):
        known = list(dict.fromkeys(key for image in images for key in image))
        hint = did_you_mean(field, known) or (f" They have {listed(known, 12)}." if known else "")
        raise InputError(
            f"--slices {clipped(field)} is neither a file nor a field of COCO images in the ground truth.{hint}"
        )
    return [(image.get("id"), image.get(field)) for image in images]


def _coco_images(origin: Any) -> list[dict[str, Any]]:
    if not isinstance(origin, Path):
        content = getattr(origin, "dataset", origin)
        return content["images"] if isinstance(content, Mapping) and "annotations" in content else []
    import msgspec

    from harness.read.parsing.json_data import BROKEN, json_bytes

    source, found = open_source(origin), []
    only_images = msgspec.defstruct("DataSet", [("images", list[dict[str, Any]])])
    for name in source.names:
        if source.is_file or name.lower().endswith(".json"):
            try:
                found += msgspec.json.decode(json_bytes(source, name), type=only_images).images  # type: ignore[attr-defined]
            except BROKEN:
                continue
    return found
