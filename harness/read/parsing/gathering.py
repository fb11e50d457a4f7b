"""Builds a table shape by shape, for formats that are nested records."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from harness.arrays import offsets
from harness.errors import InputError
from harness.read import limits
from harness.read.dump import Columns, check_numbers
from harness.read.parsing.numbers import floats
from harness.read.wording import clipped, counted
from harness.shapes import DONT_CARE, Kind, Shapes

BATCH = 5000
NAN = float("nan")


class Gathering:
    """Call `image`, then `add` for each of its shapes, and `table` at the end."""

    def __init__(self, kind: Kind, place: str) -> None:
        self.kind, self.place = kind, place
        self.images: list[str] = []
        self._sizes: list[tuple[float, float]] = []
        self._columns = Columns(kind, place)
        self._rows: list[tuple[int, Sequence[float], str, float | None, bool, bool]] = []
        self._counts: Counter[tuple[str, str]] = Counter()

    def image(self, name: str, width: float | None = None, height: float | None = None) -> int:
        self.images.append(name)
        self._sizes.append((width or NAN, height or NAN))
        return len(self.images) - 1

    def add(
        self,
        xy: Sequence[float],
        label: str | None = None,
        score: float | None = None,
        *,
        ignore: bool = False,
        crowd: bool = False,
        image: int | None = None,
    ) -> None:
        """`xy` is x and y in turn: two corners, or an outline, of which an object keeps the bounding box.

        `label` is the class or the text. The shape goes to the latest image, unless another is given.
        """
        text = DONT_CARE if ignore and self.kind == "text" else label or ""
        self._rows.append((len(self.images) - 1 if image is None else image, xy, text, score, ignore, crowd))
        if len(self._rows) >= BATCH:
            self._flush()

    def count(self, what: str, noun: str, number: int = 1) -> None:
        """For a notice such as `left out 3 points`: `what` is "left out {}" and `noun` is "point"."""
        self._counts[what, noun] += number

    def table(self) -> Shapes:
        """Detectors write empty texts, which count as having none."""
        self._flush()
        sizes = np.array(self._sizes, float).reshape(-1, 2)
        notices = [what.format(counted(count, noun)) for (what, noun), count in self._counts.items() if count]
        table = self._columns.table(self.images, notices, sizes=None if np.isnan(sizes).all() else sizes)
        if self.kind == "text" and "" in table.labels and set(table.labels) <= {"", DONT_CARE}:
            return replace(table, label=None, labels=[])
        return table

    def _flush(self) -> None:
        if not self._rows:
            return
        image, coordinates, labels, scores, ignore, crowd = zip(*self._rows, strict=True)
        self._rows = []

        def place(row: int) -> str:
            return f"{self.place}, image {clipped(self.images[image[row]])}"

        widths = np.fromiter(map(len, coordinates), np.int64)
        if (wrong := (widths % 2 == 1) | ((widths == 0) != (self.kind == "words"))).any():
            raise InputError(f"{place(int(wrong.argmax()))}: an outline is missing or ends in half a vertex.")
        limits.refuse_past(limits.VERTICES, int(widths.max()) // 2, "vertices", place(int(widths.argmax())))
        xy = floats(flat(coordinates))
        check_numbers(xy, lambda at: place(int(np.searchsorted(widths.cumsum(), at, "right"))))
        if 0 < scores.count(None) < len(scores):
            raise InputError(f"{place(scores.index(None))}: a shape has no score. Give all one, or none.")
        columns = {
            "label": self._columns.labels.of(list(labels)),
            "score": None if scores[0] is None else floats(scores),
            "ignore": np.array(ignore) | np.array(crowd),
        }
        if self.kind != "objects":
            self._columns.add(np.array(image), xy, sides=widths // 2, **columns)
            return
        if "" in labels:
            raise InputError(f"{place(labels.index(''))}: a shape has no class. Give it one.")
        self.count("took the bounding boxes of {}", "polygon", int((widths > 4).sum()))
        starts, points = offsets(widths // 2)[:-1], xy.reshape(-1, 2)
        boxes = np.hstack([np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)])
        self._columns.add(np.array(image), boxes, crowd=np.array(crowd), **columns)


def flat(points: Iterable[Sequence[float]]) -> list[float]:
    return list(chain.from_iterable(points))


def rectangle(left: float, top: float, right: float, bottom: float) -> list[float]:
    """As an outline, clockwise from the top left."""
    return [left, top, right, top, right, bottom, left, bottom]
