"""Runs each protocol's family on a scene, in parts where the scene is large."""

from collections import Counter
from dataclasses import replace
from importlib import import_module

from harness.match.ledger import Ledger, merge
from harness.match.lexicon import corrected
from harness.overlap.scene import Scene
from harness.rules.families import Rules

# A part's geometry is freed before the next is measured, which bounds memory and stays in the processor's cache.
VERTICES_PER_PART = 100_000
# A scene up to this size is matched whole, and keeps its geometry for further protocols.
MOST_VERTICES_KEPT = 2_000_000


def ledgers(scene: Scene, rule_sets: list[Rules], *, once: bool = False) -> list[Ledger]:
    """One ledger for each set of rules, all sharing the geometry. The rules must apply to the scene.

    `once` says that the scene will not be matched again.
    """
    vertices = len(scene.gt.xy) + len(scene.pred.xy)
    if vertices <= (VERTICES_PER_PART if once and scene.kind == "text" else MOST_VERTICES_KEPT):
        return [_ledger(scene, rules) for rules in rule_sets]
    count = -(-vertices // VERTICES_PER_PART)
    parts = (make() for make in scene.shards(count))
    done = [[(_ledger(part.scene, rules), *part[1:]) for rules in rule_sets] for part in parts]
    return [merge(list(each), len(scene.gt), len(scene.pred)) for each in zip(*done, strict=True)]


def _ledger(scene: Scene, rules: Rules) -> Ledger:
    match = import_module(f"harness.match.{rules.family}").match
    lexicon = getattr(rules, "lexicon", "none")
    if lexicon == "none":
        ledger: Ledger = match(scene, rules)
    else:
        part = corrected(scene, lexicon)
        ledger = merge([(match(part.scene, rules), *part[1:])], len(scene.gt), len(scene.pred))
        ledger.remarks[f"Predictions dropped as too far from the {lexicon} lexicon"] += len(scene.pred) - len(
            part.pred_rows
        )
    return replace(ledger, remarks=ledger.remarks + _odd_outlines(scene))


def _odd_outlines(scene: Scene) -> Counter[str]:
    remarks: Counter[str] = Counter()
    if scene.kind == "text":
        for side, outlines in zip(("Ground-truth", "Predicted"), scene.outlines, strict=True):
            remarks[f"{side} outlines that cross themselves"] = int(outlines.crossed.sum())
            remarks[f"{side} outlines that have no area"] = int((outlines.filled.area == 0).sum())
    return remarks
