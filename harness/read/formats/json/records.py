"""A table as JSON: pandas' records, or what Ultralytics' `Results.to_json` gives for each image."""

import re
from typing import Any

from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.parsing.json_data import decode, json_bytes

EXPECTED = "a list of records, each with a class, coordinates and, for predictions, a score"
CORNERS = (
    {"xmin", "ymin", "xmax", "ymax"},
    {"x1", "y1", "x2", "y2"},
    {"xcenter", "ycenter", "width", "height"},
)


def recognise(files: Files) -> Fit:
    """The first record is flat, but for its box."""
    first = re.match(r'\s*\[?\s*\{(?:box"\s*:\s*\{|[^{}\[\]])*+', files.ends)
    keys = {key.lower() for key in re.findall(r'"(\w+)"\s*:', first[0] if first else "")}
    return Fit.LIKELY if any(keys >= corners for corners in CORNERS) else Fit.NO


def read(files: Files) -> Dump:
    from harness.read.formats.lines.csv.rows import Rows, read_rows

    def rows_in(name: str) -> Rows:
        data, place = json_bytes(files.source, name), files.source.place(name)
        if data.lstrip().startswith(b"["):
            records = decode(data, list[dict[str, Any]], place, EXPECTED)
            return [(f"record {number}", record) for number, record in enumerate(records, 1)]
        return [
            (
                f"line {number}",
                decode(line, dict[str, Any], f"{place}, line {number}", EXPECTED, one_line=True),
            )
            for number, line in enumerate(data.splitlines(), 1)
            if line.strip()
        ]

    return read_rows(files, rows_in)


FORMAT = Format(
    "records",
    "a table as JSON records, as from pandas or Ultralytics' to_json",
    ("objects", "text"),
    (".json", ".jsonl"),
    recognise,
    read,
    "several",
    options=("box", "order", "columns"),
)
