"""Why two figures for one dump differ, and where a detector loses. docs/audit.md gives the methods."""

from dataclasses import replace

import numpy as np

from harness.compare.audit import across
from harness.compare.audit.account import Audit, Cause, by_size
from harness.compare.audit.repairs import Losses, losses
from harness.compare.audit.truths import causes_between_truths
from harness.compare.audit.within import causes_within
from harness.errors import InputError, NotApplicableError
from harness.overlap.scene import Scene
from harness.shapes import Shapes
from harness.summarise.result import Result, evaluate

__all__ = ["Audit", "Cause", "Losses", "audit", "losses"]


def audit(a: Result, b: Result) -> Audit:
    """Splits B minus A into causes, for two protocols on one scene or two ground truths under one protocol."""
    for result in (a, b):
        if result.value is None:
            raise NotApplicableError(f"No object counts under {result.protocol.name}, so mAP is undefined.")
    first, second = a.protocol.rules, b.protocol.rules
    if not (first.has_audit_against(second) and second.has_audit_against(first)):
        raise NotApplicableError(
            f"{a.protocol.name} and {b.protocol.name} count different things, so no gap between them can be split. "
            "Audit each against a variant of itself."
        )
    if first.rounds_scores != second.rounds_scores:
        a, b = map(_with_near_misses, (a, b))
    if a.scene is not b.scene and not _same_dump(a.scene, b.scene):
        raise InputError(
            "An audit is of one dump, and these results are of two. `harness compare` ranks dumps."
        )
    if a.scene is not b.scene and a.protocol.rules == b.protocol.rules:
        method, causes = causes_between_truths(a, b)
    else:
        a, b = _on_one_scene(a, b)
        same_family = a.protocol.rules.family == b.protocol.rules.family
        method, causes = causes_within(a, b) if same_family else (across.METHOD, across.causes_across(a, b))
    idle = [cause.name for cause in causes if not cause.has_effect]
    return Audit(a, b, method, by_size([cause for cause in causes if cause.has_effect]), idle)


def _with_near_misses(result: Result) -> Result:
    """A protocol that rounds scores was given the predictions just under the cut-off, so the other needs them too."""
    if (wider := result.scene.with_near_misses) is None:
        return result
    return evaluate(wider, [result.protocol.at_least(result.scene.min_score)])[0]


def _on_one_scene(a: Result, b: Result) -> tuple[Result, Result]:
    """Files that were read twice may have been numbered differently, so both are scored on A's."""
    if a.scene is b.scene:
        return a, b
    if a.scene.truth_digest == b.scene.truth_digest:
        scene = replace(a.scene, lexicons={**b.scene.lexicons, **a.scene.lexicons})
        again = evaluate(scene, [b.protocol])[0]
        if again.metrics == b.metrics:
            return replace(a, scene=scene), again
    raise InputError("Both the data and the protocol differ. Audit one change at a time.")


def _same_dump(one: Scene, other: Scene) -> bool:
    """Whether the images that both scenes have hold the same predictions."""
    common = set(one.images) & set(other.images)

    def in_common(scene: Scene) -> Shapes:
        place = {image: index for index, image in enumerate(sorted(common))}
        image = np.array([place.get(name, -1) for name in scene.images], np.int64)[scene.pred.image]
        return scene.pred.take(np.argsort(image, kind="stable")[np.count_nonzero(image < 0) :])

    a, b = in_common(one), in_common(other)
    # Predicted classes take their names from the ground truth.
    renamed = one.kind == "objects" and set(one.gt.labels) != set(other.gt.labels)
    return (
        one.kind == other.kind
        and all(np.array_equal(getattr(a, name), getattr(b, name)) for name in ("start", "xy", "score"))
        and (renamed or a.texts == b.texts)
    )
