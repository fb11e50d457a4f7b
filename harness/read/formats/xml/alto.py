"""ALTO XML, in any of its versions."""

import re
from collections.abc import Iterator

from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.join.page_names import Origin
from harness.read.parsing.gathering import rectangle
from harness.read.parsing.pages import Page, Piece, read_pages
from harness.read.parsing.xml_data import Element, xml_root
from harness.read.parsing.xml_shapes import elements, number, numbers, reading
from harness.read.wording import clipped

UNITS = ("pixel", "mm10", "inch1200")
EXPECTED = "numbers in HPOS, VPOS, WIDTH, HEIGHT and WC, here and in the words within"


def recognise(files: Files) -> Fit:
    return Fit.SURE if files.root == "alto" else Fit.NO


def pages(files: Files, name: str) -> Iterator[Page]:
    root, place = xml_root(files.source, name), files.source.place(name)
    unit = root.findtext("{*}Description/{*}MeasurementUnit", "pixel").strip().lower()
    if unit not in UNITS:
        raise InputError(
            f"{place}: the MeasurementUnit is {clipped(unit)}. It should be one of {', '.join(UNITS)}."
        )
    picture = root.findtext("{*}Description/{*}sourceImageInformation/{*}fileName", "").strip()
    tesseract = root.findtext("{*}Description//{*}softwareName", "").strip().startswith("tesseract")
    for page in elements(root, "Page", place):
        lines = []
        for line in page.iter("{*}TextLine"):
            with reading(line, place, EXPECTED):
                lines.append(_line(line, tesseract))
        with reading(page, place, "numbers in WIDTH and HEIGHT"):
            size = number(page.get("WIDTH")), number(page.get("HEIGHT"))
        yield Page(lines, size, Origin(picture), pixels=unit == "pixel")


def _line(line: Element, tesseract: bool) -> Piece:
    words: list[Piece] = []
    for part in line.iterchildren("{*}String", "{*}HYP"):
        if part.tag.endswith("String"):
            words.append(
                Piece(_outline(part), part.get("CONTENT") or None, _confidence(part.get("WC"), tesseract))
            )
        elif words:  # The hyphen that ends a line.
            words[-1] = words[-1]._replace(text=(words[-1].text or "") + part.get("CONTENT", "-"))
    if (
        len(words) == 1 and " " in (words[0].text or " ").strip()
    ):  # Transcription tools put a line in one String.
        return words[0]._replace(xy=_outline(line) or words[0].xy)
    return Piece(_outline(line), words=words)


def _outline(element: Element) -> list[float] | None:
    if (
        len(element)
        and element[0].tag.endswith("Shape")
        and (polygon := element[0].find("{*}Polygon")) is not None
    ):
        return numbers(re.sub("[()]", " ", polygon.get("POINTS", "")))
    if (left := element.get("HPOS")) is None or (height := element.get("HEIGHT")) is None:
        return None
    x, y = float(left), float(element.get("VPOS"))
    return rectangle(x, y, x + float(element.get("WIDTH")), y + float(height))


def _confidence(written: str | None, tesseract: bool) -> float | None:
    """Tesseract puts `0.` before its percentage, so that its `0.5` is 5% and its `0.100` is 100%."""
    if tesseract and written and re.fullmatch(r"0\.(\d|100)", written):
        return int(written[2:]) / 100
    value = number(written)
    return value / 100 if value and value > 1 else value


def read(files: Files) -> Dump:
    return read_pages(files, pages)


FORMAT = Format("alto", "ALTO XML", ("text",), (".xml",), recognise, read, "several", options=("level",))
