"""Turns class numbers, and the names of files per class, into class names."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from harness.errors import InputError
from harness.read.class_lists import listed_classes
from harness.read.dump import LONE_CLASS, Dump, are_numbers, distinct_names
from harness.read.format import Files
from harness.read.join.class_files import classes_of_files
from harness.read.join.class_numbers import Numberings, choose_numbering, refuse_other_order
from harness.read.names import class_key, is_open_images_id
from harness.read.wording import counted, listed
from harness.shapes import Shapes

VOC_CLASSES = (  # noqa: SIM905
    "aeroplane bicycle bird boat bottle bus car cat chair cow diningtable dog horse motorbike person "
    "pottedplant sheep sofa train tvmonitor"
).split()
COCO_IDS = sorted(set(range(1, 91)) - {12, 26, 29, 30, 45, 66, 68, 69, 71, 83})


def name_truth_classes(dump: Dump, files: Files) -> Shapes:
    table, side = dump.shapes, files.side
    if dump.numbering in (None, "none") and (len(table) or table.class_ids is not None):
        return _without_list(dump, files)
    numbers = _numbers(table) if len(table) else []
    names = _own_list(dump, files)
    if names and side.class_base == "1":
        names = _shifted(names, 1)
    names = names or distinct_names(dump.names_beside or {})
    if not names and not numbers:
        return table
    names = names or {number: str(number) for number in numbers}
    if beyond := sorted(set(numbers) - names.keys()):
        from_one = min(numbers) > 0 and beyond == [len(names)]
        cure = f"If the numbers count from 1, pass {side.flag('class_base')} 1." if from_one else ""
        raise InputError(
            f"{files.source.path} uses the class numbers {listed(list(map(str, beyond)))}, but its list names "
            f"only {len(names)} classes, counted from {min(names)}. "
            + (cure or f"Give the right list with {side.flag('classes')}.")
        )
    ids = sorted(names)
    label = np.searchsorted(ids, numbers)[table.codes] if len(table) else table.label
    federation = table.federation and table.federation.renamed({str(i): names[i] for i in ids})
    return replace(table, labels=[names[i] for i in ids], class_ids=ids, label=label, federation=federation)


def name_predicted_classes(dump: Dump, truth: Shapes, files: Files) -> Shapes:
    table = dump.shapes
    if dump.numbering == "files":
        labels = classes_of_files(table.labels, truth, files.source)
        if missing := [label for label in truth.labels if label not in labels]:
            table = dump.noting(f"no file for {counted(len(missing), 'class')} ({listed(missing)})").shapes
        return replace(table, labels=labels)
    if not len(table):
        return replace(table, labels=[])
    if "none" in (dump.numbering, (truth.reading or {}).get("classes")):
        return _one_class(dump, truth, files)
    if dump.numbering is None:
        if truth.labels and are_numbers(truth.labels) and not set(truth.labels) & set(table.labels):
            raise _no_list(files, "names its classes, but the ground truth numbers them", table.labels, "gt")
        _refuse_ids_against_names(table, truth, files)
        return _without_list(dump, files)
    numbers = _numbers(table)
    own_list = _own_list(dump, files)
    beside = dump.names_beside if not (own_list or files.side.class_base) else None
    if beside and not set(map(class_key, beside.values())).isdisjoint(map(class_key, truth.labels)):
        return replace(table, labels=[beside[number] for number in numbers])
    known = _numberings(dump, own_list, truth, files)
    names, notice = choose_numbering(known, numbers, table, truth, files)
    named = (truth.reading or {}).get("classes") in ("names", "category ids")
    if (
        named
        and (known.assumed or dump.numbering in ("index", "number", "ultralytics"))
        and not (own_list or files.side.class_base)
    ):
        refuse_other_order(table, numbers, names, truth, files, known.assumed)
    taken = set(truth.labels)
    labels = [names.get(n, f"id {n}" if str(n) in taken else str(n)) for n in numbers]
    return replace(dump.noting(*filter(None, [notice])).shapes, labels=labels)


def _numberings(dump: Dump, names: dict[int, str] | None, truth: Shapes, files: Files) -> Numberings:
    """The ways in which the predictions' numbers can stand for classes."""
    sort, options = dump.numbering, files.side.options
    if names:
        if options.class_names and not files.side.classes:  # One list numbers both sides alike.
            base = str(options.gt_class_base or 0)
            return Numberings(_from_0_or_1(names), base, "`classes`", defined=True)
        defined = sort in ("index", "own", "ultralytics") or min(names) > 0
        usual = "1" if sort in ("id", "ultralytics") and min(names) == 0 else "0"
        return Numberings(_from_0_or_1(names), usual, "the list of classes", defined)
    written = {int(float(name)): name for name in truth.labels if are_numbers([name])}
    if truth.class_ids is not None:
        own = dict(zip(truth.class_ids, truth.labels, strict=True))
        theirs = (truth.reading or {}).get("classes")
        if theirs == "category ids":
            return _against_categories(dump, own, written)
        if own == written:  # No list says how many classes there are.
            if sort == "ultralytics" or (sort == "id" and theirs == "indices"):
                return Numberings(_from_0_or_1(own), "1", "the ground truth's numbers", open_ended=True)
            ways = _from_0_or_1(own) if files.side.class_base else {"0": own}
            return Numberings(ways, "0", "", defined=True)
        ways = _from_0_or_1(_shifted(own, -min(own)) if options.gt_class_base else own)
        ways |= {"name": written} if written else {}
        by_name = sort == "number" and set(_numbers(dump.shapes)) <= written.keys()
        base = str(options.gt_class_base or 0) if sort in ("own", "number") else "0"
        usual = "1" if sort in ("id", "ultralytics") else "name" if by_name else base
        defined = sort not in ("id", "number")
        return Numberings(ways, usual, "the ground truth's list of classes", defined)
    if len(written) == len(truth.labels):
        return Numberings({"name": written}, "name", "", defined=True)
    usual = "1" if sort in ("id", "ultralytics") else "0"
    if {label.casefold() for label in truth.labels} <= set(VOC_CLASSES) and sort != "own":
        ways = _from_0_or_1(dict(enumerate(VOC_CLASSES)))
        return Numberings(
            ways, usual, "the 20 VOC classes in alphabetical order", sort == "index", assumed=True
        )
    if len(truth.labels) == 1 and _numbers(dump.shapes) in ([0], [1]) and sort != "own":
        return Numberings(_from_0_or_1({0: truth.labels[0]}), usual, "the ground truth's only class")
    if written and set(_numbers(dump.shapes)) <= written.keys():
        return Numberings({"name": written}, "name", "", defined=True)
    raise _no_list(files, "numbers its classes, but the ground truth names them", truth.labels, "pred")


def _against_categories(dump: Dump, own: dict[int, str], written: dict[int, str]) -> Numberings:
    ways = _from_0_or_1(dict(enumerate(own.values()))) | {"id": own} | ({"name": written} if written else {})
    sort, through = dump.numbering, "the ground truth's categories"
    if sort == "number":
        by_name = set(_numbers(dump.shapes)) <= written.keys()
        return Numberings(ways, "name" if by_name else "0", through, defined=by_name)
    if sort == "index":
        return Numberings(ways, "id" if own == written else "0", through, defined=True)
    return Numberings(ways, "id", through, defined=sort != "ultralytics")


def _refuse_ids_against_names(table: Shapes, truth: Shapes, files: Files) -> None:
    own, other = (any(map(is_open_images_id, side.labels)) for side in (table, truth))
    if own != other and truth.labels:
        side, ids, names = ("pred", table, truth) if own else ("gt", truth, table)
        raise InputError(
            f"{files.source.path}: one side's classes are Open Images' ids ({listed(ids.labels, 2)}), and the "
            f"other's are names ({listed(names.labels, 2)}). Give its class descriptions with --{side}-classes FILE."
        )


def _one_class(dump: Dump, truth: Shapes, files: Files) -> Shapes:
    """A side without classes can only meet a side with one."""
    table = dump.shapes
    names = table.labels if dump.numbering != "none" else sorted(set(truth.texts)) or [LONE_CLASS]
    if len(names) > 1:
        with_them, without = ("predictions have", "ground truth has")[
            :: 1 if dump.numbering != "none" else -1
        ]
        raise InputError(
            f"{files.source.path}: the {with_them} {len(names):,} classes ({listed(names, 3)}), but the {without} "
            "none. Give both sides their classes, or neither."
        )
    return replace(table, labels=names if dump.numbering == "none" else [LONE_CLASS])


def _own_list(dump: Dump, files: Files) -> dict[int, str] | None:
    side = files.side
    if not side.classes and (names := side.options.class_names or dump.class_list):
        return distinct_names(dict(names))
    return listed_classes(files.source, side)


def _without_list(dump: Dump, files: Files) -> Shapes:
    """The options for class numbers may be meant for another dump of the same run, so they only get a notice."""
    side = files.side
    if dump.class_list is not None:  # The format has named its classes from the list.
        return dump.shapes
    unused = [side.flag(name) for name in ("classes", "class_base") if getattr(side, name)]
    return dump.noting(*(f"{flag} was not used, since no class is a number" for flag in unused)).shapes


def _numbers(table: Shapes) -> list[int]:
    return [int(float(label)) for label in table.labels]


def _shifted(names: Mapping[int, str], by: int) -> dict[int, str]:
    return {number + by: name for number, name in names.items()}


def _from_0_or_1(names: dict[int, str]) -> dict[str, dict[int, str]]:
    """COCO's 80 classes also have its own ids, which Ultralytics writes for that data set."""
    is_coco = len(names) == len(COCO_IDS) and (names.get(0), names.get(79)) == ("person", "toothbrush")
    own = {"id": dict(zip(COCO_IDS, names.values(), strict=True))} if is_coco else {}
    return {"0": names, "1": _shifted(names, 1)} | own


def _no_list(files: Files, problem: str, names: list[str], side: str) -> InputError:
    in_python = "" if files.names else ", or as classes=[name, ...]"
    return InputError(
        f"{files.source.path} {problem} ({listed(names, 3)}). Give the names in the order of their numbers, "
        f"one a line, with --{side}-classes FILE{in_python}."
    )
