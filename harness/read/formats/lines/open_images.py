"""Open Images' tables of boxes: fractions of the image, with classes as ids such as /m/01g317."""

import csv
import io
from dataclasses import replace
from pathlib import Path

from harness.errors import InputError
from harness.read.dump import Dump, distinct_names
from harness.read.format import Files, Fit, Format
from harness.read.formats.lines import csv as tables
from harness.read.formats.lines.csv.header import delimiter_of, plain
from harness.read.names import is_open_images_id
from harness.read.source import open_source
from harness.read.wording import listed

COLUMNS = {"imageid", "labelname", "xmin", "xmax", "ymin", "ymax"}


def recognise(files: Files) -> Fit:
    named = (set(map(plain, line.split(delimiter_of(line)))) >= COLUMNS for line in files.lines[:10])
    return Fit.SURE if any(named) else Fit.NO


def read(files: Files) -> Dump:
    """The table is read as any other. A box of 0 to 1 is a whole image here, and never one pixel."""
    dump = tables.read(files)
    table = dump.shapes
    if len(table) and not files.side.box and table.xy.max() <= 1:
        dump = replace(dump, relative=True, layout=f"{dump.layout}, in fractions")
    if table.crowd is not None and table.crowd.any():
        dump = dump.noting(f"took each group for a crowd ({int(table.crowd.sum()):,} in all)")
    if not (files.side.classes and any(map(is_open_images_id, table.labels))):
        return dump
    names = _descriptions(files)
    if unnamed := [label for label in table.labels if label not in names]:
        raise InputError(
            f"{files.side.classes} does not name {listed(unnamed)}. Give Open Images' class descriptions, with an id "
            "and a name on each line."
        )
    labels = distinct_names(dict(enumerate(names[label] for label in table.labels)))
    return replace(dump, shapes=replace(dump.shapes, labels=list(labels.values())), class_list={})


def _descriptions(files: Files) -> dict[str, str]:
    source = open_source(Path(files.side.classes or ""), files.side.encoding)
    text = source.text(source.names[0]) if source.is_file else ""
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=delimiter_of(text.partition("\n")[0])))
    except csv.Error as error:
        raise InputError(f"{source.path}: broken CSV ({error}). Check its quotes.") from None
    return {row[0].strip(): row[1].strip() for row in rows if len(row) > 1}


FORMAT = Format(
    "open-images",
    "Open Images' CSV of boxes",
    ("objects",),
    (".csv", ".tsv"),
    recognise,
    read,
    options=tables.FORMAT.options,
)
