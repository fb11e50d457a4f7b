"""The rules of the IoU family: ICDAR 2015's one-to-one pairs, and the protocols that reweigh them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal

from harness.arrays import Bools, Ints
from harness.families.iou.reasons import REASONS
from harness.families.text_rules import (
    CASE,
    CROSSING,
    DONT_CARE,
    LEXICON,
    UNICODE,
    Crossing,
    Lexicon,
    TextRules,
)
from harness.families.texts import Case
from harness.families.unicode_forms import Unicode
from harness.match.ledger import Ledger
from harness.overlap.scene import Scene
from harness.rules.family import USUAL_IOUS, Settings, each_of, rule


@dataclass(frozen=True)
class IouRules(TextRules):
    family = "iou"
    reasons = REASONS
    serves_high_scores_first = True
    causes: ClassVar[Mapping[str, str]] = {
        "text": "text comparison",
        "unicode": "Unicode form",
        "crossing": "self-crossing outlines",
        "case": "letter case",
        "dont_care": "don't-care threshold",
        "credit": "credit for tightness",
        "iou": "IoU threshold",
        "lexicon": "lexicon",
    }

    iou: float = rule(0.5, "the IoU that a pair must exceed")
    dont_care: float = rule(0.5, DONT_CARE)
    credit: Literal["pair", "iou", "tightness"] = rule(
        "pair", "a pair earns 1, its IoU, or its IoU less what is cut off or takes in other words"
    )
    text: Literal["none", "exact", "marks", "word-spotting", "ned"] = rule(
        "none", "how a pair's texts are compared"
    )
    case: Case = rule("fold", CASE)
    lexicon: Lexicon = rule("none", LEXICON)
    crossing: Crossing = rule("even-odd", CROSSING)
    unicode: Unicode = rule("nfc", UNICODE)

    @property
    def reads_text(self) -> bool:
        return self.text != "none"

    @property
    def measures(self) -> str:
        asked = "dictionary words" if self.text == "word-spotting" else "words"
        read = {"none": "", "ned": ", each earning 1 less its edit distance"}.get(
            self.text, " and reads correctly"
        )
        tight = {
            "pair": "",
            "iou": ", weighted by that IoU",
            "tightness": ", weighted by how tightly it fits",
        }
        return (
            f"The harmonic mean of recall and precision over {asked} that one prediction overlaps "
            f"by an IoU above {self.iou}{read}{tight[self.credit]}{self.correction}."
        )

    def misfit(self, scene: Scene, pairs: Ints, matched: Bools) -> tuple[Bools, Bools]:
        short = scene.shares().of_gt[pairs] <= scene.shares().of_pred[pairs]
        return short, ~short

    def departures(self, scene: Scene) -> list[Settings]:
        # Tightness is by far the slowest to score, and is seldom quoted at another threshold.
        ious = (0.6, 0.7, 0.75) if self.credit == "tightness" else USUAL_IOUS
        found = each_of("iou", *ious) + (each_of("text", "exact") if self.text == "marks" else [])
        found += super().departures(scene)
        if scene.gt.ignored.any():
            # Some scripts, such as MANGO's, use one constant for both thresholds.
            found += [{"dont_care": self.iou}, *(Settings(iou=iou, dont_care=iou) for iou in ious)]
        return found

    def match(self, scene: Scene) -> Ledger:
        from harness.families.iou.match import match

        return match(scene, self)
