"""What every format's reader gives back, and the pieces they build it from."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from harness.arrays import Floats, Ints, offsets
from harness.errors import InputError
from harness.read import limits
from harness.shapes import Kind, Shapes


@dataclass(frozen=True)
class Dump:
    """One side as written: over its own images, in any order, and its own classes."""

    shapes: Shapes
    naming: Literal["files", "pictures", "ids"]
    """Whether the images are named by a file each, by their pictures' paths, or by ids on the rows."""
    relative: bool = False
    """Coordinates are fractions of the image's size."""
    numbering: Literal["index", "id", "files"] | None = None
    """The labels stand for classes: as positions in a list, as COCO category ids, or as file names."""
    rectangles: bool = False
    """Text shapes were written as two corners, which may be reversed."""
    whole_number_ids: bool = False
    """The image ids were JSON numbers, which cannot keep leading zeros."""


class Codes(defaultdict[Any, int]):
    """Numbers distinct values in order of appearance."""

    def __init__(self, known: Iterable[Any] = ()) -> None:
        super().__init__(self.__len__)
        self.of(known)

    def of(self, values: Iterable[Any]) -> Ints:
        return np.fromiter(map(self.__getitem__, values), np.int64)


@dataclass
class Columns:
    """Gathers a table batch by batch, so that only one batch is ever held as Python objects."""

    kind: Kind
    place: str
    parts: dict[str, list[Any]] = field(default_factory=lambda: defaultdict(list))
    labels: Codes = field(default_factory=Codes)
    rows: int = 0

    def add(self, image: Ints, xy: Floats, **columns: Any) -> None:
        """Text shapes also need `sides`; the other columns are those of Shapes."""
        self.rows += len(image)
        limits.refuse_past(limits.SHAPES, self.rows, "shapes", self.place)
        for name, column in {"image": image, "xy": xy.reshape(-1, 2), **columns}.items():
            if column is not None:
                self.parts[name].append(column)

    def table(self, images: Iterable[str], notices: Iterable[str] = (), **per_table: Any) -> Shapes:
        if not self.rows:
            self.parts.clear()
            nothing = np.zeros(0, np.int64)
            self.add(nothing, np.zeros(0), sides=nothing, label=nothing, score=np.zeros(0))
        columns = {name: np.concatenate(self.parts.pop(name)) for name in list(self.parts)}
        if any(len(column) != self.rows for name, column in columns.items() if name != "xy"):
            raise InputError(f"{self.place}: only some shapes have a score or a text. Give all one, or none.")
        sides = columns.pop("sides", np.full(self.rows, 2 * (self.kind == "objects")))
        labels = list(map(str, self.labels))
        return Shapes(
            self.kind,
            list(images),
            start=offsets(sides),
            labels=labels,
            notices=tuple(notices),
            **columns,
            **per_table,
        )


def corners(boxes: Floats, box: str | None) -> tuple[Floats, Floats | None]:
    """Rows of left, top, right, bottom, and their areas if the file gave widths and heights."""
    if box in (None, "xyxy"):
        return boxes, None
    size = boxes[:, 2:]
    low = boxes[:, :2] if box == "xywh" else boxes[:, :2] - size / 2
    return np.hstack([low, low + size]), size[:, 0] * size[:, 1]


def outlines(boxes: Floats) -> Floats:
    """Rectangles as four corners, clockwise from the top left."""
    return boxes[:, [0, 1, 2, 1, 2, 3, 0, 3]]


def check_numbers(values: Floats, place: Callable[[int], str]) -> None:
    """`place` names where a row of `values` came from."""
    if values.size and not -limits.MAGNITUDE <= values.min() <= values.max() <= limits.MAGNITUDE:
        at = tuple(np.argwhere(~(np.abs(values) <= limits.MAGNITUDE))[0])
        raise InputError(
            f"{place(int(at[0]))}: {values[at]} is not a finite number within ±{limits.MAGNITUDE:,.0f}. "
            "Mend or remove that shape, and check the program that wrote it."
        )
