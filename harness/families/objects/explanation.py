"""Records the reason for each outcome. A later reason overrides an earlier one."""

import numpy as np

from harness.arrays import Bools, Floats, Ints
from harness.families.objects.reasons import Because
from harness.families.objects.roles import Roles
from harness.families.objects.takings import choices
from harness.match.reasons import Why
from harness.overlap.boxes import Closest, Overlaps

SHOWN = 1e-3


def explain(roles: Roles, takers: Ints, taken: Ints) -> tuple[Why, Why]:
    """`takers` are the predictions that took an object at the first threshold, and `taken` those objects."""
    scene, rules, gauge = roles.scene, roles.rules, roles.rules.gauge(roles.scene)
    gt, pred = Why(len(scene.gt), rules.reasons), Why(len(scene.pred), rules.reasons)
    _unmatched(roles, gt, pred)

    near = gauge.overlaps(rules.iou)
    keys, fit = near.pred * len(scene.gt) + near.gt, gauge.fit(near)

    def fit_of(objects: Ints, preds: Ints) -> Floats:
        return _kept_apart(fit[keys.searchsorted(preds * len(scene.gt) + objects)], roles)

    # Of a prediction's choices the best comes first, and so is written last.
    objects, preds, _ = (column[::-1] for column in choices(roles))
    pred.put(Because.TAKEN, preds, objects, fit_of(objects, preds))
    pred.put(Because.NO_SIZE, ~roles.pred_counted[0])
    pred.put(Because.NOT_EXHAUSTIVE, roles.not_exhaustive)
    hit, measured = roles.gt_counted[0][taken], fit_of(taken, takers)
    in_crowd = scene.gt.crowds[taken] & (rules.crowd == "region")
    for reason, own in ((Because.ON_IGNORED, ~hit), (Because.IN_CROWD, in_crowd), (Because.FITS, hit)):
        pred.put(reason, takers[own], taken[own], measured[own])
    pred.put(Because.UNCHECKED, roles.unchecked)
    pred.put(Because.NO_AREA, roles.empty[1])
    pred.put(Because.PAST_LIMIT, roles.past_limit)
    pred.put(Because.PAST_IMAGE_LIMIT, roles.past_image_limit)

    ignored = ~roles.gt_counted[0]
    gt.put(Because.FITS, taken[hit], takers[hit], measured[hit])
    gt.put(Because.NO_SIZE, ignored)
    gt.put(Because.DIFFICULT, ignored & scene.gt.ignored & (rules.difficult != "count"))
    gt.put(Because.CROWD, ignored & scene.gt.crowds & (rules.crowd != "count"))
    gt.put(Because.NO_AREA, roles.empty[0])
    gt.put(Because.REPEATED, roles.repeated)
    return gt, pred


def _unmatched(roles: Roles, gt: Why, pred: Why) -> None:
    """What every shape would be told if it were unmatched, from the closest of each kind of neighbour."""
    scene, rules, gauge = roles.scene, roles.rules, roles.rules.gauge(roles.scene)
    sizes = len(scene.gt), len(scene.pred)
    kinds = (
        Because.TOO_FAR,
        Because.WRONG_CLASS,
        Because.ONLY_CUT_FITS,
        Because.ON_LEFT_OUT,
        Because.WENT_ELSEWHERE,
    )
    closest = {reason: (Closest(sizes[0]), Closest(sizes[1])) for reason in kinds}

    def note(reason: Because, pairs: Overlaps, chosen: Bools, *sides: int) -> None:
        rows = pairs.gt[chosen], pairs.pred[chosen]
        for side in sides:
            closest[reason][side].offer(rows[side], rows[1 - side], pairs.iou[chosen])

    for pairs in gauge.blocks(0):
        fits, live = rules.fits(pairs.iou), roles.takes_part[pairs.pred]
        note(Because.TOO_FAR, pairs, ~fits, 0, 1)
        note(Because.ONLY_CUT_FITS, pairs, fits & ~live, 0)
        note(Because.ON_LEFT_OUT, pairs, fits & roles.left_out[pairs.gt], 1)
        note(Because.WENT_ELSEWHERE, pairs, fits & live, 0)
    for pairs in gauge.blocks(rules.iou, by_class=False):
        other = scene.gt.codes[pairs.gt] != scene.pred.codes[pairs.pred]
        note(Because.WRONG_CLASS, pairs, other & rules.fits(pairs.iou), 0, 1)

    for side, why in enumerate((gt, pred)):
        why.put(Because.ALONE, np.ones(sizes[side], bool))
        for reason, found in closest.items():
            rows = np.flatnonzero(found[side].partner >= 0)
            why.put(reason, rows, found[side].partner[rows], _kept_apart(found[side].value[rows], roles))


def _kept_apart(iou: Floats, roles: Roles) -> Floats:
    """Moves a value in its third decimal where rounding would show it on the wrong side of the threshold."""
    fits = roles.rules.fits(iou)
    shown = iou.round(3)
    return np.where(roles.rules.fits(shown) == fits, iou, shown + np.where(fits, SHOWN, -SHOWN))
