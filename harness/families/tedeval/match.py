"""TedEval: loose matches that use nothing up, credited by the character centres that they hold."""

from dataclasses import replace

import numpy as np

from harness.arrays import Bools, Floats, Ints, count_by, flags, owners, ratio, sum_by
from harness.families.share_reasons import ByShares, tell_shares
from harness.families.tedeval.rules import Because, TedEvalRules
from harness.families.text_reasons import GT, PRED, UNMATCHED, Telling, explained
from harness.families.texts import lengths
from harness.match.ledger import Ledger, text_ledger
from harness.overlap.centres import Centres, along_quads
from harness.overlap.cutting import SLACK, cut_out, trim_dont_cares, trim_where_undecided
from harness.overlap.outlines import Outlines
from harness.overlap.pairs import near_pairs
from harness.overlap.scene import Scene
from harness.overlap.shares import Shares

VERTICAL = 1.5


def centres(scene: Scene, rules: TedEvalRules) -> Centres:
    outlines = scene.outlines[0]
    width, height = outlines.written.bounds[2:] - outlines.written.bounds[:2]
    return along_quads(outlines, lengths(scene.gt.texts) * ~scene.gt.ignored, height > VERTICAL * width)


def match(scene: Scene, rules: TedEvalRules) -> Ledger:
    words = ~scene.gt.ignored
    gt_outlines, pred_outlines = scene.outlines
    live, excused, shares = _without_dont_cares(scene, rules)
    g, p = shares.gt, shares.pred
    covered, inside = words[g] & (shares.of_gt >= rules.tr), words[g] & (shares.of_pred >= rules.tp)

    singles = np.flatnonzero(shares.exclusive(covered & inside) & live[p])
    matched = np.zeros(len(g), bool)
    matched[singles] = _centred(scene, shares, singles)

    pieces, joined = inside & live[p], covered & live[p]
    split = (
        pieces & (shares.partners(pieces)[0] > 1) & (shares.sum_per_gt(shares.of_gt * pieces)[g] >= rules.tr)
    )
    merged = (
        joined
        & (shares.partners(joined)[1] > 1)
        & (shares.sum_per_pred(shares.of_pred * joined)[p] >= rules.tp)
    )
    matched[split] |= _on_one_line(g[split], p[split], pred_outlines)
    matched[merged] |= _on_one_line(p[merged], g[merged], gt_outlines)

    gt, pred = g[matched], p[matched]
    points = centres(scene, rules)
    holder, centre = points.held_by(shares.pred_regions, gt, pred)
    held_once = sum_by(owners(points.count), count_by(centre, len(points.x)) == 1, len(words))
    precision = ratio(count_by(pred[holder], len(live)), sum_by(pred, points.count[gt], len(live)))
    credits = ratio(held_once, points.count), precision

    def tell(telling: Telling) -> None:
        telling.ignored(Because.ON_DONT_CARES, excused)
        off_centre = ByShares.OFF_CENTRE, telling.flagged(singles), np.nan
        tell_shares(telling, shares.of_gt, shares.of_pred, (rules.tr, rules.tp), off_centre)
        telling.pairs(UNMATCHED, split | merged, (Because.NOT_IN_LINE, True, np.nan))
        for side, reason, rows in ((GT, Because.CENTRES_LOST, gt), (PRED, Because.HOLDS_SOME, pred)):
            credit = credits[side]
            telling.shapes(side, reason, flags(rows, len(credit)) & (credit < 1), credit)

    return explained(text_ledger(words, live, (gt, pred), credits), shares, rules, tell)


def _without_dont_cares(scene: Scene, rules: TedEvalRules) -> tuple[Bools, Floats, Shares]:
    """The live predictions, each pair's share towards ignoring, and the shares with the don't-cares cut out."""
    shares = trim_where_undecided(scene.shares(), scene.gt, rules.tp)
    on_dont_care = scene.gt.ignored[shares.gt]
    spread = shares.sum_per_pred(shares.of_pred * (on_dont_care & (shares.of_gt > rules.tr)))
    live = ~shares.preds_in(on_dont_care & (shares.of_pred > rules.tp)) & (spread < rules.tp)
    excused = np.maximum(shares.of_pred, spread[shares.pred]).clip(max=1)

    undecided = _cutting_may_matter(scene, shares, live, rules)
    shares = trim_dont_cares(scene.shares(), scene.gt, undecided)
    cut = on_dont_care & undecided[shares.pred] & (shares.area > 0)
    regions = cut_out(shares.pred_regions, shares.pred[cut], shares.gt_regions, shares.gt[cut])
    # No word reaches into what was cut, so the areas shared with words stand.
    return live, excused, replace(shares, pred_regions=regions)


def _cutting_may_matter(scene: Scene, shares: Shares, live: Bools, rules: TedEvalRules) -> Bools:
    """The predictions for which losing their area on don't-cares could change the result of a test."""
    g, p, word = shares.gt, shares.pred, ~scene.gt.ignored[shares.gt]
    lost = shares.sum_per_pred(shares.of_pred * ~word)[p]
    least_left = np.maximum(1 - lost - SLACK, 0)
    covered = word & (shares.of_gt >= rules.tr)
    at_stake = (lost > 0) & (covered | (word & live[p] & (shares.area > 0)))

    # A convex word's centres lie inside it, out of reach of the cut.
    doubt = ~scene.outlines[0].convex_quad[g]
    for share in (shares.of_pred, shares.sum_per_pred(shares.of_pred * covered)[p]):
        doubt |= (share > 0) & (share < rules.tp) & (share >= rules.tp * least_left)
    pairs = np.flatnonzero(at_stake & covered & live[p])
    bounds = shares.pred_regions.bounds[:, p[pairs]]
    most_moved = np.hypot(*(bounds[2:] - bounds[:2])) * np.minimum(
        lost[pairs] / (least_left[pairs] + SLACK), 1
    )
    doubt[pairs] |= ~_centred(scene, shares, pairs, most_moved)
    return shares.preds_in(at_stake & doubt)


def _centred(scene: Scene, shares: Shares, pairs: Ints, margin: Floats | float = 0) -> Bools:
    gt, pred = map(_diagonal, scene.outlines)
    return 2 * (shares.centre_distance(pairs) + margin) < gt[shares.gt[pairs]] + pred[shares.pred[pairs]]


def _diagonal(outlines: Outlines) -> Floats:
    return (outlines.distance(1, 3) + outlines.distance(2, 4)) / 2


def _on_one_line(group: Ints, rows: Ints, outlines: Outlines) -> Bools:
    """For each row, whether its group lies on one line: seen from any other, each shape runs within 45°."""
    centre = outlines.filled.centroids(rows)
    start = (outlines.corners[0][:, rows] + outlines.corners[3][:, rows]) / 2
    # From further away than this, a shape's first half cannot fill 45°.
    reach = np.sqrt(2) * np.hypot(*(centre - start))
    i, k = near_pairs(group, np.vstack([centre - reach, centre + reach]), group, np.vstack([centre, centre]))
    to_centre, to_start = (np.arctan2(*(point[:, i] - centre[:, k])[::-1]) for point in (centre, start))
    angle = np.degrees(to_centre - to_start) % 360
    angle = np.minimum(angle, 360 - angle)
    bent = (i != k) & (np.minimum(angle, 180 - angle) >= 45)
    return ~flags(group[i[bent]], int(group.max(initial=0)) + 1)[group]
