"""The variants that published numbers are known to come from: presets with a few usual departures."""

from collections.abc import Iterator
from itertools import combinations

from harness.errors import InputError
from harness.match.applicable import obstacle
from harness.overlap.scene import Scene
from harness.rules.families import (
    ClevalRules,
    DetEvalRules,
    IouRules,
    MapRules,
    Rules,
    TedEvalRules,
    TotalTextRules,
)
from harness.rules.protocol import Protocol, protocol, rule_values

Departure = dict[str, object]
IOUS = (0.1, 0.2, 0.25, 0.3, 0.4, 0.45, 0.5, 0.6, 0.7, 0.75, 0.8, 0.9)
SHARES = (0.4, 0.5, 0.6, 0.7, 0.8)
# Papers quote tr and tp as a pair, so taking another paper's pair is one departure.
USUAL_PAIRS = ((0.8, 0.4), (0.7, 0.6), (0.5, 0.5))


def variants(scene: Scene, bases: list[Protocol], count: int) -> Iterator[Protocol]:
    """Each base with `count` departures, in every way. A rule that the user has set stays as it is."""
    for base in bases:
        values = rule_values(base.rules)
        open_to = [
            each
            for each in _departures(scene, base.rules)
            if all(values[rule] != value and rule not in base.departures for rule, value in each.items())
        ]
        for chosen in combinations(open_to, count):
            changes = {rule: value for each in chosen for rule, value in each.items()}
            if len(changes) < sum(map(len, chosen)):
                continue
            try:
                variant = protocol(base, **changes)
            except InputError:  # The departures contradict a rule that the user has set.
                continue
            if not obstacle(scene, variant.rules):
                yield variant


def _departures(scene: Scene, rules: Rules) -> list[Departure]:
    options: dict[str, tuple[object, ...]] = {}
    together: list[Departure] = []
    if isinstance(rules, MapRules):
        options = {"ap": ("11-point", "area", "101-point"), "pixels": ("inclusive", "continuous")}
        if scene.gt.ignored.any():
            options["difficult"] = ("count",)
        if rules.iou_to is None:
            options |= {"iou": IOUS, "matching": ("best-free",)}
        else:
            options |= {"iou_to": (None,), "limit": (None,)}
    elif isinstance(rules, IouRules):
        # Tightness is by far the slowest to score, and is seldom quoted at another threshold.
        ious = (0.6, 0.7, 0.75) if rules.credit == "tightness" else IOUS
        options = {"iou": ious} | ({"text": ("exact",)} if rules.text == "marks" else {})
        if scene.gt.ignored.any():
            # Some scripts, such as MANGO's, use one constant for both thresholds.
            together = [{"iou": iou, "dont_care": iou} for iou in ious]
    elif isinstance(rules, DetEvalRules | TotalTextRules | TedEvalRules):
        options = {"tr": SHARES, "tp": SHARES}
        together = [{"tr": tr, "tp": tp} for tr, tp in USUAL_PAIRS]
        if not isinstance(rules, TedEvalRules):
            options["split_credit"] = (1.0,)
    elif isinstance(rules, ClevalRules):
        options = {"threshold": (0.3, 0.4, 0.5)}
    if rules.reads_text:
        options |= {"case": ("fold", "keep"), "lexicon": tuple(scene.lexicons)}
    if hasattr(rules, "dont_care") and scene.gt.ignored.any():
        options["dont_care"] = (1.0, rules.iou) if isinstance(rules, IouRules) else (1.0,)
    if hasattr(rules, "crossing") and any(len(outlines.unsound) for outlines in scene.outlines):
        options["crossing"] = ("scorer",)
    return [{rule: value} for rule, values in options.items() for value in values] + together
