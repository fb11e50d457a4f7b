"""Gathers records in memory into the table."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from harness.arrays import Ints, offsets
from harness.errors import InputError
from harness.read.dump import BOX_WORDS, LONE_CLASS, Codes, Dump, Numbering, are_numbers, corners, is_fraction
from harness.read.memory.columns import COLUMNS, FLAGS, LVIS_LISTS, Chunk, convert, labels, to_numpy
from harness.read.options import RELATIVE_BOXES, Side
from harness.read.parsing.object_outlines import boxes_from_masks, oriented_if_quadrilaterals
from harness.read.wording import counted
from harness.shapes import Federation, Kind, Shapes


@dataclass
class Records:
    """One side's shapes, gathered batch by batch. Everything is copied, so callers may reuse their buffers."""

    kind: Kind
    place: str
    side: Side
    images: dict[str, int] = field(default_factory=dict)
    chunks: list[Chunk] = field(default_factory=list)
    sizes: dict[str, tuple[float, float]] = field(default_factory=dict)
    file_names: dict[str, str] = field(default_factory=dict)
    centred: bool = False
    """The records are Hugging Face's targets, whose boxes are centres and sizes in fractions."""
    keypoints: bool = False
    lists: dict[str, list[list[str]]] = field(default_factory=dict)
    """By image, the classes in each of `LVIS_LISTS`."""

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
            named[name] = _with_original_areas(record, f"{self.place}, image {name!r}")
        try:
            groups = [(named, convert(list(named.values()), self.kind, self.side))] if named else []
        except InputError:  # One by one, records may differ in their columns, and a fault gets its image.
            groups = [
                ({name: None}, self._converted([named[name]], f"{self.place}, image {name!r}"))
                for name in named
            ]
        for images, (chunk, counts) in groups:
            self.chunks.append(chunk | {"image": self._numbered(images).repeat(counts)})
        for name, record in named.items():
            if self.kind == "objects":
                self.keypoints |= "keypoints" in record
                if LVIS_LISTS[0] in record:
                    lists = (to_numpy(record.get(key, ())).ravel().tolist() for key in LVIS_LISTS)
                    self.lists[name] = [list(map(str, each)) for each in lists]
            if isinstance(record, str):
                continue
            if isinstance(path := record.get("file_name", record.get("image")), str):
                self.file_names[name] = path
            if "orig_size" in record:
                self.sizes[name] = _size(record, "orig_size", f"{self.place}, image {name!r}")
                self.centred |= "class_labels" in record

    def _converted(self, records: list[Any], place: str) -> tuple[Chunk, list[int]]:
        try:
            return convert(records, self.kind, self.side)
        except InputError as error:
            raise InputError(f"{place}: {error}{'.' * (str(error)[-1] not in '.?')}") from None

    def extend(self, other: "Records") -> None:
        self.kind = other.kind if other.images else self.kind
        position = self._numbered(other.images)
        self.sizes |= other.sizes
        self.file_names |= other.file_names
        self.centred |= other.centred
        self.keypoints |= other.keypoints
        self.lists |= other.lists
        self.chunks += [chunk | {"image": position[chunk["image"]]} for chunk in other.chunks]

    def numbered_from(self, first: int) -> "Records":
        """For images that go by their position alone, so that they can follow others."""
        names = {image: str(first + position) for image, position in self.images.items()}
        return replace(
            self,
            images={names[image]: position for image, position in self.images.items()},
            sizes={names[image]: size for image, size in self.sizes.items()},
            file_names={names[image]: path for image, path in self.file_names.items()},
        )

    def dump(self) -> Dump:
        filled = [chunk for chunk in self.chunks if len(chunk["sides"])]
        columns, notices = self._joined(filled), []
        for name in columns.keys() & FLAGS:
            if gaps := int(np.isnan(columns[name]).sum()):
                notices.append(f"took {counted(gaps, 'missing value')} of `{self._key(name)}` as 0")
            columns[name] = columns[name] == 1
        names: list[str] = []
        beside = None
        if "name" in columns:
            beside = dict(zip(columns["label"].tolist(), map(str, columns.pop("name")), strict=True))
        if "label" in columns:
            names, columns["label"] = _encode(columns["label"], self.place)
        numbering: Numbering | None = None
        box = self.side.box or ("yolo" if self.centred and is_fraction(columns["xy"]) else "xyxy")
        if self.kind == "objects":
            boxes, columns["box_area"] = corners(columns["xy"].reshape(-1, 4), box)
            columns["xy"] = boxes.reshape(-1, 2)
            numbering = "own" if are_numbers(names) else None
            if "label" not in columns:
                names, columns["label"], numbering = [LONE_CLASS], np.zeros(len(boxes), np.int64), "none"
            if "crowd" in columns:
                columns["ignore"] = columns["crowd"] | columns.get("ignore", False)
        sizes = (
            np.array([self.sizes.get(image, (np.nan, np.nan)) for image in self.images])
            if self.sizes
            else None
        )
        start = offsets(columns.pop("sides"))
        table = Shapes(self.kind, list(self.images), start=start, labels=names, sizes=sizes, **columns)
        if len(set(self.file_names.values())) == len(self.images):
            table = replace(table, file_names=[self.file_names[image] for image in self.images])
        layout = {"objects": BOX_WORDS[box], "text": "outlines", "words": "texts"}[self.kind]
        if self.kind == "objects":
            table = self._with_outlines(table)
            layout = "oriented boxes" if table.oriented else "masks" if table.rasterised else layout
        relative = box in RELATIVE_BOXES or None
        return Dump(table, "ids", layout, relative, numbering, names_beside=beside).noting(*notices)

    def _with_outlines(self, table: Shapes) -> Shapes:
        absent, not_exhaustive = ({image: each[n] for image, each in self.lists.items()} for n in (0, 1))
        federation = Federation(absent, not_exhaustive, {}) if self.lists else None
        table = replace(table, keypoints=self.keypoints, federation=federation)
        if table.masks is not None and np.isnan(table.xy).all():
            table = oriented_if_quadrilaterals(table)
        return boxes_from_masks(table, self.side, self.place)

    def _joined(self, chunks: list[Chunk]) -> dict[str, Any]:
        if not chunks:
            nothing = np.zeros(0, np.int64)
            return {"image": nothing, "sides": nothing, "xy": np.zeros((0, 2)), "label": nothing}
        parts = defaultdict(list)
        for name in {name for chunk in chunks for name in chunk}:
            if name == "name" and not all(name in chunk for chunk in chunks):
                continue
            for chunk in chunks:
                if name not in chunk and name not in FLAGS:
                    raise InputError(
                        f"{self.place}: only some images have `{self._key(name)}`. Give it for all, or none."
                    )
                parts[name].append(chunk[name] if name in chunk else np.zeros(len(chunk["sides"])))
        return {
            name: arrays[0] if len(arrays) == 1 else np.concatenate(arrays) for name, arrays in parts.items()
        }

    def _key(self, column: str) -> str:
        return COLUMNS[self.kind].get(column, column).split()[0]

    def _numbered(self, images: Iterable[str]) -> Ints:
        return np.array([self.images.setdefault(image, len(self.images)) for image in images], np.int64)

    def _by_image(self, data: Any, numbered: bool) -> Any:
        if isinstance(data, Mapping):
            if "boxes" in data and not isinstance(data["boxes"], Mapping | str):
                raise InputError(
                    f"{self.place}: this is one record. Give a list, with a record for each image."
                )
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
            worst = next((value for value in odd if not isinstance(value, float) or value % 1), odd[0])
            raise InputError(f"{place}: {worst!r} is neither a text nor a whole number.")
        return list(map(str, codes)), index
    if len(array) and array.min() >= 0 and array.max() < 1 << 20:
        present = np.bincount(array) > 0
        return list(map(str, np.flatnonzero(present).tolist())), (np.cumsum(present) - 1)[array]
    distinct, index = np.unique(array, return_inverse=True)
    return list(map(str, distinct.tolist())), index


def _with_original_areas(record: Any, place: str) -> Any:
    """Hugging Face's targets give `area` in the pixels of the resized picture."""
    if not hasattr(record, "keys") or not all(
        key in record for key in ("class_labels", "area", "size", "orig_size")
    ):
        return record
    original, resized = (np.prod(_size(record, key, place)) for key in ("orig_size", "size"))
    return {**record, "area": to_numpy(record["area"]) * (original / resized)}


def _size(record: Any, key: str, place: str) -> tuple[float, float]:
    size = to_numpy(record[key])
    if size.shape != (2,) or size.dtype.kind not in "iuf" or not (size > 0).all():
        raise InputError(f"{place}: `{key}` should be the image's height and width.")
    return float(size[1]), float(size[0])


def _name(image_id: Any) -> str:
    """Takes a one-element tensor too, as torchvision's data sets give."""
    return str(image_id if isinstance(image_id, str | int) else to_numpy(image_id).item())
