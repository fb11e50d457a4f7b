"""What every format's reader gives back, and the pieces they build it from."""

import re
import struct
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from operator import itemgetter
from typing import Any, Literal

import numpy as np

from harness.arrays import Floats, Ints, offsets
from harness.errors import InputError
from harness.read import limits
from harness.read.names import spelling
from harness.read.options import Side
from harness.read.source import Source
from harness.shapes import Kind, Shapes

LONE_CLASS = "object"
BOX_WORDS = {
    "xyxy": "corners",
    "xywh": "corner and size",
    "cxcywh": "centre and size",
    "xyxyn": "corners in fractions",
    "xywhn": "corner and size in fractions",
    "yolo": "centre and size in fractions",
    "quad": "quadrilaterals",
    "polygon": "polygons",
}
Numbering = Literal["index", "id", "ultralytics", "number", "own", "files", "none"]
"""What an object's label is, where it is no name:

index        a position in a list of classes, from 0, as in YOLO's labels
id           a COCO category id
ultralytics  a category id that Ultralytics wrote: the position from 1, or COCO's own id on that data set
number       a number, in a format that does not say of which sort
own          the number that the ground truth's file gives the class
files        the name of a file that holds one class
none         nothing: the format has no class
"""


@dataclass(frozen=True, eq=False, repr=False)
class Dump:
    """One side as written: over its own images, in any order, its own classes and its own units."""

    shapes: Shapes
    naming: Literal["files", "pictures", "ids"]
    """Whether the images are named by a file each, by their pictures' paths, or by bare ids."""
    layout: str = ""
    """How the fields were read, in a few words."""
    relative: bool | None = None
    """Whether the coordinates are fractions of the image. None if neither the format nor the user says."""
    numbering: Numbering | None = None
    class_list: dict[int, str] | None = None
    """The names of the class numbers, where the format carries them."""
    names_beside: dict[int, str] | None = None
    """The names that the shapes carry beside their class numbers. They count if the ground truth has such names."""
    pictures: Source | None = None
    """For a data set that lists its pictures: those, in the order of `shapes.images`."""
    rectangles: bool = False
    """Text shapes were written as two corners, which may be reversed."""
    whole_pages: bool = False
    """It gives all the text of each image, which can be held against bare texts and text shapes alike."""
    documents: int = 0
    """How many documents had their pages named `document_1` and so on."""
    choice: str = ""
    """Among several readings, the options that choose this one."""

    def noting(self, *notices: str) -> "Dump":
        return replace(self, shapes=replace(self.shapes, notices=(*self.shapes.notices, *notices)))


class Codes(defaultdict[Any, int]):
    """Numbers distinct values in order of appearance."""

    def __init__(self, known: Iterable[Any] = ()) -> None:
        super().__init__(self.__len__)
        self.of(known)

    def __reduce__(self) -> tuple[Any, ...]:
        return Codes, (list(self),)

    def of(self, values: Iterable[Any]) -> Ints:
        keys = values if isinstance(values, list) else list(values)
        # One itemgetter for all the keys is twice as quick as a look-up for each.
        codes = itemgetter(*keys)(self) if len(keys) > 1 else [self[key] for key in keys]
        return np.frombuffer(struct.pack(f"{len(keys)}q", *codes), np.int64).copy()


def distinct_names(classes: dict[int, str]) -> dict[int, str]:
    """Numbered classes that share a name are still different classes."""
    uses = Counter(spelling(name) for name in classes.values())
    return {key: f"{name} ({key})" if uses[spelling(name)] > 1 else name for key, name in classes.items()}


def are_numbers(labels: list[str]) -> bool:
    """Whether all the classes are numbers, which NumPy may have saved as 3.0 or 3.00e+00."""
    whole = re.compile(r"-?[0-9]{1,9}(\.0*)?|[0-9]\.[0-9]+e\+0[0-3]").fullmatch
    if not (labels and all(whole(label) and float(label).is_integer() for label in labels)):
        return False
    digits = {label for label in labels if label.isdecimal()}
    return len(digits) == len(set(map(int, digits)))  # 01 beside 1 is a name.


@dataclass(eq=False, repr=False)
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

    def extend(self, other: "Columns", images: Ints | None = None) -> None:
        """Takes over the rows that were gathered apart. `images` gives the number here of each of their images."""
        self.rows += other.rows
        limits.refuse_past(limits.SHAPES, self.rows, "shapes", self.place)
        numbers = {"label": self.labels.of(other.labels), "image": images}
        for name, parts in other.parts.items():
            self.parts[name] += parts if (number := numbers.get(name)) is None else map(number.take, parts)

    def table(self, images: Iterable[str], notices: Iterable[str] = (), **per_table: Any) -> Shapes:
        if not self.rows:
            self.parts.clear()
            nothing = np.zeros(0, np.int64)
            self.add(nothing, np.zeros(0), sides=nothing, label=nothing, score=np.zeros(0))
        columns: dict[str, Any] = {name: np.concatenate(self.parts.pop(name)) for name in list(self.parts)}
        if any(len(column) != self.rows for name, column in columns.items() if name != "xy"):
            raise InputError(f"{self.place}: only some shapes have a score or a text. Give all one, or none.")
        if "sides" in columns:
            start = offsets(columns.pop("sides"))
        else:
            start = np.arange(self.rows + 1)
            start *= 2 * (self.kind == "objects")
        labels = list(map(str, self.labels))
        return Shapes(
            self.kind,
            list(images),
            start=start,
            labels=labels,
            notices=tuple(notices),
            **columns,
            **per_table,
        )


def corners(boxes: Floats, box: str | None) -> tuple[Floats, Floats | None]:
    """Rows of left, top, right, bottom, and their areas if the file gave widths and heights."""
    if box in (None, "xyxy", "xyxyn"):
        return boxes, None
    ends = np.empty(boxes.shape)
    for axis in (0, 1):  # Column by column, since NumPy is slow along an axis of two.
        place, size = boxes[:, axis], boxes[:, axis + 2]
        ends[:, axis] = place if box in ("xywh", "xywhn") else place - size / 2
        np.add(ends[:, axis], size, out=ends[:, axis + 2])
    return ends, boxes[:, 2] * boxes[:, 3]


def outlines(boxes: Floats, order: str = "xy") -> Floats:
    """Rectangles as four corners, which run clockwise from the top left once x comes first."""
    return boxes.take([0, 1, 2, 1, 2, 3, 0, 3] if order == "xy" else [0, 1, 0, 3, 2, 3, 2, 1], axis=1)


def check_numbers(values: Floats, place: Callable[[int], str]) -> None:
    """`place` names where a row of `values` came from."""
    if values.size and not -limits.MAGNITUDE <= values.min() <= values.max() <= limits.MAGNITUDE:
        at = tuple(np.argwhere(~(np.abs(values) <= limits.MAGNITUDE))[0])
        raise InputError(
            f"{place(int(at[0]))}: {values[at]} is not a finite number within ±{limits.MAGNITUDE:,.0f}. "
            "Mend or remove that shape, and check the program that wrote it."
        )


def is_fraction(values: Floats) -> bool:
    """Whether these are shares of an image's size, with room for boxes that stick out."""
    if not values.size or values.flat[-1] >= 10 or not (values.min() > -10 and 0 < values.max() < 10):
        return False
    inside = np.count_nonzero((values >= -1) & (values < 2))
    return bool(inside >= 0.95 * values.size and (values != np.floor(values)).any())


def refuse_text_options(source: Source, side: Side) -> None:
    if side.box in ("quad", "polygon") or "text" in (side.fields or ""):
        option = side.flag("fields" if "text" in (side.fields or "") else "box")
        raise InputError(f"{source.path} holds boxes of objects, with no outlines or texts. Drop {option}.")
