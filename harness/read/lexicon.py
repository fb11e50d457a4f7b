"""Word lists for the end-to-end protocols."""

from pathlib import Path

from harness.errors import InputError
from harness.read import limits
from harness.read.names import image_id
from harness.read.source import Source, open_source
from harness.read.wording import counted, listed


def read_lexicon(path: Path, images: list[str]) -> list[str] | dict[str, list[str]]:
    """One list for all images, or a list for each from files such as `voc_img_7.txt`."""
    source = open_source(path)
    names = (
        source.names if source.is_file else [name for name in source.names if name.lower().endswith(".txt")]
    )
    known = set(images)
    files: dict[str, str] = {}
    for name in names:
        image = image_id(name)
        if image not in known and image.lower().startswith("voc_"):
            image = image[4:]
        if image in known and files.setdefault(image, name) != name:
            raise InputError(f"{path}: {listed([files[image], name])} are for the same image. Keep one.")
    if source.is_file or (len(names) == 1 and not files):
        if words := _words(source, names[0]):
            return words
        raise InputError(f"{path} holds no words. Write one a line.")
    if missing := [image for image in images if image not in files]:
        raise InputError(
            f"{path} has no word list for {counted(len(missing), 'image')}: {listed(missing)}. "
            "Add a file voc_<image>.txt for each, or give one list for all."
        )
    return {image: _words(source, files[image]) for image in images}


def _words(source: Source, name: str) -> list[str]:
    words = list(filter(None, map(str.strip, source.text(name).split("\n"))))
    limits.refuse_past(
        limits.TEXT_LENGTH, max(map(len, words), default=0), "characters in a word", source.place(name)
    )
    return words
