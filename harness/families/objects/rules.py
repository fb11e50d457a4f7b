"""The rules of the mAP family: objects with classes, ranked by score."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Literal

import numpy as np

from harness.arrays import Bools, Floats, Ints
from harness.errors import InputError
from harness.families.objects import geometry as geometries
from harness.families.objects.reasons import Because
from harness.match.cutoff import Cut
from harness.match.figures import Figures
from harness.match.ledger import Ledger
from harness.overlap.boxes import Overlaps
from harness.overlap.objects import Compared, Gauge
from harness.overlap.scene import Scene
from harness.rules.family import USUAL_IOUS, Rules, Settings, each_of, rule


@dataclass(frozen=True)
class MapRules(Rules):
    family = "objects"
    kind = "objects"
    serves_high_scores_first = True
    reasons = (*Cut, *Because)
    causes: ClassVar[Mapping[str, str]] = {
        "ap": "AP interpolation",
        "curve_end": "end of the curve",
        "ties": "order of tied scores",
        "iou_test": "IoU equal to the threshold",
        "pixels": "+1 pixel",
        "matching": "matching to a free object",
        "equal_ious": "objects with equal IoU",
        "difficult": "difficult objects",
        "crowd": "crowd regions",
        "unchecked": "classes not checked",
        "not_exhaustive": "classes not fully labelled",
        "no_area": "shapes without area",
        "repeats": "repeated objects",
        "limit": "limit on predictions",
        "image_limit": "limit on predictions",
        **dict.fromkeys(("small", "medium", "sizes"), "object size ranges"),
        "summary": "figures given",
        "iou": "IoU threshold",
        "iou_to": "IoU threshold",
        "geometry": "boxes, outlines or masks",
    }

    iou: float = rule(0.5, "the IoU threshold")
    iou_to: float | None = rule(None, "average AP over thresholds from `iou` to this one, in steps of 0.05")
    iou_test: Literal["above", "at-least"] = rule("above", "whether IoU equal to the threshold is a hit")
    pixels: Literal["inclusive", "continuous"] = rule(
        "inclusive", "a width is right - left + 1, or right - left"
    )
    matching: Literal["best", "best-free"] = rule(
        "best", "a prediction goes to its best object even if taken, or to the best one still free"
    )
    difficult: Literal["absorb", "absorb-one", "count", "drop"] = rule(
        "absorb",
        "a difficult object excuses any number of predictions, excuses one, counts like any other, or is left out",
    )
    crowd: Literal["difficult", "region", "count", "drop"] = rule(
        "difficult",
        "a crowd excuses every prediction that fits it, or that lies inside it; counts as an object; or is left out",
    )
    limit: int | None = rule(None, "the most predictions kept per image and class")
    ties: Literal["file", "image"] = rule(
        "file",
        "in files per class, tied scores go in file order or by image id first; in any other, by image",
    )
    ap: Literal["11-point", "11-point-devkit", "101-point", "area", "trapezoid"] = rule(
        "area", "how a precision-recall curve becomes AP"
    )
    sizes: bool = rule(
        False, "give COCO's twelve figures, by object size; a box of negative area has no size"
    )
    small: int = rule(32, "the side of a square as large as the largest small object")
    medium: int = rule(96, "the side of a square as large as the largest medium object")
    geometry: Compared = rule(
        "box", "compare upright boxes, oriented outlines where both sides have them, or masks"
    )
    equal_ious: Literal["first", "last"] = rule(
        "first", "which of two equally good objects a prediction goes to"
    )
    curve_end: Literal["drop", "slope"] = rule(
        "drop", "past the last prediction, precision drops to 0, or falls in a straight line to full recall"
    )
    image_limit: int | None = rule(None, "the most predictions kept per image, of all classes")
    unchecked: Literal["count", "ignore"] = rule(
        "count", "predictions of a class that LVIS did not check in their image count, or are ignored"
    )
    not_exhaustive: Literal["count", "ignore"] = rule(
        "count",
        "false alarms of a class that LVIS labelled only in part in their image count, or are ignored",
    )
    no_area: Literal["keep", "drop"] = rule("keep", "shapes with no area are kept, or left out")
    summary: Literal["usual", "lvis", "ultralytics"] = rule("usual", "whose figures are given beside AP")
    repeats: Literal["keep", "drop"] = rule("keep", "an exact repeat of an object is kept, or left out")

    # Its figures

    @property
    def headline(self) -> str:
        if self.summary == "ultralytics":
            return "mAP" + "-".join(f"{100 * level:g}" for level in dict.fromkeys(self.thresholds[[0, -1]]))
        return "AP" if self.sizes or self.summary == "lvis" else "mAP"

    @property
    def measures(self) -> str:
        shapes = "masks" if self.geometry == "mask" else "boxes"
        first, last = self.thresholds[[0, -1]]
        at = f"at IoU {first:g}" if first == last else f"averaged over IoU {first:g} to {last:g}"
        checked = ", only where the class was checked" if self.unchecked == "ignore" else ""
        return (
            f"How well {shapes} are found and ranked: "
            f"the classes' mean average precision ({self.ap}), {at}{checked}."
        )

    def figures(self, scene: Scene, ledger: Ledger) -> Figures:
        from harness.families.objects.ranking import Ranking

        return Ranking(scene, ledger, self)

    # Where it applies

    @property
    def federated(self) -> bool:
        return "ignore" in (self.unchecked, self.not_exhaustive)

    def obstacle(self, scene: Scene) -> str | None:
        if scene.pred.score is None and len(scene.pred):
            is_table = (scene.pred.reading or {}).get("format") in ("csv", "csv-per-image", "records")
            cure = "; if a column holds them, name it with --pred-columns score=NAME" * is_table
            return f"AP ranks predictions by score, and these have no scores{cure}"
        if self.federated and scene.gt.federation is None:
            return "it needs LVIS's neg_category_ids for each image, and the ground truth has none; try coco"
        return geometries.obstacle(scene, self.geometry)

    def notices(self, scene: Scene) -> list[str]:
        from harness.families.objects.notices import notices

        return list(notices(scene, self))

    def concession(self, scene: Scene) -> str | None:
        return geometries.concession(scene, self.geometry)

    def truth_digest(self, scene: Scene) -> str:
        gt, more = scene.gt, []
        if self.geometry == "mask":
            more.append(geometries.truth_masks(scene))
        if gt.federation and (self.federated or self.summary == "lvis"):
            more.append(gt.federation.content(gt.images, gt.labels))
        return scene.truth_digest_with(more)

    # Matching

    @cached_property
    def thresholds(self) -> Floats:
        last = self.iou if self.iou_to is None else self.iou_to
        return np.linspace(self.iou, last, round((last - self.iou) / 0.05) + 1)

    @property
    def enough(self) -> str:
        return f"{self.iou_test.replace('-', ' ')} {self.iou:g}"

    def reached(self, iou: Floats) -> Ints:
        """How many of the thresholds each IoU is enough for."""
        levels = self.thresholds[:, None]
        reaches = iou > levels if self.iou_test == "above" else iou >= np.minimum(levels, 1 - 1e-10)
        return reaches.sum(axis=0, dtype=np.int8).astype(np.int64)

    def fits(self, iou: Floats) -> Bools:
        return self.reached(iou) > 0

    def gauge(self, scene: Scene) -> Gauge:
        geometry = geometries.compared(scene, self.geometry)
        return Gauge(
            scene, geometry, geometry == "box" and self.pixels == "inclusive", self.crowd == "region"
        )

    def overlaps(self, scene: Scene, *, by_class: bool = True, least: float = 0) -> Overlaps:
        """The pairs in one image that overlap, as these rules measure it. Those under `least` may be missing."""
        return self.gauge(scene).overlaps(least, by_class=by_class)

    def match(self, scene: Scene) -> Ledger:
        from harness.families.objects.match import match

        return match(scene, self)

    def can_change_matches(self, rule: str, scene: Scene) -> bool:
        match rule:
            case "difficult":
                return bool((scene.gt.ignored & ~scene.gt.crowds).any())
            case "crowd":
                return bool(scene.gt.crowds.any())
            case "repeats":
                from harness.families.objects.repeats import repeats

                return bool(repeats(scene).any())
            case "geometry":
                return scene.gt.oriented or scene.gt.masks is not None
        return rule not in ("ap", "curve_end", "ties")

    # Its variants

    def check(self) -> None:
        if self.iou_to is not None and self.iou_to < self.iou:
            raise InputError(
                f"iou_to ({self.iou_to}) is below iou ({self.iou}). Set iou_to=none for one threshold."
            )
        if self.medium < self.small:
            raise InputError(f"medium ({self.medium}) is below small ({self.small}). Set both.")
        if self.curve_end == "slope" and self.ap != "trapezoid":
            raise InputError("curve_end=slope goes with ap=trapezoid. Set that too.")
        if self.iou_test == "at-least":
            self.refuse_zero("iou")

    def implied(self, stated: Settings) -> Settings:
        implied: Settings = {"iou_to": None} if "iou" in stated else {}
        if stated.get("ap", "trapezoid") != "trapezoid":
            implied["curve_end"] = "drop"
        return implied | ({"sizes": True} if stated.keys() & {"small", "medium"} else {})

    def departures(self, scene: Scene) -> list[Settings]:
        if self.summary == "ultralytics":  # Its users run it as it is, in one release or another.
            return each_of("curve_end", "drop") + each_of("geometry", *geometries.on_both_sides(scene))
        found = each_of("ap", "11-point", "area", "101-point")
        if self.gauge(scene).geometry == "box":
            found += each_of("pixels", "inclusive", "continuous")
        if self.can_change_matches("difficult", scene):
            found += each_of("difficult", "count")
        if self.iou_to is None:
            return [*found, *each_of("iou", *USUAL_IOUS), *each_of("matching", "best-free")]
        return [*found, *each_of("iou_to", None), *each_of("limit", None), *each_of("image_limit", None)]

    def stand_in(self, keys: list[str], departures: int) -> Rules | None:
        from harness.families.objects.quick_claims import stand_in

        return stand_in(self, keys, departures)

    def at_cutoffs(self, scene: Scene, floors: Mapping[str, float], cutoffs: Floats) -> Floats | None:
        from harness.families.objects.quick_claims import at_cutoffs, only_ap

        return at_cutoffs(scene, self, floors, cutoffs) if only_ap(list(floors)) else None

    def about(self, rule: str) -> str:
        if rule == "iou_to":
            return "the IoU that a hit needs, AP being averaged over thresholds from `iou` to `iou_to`"
        return super().about(rule)
