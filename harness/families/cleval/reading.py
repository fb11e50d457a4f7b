"""CLEval end to end: the characters of each word that its matches read, in order."""

from itertools import groupby

import numpy as np

from harness.arrays import Ints, count_by, offsets, order_by
from harness.families.texts import pick
from harness.shapes import Shapes


def characters_read(
    truth: list[str],
    readings: list[str],
    matches: tuple[Ints, Ints],
    holdings: tuple[Ints, Ints],
    turn: Ints,
    tie_drops: str,
) -> tuple[Ints, Ints]:
    """How many characters each word gets, and each prediction gives.

    `holdings` are (match, centre), and words take their characters by rising `turn`.
    """
    from rapidfuzz.distance import LCSseq

    gt, pred = matches
    gt_read, pred_read = np.zeros(len(truth), np.int64), np.zeros(len(readings), np.int64)
    alone = (count_by(gt, len(truth))[gt] == 1) & (count_by(pred, len(readings))[pred] == 1)
    common = list(map(LCSseq.similarity, pick(truth, gt[alone]), pick(readings, pred[alone])))
    gt_read[gt[alone]] = pred_read[pred[alone]] = common

    tangled = ~alone[holdings[0]]
    holder, centre = holdings[0][tangled], holdings[1][tangled]
    order = order_by(turn[gt[holder]], centre, holder)
    walk = zip(gt[holder[order]].tolist(), centre[order].tolist(), pred[holder[order]].tolist(), strict=True)
    unused: dict[int, str] = {}
    for word, steps in groupby(walk, key=lambda step: step[0]):
        pieces = _in_reading_order([step[1:] for step in steps])
        left = [unused.get(piece, readings[piece]) for piece in pieces]
        shared = _common_subsequence(truth[word], "".join(left), tie_drops)
        for character in shared:
            first = next(index for index, text in enumerate(left) if character in text)
            left[first] = left[first].replace(character, "", 1)
        unused.update(zip(pieces, left, strict=True))
        gt_read[word] = len(shared)
    pred_read[list(unused)] = [len(readings[piece]) - len(text) for piece, text in unused.items()]
    return gt_read, pred_read


def set_order(gt: Shapes, merged: Ints) -> Ints:
    """Each word's turn in the code of 2023, which walks a Python set of row numbers.

    Few words among many don't-cares make a small hash table, where row 8 comes before row 1. Only merged
    words can tell.
    """
    turn = np.arange(len(gt))
    start = offsets(count_by(gt.image, len(gt.images)))
    for image in set(gt.image[merged].tolist()) & set(gt.image[gt.ignored].tolist()):
        first, end = start[image : image + 2].tolist()
        listed = list(set(range(end - first)) - set(np.flatnonzero(gt.ignored[first:end]).tolist()))
        turn[np.add(first, listed)] = np.add(first, sorted(listed))
    return turn


def _in_reading_order(holdings: list[tuple[int, int]]) -> list[int]:
    """At each centre the first waiting match that holds it; then the first still waiting, and no other."""
    waiting = {piece for _, piece in holdings}
    ordered: list[int] = []
    served = -1
    for centre, piece in holdings:
        if len(waiting) > 1 and centre != served and piece in waiting:
            waiting.remove(piece)
            ordered.append(piece)
            served = centre
    return [*ordered, min(waiting)]


def _common_subsequence(word: str, reading: str, tie_drops: str) -> str:
    """The one that the usual table gives, walked back from its last cell."""
    from rapidfuzz.distance import LCSseq

    if word in reading:
        return word
    first, second = (word, reading) if tie_drops == "word" else (reading, word)
    missing, shared = LCSseq.similarity(first, second), ""
    while missing:
        if first[-1] == second[-1]:
            shared, first, second, missing = first[-1] + shared, first[:-1], second[:-1], missing - 1
        elif LCSseq.similarity(first[:-1], second) == missing:
            first = first[:-1]
        else:
            second = second[:-1]
    return shared
