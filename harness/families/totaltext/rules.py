"""The rules of Total-Text's DetEval, on polygons."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from harness.families.text_rules import (
    CROSSING,
    DONT_CARE,
    PRECISION,
    RECALL,
    Crossing,
    TextRules,
    share_departures,
)
from harness.match.ledger import Ledger
from harness.overlap.scene import Scene
from harness.rules.family import Settings, rule


@dataclass(frozen=True)
class TotalTextRules(TextRules):
    family = "totaltext"
    causes: ClassVar[Mapping[str, str]] = {
        "tr": "area recall threshold",
        "tp": "area precision threshold",
        "crossing": "self-crossing outlines",
        "split_credit": "credit for a split",
        "dont_care": "don't-care threshold",
    }

    tr: float = rule(0.7, RECALL)
    tp: float = rule(0.6, PRECISION)
    dont_care: float = rule(0.5, DONT_CARE)
    split_credit: float = rule(0.8, "what each shape of a split or merge earns")
    crossing: Crossing = rule("even-odd", CROSSING)

    def departures(self, scene: Scene) -> list[Settings]:
        return [*share_departures(), {"split_credit": 1.0}, *super().departures(scene)]

    def match(self, scene: Scene) -> Ledger:
        from harness.families.totaltext.match import match

        return match(scene, self)
