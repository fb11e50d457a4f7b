"""Two ground truths for one dump: one is edited into the other, one kind of edit at a time."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from harness.arrays import Bools, Floats, Ints, flags, order_by, ratio
from harness.compare.audit.account import NOISE, Cause, Culprits, culprits, largest_first
from harness.compare.audit.attribution import SIDES, floored_counts, ratio_parts, slopes
from harness.compare.audit.edits import edits
from harness.compare.audit.merged_scenes import MergedScenes, federation
from harness.match.engine import ledgers
from harness.match.ledger import Entries, Outcome
from harness.overlap.scene import Scene
from harness.summarise.result import Result

ABOUT = {
    "images added or removed": "Only one ground truth has the image.",
    "words added or removed": "Only one ground truth has the word.",
    "objects added or removed": "Only one ground truth has the object.",
    "don't-cares added or removed": "Only one ground truth has the don't-care.",
    "words split or merged": "The ground truths divide the same text into words differently.",
    "don't-care marks": "The shape is a word in one ground truth and a don't-care in the other.",
    "difficult marks": "The object is difficult, or a crowd, in one ground truth only.",
    "transcriptions": "The word is spelt differently.",
    "classes": "The object has another class.",
    "outlines moved": "The shape has other coordinates or another mask, or lists them in another order.",
    "lexicon": "The ground truths come with different lexicons.",
    "classes checked": "The ground truths list other classes as absent from an image, or as not fully labelled.",
    "order of shapes": "The same shapes come in another order, which decides contested matches.",
}


class Step(NamedTuple):
    name: str
    edited: Bools
    """The merged scenes' ground-truth rows that this step adds, removes or changes."""
    scene: Scene
    """As it stands afterwards."""


def causes_between_truths(a: Result, b: Result) -> tuple[str, list[Cause]]:
    """The method and the causes. The digests decide where the edits start, so A and B can swap places."""
    first, last = sorted((a, b), key=lambda result: result.signature)
    merged = MergedScenes.of(first.scene, last.scene)
    causes, before = [], first
    for step in _steps(merged, first):
        after = last
        if step.scene is not last.scene:
            after = Result(step.scene, first.protocol, ledgers(step.scene, [first.protocol.rules])[0])
        ends = (before, after) if first is a else (after, before)
        cause = _cause(step, ends, merged, a, b)
        if step.edited.any() or cause.has_effect:
            causes.append(cause)
        before = after
    if not causes:
        return "The ground truths differ in nothing that this protocol looks at.", []
    if len(causes) == 1:
        return "The ground truths differ in one kind of edit, so it carries the whole gap.", causes
    start, end = "AB" if first is a else "BA"
    order = "; ".join(cause.name for cause in causes)
    return (
        f"Ground truth {start} is edited into {end} and scored after each kind of edit, in this order: {order}.",
        causes,
    )


def _steps(merged: MergedScenes, first: Result) -> Iterator[Step]:
    gt, rules, is_new = merged.gt, first.protocol.rules, merged.is_new("gt")
    in_old, in_new = (flags(merged.positions(scene), len(gt.images)) for scene in (merged.old, merged.new))
    found, own = edits(gt, is_new), np.arange(len(gt))
    twin, is_objects = found.twin, gt.kind == "objects"
    one_sided = (in_old != in_new)[gt.image]
    unpaired, dont_care = (twin == own) & ~found.divided & ~one_sided, gt.ignored & (not is_objects)
    flagged = gt.ignored != gt.ignored[twin]
    if gt.crowd is not None:
        flagged |= gt.crowd != gt.crowd[twin]
    renamed = (gt.codes != gt.codes[twin]) & (is_objects | (rules.needs_words & ~flagged))

    present, pred_rows = ~is_new, np.flatnonzero(~merged.is_new("pred"))
    flags_of, labels_of, outlines_of = own.copy(), own.copy(), own.copy()
    kinds: tuple[tuple[str, Bools, list[Ints]], ...] = (
        ("images added or removed", one_sided, []),
        (f"{'objects' if is_objects else 'words'} added or removed", unpaired & ~dont_care, []),
        ("don't-cares added or removed", unpaired & dont_care, []),
        ("words split or merged", found.divided, []),
        ("difficult marks", flagged & is_objects, [flags_of]),
        ("don't-care marks", flagged & (not is_objects), [flags_of, labels_of]),
        ("classes" if is_objects else "transcriptions", renamed, [labels_of]),
        ("outlines moved", found.redrawn, [outlines_of]),
    )
    for name, edited, sources in kinds:
        if edited is one_sided and (in_old != in_new).any():
            image = merged.pred.image
            pred_rows = np.flatnonzero(np.where(merged.is_new("pred"), ~in_old[image], in_new[image]))
        elif not edited.any():
            continue
        for source in sources:
            source[edited] = twin[edited]
        if not sources:
            present = present ^ edited
        yield Step(
            name, edited, merged.scene(np.flatnonzero(present), pred_rows, flags_of, labels_of, outlines_of)
        )
    unedited = np.zeros(len(gt), bool)
    if getattr(rules, "lexicon", "none") != "none":
        scene = merged.scene(np.flatnonzero(present), pred_rows, flags_of, labels_of, outlines_of)
        yield Step("lexicon", unedited, replace(scene, lexicons=merged.new.lexicons))
    if gt.federation and merged.new.gt.federation:
        scene = merged.scene(np.flatnonzero(present), pred_rows, flags_of, labels_of, outlines_of)
        lists = federation(merged.new.gt, merged.old.gt)
        yield Step("classes checked", unedited, replace(scene, gt=replace(scene.gt, federation=lists)))
    yield Step("order of shapes", unedited, merged.new)


def _cause(step: Step, ends: tuple[Result, Result], merged: MergedScenes, a: Result, b: Result) -> Cause:
    amount = (ends[1].value or 0.0) - (ends[0].value or 0.0)
    before, after = (_counts(result, merged) for result in ends)
    changed = np.abs(after - before).max(axis=1) > 1e-9
    details = {}
    if ends[0].ranking:
        weights = np.abs(after - before).sum(axis=1)
        if not changed.any() and abs(amount) > NOISE:
            changed = flags(merged.gt.image[step.edited], len(changed))
            weights = 1.0 * changed
        by_image = amount * ratio(weights, weights.sum(keepdims=True))
    else:
        by_image = np.zeros(len(changed))
        for column, (side, slope) in zip((0, 2), slopes(*ends).items(), strict=True):
            parts = ratio_parts(*((counts[:, column], counts[:, column + 1]) for counts in (before, after)))
            by_image += slope * parts
            if merged.gt.kind == "text":
                details[SIDES[side]] = float(parts.sum())

    shapes = _shapes_behind(step.edited, changed, merged, a, b)
    images = largest_first(merged.gt.images, by_image, np.flatnonzero(changed))
    return Cause(step.name, ABOUT[step.name], amount, images, shapes, details)


def _counts(result: Result, merged: MergedScenes) -> Floats:
    """Over the merged scenes' images. For objects, hits are averaged over the IoU thresholds."""
    counts = np.zeros((len(merged.gt.images), 4))
    position = merged.positions(result.scene)
    counts[position] = floored_counts(result)
    if levels := result.ledger.levels:
        counts[:, 0] = 0
        hits = (levels.outcome[:, 0] == Outcome.MATCHED.value).mean(axis=1)
        np.add.at(counts[:, 0], position[result.scene.pred.image[levels.rows]], hits)
    return counts


def _shapes_behind(
    edited: Bools, changed: Bools, merged: MergedScenes, a: Result, b: Result
) -> dict[str, Culprits]:
    """In the images whose counts changed: the edited shapes, and the predictions that fare differently."""
    halves = np.split(edited & changed[merged.gt.image], [len(merged.old.gt)])
    gt_a, gt_b = map(np.flatnonzero, halves if merged.old is a.scene else halves[::-1])
    image_a, image_b = (merged.positions(each.scene)[each.scene.pred.image] for each in (a, b))
    in_a, in_b = flags(image_a, len(changed))[image_b], flags(image_b, len(changed))[image_a]
    rows_a, rows_b = (
        np.flatnonzero(common)[order_by(image[common])]
        for image, common in ((image_a, in_b), (image_b, in_a))
    )
    under_a, under_b = a.ledger.pred, b.ledger.pred
    columns = []
    for name in ("credit", "weight", "outcome"):
        columns.append(np.zeros_like(getattr(under_a, name)))
        columns[-1][rows_a] = getattr(under_b, name)[rows_b]
    moved = Entries(columns[0], columns[1], columns[2])
    disputed = (moved.credit != under_a.credit) | (moved.weight != under_a.weight)
    pred_a, pred_b = np.flatnonzero(disputed & changed[image_a]), np.flatnonzero(~in_a & changed[image_b])
    return {
        "gt": culprits("gt", gt_a, np.zeros(len(gt_a)), a=a),
        "gt_b": culprits("gt", gt_b, np.zeros(len(gt_b)), b=b),
        "pred": Culprits(a.scene.pred, pred_a, np.zeros(len(pred_a)), {"a": under_a, "b": moved}),
        "pred_b": culprits("pred", pred_b, np.zeros(len(pred_b)), b=b),
    }
