"""The columns that say, beside the image's own, which image a row is of."""

from dataclasses import replace

from harness.read.dump import Dump
from harness.read.formats.lines.csv.header import Header
from harness.read.formats.lines.csv.records import Cells

BETWEEN = "\0"


def with_whole_keys(rows: Cells, header: Header) -> Cells:
    """The image's column then holds the cells of those columns too."""
    if not header.whereabouts:
        return rows
    at = header.roles["image"]
    cells = zip(
        *(map(str.strip, rows.columns[each]) for each in (at, *header.whereabouts.values())), strict=True
    )
    keys = [row[0] and BETWEEN.join(row) for row in cells]
    return rows._replace(columns=[*rows.columns[:at], keys, *rows.columns[at + 1 :]])


def named_in_full(dump: Dump, header: Header) -> Dump:
    """A folder, a frame or a page joins the name where it parts the rows of one. A file name stays beside an id."""
    if not (header.whereabouts and dump.shapes.images):
        return dump
    keys = [key.split(BETWEEN) for key in dump.shapes.images]
    names = [key[0] for key in keys]
    others = {role: [key[at] for key in keys] for at, role in enumerate(header.whereabouts, 1)}
    for role, cells in others.items():
        pairs = list(zip(names, cells, strict=True))
        if len(set(pairs)) > len(set(names)):
            names = [f"{cell}/{name}" if role == "folder" else f"{name}_{cell}" for name, cell in pairs]
            title = header.titles[header.whereabouts[role]].strip()
            dump = dump.noting(f"told images of one name apart by their {title}, as in {names[0]}")
    table = replace(dump.shapes, images=names)
    if len(set(others.get("picture", ()))) == len(names):
        return replace(dump, shapes=replace(table, file_names=others["picture"]), naming="ids")
    return replace(dump, shapes=table)
