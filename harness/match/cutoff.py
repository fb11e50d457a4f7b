"""The rule `min_score`, which every protocol has."""

import numpy as np

from harness.match.ledger import Ledger, Outcome
from harness.match.reasons import Reason
from harness.overlap.scene import SCORE_ROUNDING, Part, Scene
from harness.rules.family import Rules

DECIMALS = 3


class Cut(Reason):
    UNDER_CUTOFF = "It scores under the cut-off, {min_score}.", Outcome.DROPPED


def passing(scene: Scene, rules: Rules) -> Part | None:
    """The scene less the predictions under the protocol's own cut-off, if there are any."""
    score, least = scene.pred.score, rules.min_score
    if score is None or least is None:
        return None
    passes = score >= least
    # A finer cut-off, such as the best of a curve, is one of the scores and means what it says.
    if rules.rounds_scores and least == round(least, DECIMALS):
        near = np.flatnonzero(~passes & (score >= least - SCORE_ROUNDING))
        passes[near] = [round(each, DECIMALS) >= least for each in score[near].tolist()]
    return None if passes.all() else scene.part(np.arange(len(scene.gt)), np.flatnonzero(passes))


def tell_cut(ledger: Ledger, part: Part, rules: Rules) -> None:
    if ledger.pred.reason is not None and Cut.UNDER_CUTOFF in rules.reasons:
        cut = np.setdiff1d(np.arange(len(ledger.pred.reason)), part.pred_rows)
        ledger.pred.reason[cut] = rules.reasons.index(Cut.UNDER_CUTOFF) + 1
