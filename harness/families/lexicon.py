"""Corrects predicted texts to the nearest word of a lexicon."""

from dataclasses import replace

import numpy as np

from harness.arrays import run_starts
from harness.families.unicode_forms import Unicode, in_form
from harness.overlap.scene import Part, Scene, WordList
from harness.shapes import STANDS_FOR

TABLE_CELLS = 1 << 24


def corrected(scene: Scene, lexicon: WordList, most_edits: int | None, form: Unicode) -> Part:
    """The scene with each text replaced, less the predictions that are too far from every word."""
    pred = scene.pred
    readings = list(map(str.upper, pred.texts))
    if isinstance(lexicon, dict):
        nearest: list[str | None] = []
        starts = np.flatnonzero(run_starts(pred.image)).tolist()
        for first, end in zip(starts, [*starts[1:], len(pred)], strict=False):
            words = in_form(lexicon.get(scene.images[pred.image[first]], []), form)
            nearest += _nearest(readings[first:end], words, most_edits)
    else:
        nearest = _nearest(readings, in_form(lexicon, form), most_edits)
    relabelled = replace(pred, labels=[word or "" for word in nearest], label=np.arange(len(pred)))
    kept = np.flatnonzero([word is not None for word in nearest])
    return replace(scene, pred=relabelled).part(np.arange(len(scene.gt)), kept)


def _nearest(readings: list[str], words: list[str], most_edits: int | None) -> list[str | None]:
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import cdist

    upper = [entry.partition(STANDS_FOR)[0].upper() for entry in words]
    words = [entry.rpartition(STANDS_FOR)[2] for entry in words]
    found = dict(zip(reversed(upper), reversed(words), strict=True))
    unknown = sorted(set(readings) - found.keys(), key=len) if words else []
    step = max(TABLE_CELLS // max(len(words), 1), 1)
    for first in range(0, len(unknown), step):
        batch = unknown[first : first + step]
        workers = -1 if len(batch) * len(words) > 100_000 else 1
        edits = cdist(batch, upper, scorer=Levenshtein.distance, score_cutoff=most_edits, workers=workers)
        for reading, best, distance in zip(batch, edits.argmin(axis=1), edits.min(axis=1), strict=True):
            if most_edits is None or distance <= most_edits:
                found[reading] = words[best]
    return [found.get(reading) for reading in readings]
