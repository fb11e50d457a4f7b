"""PASCAL VOC annotations: one XML file per image."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from harness.errors import InputError
from harness.forking import in_halves
from harness.read.dump import BOX_WORDS, Columns, Dump, check_numbers, corners, refuse_text_options
from harness.read.format import Files, Fit, Format
from harness.read.parsing.object_outlines import turned
from harness.read.parsing.xml_data import Element, xml_root
from harness.read.source import Source
from harness.read.wording import clipped, counted

FLAGS = {"": False, "0": False, "false": False, "unspecified": False, "1": True, "true": True}
ABOUT_THE_IMAGE = {"folder", "filename", "path", "source", "owner", "segmented"}
BATCH = 20_000
WORTH_A_FORK = 1_000
"""In files."""
NAN = float("nan")
Row = tuple[int, int, str, bool, tuple[float, ...], float, float]
"""An object's file, line, name, difficult flag, corners, score and rotation."""


def recognise(files: Files) -> Fit:
    return Fit.LIKELY if files.root == "annotation" else Fit.NO


class Gathered(NamedTuple):
    columns: Columns
    sizes: list[tuple[float, float]]
    degrees: list[float]
    unread: list[str]


def read(files: Files) -> Dump:
    refuse_text_options(files.source, files.side)
    halves = in_halves(partial(_gather, files), range(len(files.names)), WORTH_A_FORK)
    columns, sizes, degrees, unread = halves[0]
    for other in halves[1:]:
        columns.extend(other.columns)
        sizes, degrees, unread = sizes + other.sizes, degrees + other.degrees, unread + other.unread
    notices = [f"left out the {what} of {counted(count, 'box')}" for what, count in Counter(unread).items()]
    table = columns.table(files.names, notices, sizes=np.array(sizes).reshape(-1, 2))
    table = turned(table, np.nan_to_num(degrees, posinf=0, neginf=0))
    return Dump(table, "files", BOX_WORDS[files.side.box or "xyxy"])


def _gather(files: Files, chosen: Sequence[int]) -> Gathered:
    source = files.source
    columns, sizes, degrees, unread = gathered = Gathered(Columns("objects", str(source.path)), [], [], [])
    rows: list[Row] = []
    for file in chosen:
        name = files.names[file]
        size = NAN, NAN
        for child in _root(source, name):
            tag = child.tag.lower()
            if tag == "object":
                try:
                    rows.append((file, child.sourceline, *_object(child, unread)))
                except (KeyError, TypeError, ValueError, AttributeError):
                    raise InputError(
                        f"{source.place(name)}, line {child.sourceline}: an <object> needs a <name> and one "
                        "<bndbox> with numbers in <xmin>, <ymin>, <xmax> and <ymax>, and its <difficult> "
                        "is 0 or 1. Mend it."
                    ) from None
            elif tag == "size":
                size = _size(child)
            elif tag not in ABOUT_THE_IMAGE and next(child.iter("bndbox"), None) is not None:
                raise InputError(
                    f"{source.place(name)}, line {child.sourceline}: <{clipped(tag)}> holds a box. "
                    "Put each box in an <object>, directly under <annotation>."
                )
        sizes.append(size)
        if rows and (len(rows) >= BATCH or file == chosen[-1]):
            _add(columns, rows, files)
            degrees += [row[-1] for row in rows]
            rows = []
    return gathered


def _root(source: Source, name: str) -> Element:
    root = xml_root(source, name)
    if root.tag.lower() != "annotation":
        raise InputError(
            f"{source.place(name)}: <{clipped(root.tag)}> is not a VOC <annotation>. Export it as PASCAL VOC."
        )
    return root


def _object(element: Element, unread: list[str]) -> tuple[str, bool, tuple[float, ...], float, float]:
    """Only its own children count: a person's <part> has a name and a box too."""
    fields = {child.tag.lower(): child for child in element}
    box = {child.tag.lower(): child.text for child in fields["bndbox"]}
    name = fields["name"].text.strip()
    if not name or "object" in fields or (len(fields) < len(element) and len(element.findall("bndbox")) > 1):
        raise ValueError(name)
    if "polygon" in fields:  # Roboflow's.
        unread.append("polygons")
    degrees = 0.0
    if "attributes" in fields:  # CVAT's.
        degrees = fields["attributes"].xpath("number(*[name='rotation']/value)")
    flag = (fields["difficult"].text or "") if "difficult" in fields else ""
    score = fields.get("score", fields.get("confidence"))
    numbers = float(box["xmin"]), float(box["ymin"]), float(box["xmax"]), float(box["ymax"])
    return name, FLAGS[flag.strip().lower()], numbers, NAN if score is None else float(score.text), degrees


def _size(element: Element) -> tuple[float, float]:
    """Tools often leave it empty or 0, which matters only to relative coordinates."""
    fields = {child.tag.lower(): child.text for child in element}
    try:
        return float(fields["width"]) or NAN, float(fields["height"]) or NAN
    except (KeyError, TypeError, ValueError):
        return NAN, NAN


def _add(columns: Columns, rows: list[Row], files: Files) -> None:
    def place(row: int) -> str:
        return f"{files.source.place(files.names[file[row]])}, line {line[row]}"

    file, line, label, difficult, numbers, scores, _ = zip(*rows, strict=True)
    boxes, score = np.array(numbers), np.array(scores)
    check_numbers(boxes, place)
    scored = not np.isnan(score).all()
    if scored:
        check_numbers(score, place)
    extra = {
        "label": columns.labels.of(label),
        "ignore": np.array(difficult),
        "score": score if scored else None,
    }
    xy, area = corners(boxes, files.side.box)
    columns.add(np.array(file), xy, box_area=area, **extra)


FORMAT = Format(
    "voc", "PASCAL VOC XML", ("objects",), (".xml",), recognise, read, "per image", options=("box", "order")
)
