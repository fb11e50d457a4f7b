"""Ground truth turned into predictions with one known fault, after Baek et al. (CLEval, 2020)."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np

from harness.errors import InputError
from harness.overlap.scene import Scene
from harness.rules.protocol import protocol
from harness.shapes import Shapes
from harness.summarise.result import evaluate

# In no transcription of the usual sets, so a wrong letter is never right by chance.
WRONG_LETTERS = "ΓΔΘΛΞΠΦΨ"
Span = tuple[float, float]
"""A stretch of a word, as shares of its length."""


class Perturbation(NamedTuple):
    about: str
    levels: tuple[int, ...]
    """The first leaves the ground truth as it is."""
    apply: Callable[[Shapes, int], Shapes]


def words_of(truth: Shapes) -> Shapes:
    """The words that count, as perfect predictions."""
    if truth.kind != "text" or truth.label is None or (truth.sides[~truth.ignored] != 4).any():
        raise InputError(
            "`perturb` needs a ground truth of words as quadrilaterals, with their transcriptions."
        )
    return replace(truth.take(np.flatnonzero(~truth.ignored)), ignore=None, score=None, notices=())


def _pieces(words: Shapes, spans: list[Span]) -> Shapes:
    """Each word's box cut along its reading direction. A piece reads the letters whose centres it covers."""
    corners = words.xy.reshape(-1, 4, 2)
    width, height = (np.linalg.norm(corners[:, n] - corners[:, 0], axis=1) for n in (1, 3))
    upright = (height >= 2 * width)[:, None, None]
    # CLEval and TedEval start an upright word at its fourth corner.
    a, b, c, d = np.where(upright, np.roll(corners, 1, axis=1), corners).transpose(1, 0, 2)
    boxes = []
    for start, end in spans:
        box = np.stack(
            [a + (b - a) * start, a + (b - a) * end, d + (c - d) * end, d + (c - d) * start], axis=1
        )
        boxes.append(np.where(upright, np.roll(box, -1, axis=1), box))
    texts = [
        "".join(letter for n, letter in enumerate(text) if start <= (n + 0.5) / len(text) < end)
        for text in words.texts
        for start, end in spans
    ]
    pieces = words.take(np.arange(len(words)).repeat(len(spans)))
    return _reading(replace(pieces, xy=np.stack(boxes, axis=1).reshape(-1, 2)), texts)


def _reading(words: Shapes, texts: list[str]) -> Shapes:
    codes = {text: code for code, text in enumerate(dict.fromkeys(texts))}
    return replace(words, labels=list(codes), label=np.array([codes[text] for text in texts], np.int64))


def _crop(words: Shapes, percent: int) -> Shapes:
    return _pieces(words, [(percent / 200, 1 - percent / 200)])


def _split(words: Shapes, count: int) -> Shapes:
    return _pieces(words, [(n / count, (n + 1) / count) for n in range(count)])


def _overlap(words: Shapes, percent: int) -> Shapes:
    return _pieces(words, [(0, 0.5 + percent / 200), (0.5 - percent / 200, 1)] if percent else [(0, 1)])


def _misspelt(words: Shapes, count: int, *, keep: bool, add: bool) -> Shapes:
    random, texts = Random(0), []
    for text in words.texts:
        letters = list(text)
        for at in random.sample(range(len(text)), len(text))[:count]:
            letters[at] = random.choice(WRONG_LETTERS) * add + letters[at] * keep
        texts.append("".join(letters))
    return _reading(words, texts)


PERTURBATIONS = {
    "crop": Perturbation("Per cent of each word's length cut off, half at each end", (0, 20, 40, 60), _crop),
    "split": Perturbation("Equal pieces that each word is cut into", (1, 2, 3, 4), _split),
    "overlap": Perturbation("Per cent of each word that two pieces share", (0, 10, 20, 30), _overlap),
    "insert": Perturbation(
        "Letters inserted in each word", (0, 1, 2, 3), partial(_misspelt, keep=True, add=True)
    ),
    "delete": Perturbation(
        "Letters deleted from each word", (0, 1, 2, 3), partial(_misspelt, keep=False, add=False)
    ),
    "replace": Perturbation(
        "Letters replaced in each word", (0, 1, 2, 3), partial(_misspelt, keep=False, add=True)
    ),
}


def experiment(truth: Shapes, scene: Callable[[Shapes], Scene], names: list[str]) -> dict[str, Any]:
    """The ground truth against itself, damaged in each way and to each level, under the named protocols."""
    words, protocols = words_of(truth), [protocol(name) for name in names]
    intact = evaluate(scene(words), protocols)
    perturbations = []
    for name, (about, levels, apply) in PERTURBATIONS.items():
        scored = [intact, *(evaluate(scene(apply(words, level)), protocols) for level in levels[1:])]
        values = {each: [results[column].value for results in scored] for column, each in enumerate(names)}
        perturbations.append({"name": name, "about": about, "levels": levels, "values": values})
    signatures = [result.signature for result in intact]
    return {"protocols": names, "signatures": signatures, "perturbations": perturbations}
