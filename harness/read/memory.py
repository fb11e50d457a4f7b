"""Gathers records in memory into the table."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from harness.arrays import Ints, offsets
from harness.errors import InputError
from harness.read.dump import Codes, corners
from harness.read.record_columns import COLUMNS, TYPES, Chunk, convert, labels
from harness.shapes import Kind, Shapes

LONE_CLASS = "object"


@dataclass
class Records:
    """One side's shapes, gathered batch by batch. Everything is copied, so callers may reuse their buffers."""

    kind: Kind
    place: str
    box: str | None = None
    images: dict[str, int] = field(default_factory=dict)
    chunks: list[Chunk] = field(default_factory=list)

    def add(self, data: Any, *, numbered: bool = True) -> None:
        """Takes records by image id, a list of records, or one flat table with a column `image`."""
        if hasattr(data, "keys") and "image" in data and not isinstance(data["image"], Mapping | str):
            chunk, counts = self._converted([data], self.place)
            names, image = _encode(labels([data["image"]]), self.place)
            if len(image) != counts[0]:
                raise InputError(f"{self.place}: `image` has {len(image)} rows, for {counts[0]} shapes.")
            self.chunks.append(chunk | {"image": self._numbered(names)[image]})
            return
        named = {}
        for image_id, record in self._by_image(data, numbered):
            if (name := _name(image_id)) in named:
                raise InputError(f"{self.place}: the image {name!r} comes twice. Give each image once.")
            named[name] = record
        try:
            groups = [(named, convert(list(named.values()), self.kind, self.box))] if named else []
        except InputError:  # One by one, records may differ in their columns, and a fault gets its image.
            groups = [
                ({name: None}, self._converted([named[name]], f"{self.place}, image {name!r}"))
                for name in named
            ]
        for images, (chunk, counts) in groups:
            self.chunks.append(chunk | {"image": self._numbered(images).repeat(counts)})

    def _converted(self, records: list[Any], place: str) -> tuple[Chunk, list[int]]:
        try:
            return convert(records, self.kind, self.box)
        except InputError as error:
            raise InputError(f"{place}: {error}{'.' * (str(error)[-1] not in '.?')}") from None

    def extend(self, other: "Records") -> None:
        position = self._numbered(other.images)
        self.chunks += [chunk | {"image": position[chunk["image"]]} for chunk in other.chunks]

    def table(self) -> Shapes:
        filled = [chunk for chunk in self.chunks if len(chunk["sides"])]
        parts = defaultdict(list)
        for name in {name for chunk in filled for name in chunk}:
            for chunk in filled:
                if name not in chunk and TYPES.get(name) is not bool:
                    key = next(key for key, column in COLUMNS[self.kind].items() if column == name)
                    raise InputError(
                        f"{self.place}: only some images have `{key}`. Give it for all, or none."
                    )
                parts[name].append(chunk[name] if name in chunk else np.zeros(len(chunk["sides"]), bool))
        nothing = np.zeros(0, np.int64)
        columns: dict[str, Any] = {
            "image": nothing,
            "sides": nothing,
            "xy": np.zeros((0, 2)),
            "label": nothing,
        }
        if filled:
            columns = {
                name: arrays[0] if len(arrays) == 1 else np.concatenate(arrays)
                for name, arrays in parts.items()
            }
        names: list[str] = []
        if "label" in columns:
            names, columns["label"] = _encode(columns["label"], self.place)
        if self.kind == "objects":
            boxes, columns["box_area"] = corners(columns["xy"].reshape(-1, 4), self.box)
            columns["xy"] = boxes.reshape(-1, 2)
            if "label" not in columns:
                names, columns["label"] = [LONE_CLASS], np.zeros(len(boxes), np.int64)
            if "crowd" in columns:
                columns["ignore"] = columns["crowd"] | columns.get("ignore", False)
        return Shapes(
            self.kind, list(self.images), start=offsets(columns.pop("sides")), labels=names, **columns
        )

    def _numbered(self, images: Iterable[str]) -> Ints:
        return np.array([self.images.setdefault(image, len(self.images)) for image in images], np.int64)

    def _by_image(self, data: Any, numbered: bool) -> Any:
        if isinstance(data, Mapping):
            return data.items()
        if not isinstance(data, Sequence | np.ndarray):
            raise InputError(
                f"{self.place}: give a path, a dict of records by image id, or a list of records."
            )
        ids = [record.get("image_id") if hasattr(record, "get") else None for record in data]
        if all(image_id is not None for image_id in ids):
            return zip(ids, data, strict=True)
        if not numbered or any(image_id is not None for image_id in ids):
            raise InputError(
                f"{self.place}: each image needs an id. Pass a dict by id, or give records `image_id`."
            )
        return enumerate(data)


def _encode(array: Any, place: str) -> tuple[list[str], Ints]:
    if array.dtype == object:
        codes = Codes()
        index = codes.of(array.tolist())
        if odd := [value for value in codes if not isinstance(value, str | int)]:
            raise InputError(f"{place}: {odd[0]!r} is neither a text nor a whole number.")
        return list(map(str, codes)), index
    if len(array) and array.min() >= 0 and array.max() < 1 << 20:
        present = np.bincount(array) > 0
        return list(map(str, np.flatnonzero(present).tolist())), (np.cumsum(present) - 1)[array]
    distinct, index = np.unique(array, return_inverse=True)
    return list(map(str, distinct.tolist())), index


def _name(image_id: Any) -> str:
    """Takes a one-element tensor too, as torchvision's data sets give."""
    return str(image_id if isinstance(image_id, str | int) else np.asarray(image_id).item())
