"""Why a word or a prediction fared as it did in the IoU family."""

from harness.families.text_reasons import ALWAYS, UNMATCHED, Excused
from harness.match.ledger import Outcome
from harness.match.reasons import Reason

PAIRED = "Their IoU is {measured:.3f}, and more than {iou} is needed."
CORRECTED = "with the {lexicon} lexicon applied"


class Because(Reason):
    FITS = PAIRED, Outcome.MATCHED
    EARNS_IOU = f"{PAIRED} The pair earns its IoU.", Outcome.MATCHED
    EARNS_TIGHTNESS = (
        f"{PAIRED} The pair earns its IoU, less for what it cuts off or takes in of other words.",
        Outcome.MATCHED,
    )
    READ = f"{PAIRED} “{{own}}” and “{{partner}}” count as the same.", Outcome.MATCHED
    CORRECTED_READ = f"{PAIRED} “{{own}}” and “{{partner}}” count as the same, {CORRECTED}.", Outcome.MATCHED
    MISREAD = "The shapes pair, but “{own}” and “{partner}” differ.", Outcome.MISREAD
    CORRECTED_MISREAD = (
        f"The shapes pair, but “{{own}}” and “{{partner}}” differ, {CORRECTED}.",
        Outcome.MISREAD,
    )
    PARTLY_READ = "“{own}” and “{partner}” differ, and earn {measured:.3f} by edit distance.", Outcome.MISREAD
    NOT_SPOTTED = (
        "Word spotting takes the marks and any final 's off the word but not off the reading, "
        "so “{own}” and “{partner}” do not agree.",
        Outcome.MISREAD,
    )
    TOO_FAR = "The best IoU is {measured:.3f}, and more than {iou} is needed.", *UNMATCHED
    TAKEN = "They fit (IoU {measured:.3f}), but the other shape was paired first.", *UNMATCHED
    WRONG_ANGLE = (
        "They overlap enough, but their angles differ by {measured:.1f}°, and under {degrees:g}° is needed.",
        *UNMATCHED,
    )
    ONLY_DROPPED = "A prediction fits it (IoU {measured:.3f}), but was dropped.", Outcome.MISSED
    INVALID = "Its outline crosses or touches itself, or has no area.", Outcome.DROPPED
    UNDER_FLOOR = "It scores no more than {score_floor}.", Outcome.DROPPED
    NOT_IN_DICTIONARY = (
        "Word spotting asks only for words of three or more letters, with no digit or inner mark.",
        Outcome.IGNORED,
    )


REASONS = (*ALWAYS, *Excused, *Because)
