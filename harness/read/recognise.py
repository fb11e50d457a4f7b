"""Chooses the files of a source that hold the shapes, and tells their format."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice, takewhile

from harness.errors import InputError
from harness.read.headers import is_header
from harness.read.image_sets import choose_files
from harness.read.lines import BLANK, is_number
from harness.read.names import PICTURES, base_name
from harness.read.options import Side
from harness.read.source import DATA, Source
from harness.read.wording import counted, listed
from harness.shapes import Kind

CLASS_LISTS = ("classes.txt", "labels.txt", "predefined_classes.txt")
ONE_FILE = ("coco", "csv", "paddleocr", "mmocr", "adelaidet", "words")
SUFFIXES = {"voc": (".xml",), "coco": (".json",), "mmocr": (".json",), "adelaidet": (".json",)}
_is_about = re.compile(r"(?i)(readme|licen[cs]e|notes?|log|requirements)\b").match
_is_picture_line = re.compile(rf"(?i)[^\t]*?({'|'.join(map(re.escape, PICTURES))})\"?(\s|[,;]|$)").match


@dataclass(frozen=True)
class Plan:
    format: str
    names: list[str]
    notices: list[str] = field(default_factory=list, compare=False)


def recognise(source: Source, side: Side, kind: Kind | None) -> Plan:
    """`kind` is the ground truth's, when reading predictions for it."""
    names, notices = list(source.names), []
    if not source.is_file:
        names, notices = _shape_files(source, side)
        names, chosen = choose_files(source, names, side)
        notices += chosen
    format = side.format or _format(source, names, side, kind)
    if format in ONE_FILE and len(names) != 1:
        raise InputError(
            f"{source.path}: the {format} format is one file, but there are {len(names)}: {listed(names)}. "
            "Give the path of the one to score."
        )
    return Plan(format, names, notices)


def is_class_list(name: str) -> bool:
    lower = base_name(name).lower()
    return lower in CLASS_LISTS or lower.endswith((".names", ".yaml", ".yml"))


def _shape_files(source: Source, side: Side) -> tuple[list[str], list[str]]:
    """The files of the commonest type. Pictures, class lists and image sets are expected beside them."""
    groups: dict[str, list[str]] = {}
    for name in source.names:
        groups.setdefault(name[name.rfind(".") :].lower(), []).append(name)
    for suffix in (*PICTURES, ".names", ".yaml", ".yml"):
        groups.pop(suffix, None)
    texts = groups.get(".txt", [])
    special = re.compile(
        r"(?im)^(?:.*/)?(?:imagesets/.*|(?:readme|licen[cs]e|notes?|log|requirements|train|val|valid|test|trainval|(?:predefined_)?classes|labels)\.txt)$"
    )
    apart = set(special.findall("\n".join(texts)))
    strays = []
    if apart and (len(apart) < len(texts) or any(suffix in groups for suffix in DATA[:-1])):
        groups[".txt"] = [name for name in texts if name not in apart]
        strays = [name for name in apart if _is_about(base_name(name))]
    elif apart:
        groups[".txt"] = [name for name in texts if not _is_about(base_name(name))]
        strays = [name for name in apart if _is_about(base_name(name))]
    suffix = max(
        SUFFIXES.get(side.format or "", DATA[1:] if side.format else DATA),
        key=lambda s: len(groups.get(s, [])),
    )
    names = groups.pop(suffix, [])
    strays = sorted([*strays, *(name for group in groups.values() for name in group)])
    if not names and (strays or side.is_truth or source.names):
        found = f"only {listed(strays or source.names)}" if source.names else "nothing"
        raise InputError(f"{source.path} holds {found}. Give a folder or archive of {', '.join(DATA)} files.")
    return names, [f"skipped {counted(len(strays), 'other file')} ({listed(strays)})"] if strays else []


def first_lines(source: Source, names: list[str], size: int = 40) -> list[str]:
    """Up to `size` lines from the tops of the files."""
    lines: list[str] = []
    for name in names:
        text = source.head(name)
        lines += islice((line for line in text.split("\n") if line.strip(BLANK)), size // min(len(names), 4))
        if len(lines) >= size:
            break
    return lines


def _format(source: Source, names: list[str], side: Side, kind: Kind | None) -> str:
    suffix = names[0].lower().rpartition(".")[2] if names else ""
    if suffix == "xml":
        return "voc"
    lines = first_lines(source, names)
    if suffix == "json" or (len(names) == 1 and lines and lines[0].lstrip().startswith(("{", "[{"))):
        return _json_format(source, names[0], kind)
    if len(names) == 1 and lines:
        if any(re.match(r"[^\t]+\t\s*\[\s*[{\]]", line) for line in lines[:2]):
            return "paddleocr"
        if any(map(_is_table_header, lines[:5])):
            return "csv"
    if kind:
        return {"text": "icdar", "objects": "objects", "words": "words"}[kind]
    votes = Counter(_line_format(line, len(names), side) for line in lines if not is_header(line))
    if votes["objects?"] and votes["icdar"]:
        return "icdar"
    return votes.most_common(1)[0][0].rstrip("?") if votes else "icdar"


def _is_table_header(line: str) -> bool:
    from harness.read.formats.table import column_roles

    return not re.search(r"[,;\t ][-.\d]+[,;\t ]", line) and {"image", "x1"} <= column_roles(line).keys()


def _json_format(source: Source, name: str, kind: Kind | None) -> str:
    head = source.head(name)
    if re.search(r'"(data_list|metainfo|\w*polygons|rec_texts)"\s*:', head):
        return "mmocr"
    return "adelaidet" if kind == "text" or '"polys"' in head else "coco"


def _line_format(line: str, files: int, side: Side) -> str:
    fields = re.split(r"[\s,;]+", line.strip(BLANK), maxsplit=20)
    numbers = len(list(takewhile(is_number, fields)))
    if numbers < 4:
        boxed = sum(map(bool, map(is_number, fields[-5:]))) >= 4
        return "words" if files == 1 and not boxed and (_is_picture_line(line) or "\t" in line) else "objects"
    if (numbers == 5 and fields[5:] in ([], ["difficult"])) or numbers == len(fields) == 6:
        fractions = all(abs(float(field)) < 2 for field in fields[1:5])
        if fractions or not re.search("[,;]", line):
            return "objects?"
    return "icdar"
