"""The rules of recognition alone, on cropped words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

import numpy as np

from harness.arrays import Bools, Floats
from harness.families.text_rules import (
    CASE,
    LEXICON,
    UNICODE,
    LexiconKind,
    TextRules,
)
from harness.families.texts import Case, lengths
from harness.families.unicode_forms import Unicode
from harness.match.cutoff import Cut
from harness.match.figures import Figures, Metrics, exact_totals, recall_precision_hmean
from harness.match.ledger import Ledger, Outcome
from harness.match.reasons import Reason
from harness.overlap.scene import Part, Scene
from harness.rules.family import Settings, each_of, rule
from harness.shapes import Shapes

LEFT_OUT = {"36": "[^0-9A-Za-z]+", "62": "[^0-9A-Za-z]+", "94": "[^!-~]+"}
KEPT = {"all": "", "94": " on printable ASCII"} | dict.fromkeys(("36", "62"), " on letters and digits")


class Because(Reason):
    DONT_CARE = "The word is a don't-care.", Outcome.IGNORED
    NO_CHARACTER = "The word has no character of the set of {charset}.", Outcome.IGNORED
    READ = "“{own}” and “{partner}” count as the same.", Outcome.MATCHED
    MISREAD = "“{own}” and “{partner}” differ{correction}.", Outcome.MISREAD
    PARTLY_READ = "“{own}” and “{partner}” differ, and earn {measured:.3f} by edit distance.", Outcome.MISREAD
    JOINED = "The readings of the crop are joined, and earn {measured:.3f}.", Outcome.MATCHED, Outcome.MISREAD
    NOT_READ = "No reading of it takes part.", Outcome.MISSED


@dataclass(frozen=True)
class RecognitionRules(TextRules):
    family = "recognition"
    kind = "words"
    reasons = (*Cut, *Because)
    causes: ClassVar[Mapping[str, str]] = {
        "text": "text comparison",
        "unicode": "Unicode form",
        "case": "letter case",
        "charset": "character set",
        "emptied": "words outside the character set",
        "lexicon": "lexicon",
    }

    text: Literal["exact", "ned"] = rule(
        "exact", "a word earns 1 if read exactly, or 1 less its edit distance"
    )
    case: Case = rule("keep", CASE)
    lexicon: LexiconKind = rule("none", LEXICON)
    unicode: Unicode = rule("nfc", UNICODE)
    charset: Literal["all", "36", "62", "94"] = rule(
        "all",
        "the characters that count: all, a-z and 0-9 without case (36) or with it (62), or printable ASCII",
    )
    emptied: Literal["ignored", "counted"] = rule(
        "ignored", "a word with no character of the set is left out, or must be read as nothing"
    )

    @property
    def headline(self) -> str:
        return "crw" if self.text == "exact" else "ned"

    @property
    def reads_text(self) -> bool:
        return True

    @property
    def measures(self) -> str:
        figure = "The share of cropped words read exactly"
        if self.text == "ned":
            figure = "One less the mean edit distance of cropped words, each over its longer length,"
        case = "without regard to case" if self.case == "fold" else "with case kept"
        return f"{figure}{KEPT[self.charset]} {case}{self.correction}."

    def implied(self, stated: Settings) -> Settings:
        if stated.get("charset", "all") == "all":
            return {}
        return {"case": "fold" if stated["charset"] == "36" else "keep"}

    def departures(self, scene: Scene) -> list[Settings]:
        counted = each_of("emptied", "counted") if self.charset != "all" else []
        return [*each_of("charset", "all", *LEFT_OUT), *counted, *super().departures(scene)]

    def prepared(self, scene: Scene) -> Part | None:
        part = super().prepared(scene)
        if self.charset == "all":
            return part
        part = part or Part(scene, np.arange(len(scene.gt)), np.arange(len(scene.pred)))
        gt, pred = map(self._in_charset, (part.scene.gt, part.scene.pred))
        return part._replace(scene=replace(part.scene, gt=gt, pred=pred))

    def _in_charset(self, side: Shapes) -> Shapes:
        others = re.compile(LEFT_OUT[self.charset])
        return replace(side, labels=[others.sub("", text) for text in side.labels])

    def left_out(self, gt: Shapes) -> Bools:
        """The words that the character set has emptied, in a prepared ground truth."""
        if self.charset == "all" or self.emptied == "counted":
            return np.zeros(len(gt), bool)
        return (lengths(gt.texts) == 0) & ~gt.ignored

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
