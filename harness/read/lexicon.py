"""Word lists for the end-to-end protocols, with or without the pair lists that spotting papers use."""

import re
from pathlib import Path, PurePosixPath

from harness.errors import InputError
from harness.read import limits
from harness.read.names import image_id
from harness.read.source import Source, open_source
from harness.read.wording import counted, listed
from harness.shapes import STANDS_FOR

WORDS, PAIRS = "words", "pairs"
PAIR_LIST = re.compile(r"^pair_voc_|pair_list", re.IGNORECASE)
PREFIX = re.compile(r"^(new_|pair_)?voc_", re.IGNORECASE)


def read_lexicon(path: Path, images: list[str]) -> list[str] | dict[str, list[str]]:
    """One list for all images, or a list for each from files such as `voc_img_7.txt`."""
    source = open_source(path)
    if path == (beside := pair_files(path)).get(PAIRS):
        sources = {role: open_source(file) for role, file in beside.items()}
        return _entries({role: _lines(each, each.names[0]) for role, each in sources.items()})
    names = (
        source.names if source.is_file else [name for name in source.names if name.lower().endswith(".txt")]
    )
    files: dict[str, list[str]] = {image: [] for image in images}
    for name in names:
        image = image_id(name)
        files.get(image if image in files else PREFIX.sub("", image), []).append(name)
    if source.is_file or (names and not any(files.values()) and _is_one_list(names)):
        if words := _words(source, names):
            return words
        raise InputError(f"{path} holds no words. Write one a line.")
    if missing := [image for image, own in files.items() if not own]:
        raise InputError(
            f"{path} has no word list for {counted(len(missing), 'image')}: {listed(missing)}. "
            "Add a file voc_<image>.txt for each, or give one list for all, alone or with its pair list."
        )
    for own in files.values():
        if not _is_one_list(own):
            raise InputError(f"{path}: {listed(own)} are for the same image. Keep one.")
    return {image: _words(source, own) for image, own in files.items()}


def pair_files(path: Path) -> dict[str, Path]:
    """Where a pair list lies beside this file or is it: that list, and its word list if there is one."""
    base = re.sub(r"_(new|lexicon|pair_list)$", "", path.stem)
    if not path.is_file() or not (pairs := path.with_name(f"{base}_pair_list{path.suffix}")).is_file():
        return {}
    words = (path.with_name(f"{base}{end}{path.suffix}") for end in ("_new", "_lexicon", ""))
    found = next(filter(Path.is_file, words), None)
    return {PAIRS: pairs, WORDS: found} if found else {PAIRS: pairs}


def _role(name: str) -> str:
    return PAIRS if PAIR_LIST.search(PurePosixPath(name).name) else WORDS


def _is_one_list(names: list[str]) -> bool:
    return len(set(map(_role, names))) == len(names)


def _words(source: Source, names: list[str]) -> list[str]:
    return _entries({_role(name): _lines(source, name) for name in names})


def _entries(lists: dict[str, list[str]]) -> list[str]:
    """The word list decides which spellings there are and their order; the pair list, what each stands for."""
    if PAIRS not in lists:
        return lists[WORDS]
    pairs = [_pair(line) for line in lists[PAIRS]]
    meant = {spelling.upper(): word for spelling, word in pairs}
    spellings = lists.get(WORDS) or [spelling for spelling, _ in pairs]
    words = (meant.get(spelling.upper(), spelling) for spelling in spellings)
    return [
        word if word == spelling else f"{spelling}{STANDS_FOR}{word}"
        for spelling, word in zip(spellings, words, strict=True)
    ]


def _pair(line: str) -> tuple[str, str]:
    """`SPELLING word`. A phrase, as in CTW1500's list, is written twice."""
    half = len(line) // 2
    if line[half] == " " and line[:half].upper() == line[half + 1 :].upper():
        return line[:half], line[half + 1 :]
    spelling, _, word = line.partition(" ")
    return spelling, word


def _lines(source: Source, name: str) -> list[str]:
    words = list(filter(None, map(str.strip, source.text(name).split("\n"))))
    limits.refuse_past(
        limits.TEXT_LENGTH, max(map(len, words), default=0), "characters in a word", source.place(name)
    )
    return words
