"""The rules of comparing an image's text as a whole."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Literal

import numpy as np

from harness.arrays import Floats, sum_by
from harness.families.text_reasons import UNMATCHED, Excused
from harness.families.text_rules import CASE, DONT_CARE, UNICODE, TextRules
from harness.families.texts import Case
from harness.families.unicode_forms import Unicode, normalised
from harness.match.cutoff import Cut
from harness.match.figures import Figures, Metrics, Weights
from harness.match.ledger import Ledger, Outcome
from harness.match.reasons import Reason
from harness.overlap.scene import Scene
from harness.rules.family import Rules, rule
from harness.shapes import Kind


class Because(Reason):
    DONT_CARE = "The text is a don't-care, and is left out.", Outcome.IGNORED
    NO_EDITS = "With the image's texts joined and aligned, it needs no edit.", Outcome.MATCHED
    EDITS = (
        "With the image's texts joined and aligned, edits that fall on it: {measured:.0f}.",
        Outcome.MISREAD,
    )
    ALL_EDITED = "With the image's texts joined and aligned, it takes an edit for each character.", *UNMATCHED
    ALL_FOUND = "Each of its words is on the other side too.", Outcome.MATCHED
    SOME_FOUND = "Its words that the other side lacks, or has less often: {measured:.0f}.", Outcome.MISREAD
    NONE_FOUND = "The other side lacks its words, or has them less often.", *UNMATCHED


def is_plain_text(scene: Scene) -> bool:
    """Whether a side holds pages with no positions."""
    formats = {side.reading.get("format") for side in (scene.gt, scene.pred) if side.reading}
    return "plain-text" in formats or scene.gt.kind != scene.pred.kind


@dataclass(frozen=True)
class PageRules(TextRules):
    family = "pages"
    kind = "words"
    reasons = (*Cut, *Excused, *Because)
    causes: ClassVar[Mapping[str, str]] = {
        "compare": "order of words",
        "unicode": "Unicode form",
        "case": "letter case",
        "dont_care": "don't-care threshold",
    }

    compare: Literal["edits", "bag"] = rule(
        "edits", "count the edits between the joined texts, or the words that they share in any order"
    )
    case: Case = rule("keep", CASE)
    dont_care: float = rule(0.5, DONT_CARE)
    unicode: Unicode = rule("nfc", UNICODE)

    @property
    def headline(self) -> str:
        return "cer" if self.compare == "edits" else "hmean"

    @property
    def lower_is_better(self) -> bool:
        return self.compare == "edits"

    @property
    def unit(self) -> str:  # type: ignore[override]
        return "character" if self.compare == "edits" else "word"

    @property
    def reads_text(self) -> bool:
        return True

    @property
    def measures(self) -> str:
        case = "without regard to case" if self.case == "fold" else "with case kept"
        if self.compare == "bag":
            return f"The harmonic mean of recall and precision over an image's words, wherever they stand, {case}."
        return f"The edits that turn each image's text into the truth, per true character, {case}; lower is better."

    def scores(self, kind: Kind) -> bool:
        return kind != "objects"

    def figures(self, scene: Scene, ledger: Ledger) -> Figures:
        return (ErrorRates if self.compare == "edits" else Figures)(scene, ledger, self)

    def has_audit_against(self, other: Rules) -> bool:
        return isinstance(other, PageRules) and other.compare == self.compare

    def aligned_texts(self, scene: Scene, ledger: Ledger) -> list[tuple[str, str]]:
        from harness.families.pages.match import joined

        return joined(normalised(scene, self.unicode), ledger, self)

    def match(self, scene: Scene) -> Ledger:
        from harness.families.pages.match import match

        return match(scene, self)


class ErrorRates(Figures):
    @cached_property
    def image_counts(self) -> Floats:
        """Characters less edits, and characters, on both sides: whatever raises hmean lowers the error rate."""
        scene, gt, pred = self.scene, self.ledger.gt, self.ledger.pred
        size = len(scene.images)
        kept = sum_by(scene.gt.image, gt.credit, size) - sum_by(scene.pred.image, pred.counts["extra"], size)
        return np.column_stack([kept, sum_by(scene.gt.image, gt.weight, size)] * 2)

    def headline_of(self, totals: Floats) -> Floats:
        return np.asarray((totals[..., 1] - totals[..., 0]) / np.maximum(totals[..., 1], 1))

    def figure_draws(self, weights: Weights) -> dict[str, Floats]:
        edits, words = (self.drawn_count(name, weights) for name in ("word_edits", "words"))
        return {"cer": self.draws(weights), "wer": edits / np.maximum(words, 1)}

    def per_image(self) -> dict[str, Floats]:
        """An image without characters has as high a rate as it has edits, as in jiwer."""
        scene, gt, pred, size = (
            self.scene,
            self.ledger.gt.counts,
            self.ledger.pred.counts,
            len(self.scene.images),
        )
        kept, characters = self.image_counts.T[:2]
        words = sum_by(scene.gt.image, gt["words"], size)
        edits = sum_by(scene.gt.image, gt["word_edits"], size) + sum_by(
            scene.pred.image, pred["word_edits"], size
        )
        rates = {"cer": self.headline_of(self.image_counts), "wer": edits / np.maximum(words, 1)}
        return {
            "characters": characters,
            "character_edits": characters - kept,
            "words": words,
            "word_edits": edits,
        } | rates

    def metrics(self) -> Metrics:
        kept, characters = map(int, self.image_counts.sum(axis=0)[:2])
        gt, pred = self.ledger.gt.counts, self.ledger.pred.counts
        words, word_edits = int(gt["words"].sum()), int(gt["word_edits"].sum() + pred["word_edits"].sum())
        return {
            "cer": (characters - kept) / characters if characters else None,
            "wer": word_edits / words if words else None,
            "characters": characters,
            "character_edits": characters - kept,
            "words": words,
            "word_edits": word_edits,
        }
