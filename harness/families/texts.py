"""Comparing transcriptions."""

import re
from typing import Literal

import numpy as np

from harness.arrays import Floats, Ints
from harness.overlap.scene import Scene

Case = Literal["fold", "keep"]

MARKS = "!?.:,*\"()·[]/'"
MARKS_TO_SPACES = str.maketrans(MARKS, " " * len(MARKS))
DICTIONARY_WORD = re.compile("[-a-zA-Z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u01bf\u01c4-\u027f\u0386-\u03ff]{3,}")


def cased(texts: list[str], case: Case) -> list[str]:
    return list(map(str.upper, texts)) if case == "fold" else texts


def of_side(scene: Scene, side: Literal["gt", "pred"], case: Case) -> list[str]:
    """Each row's text. The list is shared by all protocols."""
    return scene.kept((side, case), lambda: cased(getattr(scene, side).texts, case))


def lengths(texts: list[str]) -> Ints:
    return np.fromiter(map(len, texts), np.int64, len(texts))


def pick(texts: list[str], rows: Ints) -> list[str]:
    return [texts[row] for row in rows.tolist()]


def equal_but_for_marks(word: str, read: str) -> bool:
    """The reading may lack a mark at the start of the word, at its end, or both."""
    if word == read or not word:
        return word == read
    first, last = word[0] in MARKS, word[-1] in MARKS
    return (
        (first and word[1:] == read)
        or (last and word[:-1] == read)
        or (first and last and word[1:-1] == read)
    )


def dictionary_form(word: str) -> str | None:
    """What word spotting asks for, or None where it does not ask for this word at all."""
    stem = word[:-2] if word.endswith(("'s", "'S")) else word
    cleaned = stem.strip("-").translate(MARKS_TO_SPACES).strip()
    return cleaned if DICTIONARY_WORD.fullmatch(cleaned) else None


def agreement(words: list[str], readings: list[str], how: str) -> Floats:
    """What each reading earns for its word, from 0 to 1."""
    if how == "ned":
        from rapidfuzz.distance import Levenshtein

        earned = map(Levenshtein.normalized_similarity, words, readings)
    else:
        earned = map(equal_but_for_marks if how == "marks" else str.__eq__, words, readings)
    return np.fromiter(earned, np.float64, len(words))
