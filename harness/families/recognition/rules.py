"""The rules of recognition alone, on cropped words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal

from harness.arrays import Floats
from harness.families.text_rules import (
    CASE,
    LEXICON,
    UNICODE,
    Lexicon,
    TextRules,
)
from harness.families.texts import Case
from harness.families.unicode_forms import Unicode
from harness.match.figures import Figures, Metrics, exact_totals, recall_precision_hmean
from harness.match.ledger import Ledger
from harness.overlap.scene import Scene
from harness.rules.family import rule


@dataclass(frozen=True)
class RecognitionRules(TextRules):
    family = "recognition"
    kind = "words"
    causes: ClassVar[Mapping[str, str]] = {
        "text": "text comparison",
        "unicode": "Unicode form",
        "case": "letter case",
        "lexicon": "lexicon",
    }

    text: Literal["exact", "ned"] = rule(
        "exact", "a word earns 1 if read exactly, or 1 less its edit distance"
    )
    case: Case = rule("keep", CASE)
    lexicon: Lexicon = rule("none", LEXICON)
    unicode: Unicode = rule("nfc", UNICODE)

    @property
    def headline(self) -> str:
        return "crw" if self.text == "exact" else "ned"

    @property
    def reads_text(self) -> bool:
        return True

    def figures(self, scene: Scene, ledger: Ledger) -> Figures:
        return MeanCredit(scene, ledger, self)

    def match(self, scene: Scene) -> Ledger:
        from harness.families.recognition.match import match

        return match(scene, self)


class MeanCredit(Figures):
    def headline_of(self, totals: Floats) -> Floats:
        return recall_precision_hmean(totals)[0]

    def metrics(self) -> Metrics:
        return {self.rules.headline: float(self.headline_of(exact_totals(self.image_counts)))}
