"""A ground truth and a dump, with their geometry worked out on demand and shared by all protocols."""

import hashlib
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np

from harness.arrays import Ints, blocks, count_by, falling_ranks, offsets, order_by
from harness.overlap.outlines import Outlines
from harness.overlap.pairs import near_pairs
from harness.overlap.regions import Regions
from harness.overlap.shares import Shares
from harness.shapes import Kind, Shapes

WordList = list[str] | dict[str, list[str]]
"""One lexicon for the whole set, or one per image."""

# Some scorers round scores to three decimals before they apply a cut-off.
SCORE_ROUNDING = 0.0005 + 1e-12

Kept = TypeVar("Kept")
View = Literal["even-odd", "shoelace", "buffer", "buffer-shoelace", "hull", "pixel-boxes"]


class Traits(NamedTuple):
    """What protocols decide from the whole ground truth, so that a part is scored as the whole would be."""

    polygons: bool
    rectangles: bool

    @staticmethod
    def of(gt: Shapes) -> "Traits":
        if gt.kind != "text" or (gt.sides != 4).any():
            return Traits(polygons=gt.kind == "text", rectangles=False)
        x1, y1, x2, y2, x3, y3, x4, y4 = gt.xy.reshape(-1, 8).T
        across = (y1 == y2) & (x2 == x3) & (y3 == y4) & (x4 == x1)
        down = (x1 == x2) & (y2 == y3) & (x3 == x4) & (y4 == y1)
        return Traits(polygons=False, rectangles=bool((across | down).all()))


class Part(NamedTuple):
    """Some of a scene's rows as a scene of their own, and where they came from."""

    scene: "Scene"
    gt_rows: Ints
    pred_rows: Ints


@dataclass(frozen=True, eq=False)
class Scene:
    """Ground-truth rows go by image. So do text predictions, then by falling score; objects stay in file order."""

    gt: Shapes
    pred: Shapes
    traits: Traits
    min_score: float | None = None
    lexicons: Mapping[str, Callable[[], WordList]] = field(default_factory=dict)
    """Loaders by kind: strong, weak or generic."""
    _shares: dict[View, Shares] = field(default_factory=dict, init=False, repr=False)
    _kept: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    @staticmethod
    def of(
        gt: Shapes,
        pred: Shapes,
        min_score: float | None = None,
        lexicons: Mapping[str, Callable[[], WordList]] | None = None,
    ) -> "Scene":
        if min_score is not None and pred.score is not None and (pred.score < min_score).any():
            scene = Scene.of(gt, pred.take(np.flatnonzero(pred.score >= min_score)), min_score, lexicons)
            near = np.flatnonzero(pred.score >= min_score - SCORE_ROUNDING)
            if gt.kind == "text" and len(near) > len(scene.pred):
                scene._kept["near misses"] = Scene.of(gt, pred.take(near), None, lexicons)
            return scene
        gt = _ordered(gt)
        return Scene(
            gt, pred if gt.kind == "objects" else _ordered(pred), Traits.of(gt), min_score, lexicons or {}
        )

    @property
    def kind(self) -> Kind:
        return self.gt.kind

    @property
    def with_near_misses(self) -> "Scene | None":
        """If any score might round up to `min_score`: a scene that holds those too, and states no cut-off."""
        return self._kept.get("near misses")

    @property
    def images(self) -> list[str]:
        return self.gt.images

    @cached_property
    def truth_digest(self) -> str:
        """Of the ground truth's content, whichever format it came in."""
        gt = self.gt
        used, label = (
            np.unique(gt.codes, return_inverse=True) if gt.label is not None else (gt.image[:0],) * 2
        )
        names = [gt.labels[index] for index in used.tolist()]
        by_name = np.argsort(sorted(range(len(names)), key=names.__getitem__))
        crowds = gt.image[:0] if gt.crowd is None else np.flatnonzero(gt.crowd)
        digest = hashlib.sha256("\0".join([gt.kind, *gt.images, *sorted(names)]).encode(errors="replace"))
        for column in (gt.image, gt.start, gt.xy + 0.0, by_name[label], gt.ignored, crowds, gt.stated_area):
            if column is not None:
                digest.update(np.ascontiguousarray(column, "<f8").ravel().data)
        return digest.hexdigest()[:12]

    def truth_digest_with(self, more: list[bytes]) -> str:
        """Where a protocol reads more of the ground truth than most, such as its masks."""
        digest = self.truth_digest
        return hashlib.sha256(b"\0".join([digest.encode(), *more])).hexdigest()[:12] if more else digest

    @property
    def readings(self) -> dict[str, Any]:
        """How each side was read, as the JSON says under `read`."""
        return {"gt": self.gt.reading, "pred": self.pred.reading}

    def kept(self, key: Hashable, make: Callable[[], Kept]) -> Kept:
        """Whatever a family works out from this scene, made once for all protocols."""
        if key not in self._kept:
            self._kept[key] = make()
        return self._kept[key]

    def part(self, gt_rows: Ints, pred_rows: Ints) -> Part:
        return Part(
            replace(self, gt=self.gt.take(gt_rows), pred=self.pred.take(pred_rows)), gt_rows, pred_rows
        )

    def shards(self, count: int) -> Iterator[Callable[[], Part]]:
        """Makers of at most `count` parts of about equal work, each a run of whole images."""
        sizes = [count_by(side.image, len(self.images)) for side in (self.gt, self.pred)]
        gt_start, pred_start = map(offsets, sizes)
        pred_order = order_by(self.pred.image)
        for images in blocks(sizes[0] + sizes[1], (len(self.gt) + len(self.pred)) // count + 1):
            gt_rows = np.arange(gt_start[images.start], gt_start[images.stop])
            yield partial(self.part, gt_rows, pred_order[pred_start[images.start] : pred_start[images.stop]])

    @cached_property
    def score_ranks(self) -> Ints:
        """0 for the predictions with the highest score, and so on."""
        return falling_ranks(np.zeros(len(self.pred)) if self.pred.score is None else self.pred.score)

    @cached_property
    def outlines(self) -> tuple[Outlines, Outlines]:
        gt, pred = (Outlines(Regions.of_outlines(side.xy, side.start)) for side in (self.gt, self.pred))
        return gt, pred

    @cached_property
    def text_pairs(self) -> tuple[Ints, Ints]:
        gt, pred = self.outlines
        return near_pairs(self.gt.image, gt.written.bounds, self.pred.image, pred.written.bounds)

    def shares(self, view: View = "even-odd") -> Shares:
        if view not in self._shares:
            self._shares[view] = self._measure(view)
        return self._shares[view]

    def _measure(self, view: View) -> Shares:
        gt, pred = self.outlines
        match view:
            case "even-odd":
                return Shares.between(gt.filled, pred.filled, *self.text_pairs)
            case "buffer":
                return self.shares().reshaped(gt.buffered(), pred.buffered())
            case "shoelace":
                return replace(self.shares(), totals=(gt.written.area, pred.written.area))
            case "buffer-shoelace":
                return replace(self.shares("buffer"), totals=(gt.written.area, pred.written.area))
            case "hull":
                return self.shares().reshaped(gt.hulled(), pred.hulled())
            case "pixel-boxes":
                grown = np.array([[0], [0], [1], [1]])
                gt_boxes, pred_boxes = (Regions.of_bounds(side.written.bounds + grown) for side in (gt, pred))
                return Shares.between(gt_boxes, pred_boxes, *self.text_pairs)

    @cached_property
    def with_fourth_vertices(self) -> "Scene":
        """CLEval gives every triangle the fourth vertex (x1, y3), and keeps one wing if that makes a bow-tie."""
        triangles = self.gt.sides == 3, self.pred.sides == 3
        if not any(side.any() for side in triangles):
            return self
        scene = replace(self, gt=_with_fourth_vertex(self.gt), pred=_with_fourth_vertex(self.pred))
        gt, pred = map(Outlines.buffered, scene.outlines, triangles)
        scene._shares["even-odd"] = Shares.between(gt, pred, *self.text_pairs)
        return scene


def _ordered(shapes: Shapes) -> Shapes:
    if shapes.score is not None:
        order = order_by(shapes.image, falling_ranks(shapes.score))
        return replace(shapes, position=shapes.file_order).take(order)
    return shapes if (np.diff(shapes.image) >= 0).all() else shapes.take(order_by(shapes.image))


def _with_fourth_vertex(shapes: Shapes) -> Shapes:
    triangles = shapes.start[:-1][shapes.sides == 3]
    fourth = np.column_stack([shapes.xy[triangles, 0], shapes.xy[triangles + 2, 1]])
    xy = np.insert(shapes.xy, triangles + 3, fourth, axis=0)
    return replace(shapes, xy=xy, start=offsets(shapes.sides + (shapes.sides == 3)))
