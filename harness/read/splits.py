"""Picks one split from a source that holds several, so that train and test are never scored together."""

import re

from harness.errors import InputError
from harness.read.names import base_name, folder_of, stem
from harness.read.options import Side
from harness.read.source import Source
from harness.read.wording import counted, listed

ALL = "all"
CVAT_EXPORT = "annotations.xml"
"""Its subsets are inside it."""
VALIDATION = frozenset({"val", "valid", "validation"})
_set_file = re.compile(r"(?i)(.*?)ImageSets/(?:Main/)?([^/]+)\.txt").fullmatch
_is_split = re.compile(r"(?i)(train|val|valid|validation|test|trainval)(ing)?[\d_-]*").fullmatch


def choose_files(source: Source, names: list[str], side: Side) -> tuple[list[str], list[str]]:
    """The files of the chosen split, and notices."""
    if kitti := [name for name in names if "/label_2/" in f"/{name}"]:  # Calibrations are text files too.
        return (kitti, []) if side.options.image_set == ALL else _voc_set(source, kitti, side)
    if side.options.image_set == ALL or list(map(base_name, names)) == [CVAT_EXPORT]:
        return names, []
    if not (names and names[0].lower().endswith(".xml") and side.is_truth):
        return _split_folder(source, names, side)
    beside = source.path.parent.glob("ImageSets/Main/*.txt") if source.path.name == "Annotations" else ()
    if len(sets := _without_class_lists(sorted(file.stem for file in beside))) > 1:
        raise InputError(
            f"{source.path} holds all of the image sets {listed(sets, 20)}. Give its parent folder and "
            f"choose one with --image-set, or pass --image-set {ALL}."
        )
    return _voc_set(source, names, side)


def chosen_sets(sets: set[str], source: Source, side: Side) -> set[str]:
    """Of the image sets inside one file."""
    wanted = (side.options.image_set or "").lower()
    if wanted == ALL or (len(sets) < 2 and not (wanted and side.is_truth)):
        return sets
    chosen = {name for name in sets if name.lower() == wanted}
    if not (chosen := chosen or {name for name in sets if {name.lower(), wanted} <= VALIDATION}):
        raise _undecided(source, sorted(sets), side)
    return chosen


def _without_class_lists(sets: list[str]) -> list[str]:
    """Beside each set, the devkit has a list for each class, such as cat_val.txt."""
    known = set(sets)
    return [name for name in sets if "_" not in name or name.rpartition("_")[2] not in known]


def _split_folder(source: Source, names: list[str], side: Side) -> tuple[list[str], list[str]]:
    folders = {folder: folder.split("/") for folder in set(map(folder_of, names))}
    wanted = side.options.image_set
    chosen = {folder for folder, parts in folders.items() if wanted in parts}
    if not chosen and wanted in VALIDATION:
        chosen = {folder for folder, parts in folders.items() if VALIDATION.intersection(parts)}
    if chosen:
        return [name for name in names if folder_of(name) in chosen], []
    splits = {tuple(filter(_is_split, parts)) for parts in folders.values()} - {()}
    if len(splits) > 1:
        raise _undecided(source, sorted({split[-1] for split in splits}), side)
    if side.options.image_set and side.is_truth:
        raise _undecided(source, sorted(split[-1] for split in splits), side)
    return names, []


def _voc_set(source: Source, names: list[str], side: Side) -> tuple[list[str], list[str]]:
    found = [
        match for name in source.names if not name.endswith((".xml", ".jpg")) and (match := _set_file(name))
    ]
    plain = {side.options.image_set, *_without_class_lists([match[2] for match in found])}
    found = [match for match in found if match[2] in plain]
    if not found:
        return _split_folder(source, names, side)
    several = len({match[1] for match in found}) > 1
    sets = {f"{m[1].rstrip('/').rpartition('/')[2]}/{m[2]}" if several else m[2]: m for m in found}
    fitting = [key for key, match in sets.items() if side.options.image_set in (None, key, match[2])]
    if len(fitting) != 1:
        raise _undecided(source, sorted(sets), side)
    match = sets[fitting[0]]
    files: dict[str, list[str]] = {}
    for name in names:
        if name.startswith(match[1]):
            files.setdefault(stem(name), []).append(name)
    noun = "XML file" if names[0].lower().endswith(".xml") else "label file"
    wanted = {line.split()[0] for line in source.text(match[0]).split("\n") if line.strip()}
    wanted = {image if image in files else stem(image) for image in wanted}
    if missing := sorted(wanted - files.keys()):
        raise InputError(
            f"{source.place(match[0])} lists {counted(len(missing), 'image')} with no {noun}: {listed(missing)}. "
            "Add the files, or choose another set with --image-set."
        )
    chosen = sorted(name for image in wanted for name in files[image])
    left = len(names) - len(chosen)
    notice = f"scored the image set {fitting[0]}, which leaves out {counted(left, noun)}"
    return chosen, [notice] if left else []


def _undecided(source: Source, sets: list[str], side: Side) -> InputError:
    if not sets:
        return InputError(
            f"{source.path} has no image sets, so none is {side.options.image_set!r}. Drop --image-set."
        )
    return InputError(f"{source.path} holds the image sets {listed(sets, 20)}. Choose one with --image-set.")
