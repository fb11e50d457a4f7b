"""COCO's annotations and results, as columns."""

import re
import struct
from contextlib import suppress
from copy import copy
from itertools import starmap
from typing import Any

import msgspec
import numpy as np

from harness.arrays import Floats
from harness.errors import InputError
from harness.forking import can_fork, in_halves
from harness.read.dump import Codes, Columns, check_numbers, corners
from harness.read.options import Side
from harness.read.parsing.json_data import WHOLE, batches, decode, halves
from harness.read.parsing.numbers import floats
from harness.read.parsing.object_outlines import rotated_corners, turned
from harness.shapes import Shapes

EXPECTED = "COCO's images, categories and annotations, or a list of {image_id, category_id, bbox, score}"
NO_BOX, NOTHING = (float("nan"),) * 4, msgspec.Raw()
_pack_box = struct.Struct("4d").pack
_has_digit = re.compile(rb"\d").search


class Result(msgspec.Struct, gc=False):
    """Most dumps hold no more than this, and a small record is quicker to make."""

    image_id: int | str
    category_id: int | str
    bbox: tuple[float, float, float, float]
    score: float | None = None


class Record(msgspec.Struct, gc=False):
    image_id: int | str
    category_id: int | str
    bbox: tuple[float, ...] | None = None
    score: float | None = None
    file_name: str | int | None = None
    area: float | None = None
    iscrowd: bool | int | None = False
    ignore: Any = None
    segmentation: msgspec.Raw = NOTHING
    """Left as JSON, since boxes are scored without it."""
    poly: msgspec.Raw = NOTHING
    rbox: msgspec.Raw = NOTHING


class Records:
    """Reads a JSON list into `columns`. With `named`, an image is its id and its file name."""

    def __init__(self, columns: Columns, images: Codes, side: Side, keys: frozenset[str]) -> None:
        self.columns, self.images, self.side = columns, images, side
        self.oriented = bool(keys & {"poly", "rbox"})
        self.named = self.in_data_set = self.federated = self.masks = self.keypoints = False

    def read(self, data: bytes, *, as_text: bool = False) -> None:
        """`as_text` makes the id 12 and the id "12" one."""
        # Plain results have no n in them, and one byte is found many times faster than a word.
        if b"n" in data:
            self.masks = b'"segmentation"' in data
            self.keypoints = bool(re.search(rb'"keypoints"\s*+:\s*+\[\s*+[-\d\[]', data))
        # Masks stay JSON, which would cost more to send between processes than to decode.
        if can_fork() and not self.masks and len(parts := halves(data)) > 1:
            with suppress(
                InputError
            ):  # Reading the list whole tells a bad cut from a fault, and numbers its record.
                for columns, images in in_halves(lambda own: self._apart(data, own[0], as_text), parts):
                    self.columns.extend(columns, self.images.of(images))
                return
        self._read(data, WHOLE, as_text)

    def _apart(self, data: bytes, part: slice, as_text: bool) -> tuple[Columns, Codes]:
        apart = copy(self)
        apart.columns, apart.images = Columns("objects", self.columns.place), Codes()
        apart._read(data, part, as_text)
        return apart.columns, apart.images

    def _read(self, data: bytes, part: slice, as_text: bool) -> None:
        plain = not (self.masks or self.keypoints or self.oriented or self.named or self.side.is_truth)
        records: list[Any]
        kind: Any = list[Result] if plain else list[Record]
        for records in filter(None, batches(data, kind, self.columns.place, EXPECTED, part)):
            image_ids, class_ids = [r.image_id for r in records], [r.category_id for r in records]
            if self.named:
                image_ids = [(r.image_id, r.file_name or "") for r in records]
            image = self.images.of(map(str, image_ids) if as_text else image_ids)
            label = self.columns.labels.of(map(str, class_ids) if as_text else class_ids)
            masks = _masks(records) if self.masks else None
            shape = self._outlines(records) if self.oriented else self._boxes(records, masks)
            more = self._truth_columns(records) if self.side.is_truth else {"score": self._scores(records)}
            if self.in_data_set and self.masks and not self.side.is_truth:
                # What loadRes makes of bare masks has boxes too, but keeps the masks' own areas.
                more["stated_area"] = self._areas(records)
            self.columns.add(image, label=label, masks=masks, **shape, **more)

    def _place(self, row: int) -> str:
        return f"{self.columns.place}, record {self.columns.rows + row + 1}"

    def _boxes(self, records: list[Any], masks: Any) -> dict[str, Any]:
        """NaN where a mask stands in for the box."""
        given = [r.bbox for r in records]
        try:
            boxes = np.frombuffer(b"".join(starmap(_pack_box, given))).reshape(-1, 4)
            check_numbers(boxes, self._place)
        except (struct.error, TypeError):
            for row, box in enumerate(given):
                if len(box) != 4 if box else masks is None or masks[row] is None:
                    fault = f"a `bbox` of {len(box)} numbers" if box else "no `bbox` and no `segmentation`"
                    fault += ", and no protocol scores keypoints" * self.keypoints
                    raise InputError(
                        f"{self._place(row)} has {fault}. Give x, y, width and height."
                    ) from None
            boxes = (
                np.array([box or NO_BOX for box in given]) if any(given) else np.tile(NO_BOX, (len(given), 1))
            )
            check_numbers(np.nan_to_num(boxes), self._place)
        xy, area = corners(boxes, self.side.box or "xywh")
        return {"xy": xy, "box_area": area}

    def _outlines(self, records: list[Record]) -> dict[str, Any]:
        """As Ultralytics writes oriented boxes."""
        key, width = ("poly", 8) if records[0].poly else ("rbox", 5)
        try:
            text = b"[%b]" % b",".join([getattr(record, key) for record in records])
            values = np.array(msgspec.json.decode(text), float).reshape(len(records), width)
        except (msgspec.DecodeError, ValueError, TypeError):
            raise InputError(
                f"{self.columns.place}: each record needs a `{key}` of {width} numbers."
            ) from None
        check_numbers(values, self._place)
        return {"xy": values if key == "poly" else rotated_corners(values), "sides": np.full(len(records), 4)}

    def _truth_columns(self, records: list[Record]) -> dict[str, Any]:
        crowd = np.array([bool(record.iscrowd) for record in records])
        # pycocotools overwrites `ignore`, and the LVIS API heeds it.
        ignore = np.array([bool(record.ignore) for record in records]) if self.federated else crowd & False
        return {"crowd": crowd & ~ignore, "ignore": crowd | ignore, "stated_area": self._areas(records)}

    def _areas(self, records: list[Record]) -> Floats:
        stated = np.array([record.area for record in records], float)
        check_numbers(np.sqrt(np.abs(np.nan_to_num(stated))), self._place)
        return stated

    def _scores(self, records: list[Result]) -> Floats | None:
        scores: list[Any] = [record.score for record in records]
        try:
            values = floats(scores)
        except struct.error:
            if scores.count(None) == len(scores):
                return None
            raise InputError(
                f"{self._place(scores.index(None))} has no score. Give all one, or none."
            ) from None
        check_numbers(values, self._place)
        return values


def _masks(records: list[Record]) -> Any:
    """Tools for boxes write an empty list."""
    given = [record.segmentation for record in records]
    return np.fromiter(
        [mask if len(mask) > 40 or _has_digit(mask) else None for mask in given], object, len(given)
    )


def with_cvat_rotations(table: Shapes, annotations: bytes, place: str) -> Shapes:
    """CVAT has them among an annotation's attributes."""

    class Attributes(msgspec.Struct):
        rotation: float | None = None

    class Drawn(msgspec.Struct):
        attributes: Attributes | list[Any] | str | None = None

    stated = [each.attributes for each in decode(annotations, list[Drawn], place, "a `rotation` in degrees")]
    degrees = np.array([getattr(each, "rotation", None) or 0 for each in stated], float)
    check_numbers(degrees, lambda row: f"{place}, record {row + 1}")
    return turned(table, degrees)
