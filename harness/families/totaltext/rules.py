"""The rules of Total-Text's DetEval, on polygons."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from harness.families.share_reasons import ByShares
from harness.families.text_reasons import ALWAYS, UNMATCHED, Excused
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
from harness.match.reasons import Reason
from harness.overlap.scene import Scene
from harness.rules.family import Settings, rule


class Because(Reason):
    AT_THRESHOLD = (
        "Rounded to two decimals, a share equals its threshold, and a one-to-one match needs more.",
        *UNMATCHED,
    )


@dataclass(frozen=True)
class TotalTextRules(TextRules):
    family = "totaltext"
    reasons = (*ALWAYS, *Excused, *ByShares, *Because)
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

    @property
    def measures(self) -> str:
        return (
            f"The harmonic mean of recall and precision over polygons that are {100 * self.tr:g}% covered by "
            f"predictions lying {100 * self.tp:g}% on them; splits and merges earn {self.split_credit}."
        )

    def departures(self, scene: Scene) -> list[Settings]:
        return [*share_departures(), {"split_credit": 1.0}, *super().departures(scene)]

    def match(self, scene: Scene) -> Ledger:
        from harness.families.totaltext.match import match

        return match(scene, self)
