"""The two ICDAR 2013 scripts, after Wolf and Jolion: one-to-one pairs, then splits, then merges."""

from functools import reduce
from operator import add

import numpy as np

from harness.arrays import Bools, Floats, Ints, count_by, flags
from harness.families.deteval.rules import Because, DetEvalRules
from harness.families.share_reasons import ByShares, tell_shares
from harness.families.text_reasons import Excused, Telling, explained
from harness.match.greedy import gather
from harness.match.ledger import Ledger, text_ledger
from harness.overlap.scene import Scene
from harness.overlap.shares import Shares


def match(scene: Scene, rules: DetEvalRules) -> Ledger:
    shares = rules.overlaps(scene)
    g, p, words = shares.gt, shares.pred, ~scene.gt.ignored
    live = ~shares.preds_in(~words[g] & (shares.of_pred > rules.dont_care))
    covered, inside = shares.of_gt >= rules.tr, shares.of_pred >= rules.tp
    gt_overlaps, pred_overlaps = shares.partners(words[g] & live[p] & (shares.area > 0))

    alone = shares.exclusive(covered & inside) & words[g] & live[p]
    if rules.isolated:
        alone &= (gt_overlaps == 1) & (pred_overlaps == 1)
    singles = np.flatnonzero(alone)
    singles = singles[_centred(shares, singles)]
    gts, preds = (g, words & ~flags(g[singles], len(words))), (p, live & ~flags(p[singles], len(live)))

    def gathered(
        pairs: Bools, leaders: tuple[Ints, Bools], members: tuple[Ints, Bools], share: Floats, least: float
    ) -> Ints:
        def enough(group: list[int]) -> bool:
            # `sum` would mend rounding errors that the scripts keep.
            total = reduce(add, map(share.item, group))
            return (round(total * 1e4) / 1e4 if rules.round_sums else total) >= least

        return gather(pairs, leaders, members, share, least, enough)

    fewest = 2 if rules.needs_two else 0
    splits = gathered(inside & (gt_overlaps >= fewest), gts, preds, shares.of_gt, rules.tr)
    merges = gathered(covered & (pred_overlaps >= fewest), preds, gts, shares.of_pred, rules.tp)

    pairs = np.concatenate([singles, splits, merges])
    earned = np.ones(len(g))
    whole = rules.single_is_whole & (count_by(g[splits], len(words))[g[splits]] == 1)
    earned[splits[~whole]] = rules.split_credit

    def tell(telling: Telling) -> None:
        telling.ignored(Excused.ON_DONT_CARE, shares.of_pred)
        off_centre = ByShares.OFF_CENTRE, alone, np.nan
        tell_shares(telling, shares.of_gt, shares.of_pred, (rules.tr, rules.tp), off_centre)
        telling.matched((Because.ONE_PIECE, earned < 1, shares.of_gt))

    return explained(ledger_of(shares, words, live, pairs, earned), shares, rules, tell)


def ledger_of(shares: Shares, words: Bools, live: Bools, pairs: Ints, earned: Floats) -> Ledger:
    """Every shape of a match earns what its pair earns, once however many partners it has."""
    gt, pred = shares.gt[pairs], shares.pred[pairs]
    gt_credit, pred_credit = np.zeros(len(words)), np.zeros(len(live))
    gt_credit[gt] = pred_credit[pred] = earned[pairs]
    return text_ledger(words, live, (gt, pred), (gt_credit, pred_credit))


def _centred(shares: Shares, pairs: Ints) -> Bools:
    sides = (shares.gt_regions, shares.gt[pairs]), (shares.pred_regions, shares.pred[pairs])
    diagonals = sum(np.hypot(*(side.bounds[2:, rows] - side.bounds[:2, rows])) for side, rows in sides)
    return np.less(2 * shares.centre_distance(pairs), diagonals)
