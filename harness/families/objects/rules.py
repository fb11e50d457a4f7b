"""The rules of the mAP family: objects with classes, ranked by score."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal

import numpy as np

from harness.arrays import Bools, Floats
from harness.errors import InputError
from harness.match.figures import Figures
from harness.match.ledger import Ledger
from harness.overlap.boxes import Overlaps, box_overlaps, box_pairs
from harness.overlap.scene import Scene
from harness.rules.family import USUAL_IOUS, Rules, Settings, each_of, rule


@dataclass(frozen=True)
class MapRules(Rules):
    family = "objects"
    kind = "objects"
    serves_high_scores_first = True
    causes: ClassVar[Mapping[str, str]] = {
        "ap": "AP interpolation",
        "ties": "order of tied scores",
        "iou_test": "IoU equal to the threshold",
        "pixels": "+1 pixel",
        "matching": "matching to a free object",
        "difficult": "difficult objects",
        "crowd": "crowd regions",
        "limit": "limit on predictions",
        "sizes": "object size ranges",
        "iou": "IoU threshold",
        "iou_to": "IoU threshold",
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
    difficult: Literal["absorb", "absorb-one", "count"] = rule(
        "absorb",
        "a difficult object excuses any number of predictions, excuses one, or counts like any other",
    )
    crowd: Literal["difficult", "region"] = rule(
        "difficult", "a crowd is a difficult object, or excuses every prediction that lies inside it"
    )
    limit: int | None = rule(None, "the most predictions kept per image and class")
    ties: Literal["file", "image"] = rule("file", "tied scores go in file order, or by image id first")
    ap: Literal["11-point", "11-point-devkit", "101-point", "area"] = rule(
        "area", "how a precision-recall curve becomes AP"
    )
    sizes: bool = rule(
        False, "give COCO's twelve figures, by object size; a box of negative area has no size"
    )

    @property
    def headline(self) -> str:
        return "AP" if self.sizes else "mAP"

    @property
    def thresholds(self) -> Floats:
        last = self.iou if self.iou_to is None else self.iou_to
        return np.linspace(self.iou, last, round((last - self.iou) / 0.05) + 1)

    def figures(self, scene: Scene, ledger: Ledger) -> Figures:
        from harness.families.objects.ranking import Ranking

        return Ranking(scene, ledger, self)

    def obstacle(self, scene: Scene) -> str | None:
        if scene.pred.score is None and len(scene.pred):
            return "AP ranks predictions by score, and these have no scores"
        return None

    def overlaps(self, scene: Scene, *, by_class: bool = True) -> Overlaps:
        """The pairs in one image that may overlap, with their IoU as these rules measure it."""
        pairs = scene.box_pairs if by_class else box_pairs(scene.gt, scene.pred, by_class=False)
        return box_overlaps(scene.gt, scene.pred, pairs, inclusive=self.pixels == "inclusive")

    def fits(self, iou: Floats) -> Bools:
        """Whether each IoU is enough for a hit at the first threshold."""
        return iou > self.iou if self.iou_test == "above" else iou >= min(self.iou, 1 - 1e-10)

    def can_change_matches(self, rule: str, scene: Scene) -> bool:
        match rule:
            case "difficult":
                return bool(scene.gt.ignored.any())
            case "crowd":
                return scene.gt.crowd is not None and bool(scene.gt.crowd.any())
        return rule not in ("ap", "ties")

    def check(self) -> None:
        if self.iou_to is not None and self.iou_to < self.iou:
            raise InputError(
                f"iou_to ({self.iou_to}) is below iou ({self.iou}). Set iou_to=none for one threshold."
            )
        if self.iou_test == "at-least":
            self.refuse_zero("iou")

    def implied(self, stated: Settings) -> Settings:
        return {"iou_to": None} if "iou" in stated else {}

    def departures(self, scene: Scene) -> list[Settings]:
        found = [
            *each_of("ap", "11-point", "area", "101-point"),
            *each_of("pixels", "inclusive", "continuous"),
        ]
        if scene.gt.ignored.any():
            found += each_of("difficult", "count")
        if self.iou_to is None:
            return [*found, *each_of("iou", *USUAL_IOUS), *each_of("matching", "best-free")]
        return [*found, *each_of("iou_to", None), *each_of("limit", None)]

    def about(self, rule: str) -> str:
        if rule == "iou_to":
            return "the IoU that a hit needs, AP being averaged over thresholds from `iou` to `iou_to`"
        return super().about(rule)

    def match(self, scene: Scene) -> Ledger:
        from harness.families.objects.match import match

        return match(scene, self)
