"""Faults that the user can mend. The command prints them and exits with 2."""

from collections.abc import Iterable


class InputError(ValueError):
    """Bad input. The message names the place, the cause and the cure."""


class NotApplicableError(InputError):
    """The protocol cannot score this data, such as an end-to-end one on a dump without text."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence, with a leading space, naming the near misses; empty if there are none."""
    from difflib import get_close_matches

    near = get_close_matches(word, list(known))
    return f" Did you mean {' or '.join(near)}?" if near else ""
