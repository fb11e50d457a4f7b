"""Arrays and lists, turned into the table. docs/python.md gives the forms."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from harness.arrays import Floats, Ints, offsets
from harness.errors import InputError, did_you_mean
from harness.read.dump import Codes, corners, outlines
from harness.shapes import Kind, Shapes

COLUMNS: dict[Kind, dict[str, str]] = {
    "objects": {
        "labels": "label",
        "scores": "score",
        "difficult": "ignore",
        "iscrowd": "crowd",
        "area": "stated_area",
    },
    "text": {"texts": "label", "scores": "score", "ignore": "ignore"},
    "words": {"texts": "label", "scores": "score", "ignore": "ignore"},
}
TYPES = {"score": np.float64, "stated_area": np.float64, "ignore": bool, "crowd": bool}
LONE_CLASS = "object"


@dataclass
class Records:
    """One side's shapes, gathered batch by batch. Everything is copied, so callers may reuse their buffers."""

    kind: Kind
    place: str
    box: str | None = None
    images: dict[str, int] = field(default_factory=dict)
    chunks: list[dict[str, Any]] = field(default_factory=list)

    def add(self, data: Any, *, numbered: bool = True) -> None:
        """Takes records by image id, a list of records, or one flat table with a column `image`."""
        if hasattr(data, "keys") and "image" in data and not isinstance(data["image"], Mapping | str):
            names, image = _encode(data["image"], self.place)
            chunk = self._chunk(data, self.place)
            self._check_length("image", image, chunk, self.place)
            self.chunks.append(chunk | {"image": self._numbered(names)[image]})
            return
        for image_id, record in self._by_image(data, numbered):
            name = _name(image_id)
            if name in self.images:
                raise InputError(f"{self.place}: the image {name!r} comes twice. Give each image once.")
            chunk = self._chunk(record, f"{self.place}, image {name!r}")
            self.chunks.append(chunk | {"image": np.full(len(chunk["sides"]), self._numbered([name]))})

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
        labels: list[str] = []
        if "label" in columns:
            labels, columns["label"] = _encode(columns["label"], self.place)
        if self.kind == "objects":
            boxes, columns["box_area"] = corners(columns["xy"].reshape(-1, 4), self.box)
            columns["xy"] = boxes.reshape(-1, 2)
            if "label" not in columns:
                labels, columns["label"] = [LONE_CLASS], np.zeros(len(boxes), np.int64)
            if "crowd" in columns:
                columns["ignore"] = columns["crowd"] | columns.get("ignore", False)
        return Shapes(
            self.kind, list(self.images), start=offsets(columns.pop("sides")), labels=labels, **columns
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
        ids = [record.get("image_id") if isinstance(record, Mapping) else None for record in data]
        if all(image_id is not None for image_id in ids):
            return zip(ids, data, strict=True)
        if not numbered or any(image_id is not None for image_id in ids):
            raise InputError(
                f"{self.place}: each image needs an id. Pass a dict by id, or give records `image_id`."
            )
        return enumerate(data)

    def _chunk(self, record: Any, place: str) -> dict[str, Any]:
        if self.kind == "words" and isinstance(record, str):
            record = {"texts": [record]}
        if not hasattr(record, "keys"):
            raise InputError(
                f"{place}: a record is a dict such as {{'boxes': ...}}, not a {type(record).__name__}."
            )
        known = COLUMNS[self.kind]
        for key in (
            record.keys() - known.keys() if isinstance(record, Mapping) else set(record) - known.keys()
        ):
            if (f"{key}s" in known and f"{key}s" not in record) or key == "crowd":
                raise InputError(f"{place}: `{key}` is not a column.{did_you_mean(key, known)}")
        try:
            chunk = self._geometry(record, place)
            for key, name in known.items():
                if key in record and record[key] is not None:
                    chunk[name] = (
                        _labels(record[key])
                        if name == "label"
                        else np.asarray(record[key]).astype(TYPES[name])
                    )
                    self._check_length(key, chunk[name], chunk, place)
        except InputError:
            raise
        except (TypeError, ValueError, RuntimeError) as error:
            raise InputError(f"{place}: a column does not convert to a NumPy array ({error}).") from None
        return chunk

    def _geometry(self, record: Any, place: str) -> dict[str, Any]:
        if self.kind == "words":
            if len(record.get("texts", ())) != 1:
                raise InputError(f"{place}: a cropped word is one text, or a record with one in `texts`.")
            return {"xy": np.zeros((0, 2)), "sides": np.zeros(1, np.int64)}
        if self.kind == "text" and "polygons" in record:
            polygons = [np.asarray(polygon, np.float64).reshape(-1, 2) for polygon in record["polygons"]]
            sides = np.array(list(map(len, polygons)), np.int64)
            if not sides.all():
                raise InputError(f"{place}: a polygon has no vertices.")
            return {"xy": np.concatenate([np.zeros((0, 2)), *polygons]), "sides": sides}
        if "boxes" not in record:
            raise InputError(f"{place}: the record has no `boxes`{' or `polygons`' * (self.kind == 'text')}.")
        boxes = _numbers(record["boxes"])
        if self.kind == "text" and boxes.shape[1:] in ((8,), (4, 2)):
            return {"xy": boxes.reshape(-1, 2), "sides": np.full(len(boxes), 4)}
        if boxes.size and boxes.shape[1:] != (4,):
            raise InputError(
                f"{place}: `boxes` has the shape {boxes.shape}. It takes one row of 4 numbers a box."
            )
        boxes = boxes.reshape(-1, 4)
        if self.kind == "text":
            return {
                "xy": outlines(corners(boxes, self.box)[0]).reshape(-1, 2),
                "sides": np.full(len(boxes), 4),
            }
        return {"xy": boxes.reshape(-1, 2), "sides": np.full(len(boxes), 2)}

    @staticmethod
    def _check_length(key: str, column: Any, chunk: dict[str, Any], place: str) -> None:
        if column.shape != chunk["sides"].shape:
            raise InputError(
                f"{place}: `{key}` has the shape {column.shape}, for {len(chunk['sides'])} shapes."
            )


def _numbers(values: Any) -> Floats:
    array = np.asarray(values)
    return np.array(array.tolist() if array.dtype == object else array, np.float64)


def _labels(values: Any) -> Any:
    """Text stays Python's own strings, since NumPy's drop trailing nulls and pad to the longest."""
    if isinstance(values, list | tuple) and values and isinstance(values[0], str):
        return np.array(values, object)
    array = np.asarray(values)
    whole = array.dtype.kind in "iub" or (array.dtype.kind == "f" and (array == np.rint(array)).all())
    return array.astype(np.int64 if whole else object)


def _encode(values: Any, place: str) -> tuple[list[str], Ints]:
    array = (
        values if isinstance(values, np.ndarray) and values.dtype in (np.int64, object) else _labels(values)
    )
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
