"""What the `easyocr` command prints, or `print` makes of its result: Python's tuples or dicts."""

from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format


def recognise(files: Files) -> Fit:
    marked = any(line.startswith(("([[", "[([[", "{'boxes': [[")) for line in files.lines[:5])
    return Fit.SURE if marked else Fit.NO


def read(files: Files) -> Dump:
    from harness.read.parsing.ocr_lists import pages
    from harness.read.parsing.pages import read_pages

    return read_pages(files, pages)


FORMAT = Format(
    "easyocr",
    "what the easyocr command prints",
    ("text",),
    (".txt",),
    recognise,
    read,
    "several",
    options=("level",),
)
