"""What the families that score text share: the wording of common rules, Unicode, lexicons and their needs."""

import hashlib
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Literal, get_args

import numpy as np

from harness.arrays import Bools, Ints
from harness.errors import InputError
from harness.families import unicode_forms
from harness.families.lexicon import corrected
from harness.families.unicode_forms import Unicode
from harness.match.figures import Figures
from harness.match.ledger import Ledger
from harness.overlap.scene import Part, Scene, WordList
from harness.overlap.shares import Shares
from harness.rules.family import Rules, Settings, each_of
from harness.shapes import Kind

Crossing = Literal["even-odd", "scorer"]
LexiconKind = Literal["none", "strong", "weak", "generic", "full"]

CASE = "compare texts in upper case, or as written"
CROSSING = (
    "a self-crossing outline covers what the even-odd rule fills, or what the public scorer makes of it"
)
DONT_CARE = "the share of a prediction on one don't-care above which it is ignored"
LEXICON = "the word list that predicted texts are corrected to"
RECALL = "the share of a word that must be covered"
PRECISION = "the share of a prediction that must lie on the word"
UNICODE = "the Unicode normal form in which texts and lexicons are compared, or their code points as written"

PLACEHOLDERS = {"care", "text", "na", "n/a", "none", "null", "unknown", "placeholder", "dummy", "0", "1"}
MOSTLY = 0.5
# Total-Text's scorer rounds shares to two decimals before it compares them.
ROUNDING = 0.005
SHARES = (0.4, 0.5, 0.6, 0.7, 0.8)
# Papers quote tr and tp as a pair, so taking another paper's pair is one departure.
USUAL_PAIRS = ((0.8, 0.4), (0.7, 0.6), (0.5, 0.5))


@dataclass(frozen=True)
class TextRules(Rules):
    kind: ClassVar[Kind] = "text"

    if TYPE_CHECKING:
        lexicon: LexiconKind = "none"
        unicode: Unicode = "nfc"
    else:  # Not fields here: a family that has these rules declares them in their place among its own.
        lexicon, unicode = "none", "nfc"

    def figures(self, scene: Scene, ledger: Ledger) -> Figures:
        return Figures(scene, ledger, self)

    def obstacle(self, scene: Scene) -> str | None:
        gt, pred = scene.gt, scene.pred
        if self.kind == "text" and pred.geometry == "none":
            return "it compares outlines, and the predictions are plain text; cer and word-bag need none"
        if self.reads_text and pred.label is None and len(pred):
            hint = (
                "" if pred.score is None else "; if what was read as scores is text, pass --pred-fields text"
            )
            return f"it compares texts, and the predictions have no text{hint}"
        if self.needs_words and gt.label is None and len(gt):
            return "it needs the words' characters, and the ground truth has no text"
        if self.needs_words and (text := _placeholder(scene)) is not None:
            return f"it needs the words' characters, and every text in the ground truth is the placeholder {text!r}"
        if (kind := self.lexicon) != "none" and not scene.lexicons.keys() & self.lexicon_keys:
            return f"no {kind} lexicon is known for this ground truth; give one with --lexicon {kind}=PATH"
        return None

    def notices(self, scene: Scene) -> list[str]:
        if not self.needs_words:
            return []
        texts = {"ground-truth texts": scene.gt} | (
            {"predicted texts": scene.pred} if self.reads_text else {}
        )
        words = None if self.lexicon == "none" else self._word_list(scene)
        return unicode_forms.notices(self.unicode, texts, words)

    @property
    def lexicon_keys(self) -> tuple[str, ...]:
        """Where to look for its lexicon among a scene's, in order."""
        return (self.lexicon,)

    @property
    def most_edits(self) -> int | None:
        """How far a prediction may be from the nearest lexicon word, and stay."""
        return None if self.lexicon == "generic" else 1

    def _word_list(self, scene: Scene) -> WordList:
        return next(scene.lexicons[key] for key in self.lexicon_keys if key in scene.lexicons)()

    def lexicon_digest(self, scene: Scene) -> str | None:
        if self.lexicon == "none":
            return None
        words = self._word_list(scene)
        listed = sorted(words.items()) if isinstance(words, dict) else words
        return hashlib.sha256(ascii(listed).encode()).hexdigest()[:8]

    def prepared(self, scene: Scene) -> Part | None:
        normal = unicode_forms.normalised(scene, self.unicode) if self.needs_words else scene
        if self.lexicon != "none":
            how = self.most_edits, self.unicode
            return normal.kept(
                (self.lexicon_keys, *how), lambda: corrected(normal, self._word_list(scene), *how)
            )
        return None if normal is scene else Part(normal, np.arange(len(scene.gt)), np.arange(len(scene.pred)))

    @property
    def dropping(self) -> str:
        return f"too far from the {self.lexicon} lexicon"

    @property
    def correction(self) -> str:
        """The end of `measures`."""
        return "" if self.lexicon == "none" else f", after correction to the {self.lexicon} lexicon"

    def overlaps(self, scene: Scene) -> Shares:
        """The candidate pairs, measured as this family does where no outline crosses itself."""
        return scene.shares()

    def misfit(self, scene: Scene, pairs: Ints, matched: Bools) -> tuple[Bools, Bools] | None:
        """Whether it would mind each pair for being cut short, and for being loose. None if any touch will do."""
        shares = self.overlaps(scene)
        covered, inside = shares.of_gt[pairs], shares.of_pred[pairs]
        loose = ~matched & (inside < getattr(self, "tp", getattr(self, "threshold", 0)) + ROUNDING)
        short = matched | (covered < getattr(self, "tr", MOSTLY * ~loose) + ROUNDING)
        return short & (~loose | (covered <= inside)), loose

    def check(self) -> None:
        if self.lexicon != "none" and not self.reads_text:
            raise InputError(
                "A lexicon corrects predicted texts, so it needs an end-to-end protocol such as iou-crw."
            )
        self.refuse_zero("tr", "tp", "threshold")

    def heeds(self, rule: str) -> bool:
        return super().heeds(rule) and {"lexicon": self.reads_text, "unicode": self.needs_words}.get(
            rule, True
        )

    def departures(self, scene: Scene) -> list[Settings]:
        found: list[Settings] = []
        if self.reads_text:
            kinds = [
                kind for kind in get_args(LexiconKind) if kind in scene.lexicons and self.heeds("lexicon")
            ]
            found += [*each_of("case", "fold", "keep"), *each_of("lexicon", *kinds)]
        if self.needs_words and unicode_forms.normalised(scene, self.unicode) is not scene:
            found += each_of("unicode", "as-written")
        if self.heeds("dont_care") and scene.gt.ignored.any():
            found += each_of("dont_care", 1.0)
        if self.heeds("crossing") and any(len(outlines.unsound) for outlines in scene.outlines):
            found += each_of("crossing", "scorer")
        return found


def share_departures() -> list[Settings]:
    """For the families that have `tr` and `tp`."""
    return [
        *each_of("tr", *SHARES),
        *each_of("tp", *SHARES),
        *(Settings(tr=tr, tp=tp) for tr, tp in USUAL_PAIRS),
    ]


def _placeholder(scene: Scene) -> str | None:
    gt = scene.gt
    if gt.label is None or not len(labels := gt.label[~gt.ignored]) or (labels != labels[0]).any():
        return None
    text: str = gt.labels[labels[0]]
    if text in ("", "CARE"):
        return text
    return (
        text
        if len(labels) > 1 and (text.lower() in PLACEHOLDERS or not any(map(str.isalnum, text)))
        else None
    )
