"""Chooses the files of a source that hold the shapes, and tells their format."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice, takewhile

from harness.errors import InputError
from harness.read.formats.table_header import is_table_header
from harness.read.headers import is_header
from harness.read.image_sets import ALL, choose_files
from harness.read.lines import BLANK, is_number
from harness.read.names import PICTURES, base_name
from harness.read.options import Side
from harness.read.source import DATA, Source
from harness.read.wording import counted, listed
from harness.shapes import Kind

CLASS_LISTS = ("classes.txt", "labels.txt", "predefined_classes.txt")
SPLIT_LISTS = ("train.txt", "val.txt", "valid.txt", "test.txt", "trainval.txt")
ABOUT = ("readme.txt", "license.txt", "licence.txt", "notes.txt", "log.txt", "notes.json", "meta.json")
NOT_SHAPES = {*CLASS_LISTS, *SPLIT_LISTS, *ABOUT}
COMPANIONS = (*PICTURES, ".names", ".yaml", ".yml", ".data", ".cache")
ONE_FILE = ("coco", "csv", "paddleocr", "mmocr", "adelaidet", "words")
JSON_FORMATS = ("coco", "mmocr", "mmocr-results", "adelaidet")
LINE_FORMATS = {"text": "icdar", "objects": "objects", "words": "words"}


@dataclass(frozen=True)
class Plan:
    """Two equal plans parse to the same dump."""

    format: str
    names: list[str]
    notices: list[str] = field(compare=False)


def recognise(source: Source, side: Side, kind: Kind | None) -> Plan:
    """`kind` is the ground truth's, when reading predictions for it."""
    names, notices = list(source.names), list[str]()
    if not source.is_file:
        names, notices = _shape_files(source, side)
        names, chosen = choose_files(source, names, side)
        notices += chosen
    elif side.is_truth and side.image_set not in (None, ALL):
        raise InputError(f"{source.path} is one file, which has no image sets. Drop --image-set.")
    if source.is_file and len(source.read(names[0])) < 100 and not first_lines(source, names):
        names = [name for name in names if name.lower().endswith((".json", ".xml"))]
    if not names:
        return Plan("objects" if kind == "objects" else "words" if kind == "words" else "icdar", [], notices)
    format = side.format or _format(source, names, kind)
    if format == "words" and any(map(is_table_header, first_lines(source, names[:1])[:1])):
        format = "csv"
    if format in ONE_FILE and len(names) > 1:
        raise InputError(
            f"{source.path}: the {format} format is one file, but there are {len(names):,}: {listed(names)}. "
            "Give the path of the one to score."
        )
    return Plan("objects" if format == "voc-results" and not side.is_truth else format, names, notices)


def is_class_list(name: str) -> bool:
    lower = base_name(name).lower()
    return lower in CLASS_LISTS or lower.endswith((".names", ".yaml", ".yml"))


def _shape_files(source: Source, side: Side) -> tuple[list[str], list[str]]:
    """The files of the commonest type. Pictures, class lists and image sets are expected beside them."""
    groups: dict[str, list[str]] = {}
    lists, strays = list[str](), list[str]()
    for name in source.names:
        lower = "/" + name.lower()
        base = lower[lower.rfind("/") + 1 :]
        # A file such as train.txt may as well be named after a class or an image.
        if base in NOT_SHAPES and not (base.endswith(".txt") and _starts_with_shapes(source, name)):
            (strays if base in ABOUT else lists).append(name)
        elif not lower.endswith(COMPANIONS) and "/imagesets/" not in lower:
            groups.setdefault(base[base.rfind(".") :], []).append(name)
    suffixes = DATA if side.format is None else (".json",) if side.format in JSON_FORMATS else DATA[2:]
    suffix = ".xml" if side.format == "voc" else max(suffixes, key=lambda s: len(groups.get(s, [])))
    names = groups.pop(suffix, lists)  # Alone, a labels.txt or test.txt is the data itself.
    strays = sorted([*strays, *(name for group in groups.values() for name in group)])
    if not names and (source.names or side.is_truth):
        found = f"only {listed(strays or source.names)}" if source.names else "nothing"
        raise InputError(f"{source.path} holds {found}. Give a folder or archive of {', '.join(DATA)} files.")
    return names, [f"skipped {counted(len(strays), 'other file')} ({listed(strays)})"] if strays else []


def _starts_with_shapes(source: Source, name: str) -> bool:
    lines = source.read(name)[:2000].decode(source.encoding or "utf-8", "replace").strip().splitlines()[:2]
    return any(sum(map(bool, map(is_number, re.split(r"[\s,;]+", line)))) >= 4 for line in lines)


def first_lines(source: Source, names: list[str], size: int = 40) -> list[str]:
    """About `size` lines from the tops of the files."""
    lines: list[str] = []
    for name in names:
        filled = (line for line in source.head(name).split("\n") if line.strip(BLANK))
        lines += islice(filled, size // min(len(names), 4))
        if len(lines) >= size:
            break
    return lines


def _format(source: Source, names: list[str], kind: Kind | None) -> str:
    suffix = names[0].lower().rpartition(".")[2]
    if suffix == "xml":
        return "voc"
    lines = first_lines(source, names[:1])
    if suffix == "json" or (lines and re.match(r"\s*(\{|\[\s*([{\]]|$))", lines[0])):
        return _json_format(source, names[0], kind)
    if any(re.match(r"[^\t]+\t\s*\[\s*([{\]]|\[\s*\[)", line) for line in lines[:2]):
        return "paddleocr"
    if any(map(is_table_header, lines[:10])):
        return "csv"
    if kind:
        return LINE_FORMATS[kind]
    lines = first_lines(source, names)
    shapes = [line for line in lines if not is_header(line)]
    votes = Counter(_line_format(line, len(names) == 1) for line in shapes)
    if not votes:
        return "icdar"
    # With spaces between its fields, a rectangle with a word of digits looks like a numbered class's box.
    votes["icdar" if votes["icdar"] > votes["either"] / 4 else "objects"] += votes.pop("either", 0)
    return votes.most_common(1)[0][0]


def _json_format(source: Source, name: str, kind: Kind | None) -> str:
    head = source.head(name)
    if re.search(r'"(data_list|metainfo)"\s*:', head):
        return "mmocr"
    if re.search(r'"((det_)?polygons|rec_texts)"\s*:', head):
        return "mmocr-results"
    has_outlines = '"polys"' in head or (kind == "text" and '"bbox"' not in head)
    return "adelaidet" if has_outlines and head.lstrip().startswith("[") else "coco"


def _line_format(line: str, one_file: bool) -> str:
    fields = re.split(r"[\s,;]+", line.strip(BLANK), maxsplit=20)
    numbers = len(list(takewhile(is_number, fields)))
    if numbers < 4:
        boxed = sum(map(bool, map(is_number, fields[-5:]))) >= 4
        pictured = any(suffix in line.lower() for suffix in PICTURES)
        return "words" if one_file and (pictured or (not boxed and re.search('[\t"]', line))) else "objects"
    if (numbers == 5 and fields[5:] in ([], ["difficult"])) or numbers == len(fields) == 6:
        fractions = all(abs(float(field)) < 2 for field in fields[1:5])
        if fractions or not re.search("[,;]", line):
            return "either"
    return "icdar"
