"""Joins each image's texts in file order, and shares out to its shapes what the two sides have in common."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any

import numpy as np

from harness.arrays import Bools, Floats, Ints, count_by, flags, offsets, order_by
from harness.families.pages.rules import Because, PageRules
from harness.families.text_reasons import Excused, kept_apart
from harness.families.texts import Case, cased, pick
from harness.match.ledger import Entries, Ledger, Outcome
from harness.match.reasons import Why
from harness.overlap.scene import Scene
from harness.shapes import Shapes

# A distance is found sooner in a narrow band, which is widened only if it has to be.
EXPECTED_EDITS = 31


@dataclass(frozen=True, eq=False)
class Side:
    """The rows that count, by image and in file order. The other columns go by place in `rows`."""

    rows: Ints
    start: Ints
    """Where each image's rows begin."""
    texts: list[str]

    @staticmethod
    def of(shapes: Shapes, counts: Bools, case: Case) -> "Side":
        rows = np.flatnonzero(counts)
        rows = rows[order_by(shapes.image[rows], shapes.file_order[rows])]
        start = offsets(count_by(shapes.image[rows], len(shapes.images)))
        return Side(rows, start, cased(pick(shapes.texts, rows), case))

    def pages(self) -> Iterator[tuple[int, list[list[str]]]]:
        """For each image, the place of its first row, and each row's words."""
        for first, end in pairwise(self.start.tolist()):
            yield first, [text.split() for text in self.texts[first:end]]

    def by_row(self, column: Floats, size: int) -> Floats:
        placed = np.zeros(size)
        placed[self.rows] = column
        return placed


def match(scene: Scene, rules: PageRules) -> Ledger:
    excuse, share = _excuses(scene, rules)
    counted = ~scene.gt.ignored, excuse < 0
    gt, pred = Side.of(scene.gt, counted[0], rules.case), Side.of(scene.pred, counted[1], rules.case)
    columns = (_edits if rules.compare == "edits" else _bags)(gt, pred)

    entries = []
    for side, own, counts, unmatched in zip(
        (gt, pred), columns, counted, (Outcome.MISSED, Outcome.FALSE_ALARM), strict=True
    ):
        placed = {name: side.by_row(column, len(counts)) for name, column in own.items()}
        weight, lost = placed.pop("weight"), placed.pop("lost")
        outcomes = Outcome.IGNORED, Outcome.MATCHED, unmatched
        outcome = np.select([~counts, lost == 0, lost >= weight], outcomes, Outcome.MISREAD)
        entries.append(Entries(weight - lost, weight, outcome.astype(np.int8), placed))

    # Only where an image has one text on each side is there a pair to speak of.
    single = np.flatnonzero((np.diff(gt.start) == 1) & (np.diff(pred.start) == 1))
    matches = gt.rows[gt.start[single]], pred.rows[pred.start[single]]
    paired = (entries[0].outcome[matches[0]] != Outcome.MISSED) | (
        entries[1].outcome[matches[1]] != Outcome.FALSE_ALARM
    )
    paired |= rules.compare == "edits"
    matches = matches[0][paired], matches[1][paired]
    for side_entries, rows in zip(entries, matches, strict=True):
        side_entries.outcome[rows] = np.minimum(side_entries.outcome[rows], Outcome.MISREAD)

    def explain() -> tuple[Why, Why]:
        sides = Why(len(scene.gt), rules.reasons), Why(len(scene.pred), rules.reasons)
        whole, some, nothing = (
            (Because.NO_EDITS, Because.EDITS, Because.ALL_EDITED)
            if rules.compare == "edits"
            else (Because.ALL_FOUND, Because.SOME_FOUND, Because.NONE_FOUND)
        )
        for why, side, own, other in zip(sides, entries, matches, matches[::-1], strict=True):
            partly = side.outcome == Outcome.MISREAD
            why.put(Because.DONT_CARE, side.outcome == Outcome.IGNORED)
            why.put(whole, side.outcome == Outcome.MATCHED)
            why.put(some, partly, measured=(side.weight - side.credit)[partly])
            why.put(nothing, side.outcome > Outcome.MISREAD)
            why.partner[own] = other
        sides[1].put(Excused.ON_DONT_CARE, share > 0, excuse[share > 0], share[share > 0])
        return kept_apart(sides, rules)

    ledger = Ledger(entries[0], entries[1], *matches, explain=explain)
    if scene.gt.geometry == "outline" and scene.pred.geometry == "none":
        remark = "Don't-cares that excuse nothing, as the predictions have no positions"
        ledger.remarks[remark] = int(scene.gt.ignored.sum())
    return ledger


def joined(scene: Scene, ledger: Ledger, rules: PageRules) -> list[tuple[str, str]]:
    """Each image's two texts."""
    gt, pred = (
        [
            " ".join(_flat(rows))
            for _, rows in Side.of(side, entries.outcome > Outcome.IGNORED, rules.case).pages()
        ]
        for side, entries in ((scene.gt, ledger.gt), (scene.pred, ledger.pred))
    )
    return list(zip(gt, pred, strict=True))


def _excuses(scene: Scene, rules: PageRules) -> tuple[Ints, Floats]:
    """For each prediction the don't-care that excuses it, or -1, and where both have outlines its share on that."""
    gt, pred = scene.gt, scene.pred
    excuse, share = np.full(len(pred), -1), np.zeros(len(pred))
    if gt.geometry == "none":
        own = np.searchsorted(gt.image, pred.image)
        left_out = flags(gt.image[gt.ignored], len(gt.images))[pred.image]
        excuse[left_out] = own[left_out]
    elif pred.geometry == "outline" and gt.ignored.any():
        shares = scene.shares()
        pairs = gt.ignored[shares.gt] & (shares.of_pred > rules.dont_care)
        excuse[shares.pred[pairs]], share[shares.pred[pairs]] = shares.gt[pairs], shares.of_pred[pairs]
    return excuse, share


def _bags(gt: Side, pred: Side) -> list[dict[str, Floats]]:
    """A word that one side has more often is lost in its last places there."""
    weights: list[list[int]] = [[], []]
    losses: list[list[int]] = [[], []]
    for (_, truth), (_, read) in zip(gt.pages(), pred.pages(), strict=True):
        for own, other, weight, lost in zip((truth, read), (read, truth), weights, losses, strict=True):
            left = Counter(chain.from_iterable(other))
            weight += map(len, own)
            for words in own:
                lost.append(0)
                for word in words:
                    left[word] -= 1
                    lost[-1] += left[word] < 0
    return [
        {"weight": np.array(weight, float), "lost": np.array(lost, float)}
        for weight, lost in zip(weights, losses, strict=True)
    ]


def _edits(gt: Side, pred: Side) -> list[dict[str, Floats]]:
    """An edit counts once: on the truth's shape, or as `extra` on the prediction that adds a character."""
    from rapidfuzz.distance import Levenshtein

    ours = {name: np.zeros(len(gt.rows)) for name in ("weight", "lost", "words", "word_edits")}
    theirs = {name: np.zeros(len(pred.rows)) for name in ("weight", "lost", "extra", "word_edits")}
    for (row, truth), (other, read) in zip(gt.pages(), pred.pages(), strict=True):
        words, readings = _flat(truth), _flat(read)
        text, reading = " ".join(words), " ".join(readings)
        if truth:
            ours["words"][row], ours["word_edits"][row] = len(words), Levenshtein.distance(words, readings)
        elif read:
            theirs["word_edits"][other] = len(readings)
        if len(truth) == len(read) == 1:
            ours["weight"][row], theirs["weight"][other] = len(text), len(reading)
            ours["lost"][row] = theirs["lost"][other] = Levenshtein.distance(
                text, reading, score_hint=EXPECTED_EDITS
            )
            continue
        own, its = slice(row, row + len(truth)), slice(other, other + len(read))
        ours["weight"][own], theirs["weight"][its] = lengths = _lengths(truth), _lengths(read)
        edits: list[Any] = Levenshtein.editops(text, reading, score_hint=EXPECTED_EDITS).as_list()
        ours["lost"][own] = _per_row([at for how, at, _ in edits if how != "insert"], lengths[0])
        theirs["lost"][its] = _per_row([at for how, _, at in edits if how != "delete"], lengths[1])
        theirs["extra"][its] = _per_row([at for how, _, at in edits if how == "insert"], lengths[1])
    return [ours, theirs]


def _flat(rows: list[list[str]]) -> list[str]:
    return rows[0] if len(rows) == 1 else list(chain.from_iterable(rows))


def _lengths(rows: list[list[str]]) -> list[int]:
    """Each row's characters in the joined text, with the space that follows it."""
    lengths = [len("".join(words)) + len(words) for words in rows]
    if (last := max((row for row, words in enumerate(rows) if words), default=None)) is not None:
        lengths[last] -= 1
    return lengths


def _per_row(places: list[int], lengths: list[int]) -> Ints:
    return count_by(np.searchsorted(np.cumsum(lengths), places, "right"), len(lengths))
