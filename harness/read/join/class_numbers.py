"""Chooses how the predictions' class numbers count: as stated, by their range, or by the boxes' own agreement."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from harness.errors import InputError
from harness.read.format import Files
from harness.read.join.evidence import favoured, partners
from harness.read.names import class_key
from harness.read.wording import clipped, counted
from harness.shapes import Shapes

ENOUGH = 2
"""Fewer agreeing boxes settle nothing: one may as well be a box of the wrong class."""
ENOUGH_TO_DOUBT = 10
"""So many are needed before a numbering that the format defines is questioned."""


class Numberings(NamedTuple):
    ways: dict[str, dict[int, str]]
    """The classes by number, under each value of `--pred-class-base`."""
    usual: str
    through: str
    """What the numbers are looked up in, for messages."""
    defined: bool = False
    """The format says that the usual way is meant."""
    open_ended: bool = False
    """There may be more classes than those known, so a number beyond them rules nothing out."""
    assumed: bool = False
    """The list itself is only a convention."""


def choose_numbering(
    known: Numberings, numbers: list[int], pred: Shapes, truth: Shapes, files: Files
) -> tuple[dict[int, str], str]:
    """The classes by number, and a notice where that rests on more than the files' word."""
    flag, ways, usual = files.side.flag("class_base"), known.ways, known.usual
    if stated := files.side.class_base:
        if stated not in ways and stated != "id":
            raise InputError(f"{files.source.path}: {flag} {stated} cannot apply here. Drop it.")
        return ways.get(stated, ways.get("0", ways[usual])), ""
    distinct: dict[tuple[str | None, ...], str] = {}
    for way in dict.fromkeys([usual, *ways]):
        distinct.setdefault(tuple(map(ways[way].get, numbers)), way)
    whole = [way for names, way in distinct.items() if None not in names]
    rivals = [way for way in distinct.values() if way != usual and (way in whole or known.open_ended)]

    def taken(way: str, why: str = "") -> tuple[dict[int, str], str]:
        if way == usual and not known.assumed and (known.defined or len(distinct) == 1):
            return ways[way], ""
        return ways[way], f"class numbers {_meaning(way, known)}{why}; {flag} says otherwise"

    if not rivals:
        return taken(usual)
    candidates = [usual, *rivals]
    votes = _votes([ways[way] for way in candidates], numbers, pred, truth)
    agreeing = ", since only then do the boxes agree with the objects under them"
    if known.defined and usual in whole:
        if favoured(votes, ENOUGH_TO_DOUBT) in (None, 0):
            return taken(usual)
    elif len(whole) == 1 and not (known.defined or known.open_ended):
        best = favoured(votes, ENOUGH_TO_DOUBT)
        if best is None or candidates[best] == whole[0]:
            return taken(whole[0], ", since only then is each a class")
    elif (best := favoured(votes, ENOUGH)) is not None:
        return taken(candidates[best], agreeing)
    elif (known.defined and votes[0] >= max(votes)) or (usual == "0" and favoured(votes) == 0):
        return taken(usual)
    elif len(whole) == 1 and votes[candidates.index(whole[0])] == max(votes):
        return taken(whole[0], ", since only then is each a class")
    elif not any(votes):  # No box is right under any reading, so the figures do not depend on it.
        return taken(usual if usual in whole or not whole else whole[0])
    first = numbers[0]
    choices = "; ".join(
        f"{flag} {way} if they {_meaning(way, known)} ({first} is {clipped(ways[way].get(first, 'no class'))}, and "
        f"boxes agree with {counted(count, 'sampled object')})"
        for way, count in sorted(zip(candidates, votes, strict=True), key=lambda pair: -pair[1])
    )
    raise InputError(f"{files.source.path}: its class numbers can be read in several ways. Pass {choices}.")


def refuse_other_order(
    pred: Shapes, numbers: list[int], names: dict[int, str], truth: Shapes, files: Files, assumed: bool
) -> None:
    """A model's list of classes need not be in the ground truth's order. Its boxes then keep to other classes."""
    own, other = partners(truth, pred)
    pairs = Counter(zip(pred.codes[other].tolist(), truth.codes[own].tolist(), strict=True))
    usual = {code: (name, count) for (code, name), count in reversed(pairs.most_common())}
    kept = sum(count for _, count in usual.values())
    agreed = sum(
        count
        for (code, name), count in pairs.items()
        if class_key(names.get(numbers[code], "")) == class_key(truth.labels[name])
    )
    distinct = len({name for name, _ in usual.values()}) > 1 and len(own) >= 2 * len(usual)
    permuted = distinct and kept >= 0.7 * len(own) and favoured([agreed, kept], ENOUGH_TO_DOUBT) == 1
    # A list that is only a convention is refuted if no box bears it out, and some fall outside the data set.
    foreign = assumed and not agreed and any(names.get(numbers[code]) not in truth.labels for code in usual)
    if permuted or foreign:
        wrong = (
            (code, name)
            for (code, name), _ in pairs.most_common()
            if names.get(numbers[code]) != truth.labels[name]
        )
        code, name = next(wrong)
        raise InputError(
            f"{files.source.path}: its classes seem to be in another order than the ground truth's. Its boxes "
            f"of class {numbers[code]} lie on {clipped(truth.labels[name])}, not on "
            f"{clipped(names.get(numbers[code], 'a class of that number'))}. Give the model's own names, one a "
            f"line, with {files.side.flag('classes')} FILE."
        )


def _meaning(way: str, known: Numberings) -> str:
    return {"id": "are category ids", "name": "are the classes' names"}.get(
        way, f"count from {way} through {known.through}"
    )


def _votes(ways: list[dict[int, str]], numbers: list[int], pred: Shapes, truth: Shapes) -> list[int]:
    """Under each way, how many objects have their own class in the best-scored box on them."""
    own, other = partners(truth, pred)
    index = {class_key(name): at for at, name in enumerate(truth.labels)}
    index |= {name: at for at, name in enumerate(truth.labels)}
    votes = []
    for names in ways:
        given = [names.get(number, "") for number in numbers]
        classes = np.array([index.get(name, index.get(class_key(name), -1)) for name in given])
        votes.append(int((classes[pred.codes[other]] == truth.codes[own]).sum()))
    return votes
