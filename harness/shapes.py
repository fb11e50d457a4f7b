"""The columnar table that every reader fills and every protocol reads: one row per shape."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from harness.arrays import Bools, Floats, Ints, offsets, spans

Kind = Literal["objects", "text", "words"]
"""The task."""
Geometry = Literal["box", "outline", "none"]
"""What the vertices are. Objects may have masks besides."""
DONT_CARE = "###"
STANDS_FOR = "\x1f"
"""In a lexicon's entry, it stands between a spelling and the word that a pair list gives for that."""
OPTIONAL_COLUMNS = (
    "label",
    "score",
    "ignore",
    "crowd",
    "box_area",
    "stated_area",
    "masks",
    "angle",
    "position",
)


@dataclass(frozen=True, eq=False)
class Federation:
    """LVIS labels only some classes in each image. Images and classes go by their names."""

    absent: dict[str, list[str]]
    """For each image, the classes that it is known not to hold."""
    not_exhaustive: dict[str, list[str]]
    """For each image, the classes of which only some objects are labelled."""
    frequency: dict[str, str]
    """For each class: r, c or f, for rare, common or frequent."""

    def renamed(self, names: Mapping[str, str]) -> "Federation":
        absent, not_exhaustive = (
            {image: [names.get(label, label) for label in labels] for image, labels in lists.items()}
            for lists in (self.absent, self.not_exhaustive)
        )
        return Federation(absent, not_exhaustive, {names.get(k, k): v for k, v in self.frequency.items()})

    def content(self, images: list[str], labels: list[str]) -> bytes:
        lists = [
            sorted(each.get(image, ())) for image in images for each in (self.absent, self.not_exhaustive)
        ]
        return ascii([lists, sorted((label, self.frequency.get(label)) for label in labels)]).encode()


@dataclass(frozen=True, eq=False)
class Shapes:
    """One side of a comparison. Rows are in file order.

    `kind` is the task, and `geometry` says what the vertices are. A box has two, its top left and bottom
    right corners as written. An outline has all of its own, a rectangle as four corners clockwise from the top
    left. A cropped word has none, and is the only row of its image.
    Predictions share the ground truth's `images`, and for objects their `labels`
    start with the ground truth's, so that equal indices mean the same image or class.
    """

    kind: Kind
    images: list[str]
    """Image ids, in `image_order`, those without shapes too."""
    image: Ints
    """Each row's index into `images`."""
    xy: Floats
    """The vertices of all rows, joined: shape (vertices, 2)."""
    start: Ints
    """Row i has the vertices `xy[start[i]:start[i + 1]]`."""
    labels: list[str]
    """The class names, or the distinct texts."""
    label: Ints | None = None
    """Each row's index into `labels`. None for text shapes that come without transcriptions."""
    score: Floats | None = None
    ignore: Bools | None = None
    """Ground truth only, and always set there: a difficult object, a crowd or a don't-care."""
    crowd: Bools | None = None
    box_area: Floats | None = None
    """Width times height where the file gave those: subtracting corners can miss it in the last bit."""
    stated_area: Floats | None = None
    """COCO's `area`, which decides whether an object is small, medium or large."""
    sizes: Floats | None = None
    """Each image's width and height, NaN where the file gave none: relative coordinates need them."""
    file_names: list[str] | None = None
    """Each image's file, where the ground truth names it apart from its id."""
    class_ids: list[int] | None = None
    """The number that the ground truth's files give to each of `labels`."""
    notices: tuple[str, ...] = ()
    """What the reader skipped, repaired or found missing, with counts."""
    reading: dict[str, str | int] | None = None
    """How the side was read: its `format` and `layout`, and how many `images` and `shapes` it gave."""
    oriented: bool = False
    """Whether objects have outlines, such as oriented boxes, in place of two corners."""
    masks: NDArray[np.object_] | None = None
    """Each object's mask, as COCO's `segmentation` in pixels or as the JSON of that; None where it has none."""
    rasterised: bool = False
    """Whether the masks are checked run lengths, the boxes their bounds and `box_area` their own areas."""
    keypoints: bool = False
    """Whether the file had keypoints too."""
    federation: Federation | None = None
    angle: Floats | None = None
    """For a rotated rectangle, the radians by which its file says that it is turned."""
    position: Ints | None = None
    """Where a scene has put the rows in order of score: numbers that rise in file order."""
    subset: tuple[str, ...] = ()
    """Ground truth only, like the next two: how it was cut down, as terms of the signature."""
    chosen_classes: list[str] | None = None
    """Where only some of `labels` are scored."""
    groups: dict[str, list[str]] | None = None
    """For each way to slice the images, such as by camera, each image's group."""

    def __len__(self) -> int:
        return len(self.image)

    @cached_property
    def sides(self) -> Ints:
        """The number of vertices of each row."""
        return np.diff(self.start)

    @property
    def geometry(self) -> Geometry:
        if self.kind == "words":
            return "none"
        return "outline" if self.kind == "text" or self.oriented else "box"

    @cached_property
    def boxes(self) -> Floats:
        """Rows of left, top, right, bottom: the boxes, or those round the outlines."""
        if self.geometry == "box" or not len(self):
            return self.xy.reshape(-1, 4)
        return np.hstack([extreme.reduceat(self.xy, self.start[:-1]) for extreme in (np.minimum, np.maximum)])

    @property
    def codes(self) -> Ints:
        """`label`, for tables known to have it."""
        assert self.label is not None
        return self.label

    @property
    def ignored(self) -> Bools:
        """`ignore`, for the ground truth."""
        assert self.ignore is not None
        return self.ignore

    @property
    def crowds(self) -> Bools:
        return np.zeros(len(self), bool) if self.crowd is None else self.crowd

    @property
    def file_order(self) -> Ints:
        """A number for each row, rising as in its file."""
        return np.arange(len(self)) if self.position is None else self.position

    @cached_property
    def texts(self) -> list[str]:
        """Each row's class name or text; empty where there is none."""
        if self.label is None:
            return [""] * len(self)
        return [self.labels[index] for index in self.label.tolist()]

    def take(self, rows: Ints) -> "Shapes":
        """The given rows, in the given order, over the same images and labels."""
        sides = self.sides[rows]
        if self.geometry == "box":
            xy = self.boxes.take(rows, axis=0).reshape(-1, 2)
        else:
            xy = self.xy.take(spans(self.start[rows], sides), axis=0)
        columns = {name: getattr(self, name) for name in OPTIONAL_COLUMNS}
        taken = {name: column[rows] for name, column in columns.items() if column is not None}
        return replace(self, image=self.image[rows], xy=xy, start=offsets(sides), **taken)

    def of_images(self, images: Ints) -> tuple["Shapes", Ints]:
        """A table of only these images, which are given in order; and the rows that it keeps."""
        place = np.full(len(self.images), -1)
        place[images] = np.arange(len(images))
        rows, indices = np.flatnonzero(place[self.image] >= 0), images.tolist()

        def picked(column: list[str]) -> list[str]:
            return [column[index] for index in indices]

        table = replace(
            self.take(rows),
            images=picked(self.images),
            image=place[self.image[rows]],
            sizes=None if self.sizes is None else self.sizes[images],
            file_names=self.file_names and picked(self.file_names),
            groups=self.groups and {name: picked(column) for name, column in self.groups.items()},
        )
        return table, rows


def image_order(ids: Iterable[str]) -> list[str]:
    """Ids by number if all are numbers, else as text. COCO breaks tied scores in this order."""
    ordered = sorted(ids)
    if all(map(str.isdecimal, ordered)):
        ordered.sort(key=lambda image: (len(digits := image.lstrip("0")), digits))
    return ordered


def subset_term(key: str, names: list[str]) -> str:
    """One word of a signature, such as `classes=cat,traffic%20light`."""
    plain = (
        "".join(c if c.isprintable() and c not in " ,%`" else f"%{ord(c):02X}" for c in name)
        for name in names
    )
    return f"{key}={','.join(plain)}"
