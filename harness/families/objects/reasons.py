"""Why an object or a prediction fared as it did, at the first IoU threshold."""

from harness.match.ledger import Outcome
from harness.match.reasons import Reason

UNMATCHED = Outcome.MISSED, Outcome.FALSE_ALARM


class Because(Reason):
    FITS = "Their IoU is {measured:.3f}, and {enough} is needed.", Outcome.MATCHED
    TAKEN = (
        "It fits an object (IoU {measured:.3f}) that a prediction ranked before it took.",
        Outcome.DUPLICATE,
    )
    WENT_ELSEWHERE = "A prediction fits it (IoU {measured:.3f}), but went to another object.", Outcome.MISSED
    ONLY_CUT_FITS = (
        "A prediction fits it (IoU {measured:.3f}), but was left out before matching.",
        Outcome.MISSED,
    )
    WRONG_CLASS = "It is {own}, and what fits it (IoU {measured:.3f}) is {partner}.", *UNMATCHED
    TOO_FAR = "The best IoU in its class is {measured:.3f}, and {enough} is needed.", *UNMATCHED
    ALONE = "Nothing of its class overlaps it.", *UNMATCHED
    ON_LEFT_OUT = "It fits an object (IoU {measured:.3f}) that these rules leave out.", Outcome.FALSE_ALARM
    DIFFICULT = "It is marked difficult or to be ignored, so finding it is not required.", Outcome.IGNORED
    CROWD = "It is a crowd, so finding it is not required.", Outcome.IGNORED
    NO_AREA = "Its area is not above 0.", Outcome.IGNORED
    REPEATED = "It repeats another object exactly.", Outcome.IGNORED
    NO_SIZE = "Its area is in no size range.", Outcome.IGNORED
    ON_IGNORED = "It fits an object (IoU {measured:.3f}) that need not be found.", Outcome.IGNORED
    IN_CROWD = "{measured:.1%} of it lies in a crowd of its class, which excuses it.", Outcome.IGNORED
    UNCHECKED = "Nobody checked this image for {own}.", Outcome.IGNORED
    NOT_EXHAUSTIVE = "It matches nothing, but not every {own} in this image is labelled.", Outcome.IGNORED
    PAST_LIMIT = "Only the best {limit} predictions of an image and class are kept.", Outcome.DROPPED
    PAST_IMAGE_LIMIT = "Only the best {image_limit} predictions of an image are kept.", Outcome.DROPPED
