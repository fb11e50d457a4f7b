"""The rules of the two ICDAR 2013 scripts, which credit splits and merges."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from harness.families.share_reasons import ByShares
from harness.families.text_reasons import ALWAYS, Excused
from harness.families.text_rules import (
    DONT_CARE,
    PRECISION,
    RECALL,
    TextRules,
    share_departures,
)
from harness.match.ledger import Ledger, Outcome
from harness.match.reasons import Reason
from harness.overlap.scene import Scene
from harness.overlap.shares import Shares
from harness.rules.family import Settings, rule


class Because(Reason):
    ONE_PIECE = (
        "It is no one-to-one match, and counts as a split into one piece, which earns {split_credit}.",
        Outcome.MATCHED,
    )


@dataclass(frozen=True)
class DetEvalRules(TextRules):
    family = "deteval"
    reasons = (*ALWAYS, *Excused, *ByShares, *Because)
    causes: ClassVar[Mapping[str, str]] = {
        "tr": "area recall threshold",
        "tp": "area precision threshold",
        "isolated": "isolated one-to-one pairs",
        "needs_two": "two shapes for a split or merge",
        "round_sums": "rounding of summed shares",
        "single_is_whole": "split into one piece",
        "split_credit": "credit for a split",
        "dont_care": "don't-care threshold",
    }

    tr: float = rule(0.8, RECALL)
    tp: float = rule(0.4, PRECISION)
    dont_care: float = rule(0.4, DONT_CARE)
    split_credit: float = rule(0.8, "what a split word and each of its pieces earn")
    isolated: bool = rule(True, "a one-to-one pair may overlap no other word or prediction")
    needs_two: bool = rule(True, "a split or merge needs two overlapping shapes")
    round_sums: bool = rule(True, "summed shares are rounded to 4 decimals")
    single_is_whole: bool = rule(True, "a split into one piece earns 1")

    @property
    def measures(self) -> str:
        return (
            f"The harmonic mean of recall and precision over words that are {100 * self.tr:g}% covered by "
            f"predictions lying {100 * self.tp:g}% on them; merges count in full, and a split earns "
            f"{self.split_credit}."
        )

    def overlaps(self, scene: Scene) -> Shares:
        return scene.shares("pixel-boxes" if scene.traits.rectangles else "even-odd")

    def departures(self, scene: Scene) -> list[Settings]:
        return [*share_departures(), {"split_credit": 1.0}, *super().departures(scene)]

    def match(self, scene: Scene) -> Ledger:
        from harness.families.deteval.match import match

        return match(scene, self)
