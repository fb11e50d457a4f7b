"""hOCR: HTML whose classes mark pages, lines and words, and whose titles hold their boxes."""

import re
from collections.abc import Iterator

from lxml import etree

from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.join.page_names import Origin
from harness.read.parsing.gathering import rectangle
from harness.read.parsing.pages import Page, Piece, read_pages
from harness.read.parsing.xml_data import Element
from harness.read.parsing.xml_shapes import numbers, reading

LINES = {"ocr_line", "ocrx_line", "ocr_header", "ocr_footer", "ocr_caption", "ocr_textfloat"}
WORDS = {"ocrx_word", "ocr_word"}
EXPECTED = "a title with `bbox left top right bottom`, here and in the words within"


def recognise(files: Files) -> Fit:
    return Fit.SURE if re.search(r"""class\s*=\s*["']?[\w ]*\bocr_page\b""", files.ends) else Fit.NO


def pages(files: Files, name: str) -> Iterator[Page]:
    text, place = files.source.text(name), files.source.place(name)
    # HTML's parser would take a file that was cut short for a whole one.
    whole = "</html" in text[-500:].lower() or text.count("<div") == text.count("</div") > 0
    root = (
        etree.fromstring(text.encode(errors="replace"), etree.HTMLParser(encoding="utf-8")) if whole else None
    )
    found = (
        []
        if root is None
        else [each for each in root.iter("div", "section", "body") if "ocr_page" in _classes(each)]
    )
    if not found:
        raise InputError(
            f"{place}: the hOCR is cut short, or has no `ocr_page`. Have it written again, whole."
        )
    for page in found:
        title = page.get("title", "")
        picture = re.search(r"""\bimage\s+(?:"([^"]*)"|'([^']*)'|([^;]+))""", title)
        with reading(page, place, EXPECTED):
            xy = _outline(_properties(title))
        size = (xy[4], xy[5]) if xy and xy[:2] == [0, 0] and len(xy) == 8 else (None, None)
        yield Page(
            list(_lines(page, place)), size, Origin(picture[picture.lastindex or 0] if picture else None)
        )


def _lines(parent: Element, place: str) -> Iterator[Piece]:
    for element in parent.iterchildren("*"):
        classes = _classes(element)
        inner = list(element.iterdescendants("span")) if classes & LINES else []
        if not classes & (LINES | WORDS) or any("line" in each.get("class", "") for each in inner):
            yield from _lines(element, place)
            continue
        with reading(element, place, EXPECTED):
            if classes & WORDS:
                yield Piece(None, words=[_word(element)])
            elif words := [_word(each) for each in inner if "_word" in each.get("class", "")]:
                yield Piece(_outline(_properties(element.get("title", ""))), words=words)
            else:
                yield _word(element)


def _word(element: Element) -> Piece:
    stated = _properties(element.get("title", ""))
    percents = numbers(stated.get("x_wconf") or stated.get("x_confs", ""))
    return Piece(_outline(stated), _text(element), sum(percents) / len(percents) / 100 if percents else None)


def _text(element: Element) -> str | None:
    """Tesseract can add a box for each character, and the characters that it thought less likely."""
    if not len(element):
        return " ".join(element.text.split()) if element.text else None
    extras = [each for each in element.iter("span") if "cinfo" in each.get("class", "")]
    if characters := [each.text or "" for each in extras if "x_bboxes" in each.get("title", "")]:
        return "".join(characters)
    for extra in extras:
        extra.clear(keep_tail=True)
    return " ".join("".join(element.itertext()).split())


def _classes(element: Element) -> set[str]:
    return set(element.get("class", "").split())


def _properties(title: str) -> dict[str, str]:
    return dict(each.strip().partition(" ")[::2] for each in title.split(";"))


def _outline(stated: dict[str, str]) -> list[float] | None:
    if "poly" in stated:
        return numbers(stated["poly"])
    return rectangle(*numbers(stated["bbox"])) if "bbox" in stated else None


def read(files: Files) -> Dump:
    return read_pages(files, pages)


FORMAT = Format(
    "hocr",
    "hOCR, as from Tesseract, docTR or kraken",
    ("text",),
    (".hocr", ".html", ".xml"),
    recognise,
    read,
    "several",
    options=("level",),
)
