"""The sizes of the ground truth's images: as stated, or from the pictures."""

import io
import re
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np

from harness.errors import InputError
from harness.read.dump import Dump, is_fraction
from harness.read.format import Files
from harness.read.join.image_names import resolve
from harness.read.names import PICTURES, base_name, folder_of, picture_id
from harness.read.parsing.lines import Lines, is_number
from harness.read.source import Source, on_disk, open_source
from harness.read.wording import clipped, counted

CURE = "Give --image-sizes: WIDTHxHEIGHT, the folder of the pictures, or a file of name,width,height."
WIDTH, HEIGHT, ORIENTATION = 256, 257, 274
ON_ITS_SIDE = (5, 6, 7, 8)
Size = tuple[float, float]


def with_sizes(dump: Dump, files: Files) -> Dump:
    stated = files.side.options.image_sizes
    same = re.fullmatch(r"([1-9][0-9]{0,8})[xX×,]([1-9][0-9]{0,8})", stated or "")
    given = open_source(Path(stated)) if stated and not same else None
    needed = dump.relative or (dump.relative is None and is_fraction(dump.shapes.xy))
    pictures, listing = None, _roboflow_pictures(files)
    if given and not given.is_file:
        pictures = _pictures(given, files)
        if not pictures.names:
            raise InputError(f"{stated} is not a folder of pictures. {CURE}")
    elif needed and dump.shapes.sizes is None:
        pictures = dump.pictures or _own_pictures(files)
    if listing:
        dump, pictures = _with_backgrounds(dump, listing.names, "row"), pictures or listing
    if pictures and dump.relative and dump.naming == "files":
        dump = _with_backgrounds(dump, pictures.names, "label file")
    truth = dump.shapes
    if same:
        return replace(
            dump, shapes=replace(truth, sizes=np.tile(np.array(same.groups(), float), (len(truth.images), 1)))
        )
    if given and given.is_file:
        listed = _listed_sizes(given)
        sizes = dict(zip(resolve(list(listed), truth, "pictures").ids, listed.values(), strict=True))
    elif pictures:
        ids = truth.images if pictures is dump.pictures else resolve(pictures.names, truth, "pictures").ids
        named = zip(ids, pictures.names, strict=False)
        known = set() if given or truth.sizes is None else set(compress(truth.images, truth.sizes[:, 0] > 0))
        sizes = {
            image: _picture_size(pictures, name) for image, name in named if image and image not in known
        }
    else:
        return dump
    found = np.array([sizes.get(image, (np.nan, np.nan)) for image in truth.images]).reshape(-1, 2)
    if truth.sizes is not None:
        found = np.where(np.isnan(found), truth.sizes, found)
    return replace(dump, shapes=replace(truth, sizes=found))


def pictures_beside(labels: Path) -> Path | None:
    """YOLO keeps the pictures of `set/labels/val` in `set/images/val`."""
    parts = list(labels.absolute().parts)
    if "labels" not in parts[-3:]:
        return None
    parts[len(parts) - 1 - parts[::-1].index("labels")] = "images"
    return Path(*parts) if Path(*parts).is_dir() else None


def is_roboflow_table(name: str) -> bool:
    return base_name(name) in ("_annotations.csv", "_annotations.txt")


def _roboflow_pictures(files: Files) -> Source | None:
    """Its tables lie among their pictures, and may have no row for one without objects."""
    if len(files.names) != 1 or not is_roboflow_table(files.names[0]):
        return None
    source, folder = files.source, folder_of(files.names[0])
    if source.is_file:
        source = on_disk(source.path.parent, sorted(file.name for file in source.path.parent.glob("*.rf.*")))
    names = [name for name in source.names if folder_of(name) == folder and name.lower().endswith(PICTURES)]
    return replace(source, names=names) if names else None


def _own_pictures(files: Files) -> Source | None:
    pictures = _pictures(files.source, files)
    if not pictures.names and files.source.path.is_dir() and (folder := pictures_beside(files.source.path)):
        pictures = _pictures(open_source(folder), files)
    return pictures if pictures.names else None


def _pictures(source: Source, files: Files) -> Source:
    """Those in the folders that go with the labels' folders, or with the image set; else all."""
    names = [name for name in source.names if name.lower().endswith(PICTURES)]

    def place(name: str) -> tuple[str, ...]:
        return tuple(part for part in folder_of(name).split("/") if part not in ("", "images", "labels"))

    places = set(map(place, files.names))
    beside = [name for name in names if place(name) in places]
    if source is not files.source and not any(places):
        beside = []
    in_set = [name for name in names if files.side.options.image_set in name.split("/")]
    return replace(source, names=beside or in_set or names)


def _with_backgrounds(dump: Dump, pictures: list[str], lacking: str) -> Dump:
    """A YOLO data set has no label file for a picture without objects."""
    truth = dump.shapes
    ids = resolve(pictures, truth, "pictures").ids
    extra = {picture_id(name) for name, image in zip(pictures, ids, strict=True) if image is None}
    if not (extra := extra - set(truth.images)):
        return dump
    added = sorted(extra)
    sizes = None if truth.sizes is None else np.vstack([truth.sizes, np.full((len(added), 2), np.nan)])
    paths = truth.file_names and truth.file_names + added
    dump = replace(dump, shapes=replace(truth, images=truth.images + added, sizes=sizes, file_names=paths))
    return dump.noting(f"took {counted(len(extra), 'picture')} with no {lacking} to hold no objects")


def _listed_sizes(source: Source) -> dict[str, Size]:
    sizes: dict[str, Size] = {}
    for rows in Lines(source, source.names):
        for row, text in enumerate(rows.texts):
            name, *size = re.sub(r"[,;\t]", " ", text).replace('"', "").rsplit(None, 2) or [""]
            if len(size) == 2 and all(map(is_number, size)):
                sizes[name.strip()] = float(size[0]), float(size[1])
            elif sizes or [word.lower()[:1] for word in size] != ["w", "h"]:
                raise rows.fault(row, "expected an image's name, its width and its height.")
    return sizes


def _picture_size(source: Source, name: str) -> Size:
    """As it is shown: a camera's note that the picture lies on its side counts."""
    from PIL import Image

    formats = ["JPEG", "PNG", "BMP", "GIF", "TIFF", "WEBP", "JPEG2000", "AVIF"]
    try:
        file = (source.path / name).open("rb") if source.path.is_dir() else io.BytesIO(source.read(name))
        with file, Image.open(file, formats=formats) as picture:
            # To find a note after a PNG's pixels, Pillow decodes them all. Look for one first.
            file.seek(max(0, file.seek(0, io.SEEK_END) - 2**16))
            late = picture.format == "PNG" and b"eXIf" in file.read()
            notes = picture.getexif() if late else Image.Image.getexif(picture)
            width, height = (notes[WIDTH], notes[HEIGHT]) if picture.format == "TIFF" else picture.size
            return (height, width) if notes.get(ORIENTATION) in ON_ITS_SIDE else (width, height)
    except (OSError, ValueError, SyntaxError, KeyError, Image.DecompressionBombError) as error:
        raise InputError(
            f"{source.place(name)}: its size cannot be read ({clipped(str(error))}). Replace or remove the "
            "picture, or give --image-sizes: WIDTHxHEIGHT, or a file of name,width,height."
        ) from None
