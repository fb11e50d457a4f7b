"""The rule `spaces=free`: which character centres are spaces, and which splits and merges fall on one."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, pairwise

import numpy as np

from harness.arrays import Bools, Floats, Ints, count_by, offsets, order_by, ratio, run_starts, spans, sum_by
from harness.families.texts import pick
from harness.overlap.centres import Centres
from harness.overlap.outlines import Outlines

# Centres are evenly spaced and real letters are not, so an outline alone places a cut only this closely.
DRIFT = 1
Stretch = tuple[float, float]
"""The least and the greatest place at which a cut may lie."""


def space_centres(points: Centres, truth: list[str], words: Bools) -> Bools:
    rows = np.flatnonzero(words & (points.count > 0))
    characters = np.frombuffer("".join(pick(truth, rows)).encode("utf-32-le", "surrogatepass"), "<U1")
    is_space = np.zeros(len(points.x), bool)
    is_space[spans(offsets(points.count)[rows], points.count[rows])] = np.char.isspace(characters)
    return is_space


def free_cuts(
    texts: tuple[list[str], list[str] | None],
    matches: tuple[Ints, Ints],
    holdings: tuple[Ints, Ints],
    points: Centres,
    predictions: Outlines,
) -> tuple[Ints, Ints]:
    """For each word the splits that cost nothing, and for each prediction the merges.

    `texts` has the truth, and end to end the readings, which then decide. `holdings` are (match, centre).
    """
    (truth, readings), (gt, pred), (holder, centre) = texts, matches, holdings
    splits, merges = np.zeros(len(truth), np.int64), np.zeros(len(predictions.written), np.int64)
    first, last = _extent(holder, centre - offsets(points.count)[gt[holder]], len(gt))
    for word, pieces in _groups(gt, first + last):
        if readings is None:
            gaps = [(last[a] + 1 - DRIFT, first[b] - 1 + DRIFT) for a, b in pairwise(pieces)]
            text = truth[word]
            spaces = [
                at for at in range(1, len(text.rstrip())) if text[at].isspace() > text[at - 1].isspace()
            ]
            splits[word] = _count_on(gaps, spaces)
        else:
            splits[word] = _joins_on_spaces(truth[word], [readings[pred[piece]] for piece in pieces])

    along = _along(predictions, pred[holder], points.x[centre], points.y[centre])
    first, last = _extent(holder, along, len(gt))
    middle = ratio(sum_by(holder, along, len(gt)), count_by(holder, len(gt)))
    for row, parts in _groups(pred, middle):
        if readings is None:  # Words that stand side by side have a space between them.
            merges[row] = sum(last[a] < first[b] for a, b in pairwise(parts))
        else:
            merges[row] = _joins_on_spaces(readings[row], [truth[gt[part]] for part in parts])
    return splits, merges


def _extent(group: Ints, values: Floats | Ints, size: int) -> tuple[Floats, Floats]:
    least, most = np.full(size, np.inf), np.full(size, -np.inf)
    np.minimum.at(least, group, values.astype(np.float64))
    np.maximum.at(most, group, values.astype(np.float64))
    return least, most


def _along(outlines: Outlines, rows: Ints, x: Floats, y: Floats) -> Floats:
    """How far along its prediction each point lies: to the right, or downwards in a tall one."""
    left, top, right, bottom = outlines.written.bounds[:, rows]
    return np.where(bottom - top > 2 * (right - left), y, x)


def _groups(own: Ints, place: Floats) -> Iterator[tuple[int, list[int]]]:
    """Each row that has several matches, and those by their place."""
    several = np.flatnonzero(np.bincount(own)[own] > 1)
    several = several[np.argsort(place[several], kind="stable")]
    several = several[order_by(own[several])]
    starts, listed = np.flatnonzero(run_starts(own[several])).tolist(), several.tolist()
    for start, end in pairwise([*starts, len(listed)]):
        yield int(own[listed[start]]), listed[start:end]


def _joins_on_spaces(whole: str, pieces: list[str]) -> int:
    """Aligns the pieces with the whole, and counts the joins between them that meet a space of it."""
    words = whole.split()
    if len(words) < 2:
        return 0
    from rapidfuzz.distance import Levenshtein

    bare, pieces = "".join(words), ["".join(piece.split()) for piece in pieces]
    spaces = list(accumulate(map(len, words[:-1])))
    # A script may run from right to left, against the order of the pieces' places.
    pieces = min(pieces, pieces[::-1], key=lambda each: Levenshtein.distance(bare, "".join(each)))
    joins = list(accumulate(map(len, pieces[:-1])))
    if bare == "".join(pieces):
        return len(set(joins) & set(spaces))
    edits = Levenshtein.editops(bare, read := "".join(pieces))
    aligned = edits.as_opcodes()
    places = [[0, *(block.dest_end for block in aligned)], [0, *(block.src_end for block in aligned)]]

    def meets(join: int, space: int) -> bool:
        """Whether some cheapest alignment has the two at the same place."""
        before = Levenshtein.distance(bare[:space], read[:join], score_cutoff=len(edits))
        return before + Levenshtein.distance(bare[space:], read[join:], score_cutoff=len(edits)) == len(edits)

    count = 0
    for join, place in zip(joins, np.interp(joins, places[0], places[1]).tolist(), strict=True):
        after = bisect_left(spaces, place)
        near = (at for at in (after - 1, after) if 0 <= at < len(spaces) and meets(join, spaces[at]))
        if (met := next(near, None)) is not None:
            count, spaces = count + 1, spaces[met + 1 :]
    return count


def _count_on(cuts: list[Stretch], spaces: list[int]) -> int:
    """Each space frees one cut at most."""
    count = 0
    for least, most in cuts:
        if (met := next((at for at, space in enumerate(spaces) if least <= space <= most), None)) is not None:
            count, spaces = count + 1, spaces[met + 1 :]
    return count
