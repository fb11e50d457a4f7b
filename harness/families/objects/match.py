"""The mAP family: VOC and COCO."""

from collections import Counter

import numpy as np

from harness.arrays import Bools, Floats, Ints, falling_ranks, flags, order_by, run_starts
from harness.families.objects.rules import MapRules
from harness.match.greedy import first_come
from harness.match.ledger import Entries, Ledger, Levels, Outcome
from harness.overlap.boxes import box_areas
from harness.overlap.scene import Scene
from harness.shapes import Shapes

# All, small, medium and large. Both ends count, as in pycocotools.
SIZE_RANGES = np.array([[0, 1e10], [0, 32**2], [32**2, 96**2], [96**2, 1e10]])


def match(scene: Scene, rules: MapRules) -> Ledger:
    gt, pred = scene.gt, scene.pred
    crowd = np.zeros(len(gt), bool) if gt.crowd is None else gt.crowd
    ignored = crowd if rules.difficult == "count" else gt.ignored
    absorbs = ignored if rules.difficult == "absorb" else crowd
    place = _places(scene) if rules.limit or rules.sizes else np.zeros(len(pred), np.int64)
    kept = place < (rules.limit or len(pred))
    gt_counted = _in_sizes(gt, rules) & ~ignored[:, None]
    pred_counted = _in_sizes(pred, rules) & kept[:, None]

    levels = np.minimum(rules.thresholds, 1 - 1e-10) if rules.iou_test == "at-least" else rules.thresholds
    reaches = np.greater if rules.iou_test == "above" else np.greater_equal
    shares = rules.overlaps(scene)
    iou = np.where(crowd[shares.gt], shares.of_pred, shares.iou) if rules.crowd == "region" else shares.iou
    pairs = np.flatnonzero(reaches(iou, levels[0]) & kept[shares.pred])
    rows, g, turn, iou = _in_turn(scene, shares.gt[pairs], shares.pred[pairs], iou[pairs], rules)

    outcome = np.empty((gt_counted.shape[1], len(levels), len(rows)), np.int8)
    outcome[:] = np.where(pred_counted[rows].T, Outcome.FALSE_ALARM, Outcome.IGNORED)[:, None]
    matches = []
    for size, counted in enumerate(gt_counted.T):
        choices = order_by(2 * turn + ~counted[g])
        for level, threshold in enumerate(levels):
            choices = choices[reaches(iou[choices], threshold)]
            won = choices[first_come(turn[choices], g[choices], absorbs[g[choices]])]
            outcome[size, level, turn[won]] = np.where(counted[g[won]], Outcome.MATCHED, Outcome.IGNORED)
            matches.append(won[counted[g[won]]])

    hits = matches[0][np.argsort(g[matches[0]])]
    found, hit = flags(g[hits], len(gt)), flags(rows[turn[hits]], len(pred))
    gt_outcome = np.select([found, gt_counted[:, 0]], [Outcome.MATCHED, Outcome.MISSED], Outcome.IGNORED)
    pred_outcome = np.where(pred_counted[:, 0], np.int8(Outcome.FALSE_ALARM), np.int8(Outcome.IGNORED))
    pred_outcome[rows] = np.where(outcome[0, 0] == Outcome.FALSE_ALARM, Outcome.DUPLICATE, outcome[0, 0])
    pred_outcome[~kept] = Outcome.DROPPED
    return Ledger(
        Entries(found.astype(float), gt_counted[:, 0].astype(float), gt_outcome.astype(np.int8)),
        Entries(hit.astype(float), (pred_outcome > Outcome.IGNORED).astype(float), pred_outcome),
        g[hits],
        rows[turn[hits]],
        Levels(gt_counted, pred_counted, rows, outcome.transpose(2, 0, 1), place[rows]),
        +Counter({f"Predictions cut by the limit of {rules.limit} per image and class": int((~kept).sum())}),
    )


def _in_turn(scene: Scene, g: Ints, p: Ints, iou: Floats, rules: MapRules) -> tuple[Ints, Ints, Ints, Floats]:
    """The predictions by falling score; then each pair's object, turn and IoU, best object first."""
    rows = p[run_starts(p)]
    order = order_by(scene.score_ranks[rows])
    turn = np.argsort(order)[np.cumsum(run_starts(p)) - 1]
    if rules.matching == "best":
        pairs = order_by(turn, falling_ranks(iou))
        pairs = pairs[run_starts(turn[pairs])]
    else:  # pycocotools takes the last of equally good objects.
        pairs = order_by(turn, falling_ranks(iou), len(scene.gt) - g)
    return rows[order], g[pairs], turn[pairs], iou[pairs]


def _places(scene: Scene) -> Ints:
    pred = scene.pred
    group = pred.image * len(pred.labels) + pred.codes
    order = order_by(group, scene.score_ranks)
    position = np.arange(len(pred))
    place = np.empty(len(pred), np.int64)
    place[order] = position - np.maximum.accumulate(position * run_starts(group[order]))
    return place


def _in_sizes(shapes: Shapes, rules: MapRules) -> Bools:
    if not rules.sizes:
        return np.ones((len(shapes), 1), bool)
    area = shapes.stated_area
    if area is None:
        area = box_areas(shapes, slice(None), rules.pixels == "inclusive")
    return np.array([(area >= low) & (area <= high) for low, high in SIZE_RANGES]).T
