"""Text protocols of two families: the causes are what happened to the shapes."""

from dataclasses import replace

import numpy as np

from harness.arrays import Bools
from harness.compare.audit.account import Cause, culprits
from harness.compare.audit.attribution import SIDES, Attribution, counts_characters
from harness.compare.audit.events import Event, events
from harness.match.ledger import Outcome
from harness.summarise.result import Result

METHOD = (
    "Each shape's change in credit and weight goes to what happened to that shape; recall and precision "
    "are split exactly, in no order, and carried to hmean exactly."
)
NAMES = {
    Event.SPLIT: ("split", "Several predictions each cover a piece of one word."),
    Event.MERGED: ("merged", "One prediction covers several words."),
    Event.TANGLED: ("split and merged", "A piece of a split word also covers another word."),
    Event.DUPLICATED: ("duplicated", "Several predictions cover the same part of one word."),
    Event.CUT_SHORT: ("cut short", "The prediction leaves part of its word uncovered."),
    Event.LOOSE: ("loose", "The prediction takes in much that is not its word."),
    Event.CROWDED: ("crowded", "The prediction fits its word, but a neighbour spoils the one-to-one match."),
    Event.CROSSED: ("self-crossing outline", "The word's or the prediction's outline crosses itself."),
    Event.DONT_CARE: (
        "near a don't-care",
        "The prediction lies partly on a don't-care; only one excuses that.",
    ),
    Event.PARTLY_MISREAD: ("partly misread", "Some of the word's characters are read, and earn differently."),
    Event.MISREAD: ("misread", "The word is found, but its text is wrong and earns nothing."),
    Event.CASE: ("letter case", "The text is right but for upper and lower case."),
    Event.MARKS: ("punctuation", "The text is right but for a mark at either end."),
    Event.LEXICON: ("lexicon", "A lexicon corrects or drops the prediction under one protocol only."),
    Event.DICTIONARY: ("not a dictionary word", "Word spotting makes a don't-care of the word."),
    Event.FALSE_ALARM: (
        "false alarm",
        "Nothing matches the prediction; it costs a whole word or a number of characters.",
    ),
    Event.LENGTH: (
        "word length weighting",
        "Both mark the word down alike, but its length changes what it weighs.",
    ),
}
FLOOR = ("floor at zero", "CLEval raises a credit to 0 where penalties would make it negative.")


def causes_across(a: Result, b: Result) -> list[Cause]:
    named = events(a, b)
    parts = Attribution.between(a, b, {side: _ordinary(a, b, side) for side in SIDES})
    results = {"a": a, "b": b}
    causes = [
        parts.cause(name, about, {side: named[side] == event for side in SIDES}, results)
        for event, (name, about) in NAMES.items()
    ]
    floors = replace(parts, shapes={side: 0 * parts.shapes[side] for side in SIDES})
    causes.append(with_negative_shapes(floors.cause(*FLOOR, None, results), results))
    return [cause for cause in causes if cause.has_effect]


def with_negative_shapes(cause: Cause, results: dict[str, Result]) -> Cause:
    """A floor belongs to an image. The shapes behind it are those whose credit is negative."""
    scene, shapes = results["a"].scene, {}
    floored = np.array([image in cause.images for image in scene.images], bool)
    for side in SIDES:
        least = np.minimum(*(getattr(result.ledger, side).credit for result in results.values()))
        rows = np.flatnonzero((least < 0) & floored[getattr(scene, side).image])
        shapes[side] = culprits(side, rows, least[rows], **results)
    return replace(cause, shapes=shapes)


def _ordinary(a: Result, b: Result, side: str) -> Bools:
    """The shapes that both match one to one, and that lose no character where characters are counted."""
    ordinary = np.ones(len(getattr(a.scene, side)), bool)
    for result in (a, b):
        entries = getattr(result.ledger, side)
        ordinary &= entries.outcome == Outcome.MATCHED
        if counts_characters(result):
            ordinary &= (entries.credit == entries.weight) & (entries.weight > 0)
    return ordinary
