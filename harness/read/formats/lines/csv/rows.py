"""Records with named fields, read as the rows of one table."""

import csv
import io
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.format import Files
from harness.read.formats.lines.csv import read_cells
from harness.read.formats.lines.csv.header import ROLES, parse_header, plain
from harness.read.formats.lines.csv.records import Cells
from harness.read.wording import counted, listed

Rows = list[tuple[str, dict[str, Any]]]
"""Each record with its place in its file, such as `line 2`."""
UNREAD = ("segments", "keypoints")


def names_images(titles: list[str]) -> bool:
    return not set(ROLES["image"].split()).isdisjoint(map(plain, titles))


def read_rows(files: Files, rows_in: Callable[[str], Rows]) -> Dump:
    """Where no field names the image, each file is named after its own. A `box` may hold the coordinates."""
    first: dict[str, str] = {}
    spelt = cache(lambda title: first.setdefault(title.strip().lower(), title))  # Files may differ so.
    found = {name: [(at, _flattened(row, spelt)) for at, row in rows_in(name)] for name in files.names}
    titles = list(dict.fromkeys(key for rows in found.values() for _, row in rows for key in row))
    notices = [
        f"left out the {key} of {counted(sum(key in row for rows in found.values() for _, row in rows), 'box')}"
        for key in UNREAD
        if key in titles
    ]
    titles = [title for title in titles if title not in UNREAD]
    per_image = not names_images(titles) and "image=" not in (files.side.columns or "")
    if not per_image and len(found) > 1:
        raise InputError(
            f"{files.place} holds several tables: {listed(files.names)}. Give the path of the one to score."
        )
    csv.writer(line := io.StringIO()).writerow(["image"] * per_image + titles)
    header = parse_header(line.getvalue(), files.side)
    needed = {titles[at - 1] for at in header.roles.values() if at} if per_image else set()
    files_of, places, records = list[str](), list[str](), list[dict[str, Any]]()
    for name, rows in found.items():
        place = files.source.place(name)
        for at, row in rows:
            if not row.keys() >= needed:
                raise InputError(
                    f"{place}, {at}: it has no {listed(sorted(needed - row.keys()))}. Give every file the same "
                    "columns, with nothing above their names."
                )
        rows = rows or [("", {})] * per_image
        files_of += [name] * len(rows)
        places += [f"{place}, {at}" for at, _ in rows]
        records += [row for _, row in rows]
    columns = [["" if (cell := row.get(title)) is None else str(cell) for row in records] for title in titles]
    parts = [Cells(places, [*[files_of] * per_image, *columns])] if records else []
    dump = read_cells(header, iter, parts, notices, files)
    return replace(dump, naming="files") if per_image else dump


def _flattened(row: dict[str, Any], spelt: Callable[[str], str]) -> dict[str, Any]:
    for key in ("box", "bbox"):
        if isinstance(row.get(key), dict):
            row |= row.pop(key)
    return {spelt(title): cell for title, cell in row.items()}
