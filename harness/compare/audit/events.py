"""Names what happened to each text shape, from two ledgers and the scene's overlaps."""

from enum import IntEnum
from typing import cast

import numpy as np

from harness.arrays import Bools, Floats, Ints, count_by, falling_ranks, flags, order_by, ratio, run_starts
from harness.families.text_rules import TextRules
from harness.families.texts import equal_but_for_marks
from harness.match.ledger import Entries, Outcome
from harness.overlap.areas import shared_area
from harness.overlap.shares import Shares
from harness.summarise.result import Result

MOSTLY = 0.5


class Event(IntEnum):
    """A shape with several partners is named for the last of these that befell any of its pairs."""

    LENGTH = 0
    FALSE_ALARM = 1
    CROWDED = 2
    CUT_SHORT = 3
    LOOSE = 4
    CROSSED = 5
    MISREAD = 6
    PARTLY_MISREAD = 7
    CASE = 8
    MARKS = 9
    DUPLICATED = 10
    SPLIT = 11
    MERGED = 12
    TANGLED = 13
    DONT_CARE = 14
    DICTIONARY = 15
    LEXICON = 16


def events(a: Result, b: Result) -> dict[str, Ints]:
    """By side, each shape's event. A shape that both protocols treat alike can differ only in weight."""
    shares = a.scene.shares()
    matched = _matched(a, shares), _matched(b, shares)
    linked = _linked(a, b, shares, matched[0] | matched[1])
    gt_partners, pred_partners = shares.partners(linked)
    several, merged = gt_partners > 1, pred_partners > 1
    split = several & ~_duplicated(shares, linked & several)[shares.gt]
    tangled = linked & (sum(shares.partners(linked & split & merged)) > 0)
    event = np.select(
        [tangled, merged, split, several], [Event.TANGLED, Event.MERGED, Event.SPLIT, Event.DUPLICATED]
    )
    alone = np.flatnonzero(linked & ~several & ~merged)
    event[alone] = _one_to_one(a, b, alone, (matched[0][alone], matched[1][alone]))

    named = _counted_differently(a, b, shares)
    event = np.maximum(event, np.maximum(named["gt"][shares.gt], named["pred"][shares.pred]))
    strays = ~shares.preds_in(linked)
    named["pred"][strays] = np.maximum(named["pred"][strays], Event.FALSE_ALARM)
    for side, rows in (("gt", shares.gt), ("pred", shares.pred)):
        np.maximum.at(named[side], rows[linked], event[linked])
    return named


def _matched(result: Result, shares: Shares) -> Bools:
    size, ledger = len(result.scene.pred), result.ledger
    found = np.searchsorted(shares.gt * size + shares.pred, ledger.match_gt * size + ledger.match_pred)
    return flags(found, len(shares.gt))


def _linked(a: Result, b: Result, shares: Shares, matched: Bools) -> Bools:
    """The matches of either protocol, and the pieces and neighbours that both leave lying on them."""
    word, live = (
        np.maximum(getattr(a.ledger, side).outcome, getattr(b.ledger, side).outcome)[rows] > Outcome.IGNORED
        for side, rows in (("gt", shares.gt), ("pred", shares.pred))
    )
    gt_matches, pred_matches = shares.partners(matched)
    piece = (gt_matches > 0) & (pred_matches == 0) & (shares.of_pred >= MOSTLY)
    neighbour = (pred_matches > 0) & (gt_matches == 0) & (shares.of_gt >= MOSTLY)
    return matched | (word & live & (piece | neighbour))


def _duplicated(shares: Shares, pairs: Bools) -> Bools:
    """For each word of the given pairs, whether its other predictions mostly repeat its largest."""
    chosen = np.flatnonzero(pairs)
    chosen = chosen[order_by(shares.gt[chosen], falling_ranks(shares.area[chosen]))]
    gt, pred, regions = shares.gt[chosen], shares.pred[chosen], shares.pred_regions
    first = run_starts(gt)
    largest, gt, pred = pred[first][np.cumsum(first) - 1][~first], gt[~first], pred[~first]
    smaller = np.minimum(regions.area[largest], regions.area[pred])
    adds = shared_area(regions, largest, regions, pred) <= MOSTLY * smaller
    return count_by(gt[adds], len(shares.gt_regions)) == 0


def _counted_differently(a: Result, b: Result, shares: Shares) -> dict[str, Ints]:
    """The events of shapes that count under one protocol only; 0 for the rest."""
    gt, pred = (a.ledger.gt.outcome, b.ledger.gt.outcome), (a.ledger.pred.outcome, b.ledger.pred.outcome)
    unlisted = (gt[0] > Outcome.IGNORED) != (gt[1] > Outcome.IGNORED)
    differs = (pred[0] > Outcome.IGNORED) != (pred[1] > Outcome.IGNORED)
    on_unlisted = shares.sum_per_pred(shares.area * unlisted[shares.gt])
    on_dont_care = shares.sum_per_pred(shares.area * a.scene.gt.ignored[shares.gt])
    reasons = [np.minimum(*pred) == Outcome.DROPPED, on_unlisted > on_dont_care]
    reason = np.select(reasons, [Event.LEXICON, Event.DICTIONARY], Event.DONT_CARE)
    return {"gt": unlisted * int(Event.DICTIONARY), "pred": differs * reason}


def _one_to_one(a: Result, b: Result, pairs: Ints, matched: tuple[Bools, Bools]) -> Ints:
    """Asks the protocol that gives a pair less what it minds about it."""
    shares = a.scene.shares()
    gt, pred = shares.gt[pairs], shares.pred[pairs]
    earned = [np.array([_rate(r.ledger.gt, gt), _rate(r.ledger.pred, pred)]) for r in (a, b)]
    lead = (earned[1] - earned[0]).sum(axis=0)
    faults = [_fault(result, pairs, own) for result, own in zip((a, b), matched, strict=True)]
    event = np.select([lead > 0, lead < 0], faults, np.maximum(*faults))
    alike = (earned[0] == earned[1]).all(axis=0) & (matched[0] == matched[1])
    event[alike | (np.maximum(*earned) == 0).all(axis=0)] = Event.LENGTH

    read_in_part = np.zeros(len(pairs), bool)
    for result, rates in zip((a, b), earned, strict=True):
        read_in_part |= result.protocol.rules.reads_text & (rates[0] > 0)
    lexicons = {getattr(result.protocol.rules, "lexicon", "none") for result in (a, b)}
    corrected = (a.ledger.gt.outcome[gt] != b.ledger.gt.outcome[gt]) & (len(lexicons) > 1)
    corrected &= all(result.protocol.rules.reads_text for result in (a, b))
    for index in np.flatnonzero(event == Event.MISREAD).tolist():
        texts = a.scene.gt.texts[gt[index]], a.scene.pred.texts[pred[index]]
        event[index] = Event.LEXICON if corrected[index] else _misreading(*texts, read_in_part[index])
    return event


def _rate(entries: Entries, rows: Ints) -> Floats:
    return ratio(entries.credit[rows], entries.weight[rows])


def _fault(result: Result, pairs: Ints, matched: Bools) -> Ints:
    """Why this protocol would give each pair less than full credit."""
    scene, rules = result.scene, cast(TextRules, result.protocol.rules)
    if (misfit := rules.misfit(scene, pairs, matched)) is None:  # Only the text can be at fault.
        return np.full(len(pairs), Event.MISREAD)
    (short, loose), shares = misfit, rules.overlaps(scene)
    gt, pred, inside = shares.gt[pairs], shares.pred[pairs], shares.of_pred[pairs]
    on_dont_cares = shares.sum_per_pred(shares.of_pred * scene.gt.ignored[shares.gt])[pred]
    reasons = {
        Event.MISREAD: result.ledger.gt.outcome[gt] == Outcome.MISREAD,
        Event.CROSSED: scene.outlines[0].crossed[gt] | scene.outlines[1].crossed[pred],
        Event.CUT_SHORT: short,
        Event.DONT_CARE: ~matched & (on_dont_cares > MOSTLY * (1 - inside) * loose),
        Event.LOOSE: loose,
    }
    return np.select(list(reasons.values()), list(reasons), Event.CROWDED)


def _misreading(word: str, reading: str, read_in_part: bool) -> Event:
    if word != reading:
        if word.upper() == reading.upper():
            return Event.CASE
        if equal_but_for_marks(word.upper(), reading.upper()):
            return Event.MARKS
    return Event.PARTLY_MISREAD if read_in_part else Event.MISREAD
