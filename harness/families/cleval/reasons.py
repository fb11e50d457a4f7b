"""Why a word or a prediction fared as it did under CLEval."""

from harness.families.text_reasons import ALWAYS, UNMATCHED
from harness.match.ledger import Outcome
from harness.match.reasons import Reason


class Because(Reason):
    ON_DONT_CARES = (
        "{measured:.1%} of it lies on don't-cares, and the threshold is {threshold:.1%}.",
        Outcome.IGNORED,
    )
    FITS = (
        "{measured:.1%} of the prediction lies on the word, and {threshold:.1%} is needed.",
        Outcome.MATCHED,
    )
    CENTRES_LOST = (
        "It is matched, but the prediction misses {measured:.0f} of its character centres.",
        Outcome.MATCHED,
    )
    MISREAD = (
        "“{own}” and “{partner}” differ; characters that agree in order: {measured:.0f}.",
        Outcome.MISREAD,
    )
    SPLIT = (
        "The word is split among {measured:.0f} predictions. Each cut costs it a character{free_cuts}.",
        Outcome.SPLIT,
    )
    MERGED = (
        "The prediction merges {measured:.0f} words. Each join costs it a character{free_cuts}.",
        Outcome.MERGED,
    )
    NO_CENTRE = "They overlap, but the prediction holds none of the word's character centres.", *UNMATCHED
    LOOSE = (
        "{measured:.1%} of the prediction lies on the word, {threshold:.1%} is needed, and no merge makes up for it.",
        *UNMATCHED,
    )
    CROWDED = (
        "They fit, but so does a don't-care or an ignored prediction, which rules out a one-to-one match.",
        *UNMATCHED,
    )


REASONS = (*ALWAYS, *Because)
