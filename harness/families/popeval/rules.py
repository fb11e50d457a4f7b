"""The rules of PopEval, which cancels the characters of shapes that touch."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from harness.arrays import Bools, Ints
from harness.families.text_rules import (
    CASE,
    DONT_CARE,
    LEXICON,
    UNICODE,
    Lexicon,
    TextRules,
)
from harness.families.texts import Case
from harness.families.unicode_forms import Unicode
from harness.match.ledger import Ledger
from harness.overlap.scene import Scene
from harness.rules.family import rule


@dataclass(frozen=True)
class PopEvalRules(TextRules):
    family = "popeval"
    unit = "character"
    causes: ClassVar[Mapping[str, str]] = {
        "unicode": "Unicode form",
        "case": "letter case",
        "dont_care": "don't-care threshold",
        "lexicon": "lexicon",
    }

    dont_care: float = rule(0.5, DONT_CARE)
    case: Case = rule("keep", CASE)
    lexicon: Lexicon = rule("none", LEXICON)
    unicode: Unicode = rule("nfc", UNICODE)

    @property
    def reads_text(self) -> bool:
        return True

    def misfit(self, scene: Scene, pairs: Ints, matched: Bools) -> None:
        return None

    def match(self, scene: Scene) -> Ledger:
        from harness.families.popeval.match import match

        return match(scene, self)
