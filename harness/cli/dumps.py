"""The names of the dumps on a command line."""

import glob
import itertools
import os
from pathlib import Path

from harness.compare.names import is_elsewhere, short_names
from harness.errors import InputError


def named_dumps(arguments: list[str], *, brief: bool = False) -> dict[str, list[str]]:
    """Each model's runs. NAME=PATH names a dump, and a name that repeats or has a pattern gathers several.

    Any other is called what was typed, less the folders that all share; with `brief`, as by `short_names`.
    """
    given = [(text, text) if os.path.lexists(text) else text.partition("=")[::2] for text in arguments]
    typed = [name for name, source in given if source in ("", name)]
    paths, short = [Path(name).parts for name in typed], dict(zip(typed, short_names(typed), strict=True))
    shared = len(os.path.commonprefix([parts[:-1] for parts in paths]))  # noqa: RUF071 (of parts, not letters)
    stated = {name for name, source in given if source not in ("", name)}
    named: dict[str, list[str]] = {}
    for name, source in given:
        if source in ("", name):
            label = Path(*Path(name).parts[shared:]).as_posix()
            if brief and is_elsewhere(name):
                label = short[name]
            labels = itertools.chain([label], (f"{label} ({number})" for number in itertools.count(2)))
            named[next(each for each in labels if each not in named and each not in stated)] = [name]
            continue
        runs = named.setdefault(name, [])
        runs += [source] if os.path.lexists(source) else sorted(glob.glob(source)) or [source]  # noqa: PTH207 (it may be absolute)
        if len(set(map(os.path.realpath, runs))) < len(runs):
            raise InputError(f"{name} is given one dump twice. Give each of its runs once.")
    return named
