"""Chooses the files of a source that hold the shapes, and their format. No format is the default."""

import re
from dataclasses import replace
from typing import NamedTuple

from harness.errors import InputError
from harness.read import formats
from harness.read.dump import Columns, Dump
from harness.read.format import Files, Fit, Format
from harness.read.names import PICTURES, base_name, suffix_of
from harness.read.parsing.lines import is_number
from harness.read.source import DATA, Source
from harness.read.splits import ALL, choose_files
from harness.read.wording import clipped, counted, listed

CLASS_LISTS = ("classes.txt", "labels.txt", "predefined_classes.txt", "_classes.txt")
SPLIT_LISTS = ("train.txt", "val.txt", "valid.txt", "test.txt", "trainval.txt")
ABOUT = (
    *("readme.txt", "readme.dataset.txt", "readme.roboflow.txt", "license.txt", "licence.txt"),
    *("notes.txt", "log.txt", "notes.json", "meta.json", "mets.xml", "metadata.xml"),
)
NOT_SHAPES = {*CLASS_LISTS, *SPLIT_LISTS, *ABOUT}
COMPANIONS = (*PICTURES, ".names", ".labels", ".yaml", ".yml", ".data", ".cache")
SYNTAXES = {
    ".xml": "xml",
    ".hocr": "xml",
    ".html": "xml",
    ".json": "json",
    ".jsonl": "json",
    ".yaml": "other",
    ".yml": "other",
    ".mat": "other",
}


class Recognised(NamedTuple):
    format: Format
    files: Files
    notices: list[str]


def _read_nothing(files: Files) -> Dump:
    table = Columns(files.task or "text", str(files.source.path)).table(
        [] if files.source.is_file else files.names
    )
    return Dump(table, "files")


EMPTY = Format("empty", "", ("objects", "text", "words"), (), lambda _: Fit.NO, _read_nothing, "several")


def recognise(whole: Files) -> Recognised:
    """`whole` has all of the source's files."""
    source, side = whole.source, whole.side
    stated = formats.format_named(side.format) if side.format else None
    if source.is_file:
        found, notices = _choose(whole, stated), list[str]()
        has_sets = found.format.lists or found.format.has_sets
        if side.is_truth and side.options.image_set not in (None, ALL) and not has_sets:
            raise InputError(f"{source.path} is one file, which has no image sets. Drop --image-set.")
    else:
        found, notices = _among_types(whole, stated)
    _refuse_misuse(found.format, found.files)
    return found._replace(notices=notices)


def is_class_list(name: str) -> bool:
    lower = base_name(name).lower()
    return lower in CLASS_LISTS or lower.endswith((".names", ".labels", ".yaml", ".yml"))


def _among_types(whole: Files, stated: Format | None) -> tuple[Recognised, list[str]]:
    """The files of one suffix hold the shapes. The others are counted."""
    source, side = whole.source, whole.side
    groups, strays = _by_suffix(source)
    known = stated.suffixes if stated else DATA
    if stated and stated.lists:
        groups[""] = [name for name in source.names if name.lower().endswith(known)]
        known = ("",)
    elif not stated and not groups.keys() & set(known):
        known = tuple(suffix for each in formats.added() for suffix in each.suffixes)
    suffixes = sorted((suffix for suffix in known if groups.get(suffix)), key=lambda s: -len(groups[s]))
    if not suffixes:
        if not (source.names or side.is_truth):
            return Recognised(EMPTY, replace(whole, names=[]), []), []
        others = sorted([*strays, *(name for group in groups.values() for name in group)])
        found = f"only {listed(others or source.names)}" if source.names else "nothing"
        wanted = ", ".join(stated.suffixes if stated else DATA)
        raise InputError(f"{source.path} holds {found}. Give a folder or archive of {wanted} files.")

    fitting: dict[str, Recognised] = {}
    faults = []
    for suffix in suffixes:
        # A few files of another type beside many are strays, whatever they hold.
        if fitting and (stated or 2 * len(groups[suffix]) <= len(groups[next(iter(fitting))])):
            break
        try:
            own_splits = stated and stated.lists
            names, notices = (
                (groups[suffix], []) if own_splits else choose_files(source, groups[suffix], side)
            )
            fitting[suffix] = _choose(replace(whole, names=names), stated)._replace(notices=notices)
        except InputError as fault:
            if not fitting and len(groups[suffix]) > 2 * len(groups[suffixes[-1]]):
                raise
            faults.append(fault)
    if not fitting:
        raise faults[0]
    filled = {suffix: each for suffix, each in fitting.items() if each.format is not EMPTY} or fitting
    if len(filled) > 1:
        both = " and ".join(f"{each.format.name} ({suffix})" for suffix, each in filled.items())
        choices = " or ".join(f"{side.flag('format')} {each.format.name}" for each in filled.values())
        raise InputError(f"{source.path} holds both {both} files. Choose with {choices}.")
    ((suffix, found_one),) = filled.items()
    strays = sorted([*strays, *(name for key, group in groups.items() if key != suffix for name in group)])
    skipped = [f"skipped {counted(len(strays), 'other file')} ({listed(strays)})"] if strays else []
    return found_one, [*skipped, *found_one.notices]


def _by_suffix(source: Source) -> tuple[dict[str, list[str]], list[str]]:
    """And the files that only describe the others. Pictures, class lists and image sets are expected."""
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
    if lists and not groups.keys() & set(DATA):  # Alone, a labels.txt or test.txt is the data itself.
        groups[".txt"] = lists
    return groups, strays


def _starts_with_shapes(source: Source, name: str) -> bool:
    lines = source.read(name)[:2000].decode(source.encoding or "utf-8", "replace").strip().splitlines()[:2]
    return any(sum(map(bool, map(is_number, re.split(r"[\s,;]+", line)))) >= 4 for line in lines)


def _choose(files: Files, stated: Format | None) -> Recognised:
    if (files.first is None and _syntax(files) == "lines") or (
        files.source.is_file and _is_empty_list(files)
    ):
        return Recognised(EMPTY, files, [])
    if stated:
        return Recognised(stated, files, [])
    best = _best(files, formats.written_in(_syntax(files))) or _best(files, formats.added())
    if len(best) > 1 and (task := files.task):
        best = [each for each in best if task in each.holds] or best[:1]
    if len(best) == 1:
        return Recognised(best[0], files, [])
    flag, name = files.side.flag("format"), files.first or files.names[0]
    if best:
        choices = " or ".join(f"{flag} {each.name}" for each in best)
        raise InputError(f"{files.place} fits {counted(len(best), 'format')}. Choose with {choices}.")
    if files.ends.startswith(("{", "[")):  # Where JSON is broken, that is the cause.
        from harness.read.parsing.json_data import refuse_broken

        refuse_broken(files.source, name)
    start = clipped(files.source.head(name).strip().partition("\n")[0] or "nothing")
    could_be_text = suffix_of(name) == ".txt" and files.task != "objects"
    plain = f"If it is the bare text of a page, pass {flag} plain-text. " * could_be_text
    raise InputError(
        f"{files.source.place(name)} fits none of the formats that `harness formats` lists. {plain}"
        f"It starts with: {start}"
    )


def _is_empty_list(files: Files) -> bool:
    return not files.side.is_truth and bool(re.fullmatch(r"\[\s*\]\s*", files.ends))


def _best(files: Files, known: list[Format]) -> list[Format]:
    fits = [each.recognise(files) for each in known]
    best = [each for each, fit in zip(known, fits, strict=True) if fit and fit == max(fits)]
    side = "gt" if files.side.is_truth else "pred"
    return [each for each in best if side in each.sides] or best


def _syntax(files: Files) -> str:
    if syntax := SYNTAXES.get(suffix_of(files.names[0])):
        return syntax
    if re.match(r'\{\s*["}]|\[\s*([{\[\]]|$)', files.ends):
        return "json"
    return "xml" if re.match(r"(?i)<(\?xml|!doctype|html|annotation)", files.ends) else "lines"


def _refuse_misuse(format: Format, files: Files) -> None:
    side, place = files.side, files.source.path
    if format is EMPTY:
        return
    if side.is_truth and "gt" not in format.sides:
        raise InputError(f"{place} holds predictions ({format.name}). Give the ground truth first.")
    if not side.is_truth and "pred" not in format.sides:
        raise InputError(f"{place} is ground truth ({format.name}). Give the predictions second.")
    if format.files == "one" and len(files.names) > 1:
        raise InputError(
            f"{place}: the {format.name} format is one file, but there are {len(files.names):,}: "
            f"{listed(files.names)}. Give the path of the one to score."
        )
    as_it_is = (None, "xy", *("quad", "polygon") * ("text" in format.holds))
    for option in ("box", "order", "fields", "columns", "level", "author"):
        if getattr(side, option) not in as_it_is and option not in format.options:
            raise InputError(
                f"{place} is in the {format.name} format, on which {side.flag(option)} has no effect. Drop it."
            )
