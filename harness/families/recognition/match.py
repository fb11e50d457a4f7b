"""Recognition alone, on cropped words."""

import numpy as np

from harness.families import texts
from harness.families.recognition.rules import RecognitionRules
from harness.match.ledger import Ledger, text_ledger
from harness.overlap.scene import Scene


def match(scene: Scene, rules: RecognitionRules) -> Ledger:
    words = ~scene.gt.ignored
    own_word = np.searchsorted(scene.gt.image, scene.pred.image)
    live = words[own_word]
    readings = [""] * len(words)
    for row, reading in zip(own_word.tolist(), scene.pred.texts, strict=True):
        readings[row] = reading
    truth, readings = texts.cased(scene.gt.texts, rules.case), texts.cased(readings, rules.case)
    earned = texts.agreement(truth, readings, rules.text) * words
    matches = own_word[live], np.flatnonzero(live)
    return text_ledger(words, live, matches, (earned, earned[own_word]), misread=earned[matches[0]] < 1)
