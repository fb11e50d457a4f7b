"""One module for each format, named after it, in the folder of its syntax. Each declares a `FORMAT`.

Only the folder that a file's syntax points to is imported, so a new format slows no other down.
"""

import os
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from harness.errors import InputError, did_you_mean

if TYPE_CHECKING:
    from harness.read.format import Format

SYNTAXES = ("lines", "json", "xml", "other")
ENTRY_POINTS = "harness.formats"


def written_in(syntax: str) -> list["Format"]:
    return [import_module(f"{__name__}.{syntax}.{module}").FORMAT for module in _modules(syntax)]


@cache
def added() -> list["Format"]:
    """The formats of other packages. Finding them takes longer than scoring a small dump, so it comes last."""
    from importlib.metadata import entry_points

    return [entry.load() for entry in entry_points(group=ENTRY_POINTS)]


def every_format() -> list["Format"]:
    return [*(each for syntax in SYNTAXES for each in written_in(syntax)), *added()]


def format_named(name: str) -> "Format":
    module = name.replace("-", "_")
    for syntax in SYNTAXES:
        if module in _modules(syntax):
            return import_module(f"{__name__}.{syntax}.{module}").FORMAT
    for each in added():
        if each.name == name:
            return each
    hint = did_you_mean(name, [each.name for each in every_format()])
    raise InputError(f"There is no format {name!r}.{hint} `harness formats` lists them.")


@cache
def _modules(syntax: str) -> list[str]:
    names = os.listdir(f"{__path__[0]}/{syntax}")  # noqa: PTH208 (pkgutil would import inspect)
    return sorted(name.removesuffix(".py") for name in names if name[0].isalpha())
