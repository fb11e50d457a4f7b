"""The lists of EasyOCR, RapidOCR and PaddleOCR 2, saved as JSON or printed."""

import re

from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format


def recognise(files: Files) -> Fit:
    if re.match(r"""\[\s*(\{'boxes'|((null|None)\s*,\s*)*(\[\s*){2,4}("?[-\d]|np\.))""", files.ends):
        return Fit.LIKELY
    named = files.keys - {"confident", "score"} in ({"boxes", "text"}, {"box", "txt"})
    return Fit.LIKELY if named else Fit.NO


def read(files: Files) -> Dump:
    from harness.read.parsing.ocr_lists import pages
    from harness.read.parsing.pages import read_pages

    return read_pages(files, pages)


FORMAT = Format(
    "ocr-list",
    "the lists of EasyOCR, RapidOCR and PaddleOCR 2",
    ("text",),
    (".json", ".jsonl", ".txt"),
    recognise,
    read,
    "several",
    options=("level",),
)
