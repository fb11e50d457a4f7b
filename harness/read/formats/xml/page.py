"""PRImA's PAGE XML, as from Transkribus, eScriptorium, Aletheia or OCR-D."""

from collections.abc import Iterator

from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.join.page_names import Origin
from harness.read.parsing.pages import Page, Piece, read_pages
from harness.read.parsing.xml_data import Element, xml_root
from harness.read.parsing.xml_shapes import elements, number, numbers, reading

EXPECTED = "numbers in `points`, `index` and `conf`, here and within"


def recognise(files: Files) -> Fit:
    return Fit.SURE if files.root == "pcgts" else Fit.NO


def pages(files: Files, name: str) -> Iterator[Page]:
    place = files.source.place(name)
    for page in elements(xml_root(files.source, name), "Page", place):
        with reading(page, place, "numbers in imageWidth, imageHeight and the reading order's `index`"):
            size = number(page.get("imageWidth")), number(page.get("imageHeight"))
            order = [region for each in page.iterchildren("{*}ReadingOrder") for region in _regions_in(each)]
        ranks = {region: rank for rank, region in enumerate(order)}
        regions = list(page.iter("{*}TextRegion", "{*}TableCell"))
        regions.sort(key=lambda region: _rank(region, ranks))
        lines = [line for region in regions for line in _lines(region, place)]
        yield Page(lines, size, Origin(page.get("imageFilename")))


def _regions_in(group: Element) -> Iterator[str]:
    if region := group.get("regionRef"):
        yield region
    for member in sorted(group, key=_index):
        yield from _regions_in(member)


def _rank(region: Element, ranks: dict[str, int]) -> int:
    """A region that the reading order leaves out goes with the one around it, or last."""
    ids = (each.get("id") for each in (region, *region.iterancestors()))
    return next((ranks[each] for each in ids if each in ranks), len(ranks))


def _index(element: Element) -> int:
    return int(element.get("index", 0))


def _lines(region: Element, place: str) -> list[Piece]:
    lines = []
    for element in region.iterchildren("{*}TextLine"):
        with reading(element, place, EXPECTED):
            line, words = _piece(element), list(map(_piece, element.iterchildren("{*}Word")))
        lines.append(
            line if line.text and not any(word.text for word in words) else line._replace(words=words)
        )
    if any(line.text or any(word.text for word in line.words) for line in lines):
        return lines
    with reading(region, place, EXPECTED):
        whole = _piece(region)
    is_innermost = region.find("{*}TextRegion") is None
    return [whole._replace(text=" ".join(whole.text.split()))] if whole.text and is_innermost else lines


def _piece(element: Element) -> Piece:
    xy, readings = None, []
    for child in element.iterchildren("{*}Coords", "{*}TextEquiv"):
        if child.tag.endswith("TextEquiv"):
            readings.append(child)
        else:  # Before 2013, each vertex was an element.
            xy = numbers(child.get("points", "")) or [
                float(point.get(axis)) for point in child for axis in "xy"
            ]
    if not readings:
        return Piece(xy)
    best = min(readings, key=_index)
    text = next((each.text for each in best.iterchildren("{*}Unicode")), None) or best.findtext(
        "{*}PlainText"
    )
    return Piece(xy, text or None, number(best.get("conf")))


def read(files: Files) -> Dump:
    return read_pages(files, pages)


FORMAT = Format("page", "PAGE XML", ("text",), (".xml",), recognise, read, "several", options=("level",))
