"""The rules of TedEval, which credits the character centres that a match holds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from harness.families.share_reasons import ByShares
from harness.families.text_reasons import ALWAYS, GROUPED, UNMATCHED
from harness.families.text_rules import (
    PRECISION,
    RECALL,
    UNICODE,
    TextRules,
    share_departures,
)
from harness.families.unicode_forms import Unicode
from harness.match.ledger import Ledger, Outcome
from harness.match.reasons import Reason
from harness.overlap.scene import Scene
from harness.rules.family import Settings, rule

if TYPE_CHECKING:
    from harness.overlap.centres import Centres


class Because(Reason):
    ON_DONT_CARES = "{measured:.1%} of it lies on don't-cares, and {tp:.1%} excuses it.", Outcome.IGNORED
    NOT_IN_LINE = "They belong to a split or merge whose shapes do not lie on one line.", *UNMATCHED
    CENTRES_LOST = (
        "It is matched, and {measured:.1%} of its character centres are held by exactly one prediction.",
        Outcome.MATCHED,
        *GROUPED,
    )
    HOLDS_SOME = (
        "It is matched, and holds {measured:.1%} of its words' character centres.",
        Outcome.MATCHED,
        *GROUPED,
    )


@dataclass(frozen=True)
class TedEvalRules(TextRules):
    family = "tedeval"
    reasons = (*ALWAYS, *ByShares, *Because)
    causes: ClassVar[Mapping[str, str]] = {
        "unicode": "Unicode form",
        "tr": "area recall threshold",
        "tp": "area precision threshold",
    }

    tr: float = rule(0.4, RECALL)
    tp: float = rule(0.4, PRECISION)
    unicode: Unicode = rule("nfc", UNICODE)

    @property
    def needs_words(self) -> bool:
        return True

    @property
    def measures(self) -> str:
        return (
            "The harmonic mean of recall and precision over words, each earning the share of its character "
            "centres that its matches hold; splits and merges along one line count."
        )

    def obstacle(self, scene: Scene) -> str | None:
        if scene.traits.polygons or (scene.pred.sides != 4).any():
            side = "ground truth holds" if scene.traits.polygons else "predictions hold"
            return f"it takes quadrilaterals only, and the {side} other polygons"
        return super().obstacle(scene)

    def departures(self, scene: Scene) -> list[Settings]:
        return [*share_departures(), *super().departures(scene)]

    def centres(self, scene: Scene) -> "Centres":
        from harness.families.tedeval.match import centres

        return centres(scene, self)

    def match(self, scene: Scene) -> Ledger:
        from harness.families.tedeval.match import match

        return match(scene, self)
