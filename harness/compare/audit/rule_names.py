"""What users call each rule, in the order in which an audit switches them."""

from dataclasses import fields

from harness.rules.families import Rules
from harness.rules.protocol import differences

# What decides a text match goes before what an unmatched shape costs. The IoU threshold comes late, so that
# the small rules are weighed at the plainer protocol's one threshold.
NAMES = {
    "end_to_end": "misread text",
    "text": "text comparison",
    "ap": "AP interpolation",
    "ties": "order of tied scores",
    "iou_test": "IoU equal to the threshold",
    "pixels": "+1 pixel",
    "matching": "matching to a free object",
    "difficult": "difficult objects",
    "crowd": "crowd regions",
    "limit": "limit on predictions",
    "sizes": "object size ranges",
    "tr": "area recall threshold",
    "tp": "area precision threshold",
    "threshold": "area precision threshold",
    "crossing": "self-crossing outlines",
    "shares": "precision of area shares",
    "case": "letter case",
    "isolated": "isolated one-to-one pairs",
    "needs_two": "two shapes for a split or merge",
    "round_sums": "rounding of summed shares",
    "single_is_whole": "split into one piece",
    "split_credit": "credit for a split",
    "vertical": "vertical words",
    "shape_ratio": "false alarm and don't-care length",
    "polygon_ratio": "false alarm and don't-care length, for polygons",
    "ignoring": "don't-care share equal to the threshold",
    "word_order": "order of merged words",
    "tie_drops": "ties between subsequences",
    "floor": "floor at zero",
    "dont_care": "don't-care threshold",
    "credit": "credit for tightness",
    "iou": "IoU threshold",
    "iou_to": "IoU threshold",
    "lexicon": "lexicon",
}
ABOUT = {"iou_to": "the IoU that a hit needs, AP being averaged over thresholds from `iou` to `iou_to`"}


def switches(before: Rules, after: Rules) -> dict[str, dict[str, object]]:
    """The rules that differ, with their values in `after`, in order. Those that share a name go together."""
    changed = differences(before, after)
    named: dict[str, dict[str, object]] = {}
    for rule in [*(rule for rule in changed if rule not in NAMES), *NAMES]:
        if rule in changed:
            named.setdefault(NAMES.get(rule, rule.replace("_", " ")), {})[rule] = changed[rule]
    return named


def about(rules: Rules, rule: str) -> str:
    meaning = ABOUT.get(rule) or next(each.metadata["meaning"] for each in fields(rules) if each.name == rule)
    return f"{meaning[0].upper()}{meaning[1:]}.".replace("`", "")
