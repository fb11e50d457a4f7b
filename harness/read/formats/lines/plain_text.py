"""The bare text of a page or a line in each file. A form feed starts the next page."""

import re
from dataclasses import replace

import numpy as np

from harness.read.dump import Columns, Dump
from harness.read.format import Files, Fit, Format
from harness.read.names import PICTURES, suffix_of
from harness.read.parsing.lines import NUMBER
from harness.read.source import DATA

COORDINATES = rf"(?<![\w.]){NUMBER}(?:[\s,;\"()\[\]]++{NUMBER}){{3}}(?![\w.])"


def recognise(files: Files) -> Fit:
    """Anything is text, so something must speak for it: the protocol, the names, or sentences."""
    lines, names = files.lines, files.names
    if not lines or suffix_of(names[0]) != ".txt" or files.side.options.task == "objects":
        return Fit.NO
    if names[0].lower().endswith(".gt.txt") and not _are_records(lines):
        return Fit.LIKELY
    others = sum(name.lower().endswith(DATA) and suffix_of(name) != ".txt" for name in files.source.names)
    if _are_records(lines) or 2 * others >= len(names):
        return Fit.NO
    if (truth := files.truth) is None:
        if len(names) == 1 and _is_list_of_words(lines):
            return Fit.NO
        fits = files.task == "words" or (len(names) > 1 and not files.task and _are_sentences(lines))
    else:
        from harness.read.join.image_names import resolve

        both_plain = (truth.reading or {}).get("format") == FORMAT.name
        alone = files.source.is_file and len(truth.images) == 1 and not _is_list_of_words(lines)
        named = truth.label is not None and (alone or any(resolve(names, truth, "files").ids))
        fits = truth.kind != "objects" and (both_plain or named or files.side.options.task == "words")
        fits &= both_plain or named or len(names) > 1 or truth.kind == "text"
    return Fit.NO if not fits else Fit.LIKELY if len(names) == 1 else Fit.POSSIBLE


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
    return 2 * sum(
        bool(re.search(r"[^\W\d]{2}\W? [^\W\d]{2}|[^\W\da-zA-Z]{4}", line)) for line in lines
    ) > len(lines)


def read(files: Files) -> Dump:
    from harness.read.join.page_names import Origin, name_pages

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
