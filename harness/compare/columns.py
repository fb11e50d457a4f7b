"""The figures that a user asks for as columns, by whichever of their names."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from harness.compare.claims import bare_name, spellings
from harness.errors import InputError


def figure_names(given: str | Iterable[str] | None) -> list[str]:
    """From a list, or from one text such as `P,R,F`."""
    names = given.split(",") if isinstance(given, str) else map(str, given or ())
    return list(dict.fromkeys(filter(None, map(str.strip, names))))


def chosen_columns(results: Mapping[str, Any], names: Sequence[str]) -> list[tuple[str, str, str]]:
    """Protocol, name as asked and key in `metrics`. A protocol that gives none of them keeps its headline."""
    columns: list[tuple[str, str, str]] = []
    unknown = set(names)
    for protocol, standings in results.items():
        headline, keys = standings["headline"], standings["rows"][0]["metrics"]
        found = [(protocol, name, key) for name in names if (key := _key(name, keys, headline))]
        unknown -= {name for _, name, _ in found}
        columns += found or [(protocol, headline, headline)]
    for name in filter(unknown.__contains__, names if results else ()):
        given = dict.fromkeys(key for each in results.values() for key in each["rows"][0]["metrics"])
        raise InputError(f"No protocol here gives a figure called {name!r}. They give: {', '.join(given)}.")
    return columns


def _key(name: str, keys: Collection[str], headline: str) -> str | None:
    if name in keys:
        return name
    same = [key for key in keys if bare_name(key) == bare_name(name)]
    return next(iter(same or [key for key in (headline, *keys) if _meant(key) == _meant(name)]), None)


def _meant(name: str) -> str:
    bare = bare_name(name)
    return next((usual for usual, others in spellings().items() if bare in (bare_name(usual), *others)), bare)
