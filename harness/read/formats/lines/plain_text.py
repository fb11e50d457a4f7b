"""The bare text of a page or a line in each file. A form feed starts the next page."""

import re
from dataclasses import replace

import numpy as np

from harness.read.dump import Columns, Dump
from harness.read.format import Files, Fit, Format
from harness.read.join.image_names import resolve
from harness.read.join.page_names import Origin, name_pages
from harness.read.names import PICTURES, suffix_of
from harness.read.parsing.lines import NUMBER
from harness.read.source import DATA
from harness.shapes import Shapes

COORDINATES = rf"(?<![\w.]){NUMBER}(?:[\s,;\"()\[\]]++{NUMBER}){{3}}(?![\w.])"


def recognise(files: Files) -> Fit:
    """Anything is text, so something must speak for it: the names, the protocol, or sentences."""
    lines, names, task = files.lines, files.names, files.side.options.task
    if not lines or suffix_of(names[0]) != ".txt" or task == "objects" or _are_records(lines):
        return Fit.NO
    if names[0].lower().endswith(".gt.txt"):
        return Fit.LIKELY
    others = sum(name.lower().endswith(DATA) and suffix_of(name) != ".txt" for name in files.source.names)
    if 2 * others >= len(names):  # An engine's text beside its boxes, or notes beside the data.
        return Fit.NO
    could_be_words = len(names) == 1 and _is_list_of_words(lines)
    if (truth := files.truth) is None:
        fits = not could_be_words and (task == "words" or (not task and _are_sentences(lines)))
    else:
        fits = _goes_with(truth, files, could_be_words)
    return Fit.NO if not fits else Fit.LIKELY if len(names) == 1 else Fit.POSSIBLE


def _goes_with(truth: Shapes, files: Files, could_be_words: bool) -> bool:
    if truth.kind == "objects" or truth.label is None:
        return False
    if (truth.reading or {}).get("format") == FORMAT.name:
        return not could_be_words or len(truth.images) == 1
    if len(files.names) == 1 and truth.kind == "words":
        return False
    asked = files.side.options.task == "words" or _are_sentences(files.lines)
    return asked or any(resolve(files.names, truth, "files").ids)


def _are_records(lines: list[str]) -> bool:
    """Coordinates or pictures' names on many lines. A receipt has rows of numbers too, but few."""
    pictures = "|".join(PICTURES).replace(".", r"\.")
    is_record = re.compile(rf"(?i){COORDINATES}|\w(?:{pictures})\b|^\s*[{{\[]\s*[\"'{{\[(]").search
    return 3 * sum(map(bool, map(is_record, lines))) >= len(lines)


def _is_list_of_words(lines: list[str]) -> bool:
    """A name, then a text, on each line."""
    named = (
        re.match(r'[^\s,;]+\t|[^\s,;]+, ?"|[^\s,;]*[\d/][^\s,;]*[\s,;]+\S|[^\s,;]+[,;]\S', line)
        for line in lines
    )
    pairs = len(lines) > 1 and all(len(line.split()) == 2 for line in lines)
    return pairs or sum(map(bool, named)) > 0.8 * len(lines)


def _are_sentences(lines: list[str]) -> bool:
    """Words side by side, or runs of a script without spaces."""
    worded = (re.search(r"[^\W\d]{2}\W? [^\W\d]{2}|[^\W\x00-\xff]{4}", line) for line in lines)
    return 3 * sum(map(bool, worded)) > len(lines)


def read(files: Files) -> Dump:
    texts, origins = list[str](), list[Origin]()
    for name in files.names:
        pages = files.source.text(name).rstrip(" \n\x1a").removesuffix("\f").split("\f")
        texts += map(str.strip, pages)
        origins += [Origin(file=name)] * len(pages)
    dump = name_pages(_table(texts, files), origins, files)
    if len(dump.shapes.images) == len(texts):
        return dump
    documents: list[list[str]] = [[] for _ in dump.shapes.images]
    for image, text in zip(dump.shapes.image.tolist(), texts, strict=True):
        documents[image].append(text)
    table = _table(list(map("\n".join, documents)), files).shapes
    return replace(dump, shapes=replace(table, images=dump.shapes.images, notices=dump.shapes.notices))


def _table(texts: list[str], files: Files) -> Dump:
    columns = Columns("words", str(files.source.path))
    columns.add(np.arange(len(texts)), np.zeros(0), label=columns.labels.of(texts))
    return Dump(columns.table([""] * len(texts)), "ids", "a text for each page", whole_pages=True)


FORMAT = Format(
    "plain-text", "a file per page or line: its text alone", ("words",), (".txt",), recognise, read, "several"
)
