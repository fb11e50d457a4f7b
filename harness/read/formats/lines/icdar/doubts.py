"""Where a line's numbers may be part of its text, the ground truth's texts decide, or the run stops."""

import re
from collections.abc import Callable, Iterable

from harness.errors import InputError
from harness.read.format import Files
from harness.read.join.evidence import favoured

Reading = tuple[str, list[str]]
"""The options that state a layout, and the texts that some lines then have."""


def settled(readings: list[Reading], files: Files, exactly: bool = False) -> int | None:
    """The reading whose texts the ground truth has, or else whose texts are made as the ground truth's are."""
    truth = files.truth
    if truth is None or truth.label is None:
        return None
    forms: tuple[Callable[[str], str], ...] = (_bare,) if exactly else (_bare, _pattern)
    for form in forms:
        known = set(map(form, truth.labels)) - {""}
        if (
            best := favoured([sum(form(text) in known for text in texts) for _, texts in readings])
        ) is not None:
            return best
    return None


def undecided(readings: list[Reading], files: Files) -> InputError:
    ways = "; ".join(f"{choice} if {_example(texts)}" for choice, texts in readings)
    return InputError(
        f"{files.source.path}: the numbers after the coordinates can be read in several ways. Pass {ways}."
    )


def _example(texts: Iterable[str]) -> str:
    text = next(iter(texts), "")
    return f"a text is {text[:40]!r}" if text else "there are no texts"


def _bare(text: str) -> str:
    return re.sub(r'[\s,;"]+', " ", text).strip().casefold()


def _pattern(text: str) -> str:
    """`May 1, 2020` is `a 9 9`. A fraction keeps its 0, since a score has one and few prices do."""
    return re.sub(r"(?!\b0\.)\d+", "9", re.sub(r"[^\W\d]+(?: [^\W\d]+)*", "a", _bare(text)))
