"""Total-Text's DetEval, on polygon areas rounded to two decimals."""

import numpy as np

from harness.arrays import flags
from harness.families.deteval.match import ledger_of
from harness.families.share_reasons import tell_shares
from harness.families.text_reasons import Excused, Telling, explained
from harness.families.totaltext.rules import Because, TotalTextRules
from harness.match.greedy import gather
from harness.match.ledger import Ledger
from harness.overlap.scene import Scene


def match(scene: Scene, rules: TotalTextRules) -> Ledger:
    shares = scene.shares("buffer-shoelace" if rules.crossing == "scorer" else "even-odd")
    g, p, words = shares.gt, shares.pred, ~scene.gt.ignored
    on_shape = shares.area / (shares.pred_area[p] + 1)
    live = ~shares.preds_in(~words[g] & (on_shape > rules.dont_care))
    present = words[g] & live[p]
    of_gt, of_pred = np.round(shares.of_gt, 2) * present, np.round(shares.of_pred, 2) * present

    # The prediction that covers the word and the one that lies on it need not be the same; the first is used up.
    has_inside = flags(g[shares.exclusive(of_pred > rules.tp)], len(words))
    singles = np.flatnonzero(shares.exclusive(of_gt > rules.tr) & has_inside[g])
    gts, preds = (g, words & ~flags(g[singles], len(words))), (p, live & ~flags(p[singles], len(live)))

    def covers(group: list[int]) -> bool:
        return bool(of_gt[group].sum() >= rules.tr)

    def fills(group: list[int]) -> bool:
        return bool(of_pred[group].sum() >= rules.tp) and (len(group) > 1 or covers(group))

    gt_overlaps, pred_overlaps = shares.partners(of_gt > 0)[0], shares.partners(of_pred > 0)[1]
    splits = gather((of_pred >= rules.tp) & (gt_overlaps > 1), gts, preds, of_gt, rules.tr, covers)
    merges = gather((of_gt >= rules.tp) & (pred_overlaps > 1), preds, gts, of_pred, rules.tp, fills)

    pairs = np.concatenate([singles, splits, merges])
    earned = np.where(shares.exclusive(flags(pairs, len(g))), 1, rules.split_credit)

    def tell(telling: Telling) -> None:
        telling.ignored(Excused.ON_DONT_CARE, on_shape)
        tied = Because.AT_THRESHOLD, (of_gt == rules.tr) | (of_pred == rules.tp), of_gt
        tell_shares(telling, of_gt, of_pred, (rules.tr, rules.tp), tied)

    return explained(ledger_of(shares, words, live, pairs, earned), shares, rules, tell)
