"""Long names cut to fit, and still told apart."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from harness.present.markup import one_line
from harness.present.terminal import clipped_to

WORD = re.compile(r"[^\W_]+|.")


def short_names(names: Sequence[str], room: int) -> dict[str, str]:
    """Each name in at most `room` columns. Those that would be cut to the same lose what they share instead."""
    short = {name: clipped_to(one_line(name), room) for name in names}
    for alike in _alike(short):
        short |= {name: clipped_to(rest, room) for name, rest in zip(alike, _unshared(alike), strict=True)}
    for alike in _alike(short):
        for number, name in enumerate(alike, 1):
            short[name] = f"{clipped_to(short[name], max(room - len(str(number)) - 3, 2))} ({number})"
    return short


def _alike(short: dict[str, str]) -> list[list[str]]:
    groups = defaultdict(list)
    for name, cut in short.items():
        groups[cut].append(name)
    return [names for names in groups.values() if len(names) > 1]


def _unshared(names: list[str]) -> list[str]:
    """Without the words that all begin and end with, but for the two before they part, which say what differs."""
    words = [WORD.findall(one_line(name)) for name in names]
    head = max(_shared(words) - 2, 0)
    tail = _shared([each[head + 2 :][::-1] for each in words])
    return ["…" * bool(head) + "".join(each[head : len(each) - tail]) + "…" * bool(tail) for each in words]


def _shared(lists: list[list[str]]) -> int:
    """How many items all the lists begin with."""
    return len(list(takewhile(lambda items: len(set(items)) == 1, zip(*lists, strict=False))))
