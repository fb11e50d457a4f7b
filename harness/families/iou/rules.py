"""The rules of the IoU family: ICDAR 2015's one-to-one pairs, and the protocols that reweigh them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal

from harness.arrays import Bools, Ints
from harness.errors import InputError
from harness.families.iou.reasons import REASONS
from harness.families.text_rules import (
    CASE,
    CROSSING,
    DONT_CARE,
    LEXICON,
    UNICODE,
    Crossing,
    LexiconKind,
    TextRules,
)
from harness.families.texts import Case
from harness.families.unicode_forms import Unicode
from harness.match.ledger import Ledger
from harness.overlap.scene import Part, Scene
from harness.rules.family import USUAL_IOUS, Settings, each_of, rule


@dataclass(frozen=True)
class IouRules(TextRules):
    family = "iou"
    reasons = REASONS
    causes: ClassVar[Mapping[str, str]] = {
        "text": "text comparison",
        "unicode": "Unicode form",
        "crossing": "self-crossing outlines",
        "case": "letter case",
        "dont_care": "don't-care threshold",
        "credit": "credit for tightness",
        "iou": "IoU threshold",
        "upright": "un-rotated rectangles",
        "angle": "angle between rectangles",
        "order": "order of predictions",
        "coordinates": "truncated coordinates",
        "invalid": "invalid outlines",
        "trimming": "stripped and truncated texts",
        "ascii_only": "characters outside ASCII",
        "score_floor": "lowest score",
        "rounded_scores": "rounded scores",
        "lexicon": "lexicon",
        "word_lists": "pair lists",
        "generic_drops": "readings far from the generic lexicon",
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
    lexicon: LexiconKind = rule("none", LEXICON)
    crossing: Crossing = rule("even-odd", CROSSING)
    unicode: Unicode = rule("nfc", UNICODE)
    upright: bool = rule(False, "shapes overlap as rectangles, each turned upright about its own centre")
    angle: float | None = rule(None, "the share of π by less than which a pair's angles must differ")
    order: Literal["score", "file"] = rule("score", "the order in which a word tries the predictions")
    coordinates: Literal["as-written", "truncated"] = rule(
        "as-written", "predicted vertices are kept, or lose their fractions"
    )
    invalid: Literal["keep", "drop"] = rule(
        "keep", "what becomes of a predicted outline that crosses or touches itself, or has no area"
    )
    trimming: bool = rule(
        False, "texts are stripped, and a predicted one is unquoted and cut at its first colon and space"
    )
    ascii_only: bool = rule(False, "predicted texts lose their characters outside ASCII")
    score_floor: float | None = rule(None, "predictions that score this or less are dropped")
    rounded_scores: bool = rule(False, "scores are rounded to 3 decimals before they meet the cut-off")
    word_lists: Literal["official", "pairs"] = rule(
        "official", "a lexicon is taken as it is, or in its edition with a pair list where there is one"
    )
    generic_drops: bool = rule(False, "the generic lexicon too drops a prediction at distance 2 or more")

    @property
    def serves_high_scores_first(self) -> bool:  # type: ignore[override]
        return self.order == "score"

    @property
    def rounds_scores(self) -> bool:
        return self.rounded_scores

    @property
    def lexicon_keys(self) -> tuple[str, ...]:
        return (f"{self.lexicon}-pairs", self.lexicon)[self.word_lists != "pairs" :]

    @property
    def most_edits(self) -> int | None:
        return 1 if self.generic_drops else super().most_edits

    @property
    def degrees(self) -> float:
        return 180 * (self.angle or 0)

    def prepared(self, scene: Scene) -> Part | None:
        if self.coordinates == "as-written" and not (self.trimming or self.ascii_only):
            return super().prepared(scene)
        from harness.families.iou.rewriting import rewritten

        return rewritten(scene, self, super().prepared)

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
        turned = " as un-rotated rectangles" * self.upright
        if self.angle is not None:
            turned += f" at an angle under {self.degrees:g}°"
        return (
            f"The harmonic mean of recall and precision over {asked} that one prediction overlaps "
            f"by an IoU above {self.iou}{turned}{read}{tight[self.credit]}{self.correction}."
        )

    def check(self) -> None:
        super().check()
        if self.upright and self.credit == "tightness":
            raise InputError("Tightness is measured on the outlines, so it does not go with upright=true.")

    def misfit(self, scene: Scene, pairs: Ints, matched: Bools) -> tuple[Bools, Bools]:
        short = scene.shares().of_gt[pairs] <= scene.shares().of_pred[pairs]
        return short, ~short

    def departures(self, scene: Scene) -> list[Settings]:
        if self.trimming:  # Copies of AdelaiDet's scorer differ in these, and leave its thresholds alone.
            lexicons = [each for each in super().departures(scene) if "lexicon" in each]
            return [*lexicons, {"coordinates": "as-written"}, *each_of("ascii_only", self.reads_text)]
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
