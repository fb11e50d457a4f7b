"""Photographs, scaled down and put into the page, which then needs neither their folder nor its name."""

import base64
import io
import math
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from harness.errors import InputError
from harness.present.report.view import ModelView

if TYPE_CHECKING:
    from PIL.Image import Image

PHOTO_ROOM = 10_000_000
"""The bytes that the photographs of one page share."""
LONGEST_SIDE, QUALITY = 1024, 60
QUARTER_TURNS = (5, 6, 7, 8)
PICTURE = re.compile(r"\.(jpe?g|png|gif|bmp|webp|tiff?)$", re.IGNORECASE)


def embedded_photos(folder: Path, views: Sequence[ModelView], room: int) -> dict[str, Any]:
    """`photos` lists image id, width, height and data address; `notices` counts those that are not there."""
    if not folder.is_dir():
        raise InputError(f"The photographs' folder {folder} is not there, or is not a folder.")
    files = _by_key(folder)
    wanted = dict(filter(None, chain.from_iterable(zip_longest(*(view["wanted_photos"] for view in views)))))
    photos: list[tuple[str, int, int, str]] = []
    missing = unreadable = 0
    for image, file_name in wanted.items():
        found = files.get(_key(file_name)) or files.get(_key(Path(file_name).name)) or []
        if len(found) != 1:
            missing += 1
        elif room > 0:
            if not (photo := _scaled_down(found[0])):
                unreadable += 1
            elif (room := room - len(photo[2])) >= 0:
                photos.append((image, *photo))
    notices = {
        f"Images with no photograph of their name in the folder, or with several: {missing:,}.": missing,
        f"Photographs that could not be read: {unreadable:,}.": unreadable,
        f"The page has room for {len(photos):,} photographs. For the rest, choose their folder.": room < 0,
    }
    return {"photos": photos, "notices": [notice for notice, applies in notices.items() if applies]}


def _key(name: str) -> str:
    """The same for an image id and its file. scripts/photos.js has the same rule."""
    return PICTURE.sub("", name).replace("\\", "/").lower().lstrip("0")


def _by_key(folder: Path) -> dict[str, list[Path]]:
    files = defaultdict(list)
    for path in sorted(folder.rglob("*")):
        if PICTURE.search(path.name):
            parts = path.relative_to(folder).parts
            for first in range(len(parts)):
                files[_key("/".join(parts[first:]))].append(path)
    return files


def _scaled_down(path: Path) -> tuple[int, int, str] | None:
    """Of a camera's notes, which may hold a place and an owner, only the rotation is kept.

    scripts/photos.js decides whether the labels heed it.
    """
    from PIL import ExifTags, Image

    try:
        with Image.open(path) as photo:
            size, rotation = photo.size, photo.getexif().get(ExifTags.Base.Orientation)
            shrink = max(size) / LONGEST_SIDE
            photo.draft("RGB", (math.ceil(size[0] / shrink), math.ceil(size[1] / shrink)))
            pixels = _as_seen(photo)
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
    pixels.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    pixels.info.clear()
    notes, content = Image.Exif(), io.BytesIO()
    if rotation in range(2, 9):
        notes[ExifTags.Base.Orientation] = rotation
    pixels.save(content, "JPEG", quality=QUALITY, exif=notes)
    width, height = size[::-1] if rotation in QUARTER_TURNS else size
    return width, height, f"data:image/jpeg;base64,{base64.b64encode(content.getvalue()).decode()}"


def _as_seen(photo: "Image") -> "Image":
    """In 8-bit colour: deeper values are scaled to the bits that they use, and what is transparent shows white."""
    from PIL import Image

    if photo.mode.startswith(("I", "F")):
        values = np.nan_to_num(np.asarray(photo, np.float32)).clip(0)
        full = 2 ** max(int(values.max()).bit_length(), 1) - 1
        photo = Image.fromarray(np.rint(values * (255 / full)).clip(0, 255).astype(np.uint8))
    if photo.has_transparency_data:
        photo = Image.alpha_composite(Image.new("RGBA", photo.size, "white"), photo.convert("RGBA"))
    return photo.convert("RGB")
