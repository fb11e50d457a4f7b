"""The rules of each family of protocols. Two presets of a family differ in these values and nothing else."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal, TypeVar

from harness.shapes import Kind

Value = TypeVar("Value")
Case = Literal["fold", "keep"]
Crossing = Literal["even-odd", "scorer"]
Lexicon = Literal["none", "strong", "weak", "generic"]

CASE = "compare texts in upper case, or as written"
CROSSING = (
    "a self-crossing outline covers what the even-odd rule fills, or what the public scorer makes of it"
)
DONT_CARE = "the share of a prediction on one don't-care above which it is ignored"
LEXICON = "the word list that predicted texts are corrected to"
RECALL = "the share of a word that must be covered"
PRECISION = "the share of a prediction that must lie on the word"


def rule(default: Value, meaning: str) -> Value:
    return field(default=default, metadata={"meaning": meaning})


@dataclass(frozen=True)
class Rules:
    family: ClassVar[str]
    """Also the name of the module in `harness.match` that applies the rules."""
    kind: ClassVar[Kind] = "text"

    @property
    def headline(self) -> str:
        """The figure that leaderboards rank by."""
        return "hmean"

    @property
    def reads_text(self) -> bool:
        """Whether predictions need transcriptions."""
        return False

    @property
    def needs_words(self) -> bool:
        """Whether the ground truth needs real transcriptions."""
        return self.reads_text


@dataclass(frozen=True)
class MapRules(Rules):
    family = "objects"
    kind = "objects"

    iou: float = rule(0.5, "the IoU threshold")
    iou_to: float | None = rule(None, "average AP over thresholds from `iou` to this one, in steps of 0.05")
    iou_test: Literal["above", "at-least"] = rule("above", "whether IoU equal to the threshold is a hit")
    pixels: Literal["inclusive", "continuous"] = rule(
        "inclusive", "a width is right - left + 1, or right - left"
    )
    matching: Literal["best", "best-free"] = rule(
        "best", "a prediction goes to its best object even if taken, or to the best one still free"
    )
    difficult: Literal["absorb", "absorb-one", "count"] = rule(
        "absorb",
        "a difficult object excuses any number of predictions, excuses one, or counts like any other",
    )
    crowd: Literal["difficult", "region"] = rule(
        "difficult", "a crowd is a difficult object, or excuses every prediction that lies inside it"
    )
    limit: int | None = rule(None, "the most predictions kept per image and class")
    ties: Literal["file", "image"] = rule("file", "tied scores go in file order, or by image id first")
    ap: Literal["11-point", "11-point-devkit", "101-point", "area"] = rule(
        "area", "how a precision-recall curve becomes AP"
    )
    sizes: bool = rule(
        False, "give COCO's twelve figures, by object size; a box of negative area has no size"
    )

    @property
    def headline(self) -> str:
        return "AP" if self.sizes else "mAP"


@dataclass(frozen=True)
class IouRules(Rules):
    family = "iou"

    iou: float = rule(0.5, "the IoU that a pair must exceed")
    dont_care: float = rule(0.5, DONT_CARE)
    credit: Literal["pair", "iou", "tightness"] = rule(
        "pair", "a pair earns 1, its IoU, or its IoU less what is cut off or takes in other words"
    )
    text: Literal["none", "exact", "marks", "word-spotting", "ned"] = rule(
        "none", "how a pair's texts are compared"
    )
    case: Case = rule("fold", CASE)
    lexicon: Lexicon = rule("none", LEXICON)
    crossing: Crossing = rule("even-odd", CROSSING)

    @property
    def reads_text(self) -> bool:
        return self.text != "none"


@dataclass(frozen=True)
class DetEvalRules(Rules):
    family = "deteval"

    tr: float = rule(0.8, RECALL)
    tp: float = rule(0.4, PRECISION)
    dont_care: float = rule(0.4, DONT_CARE)
    split_credit: float = rule(0.8, "what a split word and each of its pieces earn")
    isolated: bool = rule(True, "a one-to-one pair may overlap no other word or prediction")
    needs_two: bool = rule(True, "a split or merge needs two overlapping shapes")
    round_sums: bool = rule(True, "summed shares are rounded to 4 decimals")
    single_is_whole: bool = rule(True, "a split into one piece earns 1")


@dataclass(frozen=True)
class TotalTextRules(Rules):
    family = "totaltext"

    tr: float = rule(0.7, RECALL)
    tp: float = rule(0.6, PRECISION)
    dont_care: float = rule(0.5, DONT_CARE)
    split_credit: float = rule(0.8, "what each shape of a split or merge earns")
    crossing: Crossing = rule("even-odd", CROSSING)


@dataclass(frozen=True)
class TedEvalRules(Rules):
    family = "tedeval"

    tr: float = rule(0.4, RECALL)
    tp: float = rule(0.4, PRECISION)

    @property
    def needs_words(self) -> bool:
        return True


@dataclass(frozen=True)
class ClevalRules(Rules):
    family = "cleval"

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
    lexicon: Lexicon = rule("none", LEXICON)
    crossing: Crossing = rule("even-odd", CROSSING)

    @property
    def reads_text(self) -> bool:
        return self.end_to_end

    @property
    def needs_words(self) -> bool:
        return True


@dataclass(frozen=True)
class PopEvalRules(Rules):
    family = "popeval"

    dont_care: float = rule(0.5, DONT_CARE)
    case: Case = rule("keep", CASE)
    lexicon: Lexicon = rule("none", LEXICON)

    @property
    def reads_text(self) -> bool:
        return True


@dataclass(frozen=True)
class RecognitionRules(Rules):
    family = "recognition"
    kind = "words"

    text: Literal["exact", "ned"] = rule(
        "exact", "a word earns 1 if read exactly, or 1 less its edit distance"
    )
    case: Case = rule("keep", CASE)
    lexicon: Lexicon = rule("none", LEXICON)

    @property
    def headline(self) -> str:
        return "crw" if self.text == "exact" else "ned"

    @property
    def reads_text(self) -> bool:
        return True
