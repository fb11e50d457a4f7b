"""The rules of PopEval, which cancels the characters of shapes that touch."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from harness.arrays import Bools, Ints
from harness.families.levels import SPACES, SPACES_CAUSE, Spaces, level_notices, levels_differ
from harness.families.text_reasons import ALWAYS, UNMATCHED, Excused
from harness.families.text_rules import (
    CASE,
    DONT_CARE,
    LEXICON,
    UNICODE,
    LexiconKind,
    TextRules,
)
from harness.families.texts import Case
from harness.families.unicode_forms import Unicode
from harness.match.ledger import Ledger, Outcome
from harness.match.reasons import Reason
from harness.overlap.scene import Scene
from harness.rules.family import Settings, each_of, rule


class Because(Reason):
    CANCELLED = "They touch, and “{own}” and “{partner}” cancel each other.", Outcome.MATCHED
    MISREAD = "“{own}” and “{partner}” differ; characters that cancel: {measured:.0f}.", Outcome.MISREAD
    SPLIT = "The word cancels characters with {measured:.0f} predictions.", Outcome.SPLIT
    MERGED = "The prediction cancels characters with {measured:.0f} words.", Outcome.MERGED
    NOTHING_SHARED = "They touch, but “{own}” and “{partner}” share no character.", *UNMATCHED
    USED_UP = "They touch, but the characters that they share were cancelled with another shape.", *UNMATCHED


@dataclass(frozen=True)
class PopEvalRules(TextRules):
    family = "popeval"
    unit = "character"
    reasons = (*ALWAYS, *Excused, *Because)
    causes: ClassVar[Mapping[str, str]] = {
        "unicode": "Unicode form",
        "case": "letter case",
        "dont_care": "don't-care threshold",
        "spaces": SPACES_CAUSE,
        "lexicon": "lexicon",
    }

    dont_care: float = rule(0.5, DONT_CARE)
    case: Case = rule("keep", CASE)
    lexicon: LexiconKind = rule("none", LEXICON)
    unicode: Unicode = rule("nfc", UNICODE)
    spaces: Spaces = rule("counted", SPACES)

    @property
    def reads_text(self) -> bool:
        return True

    @property
    def measures(self) -> str:
        return (
            "The harmonic mean of recall and precision over the characters that words share, in any order, "
            f"with the predictions that touch them{self.correction}{', spaces aside' * (self.spaces == 'free')}."
        )

    def notices(self, scene: Scene) -> list[str]:
        return [*super().notices(scene), *level_notices(scene, self.spaces)]

    def departures(self, scene: Scene) -> list[Settings]:
        return [*super().departures(scene), *(each_of("spaces", "free") if levels_differ(scene) else [])]

    def misfit(self, scene: Scene, pairs: Ints, matched: Bools) -> None:
        return None

    def match(self, scene: Scene) -> Ledger:
        from harness.families.popeval.match import match

        return match(scene, self)
