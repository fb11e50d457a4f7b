"""A YOLO data set's `data.yaml`. Its splits are found as Ultralytics finds them."""

import os
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from harness.errors import InputError
from harness.read.class_lists import named_classes, yaml_mapping
from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.formats.lines import yolo
from harness.read.names import PICTURES, picture_id
from harness.read.recognise import NOT_SHAPES, is_class_list
from harness.read.source import on_disk, open_source
from harness.read.splits import ALL, VALIDATION
from harness.read.wording import clipped, counted, listed

SPLITS = ("train", "val", "valid", "validation", "test", "minival")


class Split(NamedTuple):
    name: str
    pictures: list[str]
    """Absolute paths. Where only the labels are at hand, those that the pictures would have."""
    looked_in: list[Path]
    notices: list[str]


def recognise(files: Files) -> Fit:
    if not files.names[0].lower().endswith((".yaml", ".yml")):
        return Fit.NO
    return Fit.SURE if yaml_mapping(files.source, files.names[0]).keys() & {*SPLITS, "names"} else Fit.NO


def read(files: Files) -> Dump:
    content = yaml_mapping(files.source, files.names[0])
    split = _split(content, files)
    labels = list(map(_label_of, split.pictures))
    if len(set(labels)) < len(labels):
        uses = Counter(labels)
        same = [path for path, label in zip(split.pictures, labels, strict=True) if uses[label] > 1]
        raise InputError(f"{files.place}: {listed(same, 2)} would share one label file. Rename one of them.")
    present = [index for index, label in enumerate(labels) if os.path.isfile(label)]  # noqa: PTH113
    if not present:
        raise InputError(
            f"{files.place}: no picture of the {split.name} split has a label file, such as {labels[0]}."
        )
    root = Path(os.path.commonpath([*split.pictures, *labels]))
    skip = len(str(root).rstrip(os.sep)) + 1
    pictures = [path[skip:].replace(os.sep, "/") for path in split.pictures]
    source = on_disk(root, [labels[index][skip:] for index in present], files.side.encoding)
    side = replace(files.side, box="yolo")
    (dump,) = yolo.read(Files(source, source.names, side), _keypoint_numbers(content))
    table = replace(dump.shapes, images=pictures, image=np.array(present)[dump.shapes.image])
    bare, orphans = len(pictures) - len(present), _orphans(split, labels)
    return replace(
        dump,
        shapes=table,
        naming="pictures",
        layout=f"the {split.name} split, {dump.layout}",
        class_list=named_classes(content, files.place) or _numbered_classes(content),
        pictures=on_disk(root, pictures) if os.path.isfile(split.pictures[0]) else None,  # noqa: PTH113
    ).noting(
        *split.notices,
        *[f"took {counted(bare, 'picture')} with no label file to hold no objects"] * bool(bare),
        *[f"left out {counted(len(orphans), 'label file')} with no picture ({listed(orphans, 3)})"]
        * bool(orphans),
    )


def _orphans(split: Split, labels: list[str]) -> list[str]:
    """Only a split that is a folder should use all of its labels."""
    folders = [_labels_folder(path) for path in split.looked_in if path.is_dir()]
    unused = {str(file) for folder in folders for file in folder.glob("*.txt")} - set(labels)
    return sorted(name for name in map(os.path.basename, unused) if name.lower() not in NOT_SHAPES)


def lists(files: Files) -> list[str]:
    split = _split(yaml_mapping(files.source, files.names[0]), files)
    folders = {os.path.dirname(path) for each in split.pictures for path in (each, _label_of(each))}  # noqa: PTH120
    return sorted(filter(os.path.exists, {*map(str, split.looked_in), *folders}))


def _split(content: dict[str, Any], files: Files) -> Split:
    given = [name for name in SPLITS if content.get(name)]
    wanted = files.side.options.image_set or "val"
    names = (
        given
        if wanted == ALL
        else [name for name in given if wanted == name or {wanted, name} <= VALIDATION][:1]
    )
    if not names:
        cure = (
            f"Choose one of {listed(given)} with --image-set."
            if given
            else "Add `val:` and its pictures' folder."
        )
        raise InputError(f"{files.place} names no {clipped(wanted)} split. {cure}")
    home = (
        (files.source.path if files.source.is_file else files.source.path / files.names[0]).absolute().parent
    )
    split = Split(wanted, [], [], [])
    for name in names:
        for entry in content[name] if isinstance(content[name], list) else [content[name]]:
            path = _located(
                str(entry).replace("\\", "/"), str(content.get("path") or ""), home, files, split.notices
            )
            split.looked_in.append(path)
            listing = path.is_file()
            split.pictures.extend(
                _listed_pictures(path, home, split.notices) if listing else _pictures_in(path)
            )
    if not split.pictures:
        raise InputError(
            f"{files.place}: the {wanted} split ({split.looked_in[0]}) holds no pictures or labels."
        )
    return split._replace(pictures=sorted(set(split.pictures)))


def _located(entry: str, root: str, home: Path, files: Files, notices: list[str]) -> Path:
    """Ultralytics' own places first. A set that has moved is then looked for beside its data.yaml."""

    def exists(path: Path) -> bool:
        return path.exists() or _labels_folder(path).is_dir()

    roots = [home]
    if root:
        given = Path(root.replace("\\", "/")).expanduser()
        roots = [
            base / given for base in (home, Path.cwd(), Path.cwd() / "datasets", home.parent / "datasets")
        ]
    usual = [base / each for base in roots for each in (entry, entry.removeprefix("../"))]
    # The longest end of the path that is there, though never `images` alone, which does not tell the split.
    written = entry if _is_absolute(entry) or not root else f"{root}/{entry}".replace("\\", "/")
    parts = [part for part in written.split("/") if part not in ("", ".", "..")]
    shortest = 2 if parts[-1:] == ["images"] and len(Path(entry).parts) > 1 else 1
    moved = [home.joinpath(*parts[start:]) for start in range(len(parts) - shortest + 1)]
    # From a folder of configs, only by a path that names the data set's own folder.
    moved += [home.parent.joinpath(*parts[start:]) for start in range(len(parts) - 2)]
    for path in (*usual, *moved):
        if exists(found := Path(os.path.abspath(path))):  # noqa: PTH100 (links stay, as `images` may be one)
            if path not in usual:
                notices.append(
                    f"found the split beside the data.yaml, as {Path(os.path.relpath(path, home)).as_posix()}"
                )
            return found
    missing = written if _is_absolute(written) else os.path.normpath(usual[0])
    raise InputError(f"{files.place} points at {missing}, which does not exist. Mend the path.")


def _is_absolute(path: str) -> bool:
    """On the machine that wrote it."""
    return path.startswith("/") or path[1:3] == ":/"


def _pictures_in(folder: Path) -> list[str]:
    names = open_source(folder).names if folder.is_dir() else []
    if pictures := [name for name in names if name.lower().endswith(PICTURES)]:
        return [os.path.join(folder, name) for name in pictures]  # noqa: PTH118
    labels = _labels_folder(folder)
    names = open_source(labels).names if labels.is_dir() else []
    return [
        f"{folder}{os.sep}{name[:-4]}.jpg"
        for name in names
        if name.endswith(".txt") and not is_class_list(name)
    ]


def _listed_pictures(path: Path, home: Path, notices: list[str]) -> list[str]:
    source = open_source(path)
    lines = [line.strip().replace("\\", "/") for line in source.text(path.name).split("\n") if line.strip()]
    if strays := [line for line in lines if picture_id(line) == line.rpartition("/")[2]]:
        raise InputError(f"{path} should list pictures, one a line, but has: {clipped(strays[0])}")
    bases = [path.parent] if not lines or lines[0].startswith("./") else [Path.cwd(), path.parent, home]
    # CVAT starts each line with `data/`, and a list from another machine with that machine's folders.
    first = lines[0] if lines else ""
    starts = ["", *(first[: at + 1] for at, letter in enumerate(first) if letter == "/")]
    ways = [(base, start) for start in starts[: max(1, len(starts) - 1)] for base in bases]
    base, start = next(
        (way for way in ways if Path(_label_of(str(way[0] / first.removeprefix(way[1])))).parent.is_dir()),
        ways[0],
    )
    if start:
        notices.append(
            f"found the pictures of {path.name} without the {clipped(start)} that starts their paths"
        )
    return [os.path.abspath(base / line.removeprefix(start)) for line in lines]  # noqa: PTH100


def _label_of(picture: str) -> str:
    before, found, after = picture.rpartition(f"{os.sep}images{os.sep}")
    path = f"{before}{os.sep}labels{os.sep}{after}" if found else picture
    return os.path.splitext(path)[0] + ".txt"  # noqa: PTH122


def _labels_folder(pictures: Path) -> Path:
    return Path(_label_of(f"{pictures}{os.sep}x")).parent


def _numbered_classes(content: dict[str, Any]) -> dict[int, str] | None:
    count = str(content.get("nc", ""))
    return (
        {index: str(index) for index in range(int(count))} if count.isdecimal() and len(count) < 7 else None
    )


def _keypoint_numbers(content: dict[str, Any]) -> int:
    shape = content.get("kpt_shape")
    fits = isinstance(shape, list) and len(shape) == 2 and all(str(each).isdecimal() for each in shape)
    return int(shape[0]) * int(shape[1]) if fits and shape else 0


FORMAT = Format(
    "ultralytics",
    "a YOLO data set's data.yaml",
    ("objects",),
    (".yaml", ".yml"),
    recognise,
    read,
    sides=("gt",),
    lists=lists,
)
