"""What a family of protocols supplies. Later stages ask its rules, and never which family they have."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from harness.arrays import Floats
from harness.errors import InputError
from harness.overlap.scene import Part, Scene
from harness.shapes import Kind

if TYPE_CHECKING:
    from harness.match.figures import Figures
    from harness.match.ledger import Ledger
    from harness.match.reasons import Reason
    from harness.overlap.centres import Centres

Value = TypeVar("Value")
Settings = dict[str, Any]

# The thresholds at which papers quote figures.
USUAL_IOUS = (0.1, 0.2, 0.25, 0.3, 0.4, 0.45, 0.5, 0.6, 0.7, 0.75, 0.8, 0.9)


def rule(default: Value, meaning: str) -> Value:
    """A field of `Rules`. Its type is a `Literal`, `bool`, `float` (0 to 1), `int` (from 1), or either or None."""
    return field(default=default, metadata={"meaning": meaning})


def each_of(rule: str, *values: object) -> list[Settings]:
    return [{rule: value} for value in values]


@dataclass(frozen=True)
class Rules:
    """Two presets of a family differ in the values of its fields and in nothing else."""

    family: ClassVar[str]
    kind: ClassVar[Kind]
    """The task that it scores."""
    causes: ClassVar[Mapping[str, str]] = {}
    """What an audit calls each rule, in the order in which it switches them. Those of one name go together."""
    reasons: ClassVar[tuple["Reason", ...]] = ()
    """All that its matcher can record of a shape."""
    unit: ClassVar[str] = "shape"
    """What the ledger's weights count, such as "character"."""
    serves_high_scores_first: ClassVar[bool] = False
    """If so, dropping the lower scores changes no other match, and one ledger gives a whole curve."""

    min_score: float | None = field(
        default=None, kw_only=True, metadata={"meaning": "a score cut-off for this protocol alone"}
    )

    # Its figures

    @property
    def headline(self) -> str:
        """The figure that leaderboards rank by."""
        return "hmean"

    @property
    def lower_is_better(self) -> bool:
        return False

    @property
    def measures(self) -> str | None:
        """What it measures, in a sentence for a newcomer that holds for these very values."""
        return None

    def figures(self, scene: Scene, ledger: "Ledger") -> "Figures":
        raise NotImplementedError

    # Where it applies

    def scores(self, kind: Kind) -> bool:
        return kind == self.kind

    @property
    def reads_text(self) -> bool:
        """Whether predictions need transcriptions."""
        return False

    @property
    def needs_words(self) -> bool:
        """Whether the ground truth needs real transcriptions."""
        return self.reads_text

    def obstacle(self, scene: Scene) -> str | None:
        """Why it cannot score a scene of its own task. Completes "It does not apply: ..."."""
        return None

    def notices(self, scene: Scene) -> list[str]:
        """What it changes or passes over in the whole scene."""
        return []

    def concession(self, scene: Scene) -> str | None:
        """What it spares this dump, which is then not ranked beside dumps that are not spared it."""
        return None

    def truth_digest(self, scene: Scene) -> str:
        """For the signature: of all that it reads of the ground truth."""
        return scene.truth_digest

    def lexicon_digest(self, scene: Scene) -> str | None:
        """For the signature, where a word list decides the figures too."""
        return None

    # Matching

    @property
    def rounds_scores(self) -> bool:
        """Whether a score that rounds up to the cut-off, at three decimals, is kept."""
        return False

    def prepared(self, scene: Scene) -> Part | None:
        """The scene as its matcher is to see it, if that differs. Predictions that are left out are dropped."""
        return None

    @property
    def dropping(self) -> str:
        """Why `prepared` leaves a prediction out. Completes "It is ..."."""
        return "left out"

    def match(self, scene: Scene) -> "Ledger":
        """Each image on its own, since the scene may be a shard."""
        raise NotImplementedError

    def centres(self, scene: Scene) -> "Centres | None":
        """The points of each ground-truth shape that it asks predictions to hold, for drawing."""
        return None

    def aligned_texts(self, scene: Scene, ledger: "Ledger") -> list[tuple[str, str]] | None:
        """Truth and reading, where it compares longer texts than those of its matches."""
        return None

    def has_audit_against(self, other: "Rules") -> bool:
        """Whether the gap between the two can be split into causes."""
        return True

    def can_change_matches(self, rule: str, scene: Scene) -> bool:
        """False spares an audit from matching again when it switches this rule."""
        return True

    # Its variants

    def check(self) -> None:
        """Raises `InputError` for values that do not go together."""

    def refuse_zero(self, *rules: str) -> None:
        """Shapes that do not touch are never paired, so "at least 0" cannot be honoured."""
        for name in rules:
            if getattr(self, name, None) == 0:
                raise InputError(
                    f"With {name}=0, shapes that do not touch would match. Give a value above 0."
                )

    def heeds(self, rule: str) -> bool:
        """Whether a setting that is meant for several protocols should reach this one."""
        return rule in self.__dataclass_fields__

    def implied(self, stated: Settings) -> Settings:
        """The values that other rules take when these are stated and they are not."""
        return {}

    def departures(self, scene: Scene) -> list[Settings]:
        """The changes that published figures are known to come from, for `explain` to try."""
        return []

    def stand_in(self, keys: list[str], departures: int) -> "Rules | None":
        """`explain` tries one of the variants that have the same stand-in for these figures, and none that has None."""
        return self

    def at_cutoffs(self, scene: Scene, floors: Mapping[str, float], cutoffs: Floats) -> Floats | None:
        """If there is a quicker way than scoring: the figures in `floors` without a score cut-off, then at each.

        It may stop where all of them will stay under their floors.
        """
        return None

    def about(self, rule: str) -> str:
        """A rule's meaning, as an audit gives it."""
        return str(self.__dataclass_fields__[rule].metadata["meaning"])


class Preset(NamedTuple):
    rules: Rules
    about: str
    suits: Callable[[Scene], bool] = lambda scene: True
    """Whether people would score such data with it, and so whether `explain` suspects it."""


@dataclass(frozen=True, eq=False, repr=False)
class Family:
    presets: Mapping[str, Preset]
    """By name, the plainest first."""
    place: int = 1000
    """Families are listed by rising place."""
    usual: Callable[[Scene], Mapping[str, int]] = lambda scene: {}
    """The protocols to score when the user names none, each with its place among those of all families."""
    spellings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The figures of its own that a claim may state, each with its other names in bare lower case."""
