"""Recognition alone, on cropped words."""

import numpy as np

from harness.arrays import order_by
from harness.families import texts
from harness.families.recognition.rules import Because, RecognitionRules
from harness.match.ledger import Ledger, Outcome, text_ledger
from harness.match.reasons import Why
from harness.overlap.scene import Scene


def match(scene: Scene, rules: RecognitionRules) -> Ledger:
    emptied = rules.left_out(scene.gt)
    words = ~scene.gt.ignored & ~emptied
    own_word = np.searchsorted(scene.gt.image, scene.pred.image)
    live = words[own_word]
    readings = [""] * len(words)
    # An engine may find several words in a crop.
    order, space = order_by(scene.pred.file_order), " " * (rules.charset == "all")
    for row, reading in zip(own_word[order].tolist(), texts.pick(scene.pred.texts, order), strict=True):
        readings[row] = f"{readings[row]}{space}{reading}" if readings[row] else reading
    truth, readings = texts.cased(scene.gt.texts, rules.case), texts.cased(readings, rules.case)
    earned = texts.agreement(truth, readings, rules.text) * words
    matches = own_word[live], np.flatnonzero(live)
    wrong = earned[matches[0]] < 1

    def explain() -> tuple[Why, Why]:
        sides = Why(len(words), rules.reasons), Why(len(live), rules.reasons)
        sides[0].put(Because.NOT_READ, words)
        joined = np.bincount(matches[0])[matches[0]] > 1
        misread = Because.PARTLY_READ if rules.text == "ned" else Because.MISREAD
        for why, word, own, other in zip(
            sides, (np.arange(len(words)), own_word), matches, matches[::-1], strict=True
        ):
            why.put(Because.DONT_CARE, scene.gt.ignored[word])
            why.put(Because.NO_CHARACTER, emptied[word])
            why.put(Because.READ, own, other)
            why.put(misread, own[wrong], other[wrong], earned[matches[0][wrong]])
            why.put(Because.JOINED, own[joined], other[joined], earned[matches[0][joined]])
        return sides

    ledger = text_ledger(words, live, matches, (earned, earned[own_word]), misread=wrong, explain=explain)
    for side, rows in zip((ledger.gt, ledger.pred), matches, strict=True):
        side.outcome[rows] = np.where(wrong, Outcome.MISREAD, Outcome.MATCHED)
    remark = f"Words left out for having no character of the set of {rules.charset}"
    ledger.remarks[remark] = int(emptied.sum())
    return ledger
