"""Builds a table from what a labelling tool draws: boxes, rotated boxes, polygons, ellipses and masks."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np

from harness.errors import InputError
from harness.read import limits
from harness.read.dump import outlines
from harness.read.format import Files
from harness.read.parsing.figures import BOX, ROTATED, Figure
from harness.read.parsing.gathering import Gathering, rectangle
from harness.read.wording import clipped
from harness.shapes import Shapes

Facts = tuple[str, float | None, bool, bool]
"""A class or a text, a score, and whether the shape is difficult or a crowd."""


class Drawings:
    """Call `image`, then `add` for each of its figures, and `table` at the end.

    Every object has its bounding box. One rotated box makes the table oriented, and one polygon, ellipse or mask
    gives it masks. If the task is text, the figures are outlines.
    """

    def __init__(self, files: Files) -> None:
        self.is_text, self.is_scored = files.task in ("text", "words"), not files.side.is_truth
        self._found = Gathering("text" if self.is_text else "objects", files.place)
        self._pending: dict[Hashable, tuple[list[Figure], Facts]] = {}
        self._rows = 0
        self._rotated: dict[int, Figure] = {}
        self._masks: dict[int, Any] = {}
        self._has_masks = False
        self.count = self._found.count

    def image(self, name: str, width: float | None = None, height: float | None = None) -> None:
        self._flush()
        if not all(abs(side or 0) <= limits.MAGNITUDE for side in (width, height)):
            raise InputError(
                f"{self._found.place}, image {clipped(name)}: {width}x{height} is no size. Mend it."
            )
        self._found.image(name, width, height)

    def leave_out(self, noun: str, why: str = "") -> None:
        self.count("left out {}" + why, noun)

    def add(
        self,
        figure: Figure | None,
        label: str,
        score: float | None = None,
        *,
        group: Hashable = None,
        ignore: bool = False,
        crowd: bool = False,
    ) -> None:
        """Figures of one class and one group are parts of one object, unless they are boxes."""
        if figure is None:
            self.leave_out("empty mask")
            return
        alone = group is None or self.is_text or figure.noun in (BOX, ROTATED)
        facts = label, score if self.is_scored else None, ignore, crowd
        self._pending.setdefault(len(self._pending) if alone else (label, group), ([], facts))[0].append(
            figure
        )

    def table(self) -> Shapes:
        self._flush()
        table = self._found.table()
        if self._has_masks:
            table = replace(table, masks=np.fromiter(map(self._masks.get, range(len(table))), object))
        if not self._rotated:
            return table
        quads = outlines(table.boxes)
        quads[list(self._rotated)] = [figure.outline for figure in self._rotated.values()]
        return replace(table, xy=quads.reshape(-1, 2), start=4 * np.arange(len(table) + 1), oriented=True)

    def _flush(self) -> None:
        for parts, (label, score, ignore, crowd) in self._pending.values():
            first = parts[0]
            xy = first.bounds
            if self.is_text:
                xy = first.outline or rectangle(*xy)
                self.count("took the bounding boxes of {}", "mask", first.mask is not None)
            elif first.noun != BOX:
                self._keep(parts)
                left, top, right, bottom = zip(*(part.bounds for part in parts), strict=True)
                xy = min(left), min(top), max(right), max(bottom)
            self._found.add(xy, label, score, ignore=ignore, crowd=crowd)
            self._rows += 1
        self._pending = {}

    def _keep(self, parts: list[Figure]) -> None:
        """What a bounding box does not say."""
        if parts[0].noun == ROTATED:
            self._rotated[self._rows] = parts[0]
            self.count("kept the angles of {}", ROTATED)
        else:
            self._has_masks = True
            for part in parts:
                self.count("took the bounding boxes of {}, and kept the shapes as masks", part.noun)
        if len(parts) > 1:
            self.count("joined the parts of {} by their group", "object")
        polygons, masks = [part.outline for part in parts if part.outline], [p.mask for p in parts if p.mask]
        self._masks[self._rows] = self._union(masks, polygons) if masks else polygons

    def _union(self, masks: list[dict[str, Any]], polygons: list[Any]) -> dict[str, Any]:
        if len(masks) == 1 and not polygons:
            return masks[0]
        from pycocotools import mask

        from harness.masks import FARTHEST

        if any(abs(value) > FARTHEST for each in polygons for value in each):
            raise InputError(f"{self._found.place}: a polygon reaches past ±{FARTHEST:,}. Mend it.")
        size, polygons = masks[0]["size"], [list(each) for each in polygons if len(each) > 4]
        return dict(
            mask.merge([rle for some in (masks, polygons) if some for rle in mask.frPyObjects(some, *size)])
        )
