"""The rules of CLEval, which counts characters, in its three revisions."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Literal

import numpy as np

from harness.arrays import Floats
from harness.families.cleval.reasons import REASONS
from harness.families.levels import SPACES, SPACES_CAUSE, Spaces, level_notices, levels_differ
from harness.families.text_rules import (
    CASE,
    CROSSING,
    LEXICON,
    UNICODE,
    Crossing,
    LexiconKind,
    TextRules,
)
from harness.families.texts import Case
from harness.families.unicode_forms import Unicode
from harness.match.figures import Figures, Metrics, Weights
from harness.match.ledger import Ledger
from harness.overlap.scene import Scene
from harness.rules.family import Settings, each_of, rule

if TYPE_CHECKING:
    from harness.overlap.centres import Centres


@dataclass(frozen=True)
class ClevalRules(TextRules):
    family = "cleval"
    unit = "character"
    reasons = REASONS
    causes: ClassVar[Mapping[str, str]] = {
        "end_to_end": "misread text",
        "unicode": "Unicode form",
        "threshold": "area precision threshold",
        "crossing": "self-crossing outlines",
        "shares": "precision of area shares",
        "case": "letter case",
        "vertical": "vertical words",
        "shape_ratio": "false alarm and don't-care length",
        "polygon_ratio": "false alarm and don't-care length, for polygons",
        "ignoring": "don't-care share equal to the threshold",
        "word_order": "order of merged words",
        "tie_drops": "ties between subsequences",
        "spaces": SPACES_CAUSE,
        "floor": "floor at zero",
        "lexicon": "lexicon",
    }

    end_to_end: bool = rule(False, "count characters read, not character centres covered")
    threshold: float = rule(0.5, "the share of a prediction that must lie on its words")
    ignoring: Literal["above", "at-least"] = rule(
        "above", "whether a share on don't-cares equal to the threshold ignores a prediction"
    )
    shares: Literal["double", "single"] = rule(
        "double", "the precision in which shares are kept, which decides exact ties with the threshold"
    )
    shape_ratio: Literal["h/w", "w/h", "2020"] = rule(
        "h/w", "the ratio that gives a false alarm or a don't-care its number of characters"
    )
    vertical: Literal["h/w>=2", "w/h<0.5", "2020"] = rule("h/w>=2", "when a word is read from top to bottom")
    polygon_ratio: Literal["rectangle", "none"] = rule(
        "rectangle", "a polygon's ratio is its smallest rectangle's, or a false alarm always costs 1"
    )
    case: Case = rule("fold", CASE)
    floor: Literal["image", "sum"] = rule(
        "image", "a negative credit is raised to 0 per image, or in the sum"
    )
    word_order: Literal["file", "set"] = rule(
        "file", "words take characters from a shared prediction in file order, or as a Python set lists them"
    )
    tie_drops: Literal["word", "prediction"] = rule(
        "word", "whose character goes when two common subsequences are equally long"
    )
    lexicon: LexiconKind = rule("none", LEXICON)
    crossing: Crossing = rule("even-odd", CROSSING)
    unicode: Unicode = rule("nfc", UNICODE)
    spaces: Spaces = rule("counted", SPACES)

    @property
    def reads_text(self) -> bool:
        return self.end_to_end

    @property
    def needs_words(self) -> bool:
        return True

    @property
    def free_cuts(self) -> str:
        return ", unless it is at a space" if self.spaces == "free" else ""

    @property
    def measures(self) -> str:
        counted = "read in order" if self.end_to_end else "whose centres a matched prediction holds"
        return (
            f"The harmonic mean of recall and precision over the characters {counted}{self.correction}, "
            f"less one for each split or merge{self.free_cuts}."
        )

    def figures(self, scene: Scene, ledger: Ledger) -> Figures:
        return ClevalFigures(scene, ledger, self)

    def can_change_matches(self, rule: str, scene: Scene) -> bool:
        match rule:
            case "polygon_ratio":
                return scene.traits.polygons or bool((scene.pred.sides != 4).any())
            case "tie_drops" | "word_order":
                return self.reads_text
        return rule != "floor"

    def departures(self, scene: Scene) -> list[Settings]:
        spaces = each_of("spaces", "free") if levels_differ(scene) else []
        return [*each_of("threshold", 0.3, 0.4, 0.5), *spaces, *super().departures(scene)]

    def notices(self, scene: Scene) -> list[str]:
        return [*super().notices(scene), *level_notices(scene, self.spaces)]

    def centres(self, scene: Scene) -> "Centres":
        from harness.families.cleval.pairing import centres

        return centres(scene, self)

    def match(self, scene: Scene) -> Ledger:
        from harness.families.cleval.match import match

        return match(scene, self)


class ClevalFigures(Figures):
    rules: ClevalRules

    @cached_property
    def image_counts(self) -> Floats:
        counts = super().image_counts
        return np.maximum(counts, 0) if self.rules.floor == "image" else counts

    def metrics(self) -> Metrics:
        metrics = super().metrics()
        if not self.rules.end_to_end:
            return metrics
        read, matched = metrics.pop("read_chars") or 0, metrics.pop("matched_chars") or 1
        return {**self.counted(), "recognition_score": read / matched, **metrics}

    def figure_draws(self, weights: Weights) -> dict[str, Floats]:
        drawn = super().figure_draws(weights)
        if self.rules.end_to_end:
            read, matched = (self.drawn_count(name, weights) for name in ("read_chars", "matched_chars"))
            drawn["recognition_score"] = read / np.maximum(matched, 1)
        return drawn
