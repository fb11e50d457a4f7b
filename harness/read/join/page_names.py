"""Which image each page of an engine's output is, by its file, the picture that it names, or its number."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from typing import NamedTuple

from harness.errors import InputError
from harness.read.dump import Codes, Dump
from harness.read.format import Files
from harness.read.join.image_names import Resolved, resolve
from harness.read.join.images import refuse_repeats
from harness.read.names import folder_of, image_id, page_of, picture_id, stem
from harness.read.wording import clipped
from harness.shapes import Shapes

TAGS = r"(?i)(?<=.)(?:\.(?:gt|pred|ocr|hocr|page|alto|pdf)|_(?:res|gt|ocr))+$"
"""What tools put between a picture's name and their own suffix."""


class Origin(NamedTuple):
    """What a page states about itself."""

    picture: str | None = None
    number: int | None = None
    """From 1."""
    document: str | None = None
    """Where a document's pages are spread over several files."""
    file: str = ""


class Place(NamedTuple):
    document: str
    number: int | None
    """None for a picture by itself."""

    def __str__(self) -> str:
        return self.document if self.number is None else f"{self.document}_{self.number}"


def name_pages(dump: Dump, origins: list[Origin], files: Files) -> Dump:
    """Gives the ground truth's pages their ids, and the predictions' pages those of the ground truth."""
    places = _places(origins)
    pictures = [origin.picture or "" for origin in origins]
    if not all(pictures) or len(set(pictures)) < len(pictures):
        pictures = []
    truth = files.truth
    if truth is not None:
        return _on_truth(dump, origins, places, pictures, truth, files)
    ids = list(map(str, places))
    if pictures:
        ids = [picture_id(p) if at.number else str(at) for p, at in zip(pictures, places, strict=True)]
    refuse_repeats(ids, [origin.file for origin in origins], files)
    table = replace(dump.shapes, images=ids, file_names=pictures or None)
    documents = 0 if pictures else len({place.document for place in places if place.number})
    return replace(dump, shapes=table, naming="ids", documents=documents)


def untagged(file: str) -> str:
    """`run/a.png.gt.txt` is `a`."""
    return picture_id(re.sub(TAGS, "", image_id(file)))


def _places(origins: list[Origin]) -> list[Place]:
    pages = Counter(origin.document or origin.file for origin in origins)
    seen, places = Counter[str](), []
    for _, number, document, file in origins:
        seen[file] += 1
        number = number or seen[file]
        paged = pages[document or file] > 1 or (document and number > 1)
        name = stem(document.replace("\\", "/")) if document else untagged(file)
        places.append(Place(name, number if paged else None))
    return places


def _on_truth(
    dump: Dump, origins: list[Origin], places: list[Place], pictures: list[str], truth: Shapes, files: Files
) -> Dump:
    ids, notice = _by_files(origins, places, truth, files)
    match = files.side.options.match_images
    if pictures and match != "id":
        stated, by_picture = resolve(pictures, truth, "pictures")
        for origin, one, other in zip(origins, ids, stated, strict=True):
            if one and other and one != other and not (match or notice or by_picture):
                raise InputError(
                    f"{files.source.place(origin.file)} is named after the image {clipped(one)}, but states "
                    f"that it is of {clipped(other)}. Pass --match-images name to go by what the files "
                    "state, or --match-images id to go by their own names."
                )
        is_surer = (stated.count(None), bool(by_picture)) < (ids.count(None), bool(notice))
        if match == "name" or is_surer:
            ids, notice = stated, by_picture
    names = [image or str(place) for image, place in zip(ids, places, strict=True)]
    table = dump.shapes
    if truth.kind == "words":  # The text of a whole document, against all of its pages.
        table, names, origins = _whole_documents(table, names, origins, places, truth)
    refuse_repeats(names, [origin.file for origin in origins], files)
    return replace(dump, shapes=replace(table, images=names), naming="ids").noting(*filter(None, [notice]))


def _by_files(
    origins: list[Origin], places: list[Place], truth: Shapes, files: Files
) -> tuple[list[str | None], str]:
    alone = {
        at: (origins[at].file, place.document) for at, place in enumerate(places) if place.number is None
    }
    found, notice = _by_own_names(list(alone.values()), truth)
    ids = list(map(dict(zip(alone, found, strict=True)).get, range(len(places))))
    if None not in ids:
        return ids, notice
    known = _pages_by_document(truth)
    if len(files.names) == 1 and places[0].document not in known:
        # Two files that were given side by side are of one document, whatever they are called.
        if files.source.is_file and len(places) == len(truth.images) == 1:
            return [*truth.images], f"took {clipped(files.names[0])} for the image {clipped(truth.images[0])}"
        is_one = (truth.reading or {}).get("documents") == 1
        known[places[0].document] = next(iter(known.values()), {}) if is_one else known.get("", {})
    first = 0 if any(0 in known.get(place.document, ()) for place in places) else 1
    for at, (document, number) in enumerate(places):
        pages, stated = known.get(document, {}), number or origins[at].number or 1
        if ids[at] is None and (number or stated > 1 or len(pages) == 1):
            ids[at] = pages.get(stated - 1 + first)
            if (image := ids[at]) and not notice and image != str(places[at]):
                notice = f"took page {stated} of {clipped(document)} for {clipped(image)}, and so on"
    return ids, notice


def _by_own_names(named: list[tuple[str, str]], truth: Shapes) -> Resolved:
    """Of files and their documents: as written, without the usual tags, or without any, as in `a.my-model.txt`."""
    spellings = (
        [file for file, _ in named],
        [f"{folder_of(file)}/{document}.txt" for file, document in named],
        [f"{folder_of(file)}/{document.rpartition('.')[0] or document}.txt" for file, document in named],
    )
    tried = []
    for names in spellings:
        tried.append(resolve(names, truth, "files"))
        if None not in tried[-1].ids:
            break
    return min(tried, key=lambda each: each.ids.count(None))


def _pages_by_document(truth: Shapes) -> dict[str, dict[int, str]]:
    """A number that two images of one document share stands for neither."""
    found: dict[tuple[str, int], set[str]] = defaultdict(set)
    for names in filter(None, [truth.images, truth.file_names]):
        for image, name in zip(truth.images, names, strict=True):
            for page in page_of(picture_id(name)):
                found[page].add(image)
    known: dict[str, dict[int, str]] = {}
    for (document, number), images in found.items():
        if len(images) == 1:
            known.setdefault(document, {})[number] = images.pop()
    return known


def _whole_documents(
    table: Shapes, names: list[str], origins: list[Origin], places: list[Place], truth: Shapes
) -> tuple[Shapes, list[str], list[Origin]]:
    known = set(truth.images)
    whole = [
        place.document if name not in known and place.document in known else None
        for name, place in zip(names, places, strict=True)
    ]
    if not any(whole):
        return table, names, origins
    codes = Codes()
    position = codes.of([document or at for at, document in enumerate(whole)])
    kept = list(dict(zip(position.tolist(), range(len(whole)), strict=True)).values())
    table = replace(table, image=position[table.image], sizes=None)
    return table, [whole[at] or names[at] for at in kept], [origins[at] for at in kept]
