"""What the readers of OCR output share: pages of lines of words, made into a table at one of those levels."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from harness.arrays import Bools
from harness.errors import InputError
from harness.read import limits
from harness.read.dump import Dump
from harness.read.format import Files
from harness.read.join.levels import best_overlapping, level_of
from harness.read.join.page_names import Origin, name_pages
from harness.read.join.page_sizes import at_truth_sizes
from harness.read.parsing.gathering import NAN, Gathering, rectangle

NOWHERE = (0.0, 0.0)
"""For a text without an outline, which still counts as text."""


class Piece(NamedTuple):
    """A word, or a line. What a line does not state is made from its words."""

    xy: Sequence[float] | None
    text: str | None = None
    """None where the file has no transcription."""
    score: float | None = None
    """A fraction."""
    words: Sequence["Piece"] = ()
    ignore: bool = False


class Page(NamedTuple):
    lines: Iterable[Piece]
    size: tuple[float | None, float | None] = (None, None)
    """Width and height, in the unit of the coordinates."""
    origin: Origin = Origin()
    pixels: bool = True
    """Whether that unit is the pixel."""


PagesOf = Callable[[Files, str], Iterable[Page]]
"""The pages in one of the files."""


def read_pages(files: Files, pages_of: PagesOf, *, data_set: bool = False) -> Dump:
    """A `data_set` names each of its pictures, so that the names of its files say nothing."""

    def at(level: str) -> tuple[Dump, set[str]]:
        return _gather(files, pages_of, level, data_set)

    stated, truth = files.side.level, files.truth
    level = stated or ("words" if truth is None else files.side.options.gt_level or level_of(truth))
    dump, found = at(level or "words")
    if stated == "words" and found == {"lines"} and any(" " in text for text in dump.shapes.labels):
        raise InputError(f"{files.place} has outlines for lines only. Drop {files.side.flag('level')} words.")
    if stated or "words" not in found:
        return dump
    if truth is None and "lines" in found:
        dump, why = at("lines")[0], "as some lines have no words"
    elif truth is None:
        why = "which spell some lines otherwise" * ("unlike" in found)
    elif level is None:
        readings = [dump, at("lines")[0]]
        if files.task == "words":  # Where no overlap tells, lines have the engine's own spaces.
            readings.reverse()
        dump, why = best_overlapping(readings, truth, files), "which fit the ground truth best"
    else:
        why = f"as the ground truth holds {level}" * (truth.kind == "text")
    other = "words" if dump.layout == "lines" else "lines"
    advice = f"{files.side.flag('level')} {other} reads the {other}"
    return dump.noting(f"read the {dump.layout}, {why}; {advice}") if why else dump


def _gather(files: Files, pages_of: PagesOf, level: str, data_set: bool) -> tuple[Dump, set[str]]:
    """And what was seen: `words`, `lines` that have none, and words whose text is `unlike` their line's."""
    found, levels = Gathering("text", str(files.source.path)), set[str]()
    origins: list[Origin] = []
    in_pixels: list[bool] = []
    for name in files.names:
        for page in pages_of(files, name) if data_set else _at_least_one(files, name, pages_of, found):
            origins.append(page.origin._replace(file=name))
            in_pixels.append(page.pixels)
            found.image((page.origin.picture if data_set else name) or name, *page.size)
            for xy, text, score, _, ignore in _pieces(page.lines, level, levels):
                if (text := text.strip() if text else text) or (text is None and xy) or ignore:
                    found.add(xy or NOWHERE, text, NAN if score is None else score, ignore=ignore)
                else:
                    found.count("left out {}", "blank text")
    layout = (
        "lines" if level == "lines" or levels == {"lines"} else "words" + " and lines" * ("lines" in levels)
    )
    dump = Dump(found.table(), "pictures", layout if "words" in levels else "outlines", relative=False)
    dump = _in_one_unit(_without_gaps(dump, files), np.array(in_pixels, bool), files)
    if not data_set:
        dump = at_truth_sizes(name_pages(replace(dump, whole_pages=True), origins, files), files)
    return dump, levels


def _at_least_one(files: Files, name: str, pages_of: PagesOf, found: Gathering) -> list[Page]:
    try:
        return list(pages_of(files, name)) or [Page(())]
    except InputError:
        if files.source.read(name).strip():
            raise
    found.count("took {} for a page with no text", "empty file")
    return [Page(())]


def _pieces(lines: Iterable[Piece], level: str, levels: set[str]) -> Iterator[Piece]:
    for line in lines:
        if line.words and all(word.xy for word in line.words):
            levels.add("words")
            if line.text and "unlike" not in levels and line.text.split() != _spelt(line.words).split():
                levels.add("unlike")
            yield from line.words if level == "words" else [_whole(line)]
        else:
            if line.text and not line.text.isspace():
                levels.add("lines")
            yield _whole(line) if line.words else line


def _whole(line: Piece) -> Piece:
    words = [word for word in line.words if word.text and not word.text.isspace()] or line.words
    xy, text, score = line[:3]
    xy = xy or _around([word.xy for word in words if word.xy])
    if not text and any(word.text is not None for word in words):
        text = _spelt(words)
    if score is None and (scores := [word.score for word in words if word.score is not None]):
        score = sum(scores) / len(scores)
    return Piece(xy, text, score, (), line.ignore)


def run_together(parts: Sequence[Piece]) -> Piece:
    """One word of several parts."""
    return _whole(Piece(None, "".join([part.text or "" for part in parts]), words=parts))


def _spelt(words: Sequence[Piece]) -> str:
    return " ".join([word.text.strip() for word in words if word.text])


def _around(outlines: list[Sequence[float]]) -> list[float]:
    """The rectangle round some words, along their top edges if they are quadrilaterals."""
    points = [complex(x, y) for xy in outlines for x, y in zip(xy[::2], xy[1::2], strict=False)]
    if not points:
        return []
    along = sum(points[1::4]) - sum(points[::4]) if all(len(xy) == 8 for xy in outlines) else 0
    along = along / abs(along) if 0 < abs(along.real) + abs(along.imag) < limits.MAGNITUDE else 1
    xs, ys = zip(*((turned.real, turned.imag) for turned in (point / along for point in points)), strict=True)
    xy = rectangle(min(xs), min(ys), max(xs), max(ys))
    corners = (complex(x, y) * along for x, y in zip(xy[::2], xy[1::2], strict=True))
    return [value for corner in corners for value in (corner.real, corner.imag)]


def _without_gaps(dump: Dump, files: Files) -> Dump:
    """Texts and scores are columns that every row has, or none."""
    table = dump.shapes
    if table.label is not None and "" in table.labels:
        kept = np.flatnonzero(table.label != table.labels.index(""))
        notice = f"left out {len(table) - len(kept):,} of {len(table):,} shapes, which have no text"
        table = replace(table.take(kept), notices=(*table.notices, notice))
    if table.score is not None and (unscored := int(np.isnan(table.score).sum())):
        notice = f"left out the confidences, as {unscored:,} of {len(table):,} shapes have none"
        told = unscored < len(table) and not files.side.is_truth
        table = replace(table, score=None, notices=(*table.notices, *[notice] * told))
    return replace(dump, shapes=table)


def _in_one_unit(dump: Dump, in_pixels: Bools, files: Files) -> Dump:
    """Inches and the like become fractions of the page, which the join turns into the picture's pixels."""
    table, truth = dump.shapes, files.truth
    if in_pixels.all():
        return dump
    texts_only = files.task == "words" or (truth is not None and truth.kind == "words")
    sized = files.side.options.image_sizes or (truth is not None and truth.sizes is not None)
    if texts_only and not sized and not (truth is not None and truth.ignored.any()):
        return replace(dump, shapes=replace(table, sizes=None))  # Only don't-cares would need the positions.
    sizes = np.full((len(in_pixels), 2), NAN) if table.sizes is None else table.sizes
    if (unknown := ~(sizes[table.image] > 0).all(axis=1)).any():
        raise InputError(
            f"{files.source.place(table.images[table.image[unknown.argmax()]])}: the coordinates are not all in "
            "pixels, and this page does not state its width and height. Export it again, in pixels."
        )
    xy = table.xy / np.repeat(sizes[table.image], table.sides, axis=0)
    table = replace(table, xy=xy, sizes=np.where(in_pixels[:, None], sizes, NAN))
    return replace(dump, shapes=table, relative=True)
