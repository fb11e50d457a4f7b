"""Which of the ground truth's images a name stands for."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import takewhile
from posixpath import commonpath
from typing import NamedTuple

from harness.read.names import (
    folder_of,
    image_id,
    page_of,
    picture_id,
    spelling,
    stem,
    without_prefix,
    without_upload_mark,
)
from harness.shapes import Shapes


class Way(NamedTuple):
    shorten: Callable[[str], str]
    """What to keep of a name."""
    ids: dict[str, str]
    """The id that each such key stands for."""
    notice: str = ""


class Resolved(NamedTuple):
    ids: list[str | None]
    notice: str = ""


def resolve(names: list[str], truth: Shapes, naming: str) -> Resolved:
    """The ids under the one way of naming that fits the most names."""
    best, most = Resolved([None] * len(names)), 0
    for shorten, ids, notice in _ways(names, truth, naming):
        found = list(map(ids.get, map(shorten, names)))
        if (hits := len(found) - found.count(None)) > most:
            best, most = Resolved(found, notice), hits
        if hits == len(names):
            break
    if len(set(best.ids)) < len(names) or most < len(names):
        return best._replace(ids=_by_folders(names, best.ids, truth, naming))
    return best


def by_stems(names: list[str], truth: Shapes) -> list[str | None]:
    """The images whose file names these are. Ultralytics writes those for ids, as numbers where it can."""
    ids = _unique([_number(name) or name for name in map(picture_id, truth.file_names or [])], truth.images)
    return [ids.get(_number(name) or name) for name in names]


def _ways(names: list[str], truth: Shapes, naming: str) -> Iterator[Way]:
    """The most direct first. Only a bare id is taken for a COCO id sooner than for a picture's name."""
    by_id = dict(zip(truth.images, truth.images, strict=True))
    files = truth.file_names or []
    if naming == "ids":
        yield Way(str, by_id)
    if naming != "files":
        yield Way(str, _unique(files, truth.images))
    stems = list(map(picture_id, files))
    shorten = (
        [image_id, stem] if naming == "files" else [picture_id, lambda name: without_prefix(picture_id(name))]
    )
    for way in shorten if files else ():
        yield Way(way, _unique(stems, truth.images))
    # A picture's name is no id, where the ground truth names its pictures otherwise.
    if naming == "files" or not any(files) or all(name == picture_id(name) for name in names):
        for way in (str, *shorten):
            yield Way(way, by_id)
    if naming == "files" and len(folders := set(map(folder_of, files))) > 1:
        # Ultralytics saves the boxes of day/1.jpg and night/1.jpg as day_1.txt and night_1.txt.
        shared = len(f"{commonpath([folder.lstrip('/') for folder in folders])}/".lstrip("/"))
        yield Way(
            stem,
            _unique(
                [picture_id(path.lstrip("/")[shared:].replace("/", "_")) for path in files], truth.images
            ),
        )
    numbers = list(map(shorten[0], names))
    known = stems or truth.images
    if not "".join(numbers).isascii():  # macOS parts the accents in file names from their letters.
        yield Way(lambda name: spelling(shorten[0](name)), _unique(list(map(spelling, known)), truth.images))
    marked = [[name for name in side if without_upload_mark(name) != name] for side in (known, numbers)]
    if any(marked) and not all(marked):
        upload, ids = max(marked)[0], _unique(list(map(without_upload_mark, known)), truth.images)
        notice = f"took {upload} for the upload of {without_upload_mark(upload)}, and so on"
        yield Way(lambda name: without_upload_mark(shorten[0](name)), ids, notice)
    if "documents" in (truth.reading or {}):
        first = 0 if any(number == 0 for name in numbers for _, number in page_of(name)) else 1
        only = truth.images[0].rpartition("_")[0] if (truth.reading or {})["documents"] == 1 else ""
        pages = {name: f"{of or only}_{at + 1 - first}" for name in numbers for of, at in page_of(name)[:1]}
        ids = {name: page for name, page in pages.items() if page in by_id}
        if example := next(iter(ids), None):
            yield Way(shorten[0], ids, f"took image {example} for the page {ids[example]}, and so on")
    padded = len(set(map(len, numbers))) == 1
    if all(name.isdecimal() and (padded or name == _number(name)) for name in numbers):
        for keys in filter(None, [stems, truth.images]):
            ids = _unique(list(map(_number_in, keys)), truth.images)
            if example := next((name for name in numbers if _number(name) in ids), None):
                key = keys[truth.images.index(ids[_number(example)])]
                yield Way(
                    lambda name: _number(shorten[0](name)), ids, f"took image {example} for {key}, and so on"
                )


def _number(text: str) -> str:
    return (text.lstrip("0") or "0") if text.isdecimal() else ""


def _number_in(name: str) -> str:
    """The one number in `img_7`. Python reads VOC's `2007_000027` as one number too."""
    runs = re.findall(r"[0-9]+(?:_[0-9]+)*", name)
    return _number(runs[0].replace("_", "")) if len(runs) == 1 else ""


def _unique(keys: list[str], images: list[str]) -> dict[str, str]:
    ids = dict(zip(keys, images, strict=False))
    if len(ids) < len(keys):
        ids = {key: ids[key] for key, uses in Counter(keys).items() if uses == 1}
    ids.pop("", None)
    return ids


def _by_folders(names: list[str], ids: list[str | None], truth: Shapes, naming: str) -> list[str | None]:
    """Tells pictures of one file name apart by the folders in which their paths end."""
    if not any("/" in path or "\\" in path for path in truth.file_names or ()):
        return ids
    last = image_id if naming == "files" else picture_id
    namesakes = defaultdict(list)
    for image, path in zip(truth.images, truth.file_names or (), strict=True):
        namesakes[picture_id(path)].append((image, _folders(path)))
    ids, depths = list(ids), [0] * len(names)
    for index, name in enumerate(names):
        own = _folders(name)
        shared = sorted((_shared(own, folders), image) for image, folders in namesakes.get(last(name), ()))
        if shared and shared[-1][0] > (shared[-2][0] if len(shared) > 1 else 0):
            depths[index], ids[index] = shared[-1][0], ids[index] or shared[-1][1]
    deepest: dict[str | None, int] = defaultdict(int)
    for found, depth in zip(ids, depths, strict=True):
        deepest[found] = max(deepest[found], depth)
    return [found if depth == deepest[found] else None for found, depth in zip(ids, depths, strict=True)]


def _folders(path: str) -> list[str]:
    """The innermost first."""
    return list(filter(None, folder_of(path.replace("\\", "/")).split("/")))[::-1]


def _shared(one: list[str], other: list[str]) -> int:
    return len(list(takewhile(bool, map(str.__eq__, one, other))))
