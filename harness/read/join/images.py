"""Gives the ground truth's images their ids, and puts the predictions on them."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from harness.arrays import count_by, flags, offsets, order_by
from harness.errors import InputError
from harness.read.dump import Codes, Dump
from harness.read.format import Files
from harness.read.join.evidence import favoured, partners
from harness.read.join.image_names import Resolved, by_stems, resolve
from harness.read.names import base_name, image_id, loosely, picture_id
from harness.read.wording import clipped, counted, listed
from harness.shapes import Shapes, image_order


def name_truth(dump: Dump, files: Files) -> Dump:
    if dump.naming == "ids":
        return dump
    if dump.naming == "files":
        ids = list(map(image_id, dump.shapes.images))
        refuse_repeats(ids, dump.shapes.images, files)
        return replace(dump, shapes=replace(dump.shapes, images=ids))
    dump = _without_repeats(dump, files)
    paths = dump.shapes.images
    ids = list(map(picture_id, paths))
    table = replace(dump.shapes, images=ids if len(set(ids)) == len(ids) else paths, file_names=paths)
    return replace(dump, shapes=table)


def in_order(truth: Shapes) -> Shapes:
    images = image_order(truth.images)
    if images == truth.images:
        return truth
    position = Codes(images).of(truth.images)
    return replace(_of_images(truth, np.argsort(position).tolist()), image=position[truth.image])


def on_truth_images(dump: Dump, truth: Shapes, files: Files) -> Dump:
    """The predictions over the ground truth's list of images, without those of images that it lacks."""
    if dump.naming == "pictures":
        dump = _without_repeats(dump, files)
    table = dump.shapes
    names, (ids, notice) = _identified(dump, truth, files)
    notices = [notice] if notice else []
    # Ids may be spelt in two ways, as 12 and "12" are. Paths that differ are two pictures.
    refuse_repeats(ids, names, files, same=dump.naming == "ids")
    if unknown := [name for name, image in zip(names, ids, strict=True) if image is None]:
        notices.append(_unknown_images(unknown, len(names), truth, files))
    if missing := (set(truth.images) - set(ids)):
        what = "no file or entry, so no predictions," if dump.naming == "files" else "no predictions"
        first = listed([image for image in truth.images if image in missing], 3)
        notices.append(f"{what} for {len(missing):,} of {counted(len(truth.images), 'image')} ({first})")
    return replace(dump, shapes=_moved(table, ids, truth)).noting(*notices)


def known_files(files: Files, truth: Shapes) -> tuple[list[str], list[str]]:
    """Of a file for each image, those of the ground truth's images, and a notice of the others."""
    ids = resolve(files.names, truth, "files").ids
    unknown = [image_id(name) for name, image in zip(files.names, ids, strict=True) if image is None]
    notices = [_unknown_images(unknown, len(ids), truth, files)] if unknown else []
    return [name for name, image in zip(files.names, ids, strict=True) if image is not None], notices


def _identified(dump: Dump, truth: Shapes, files: Files) -> tuple[list[str], Resolved]:
    """The names that identify the dump's images, and the ids that they stand for."""
    table, match = dump.shapes, files.side.options.match_images
    if table.file_names and all(table.file_names) and match != "id":
        by_name = resolve(table.file_names, truth, "pictures")
        if any(by_name.ids) or match == "name":
            return table.file_names, by_name
        if (
            any(truth.file_names or ())
            and truth.file_names != truth.images
            and any(resolve(table.images, truth, dump.naming).ids)
        ):
            raise InputError(
                f"{files.source.path} has the ground truth's image ids, but other file names: "
                f"{listed(table.file_names, 2)}, against {listed(truth.file_names or [], 2)}. Check that both "
                "are of the same split. If the pictures were only renamed, pass --match-images id."
            )
    if match == "id" and dump.naming != "ids":
        return table.images, resolve(table.images, replace(truth, file_names=None), dump.naming)
    if match == "name" and dump.naming == "ids" and truth.file_names:
        return table.images, resolve([f"{name}.jpg" for name in table.images], truth, "pictures")
    found = resolve(table.images, truth, dump.naming)
    if dump.naming == "ids" and match is None and not found.notice and _has_other_stems(truth):
        stems = by_stems(table.images, truth)
        if all(stems) and stems != found.ids:
            votes = [len(partners(truth, _moved(table, ids, truth))[0]) for ids in (found.ids, stems)]
            if favoured(votes, least=2) == 1:
                notice = "took the image ids for file names, since only then do the boxes lie on the objects"
                found = Resolved(stems, f"{notice}; --match-images id says otherwise")
            elif favoured(votes) == 1:
                raise InputError(
                    f"{files.source.path}: its image ids ({listed(table.images, 3)}) may be the ground truth's ids "
                    "or its file names. Pass --match-images id or --match-images name."
                )
    return table.images, found


def _has_other_stems(truth: Shapes) -> bool:
    """Whether file names are numbers other than their ids, judging by a sample."""
    paths = truth.file_names or []
    ends = [(truth.images[at], picture_id(paths[at])) for at in range(0, len(paths), len(paths) // 200 + 1)]
    return any(name.isdecimal() and name.lstrip("0") != image.lstrip("0") for image, name in ends)


def _moved(table: Shapes, ids: list[str | None], truth: Shapes) -> Shapes:
    index: dict[str | None, int] = {image: at for at, image in enumerate(truth.images)}
    position = np.array([index.get(image, -1) for image in ids], np.int64)
    if (position < 0).any():
        table = table.take(np.flatnonzero(position[table.image] >= 0))
    sizes = truth.sizes
    if table.sizes is not None:  # The dump's own sizes fill in where the ground truth has none.
        own = np.full((len(truth.images), 2), np.nan)
        own[position[position >= 0]] = table.sizes[position >= 0]
        sizes = own if sizes is None else np.where(np.isnan(sizes), own, sizes)
    return replace(table, images=truth.images, image=position[table.image], sizes=sizes, file_names=None)


def _of_images(table: Shapes, chosen: list[int]) -> Shapes:
    """What the table holds for each image, for these images. The rows are left to the caller."""
    return replace(
        table,
        images=[table.images[index] for index in chosen],
        sizes=None if table.sizes is None else table.sizes[chosen],
        file_names=table.file_names and [table.file_names[index] for index in chosen],
    )


def _without_repeats(dump: Dump, files: Files) -> Dump:
    """An entry that repeats another exactly says nothing new. One that differs from it is a fault."""
    table = dump.shapes
    if len(set(table.images)) == len(table.images):
        return dump
    order, start = order_by(table.image), offsets(count_by(table.image, len(table.images)))

    def content(index: int) -> tuple[bytes, ...]:
        rows = table.take(order[start[index] : start[index + 1]])
        return tuple(
            each.tobytes() for each in (rows.xy, rows.start, rows.label, rows.score) if each is not None
        )

    first: dict[str, int] = {}
    for index, name in enumerate(table.images):
        if first.setdefault(name, index) != index and content(index) != content(first[name]):
            refuse_repeats([name, name], [name, name], files)
    kept = flags(np.array(list(first.values())), len(table.images))
    rows = table.take(np.flatnonzero(kept[table.image]))
    rows = replace(_of_images(rows, list(first.values())), image=(np.cumsum(kept) - 1)[rows.image])
    repeats = counted(len(table.images) - len(first), "repeat")
    return replace(dump, shapes=rows).noting(f"left out {repeats} of an image's entry")


def refuse_repeats(ids: Collection[str | None], names: list[str], files: Files, same: bool = False) -> None:
    """`same` allows names that differ in no more than a picture's suffix."""
    if len(set(ids)) == len(ids):
        return
    uses, spellings = Counter(ids), defaultdict(list)
    for image, name in zip(ids, names, strict=True):
        if image is not None and uses[image] > 1:
            spellings[image].append(name)
    for image, given in spellings.items():
        if not same or len(set(given) - {picture_id(given[0])}) > 1:
            raise InputError(
                f"{files.source.path} gives the image {clipped(image)} more than once: {listed(given)}. "
                "Keep one, or give the folder of a single run."
            )


def _unknown_images(unknown: list[str], total: int, truth: Shapes, files: Files) -> str:
    """The notice for predictions on images that the ground truth lacks, or the error if they are not ignored."""
    uses = Counter(map(picture_id, truth.file_names or ()))
    if shared := [name for name in unknown if uses[picture_id(name)] > 1 and name == base_name(name)]:
        raise InputError(
            f"{files.source.path} names images without their folders, but the ground truth has several pictures "
            f"called {listed(shared, 3)}. Give their paths, or the labels that Ultralytics' val saves with save_txt."
        )
    ignore = files.side.options.ignore_unknown_images
    if ignore and len(unknown) < total:
        return f"ignored {counted(len(unknown), 'image')} that the ground truth lacks ({listed(unknown)})"
    from difflib import get_close_matches

    known = truth.file_names if truth.file_names and all(truth.file_names) else truth.images
    alike = {loosely(image): image for image in known}
    described = []
    for image in unknown[:5]:
        key = loosely(image_id(image) if image in files.names else image)
        near = [key] if key in alike else get_close_matches(key[:100], list(alike)[:5000], 1)
        described.append(clipped(image) + (f" (nearest: {clipped(alike[near[0]])})" if near else ""))
    cure = "Rename them, or pass --ignore-unknown-images to leave them out."
    if len(unknown) == total:
        if ignore:
            return f"ignored every image, as the ground truth has none of them ({', '.join(described)})"
        cure = f"Its images are called {listed(known[:3])}. Check that both are of the same split, or rename them."
        if (truth.reading or {}).get("format") == "ultralytics":
            cure += " For a run on another split of the data.yaml, pass --image-set test or train."
    raise InputError(
        f"{files.source.path}: the ground truth lacks {len(unknown):,} of these {counted(total, 'image')}: "
        f"{', '.join(described)}{', ...' * (len(unknown) > 5)}. {cure}"
    )
