"""Which objects and predictions take part, and which of them count, before any is matched."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from harness.arrays import Bools, Floats, Ints, among, count_by, order_by, run_starts
from harness.families.objects.rules import MapRules
from harness.overlap.scene import Scene

LARGEST_AREA = 1e10


@dataclass(frozen=True, eq=False, repr=False)
class Roles:
    scene: Scene
    rules: MapRules

    # Objects

    def _marked(self, difficult: tuple[str, ...], crowd: tuple[str, ...]) -> Bools:
        """The difficult objects and the crowds, where their rules have one of these values."""
        gt, rules = self.scene.gt, self.rules
        return np.where(gt.crowds, rules.crowd in crowd, gt.ignored & (rules.difficult in difficult))

    @cached_property
    def left_out(self) -> Bools:
        return self._marked(("drop",), ("drop",)) | self.empty[0] | self.repeated

    @cached_property
    def repeated(self) -> Bools:
        if self.rules.repeats == "keep":
            return np.zeros(len(self.scene.gt), bool)
        from harness.families.objects.repeats import repeats

        return repeats(self.scene)

    @cached_property
    def absorbs(self) -> Bools:
        return self._marked(("absorb",), ("difficult", "region"))

    @cached_property
    def gt_counted(self) -> Bools:
        """Shape (sizes, objects)."""
        ignored = self.left_out | self.absorbs | self._marked(("absorb-one",), ())
        return self._in_sizes(0) & ~ignored

    # Predictions

    @cached_property
    def place(self) -> Ints:
        """How many predictions of its image and class come before each, where a rule asks."""
        pred = self.scene.pred
        if not (self.rules.limit or (self.rules.sizes and self.rules.summary != "lvis")):
            return np.zeros(len(pred), np.int64)
        return self.scene.kept("places", lambda: self._places(pred.image * len(pred.labels) + pred.codes))

    @cached_property
    def past_limit(self) -> Bools:
        return self.place >= (self.rules.limit or len(self.place))

    @cached_property
    def past_image_limit(self) -> Bools:
        image, limit = self.scene.pred.image, self.rules.image_limit
        if limit is None or count_by(image, 1).max() <= limit:
            return np.zeros(len(image), bool)
        return self._places(image) >= limit

    @cached_property
    def unchecked(self) -> Bools:
        """Nobody looked for the prediction's class in its image."""
        gt, pred = self.scene.gt, self.scene.pred
        if self.rules.unchecked == "count":
            return np.zeros(len(pred), bool)
        there = (gt.image * len(pred.labels) + gt.codes)[~self.left_out]
        return ~self._among(np.concatenate([there, self._listed("absent")]))

    @cached_property
    def not_exhaustive(self) -> Bools:
        """Some objects of the prediction's class are not labelled in its image."""
        if self.rules.not_exhaustive == "count":
            return np.zeros(len(self.scene.pred), bool)
        return self._among(self._listed("not_exhaustive"))

    @cached_property
    def takes_part(self) -> Bools:
        return ~(self.past_limit | self.past_image_limit | self.unchecked | self.empty[1])

    @cached_property
    def pred_counted(self) -> Bools:
        """Whether each is a false alarm if it matches nothing: shape (sizes, predictions)."""
        return self._in_sizes(1) & (self.takes_part & ~self.not_exhaustive)

    # Both

    @cached_property
    def empty(self) -> list[Bools]:
        if self.rules.no_area == "drop":
            return [area <= 0 for area in self._areas]
        return [np.zeros(len(side), bool) for side in (self.scene.gt, self.scene.pred)]

    @property
    def all_have_a_size(self) -> bool:
        return all(area.min(initial=0) >= 0 and area.max(initial=0) <= LARGEST_AREA for area in self._areas)

    @cached_property
    def _areas(self) -> list[Floats]:
        """What decides a size. Beside a mask, pycocotools goes by a result's width and height if it has them."""
        gauge, gt, pred = self.rules.gauge(self.scene), self.scene.gt, self.scene.pred
        own = pred.box_area if gauge.geometry == "mask" or pred.rasterised else None
        return [
            gauge.areas[side] if stated is None else stated
            for side, stated in enumerate(
                (gt.stated_area, own if pred.stated_area is None else pred.stated_area)
            )
        ]

    def _in_sizes(self, side: int) -> Bools:
        """All, small, medium and large. Both ends count, as in pycocotools."""
        if not self.rules.sizes:
            return np.ones((1, len((self.scene.gt, self.scene.pred)[side])), bool)
        area, small, medium = self._areas[side], self.rules.small**2, self.rules.medium**2
        ranges = (0, LARGEST_AREA), (0, small), (small, medium), (medium, LARGEST_AREA)
        return np.array([(area >= low) & (area <= high) for low, high in ranges])

    def _places(self, group: Ints) -> Ints:
        order, position = order_by(group, self.scene.score_ranks), np.arange(len(group))
        place = np.empty(len(group), np.int64)
        place[order] = position - np.maximum.accumulate(position * run_starts(group[order]))
        return place

    def _listed(self, name: str) -> Ints:
        """The images and classes of one of LVIS's lists, each pair as one number."""
        scene, code = self.scene, {label: code for code, label in enumerate(self.scene.gt.labels)}
        lists, classes = getattr(scene.gt.federation, name), len(scene.pred.labels)
        pairs = [
            image * classes + code[label]
            for image in np.flatnonzero(count_by(scene.pred.image, 1)).tolist()
            for label in lists.get(scene.images[image], ())
            if label in code
        ]
        return np.array(pairs, np.int64)

    def _among(self, pairs: Ints) -> Bools:
        pred = self.scene.pred
        return among(pred.image * len(pred.labels) + pred.codes, pairs)
