"""Runs each protocol's family on a scene, in parts where the scene is large."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from harness.arrays import Ints, count_by
from harness.forking import in_halves
from harness.match.cutoff import passing, tell_cut
from harness.match.ledger import Entries, Ledger, merge
from harness.match.reasons import Why
from harness.overlap.pairs import TooManyPairsError
from harness.overlap.scene import Part, Scene
from harness.rules.family import Rules

# A part's geometry is freed before the next is measured, which bounds memory and stays in the processor's cache.
VERTICES_PER_PART = 100_000
# A scene up to this size is matched whole, and keeps its geometry for further protocols.
MOST_VERTICES_KEPT = 2_000_000
# So is a larger one with at most this many pairs of an object and a prediction in one image.
FEW_PAIRS = 50_000_000


def ledgers(
    scene: Scene, rule_sets: list[Rules], *, once: bool = False, whole: bool = False, reasons: bool = False
) -> list[Ledger]:
    """One ledger for each set of rules, all sharing the geometry. The rules must apply to the scene.

    `once` says that the scene will not be matched again, and `whole` that its geometry is worth keeping,
    however large.
    With `reasons`, the ledgers say why each shape fared as it did.
    """
    vertices = len(scene.gt.xy) + len(scene.pred.xy)
    whole = whole or (not once and vertices > MOST_VERTICES_KEPT and _has_few_pairs(scene))
    if whole or vertices <= (VERTICES_PER_PART if once and scene.kind == "text" else MOST_VERTICES_KEPT):
        with suppress(TooManyPairsError):  # Smaller parts may each stay within the limit.
            return [_ledger(scene, rules, reasons) for rules in rule_sets]

    def matched(makers: Sequence[Callable[[], Part]]) -> list[list[tuple[Ledger, Ints, Ints]]]:
        parts = (make() for make in makers)
        return [[(_ledger(part.scene, rules, reasons), *part[1:]) for rules in rule_sets] for part in parts]

    shards = list(scene.shards(2 * -(-vertices // (2 * VERTICES_PER_PART))))
    done = [part for half in in_halves(matched, shards) for part in half]
    return [merge(list(each), len(scene.gt), len(scene.pred)) for each in zip(*done, strict=True)]


def _has_few_pairs(scene: Scene) -> bool:
    gt, pred = (count_by(side.image, len(scene.images)) for side in (scene.gt, scene.pred))
    return scene.gt.geometry == "box" and int(gt @ pred) <= FEW_PAIRS


def _ledger(scene: Scene, rules: Rules, reasons: bool) -> Ledger:
    if part := passing(scene, rules):
        ledger = merge([(_ledger(part.scene, rules, reasons), *part[1:])], len(scene.gt), len(scene.pred))
        tell_cut(ledger, part, rules)
        return ledger
    part = rules.prepared(scene)
    ledger = rules.match(part.scene if part else scene)
    if reasons and ledger.explain:
        gt, pred = map(_explained, (ledger.gt, ledger.pred), ledger.explain())
        ledger = replace(ledger, gt=gt, pred=pred)
    if part:
        ledger = merge([(ledger, *part[1:])], len(scene.gt), len(scene.pred))
        ledger.remarks[f"Predictions dropped as {rules.dropping}"] += len(scene.pred) - len(part.pred_rows)
    return replace(ledger, remarks=ledger.remarks + _odd_outlines(scene), explain=None)


def _explained(entries: Entries, why: Why) -> Entries:
    return replace(entries, reason=why.reason, partner=why.partner, measured=why.measured)


def _odd_outlines(scene: Scene) -> Counter[str]:
    remarks: Counter[str] = Counter()
    if scene.gt.geometry == scene.pred.geometry == "outline":
        for side, outlines in zip(("Ground-truth", "Predicted"), scene.outlines, strict=True):
            remarks[f"{side} outlines that cross themselves"] = int(outlines.crossed.sum())
            remarks[f"{side} outlines that have no area"] = int((outlines.filled.area == 0).sum())
    return remarks
