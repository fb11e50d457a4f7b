"""The mAP family's ledger."""

from collections import Counter
from functools import partial

import numpy as np

from harness.arrays import Codes, Ints, flags
from harness.families.objects.hits import queue
from harness.families.objects.roles import Roles
from harness.families.objects.rules import MapRules
from harness.families.objects.takings import NOTHING, Takings, choices, takings
from harness.match.ledger import Entries, Ledger, Levels, Outcome
from harness.match.reasons import Why
from harness.overlap.scene import Scene
from harness.threads import meanwhile

IGNORED, MATCHED, FALSE_ALARM = map(np.int8, (Outcome.IGNORED, Outcome.MATCHED, Outcome.FALSE_ALARM))


def match(scene: Scene, rules: MapRules) -> Ledger:
    roles = Roles(scene, rules)
    if rules.gauge(scene).geometry != "mask":  # Those are shared with a child, which a thread rules out.
        with meanwhile(lambda: (roles.place, queue(scene, rules.ties).position), len(scene.pred)):
            rules.overlaps(scene, least=rules.iou)
    offered = choices(roles)
    parts = takings(offered, roles)
    rows = np.concatenate([part.rows for part in parts])
    outcome = np.concatenate([_outcomes(part, roles) for part in parts], axis=2)
    taken = np.concatenate([np.where(part.takes[0, 0], part.gt[0, 0], NOTHING) for part in parts])

    hits = np.flatnonzero(outcome[0, 0] == MATCHED)
    hits = hits[np.argsort(taken[hits])]
    found, hit = flags(taken[hits], len(scene.gt)), flags(rows[hits], len(scene.pred))
    counted = roles.gt_counted[0]
    gt_outcome = np.select([found, counted], [Outcome.MATCHED, Outcome.MISSED], Outcome.IGNORED)
    pred_outcome = IGNORED + (FALSE_ALARM - IGNORED) * roles.pred_counted[0].view(np.int8)
    pred_outcome[rows] = outcome[0, 0]
    pred_outcome[offered.pred[pred_outcome[offered.pred] == FALSE_ALARM]] = Outcome.DUPLICATE
    pred_outcome[roles.past_limit | roles.past_image_limit] = Outcome.DROPPED
    return Ledger(
        Entries(found.astype(float), counted.astype(float), gt_outcome.astype(np.int8)),
        Entries(hit.astype(float), (pred_outcome > IGNORED).astype(float), pred_outcome),
        taken[hits],
        rows[hits],
        Levels(roles.gt_counted.T, roles.pred_counted.T, rows, outcome.transpose(2, 0, 1), roles.place[rows]),
        _remarks(roles),
        partial(_explain, roles, rows, taken),
    )


def _outcomes(part: Takings, roles: Roles) -> Codes:
    """Shape (sizes, thresholds, rows)."""
    unmatched = np.where(roles.pred_counted[:, None, part.rows], FALSE_ALARM, IGNORED)
    matched = np.where(roles.gt_counted, MATCHED, IGNORED)
    objects = np.broadcast_to(part.gt, (len(matched), *part.gt.shape[1:]))
    earned = np.array([own.take(gt) for own, gt in zip(matched, objects, strict=True)])
    return unmatched + part.takes.view(np.int8) * (earned - unmatched)


def _remarks(roles: Roles) -> Counter[str]:
    rules, gt = roles.rules, roles.scene.gt
    marked = roles.left_out & ~roles.empty[0] & ~roles.repeated
    shapes = {
        f"Predictions cut by the limit of {rules.limit} per image and class": roles.past_limit,
        f"Predictions cut by the limit of {rules.image_limit} per image": roles.past_image_limit,
        "Crowds left out (crowd=drop)": marked & gt.crowds,
        "Difficult objects left out (difficult=drop)": marked & ~gt.crowds,
        "Objects left out as exact repeats of another (repeats=drop)": roles.repeated,
        "Objects left out for having no area": roles.empty[0],
        "Predictions left out for having no area": roles.empty[1],
    }
    return +Counter({remark: int(np.count_nonzero(rows)) for remark, rows in shapes.items()})


def _explain(roles: Roles, rows: Ints, taken: Ints) -> tuple[Why, Why]:
    from harness.families.objects.explanation import explain

    return explain(roles, rows[taken != NOTHING], taken[taken != NOTHING])
