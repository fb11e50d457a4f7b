"""The reasons of the families that test two shares: `tr` of the word, and `tp` of the prediction."""

from harness.arrays import Bools, Floats
from harness.families.text_reasons import UNMATCHED, Case, Telling
from harness.match.ledger import Outcome
from harness.match.reasons import Reason


class ByShares(Reason):
    FITS = "The prediction covers {measured:.1%} of the word, and {tr:.1%} is needed.", Outcome.MATCHED
    SPLIT = "The word is split: its pieces cover {measured:.1%} of it, and {tr:.1%} is needed.", Outcome.SPLIT
    MERGED = (
        "The prediction merges words: {measured:.1%} of it lies on them, and {tp:.1%} is needed.",
        Outcome.MERGED,
    )
    CUT_SHORT = (
        "The prediction covers {measured:.1%} of the word, {tr:.1%} is needed, and no split makes up for it.",
        *UNMATCHED,
    )
    LOOSE = (
        "{measured:.1%} of the prediction lies on the word, {tp:.1%} is needed, and no merge makes up for it.",
        *UNMATCHED,
    )
    TAKEN = "They fit, but the other shape has a match that leaves this one out.", *UNMATCHED
    CROWDED = (
        "They fit, but one of them meets a third shape too, which rules out a one-to-one match.",
        *UNMATCHED,
    )
    OFF_CENTRE = "They fit, but their centres are too far apart.", *UNMATCHED


def tell_shares(
    telling: Telling, of_gt: Floats, of_pred: Floats, least: tuple[float, float], *own_cases: Case
) -> None:
    """`least` is `tr` and `tp`. A family's `own_cases` are for pairs that reach both, yet are no match."""
    shares, is_match = telling.shares, telling.is_match
    short: Bools = of_gt < least[0]
    loose: Bools = of_pred < least[1]
    telling.unmatched(
        (ByShares.CUT_SHORT, short & (~loose | (of_gt <= of_pred)), of_gt),
        (ByShares.LOOSE, loose, of_pred),
        (ByShares.TAKEN, telling.one_is_taken, of_gt),
        *own_cases,
        (ByShares.CROWDED, True, of_gt),
        fits=~short & ~loose,
    )
    telling.matched((ByShares.FITS, True, of_gt.clip(min=least[0])))
    # A rounded sum can reach a threshold from below, and pieces that overlap can add up to more than the whole.
    telling.grouped(
        (ByShares.SPLIT, shares.sum_per_gt(of_gt * is_match).clip(least[0], 1)),
        (ByShares.MERGED, shares.sum_per_pred(of_pred * is_match).clip(least[1], 1)),
    )
