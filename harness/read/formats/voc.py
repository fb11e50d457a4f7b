"""PASCAL VOC annotations: one XML file per image."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from lxml import etree

from harness.errors import InputError
from harness.read import limits
from harness.read.dump import Columns, Dump, check_numbers
from harness.read.options import Side
from harness.read.source import Source
from harness.read.wording import clipped

FLAGS = {"": False, "0": False, "false": False, "unspecified": False, "1": True, "true": True}
ABOUT_THE_IMAGE = {"folder", "filename", "path", "source", "owner", "segmented"}
BATCH = 20_000
NAN = float("nan")
Element = Any
Row = tuple[int, int, str, bool, tuple[float, ...], float]
"""An object's file, line, name, difficult flag, corners and score."""


def read(source: Source, names: Sequence[str], side: Side) -> Dump:
    parser = etree.XMLParser(
        resolve_entities=False,
        remove_blank_text=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
        encoding="utf-8" if source.encoding else None,
    )
    columns = Columns("objects", str(source.path))
    sizes: list[tuple[float, float]] = []
    rows: list[Row] = []
    for file, name in enumerate(names):
        size = NAN, NAN
        for child in _root(source, name, parser):
            tag = child.tag.lower()
            if tag == "object":
                try:
                    rows.append((file, child.sourceline, *_object(child)))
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
        if rows and (len(rows) >= BATCH or file == len(names) - 1):
            _add(columns, rows, source, names)
            rows = []
    return Dump(columns.table(names, sizes=np.array(sizes).reshape(-1, 2)), "files", side.box)


def _root(source: Source, name: str, parser: Any) -> Element:
    data = source.text(name).encode(errors="replace") if source.encoding else source.read(name)
    if len(data) > limits.RECORD_BYTES:
        limits.refuse_past(limits.RECORD_BYTES, len(data), "bytes", source.place(name))
    try:
        root: Element = etree.fromstring(data.lstrip() if b"<?xml" in data[:99] else data, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"{source.place(name)}, line {error.lineno}: broken XML ({clipped(str(error.msg))}). "
            "Mend it or export it again, in the UTF-8 encoding and without entities."
        ) from None
    if b"&" in data and next(root.iter(etree.Entity), None) is not None:
        raise InputError(f"{source.place(name)}: XML entities are never expanded. Write their text out.")
    if root.tag.lower() != "annotation":
        raise InputError(
            f"{source.place(name)}: <{clipped(root.tag)}> is not a VOC <annotation>. Export it as PASCAL VOC."
        )
    return root


def _object(element: Element) -> tuple[str, bool, tuple[float, ...], float]:
    """Only its own children count: a person's <part> has a name and a box too."""
    fields = {child.tag.lower(): child for child in element}
    box = {child.tag.lower(): child.text for child in fields["bndbox"]}
    name = fields["name"].text.strip()
    if not name or "object" in fields or (len(fields) < len(element) and len(element.findall("bndbox")) > 1):
        raise ValueError(name)
    flag = (fields["difficult"].text or "") if "difficult" in fields else ""
    score = fields.get("score", fields.get("confidence"))
    corners = float(box["xmin"]), float(box["ymin"]), float(box["xmax"]), float(box["ymax"])
    return name, FLAGS[flag.strip().lower()], corners, NAN if score is None else float(score.text)


def _size(element: Element) -> tuple[float, float]:
    """Tools often leave it empty or 0, which matters only to relative coordinates."""
    fields = {child.tag.lower(): child.text for child in element}
    try:
        return float(fields["width"]) or NAN, float(fields["height"]) or NAN
    except (KeyError, TypeError, ValueError):
        return NAN, NAN


def _add(columns: Columns, rows: list[Row], source: Source, names: Sequence[str]) -> None:
    def place(row: int) -> str:
        return f"{source.place(names[file[row]])}, line {line[row]}"

    file, line, label, difficult, corners, scores = zip(*rows, strict=True)
    boxes, score = np.array(corners), np.array(scores)
    check_numbers(boxes, place)
    scored = not np.isnan(score).all()
    if scored:
        check_numbers(score, place)
    extra = {
        "label": columns.labels.of(label),
        "ignore": np.array(difficult),
        "score": score if scored else None,
    }
    columns.add(np.array(file), boxes, **extra)
