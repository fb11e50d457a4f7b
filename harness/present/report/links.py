"""Makes links of the sources that a text names."""

import re
from functools import cache

from markupsafe import Markup

from harness.fetch.catalogue import catalogue

ADDRESS = r"""https?://(?:[^\s<>"()]|\([^\s<>"()]*\))+(?<![.,;:!?'])"""
REPOSITORY = r"(?<![\w/.-])[\w-]+/[\w.-]*\w"
SOURCE = re.compile(f"({ADDRESS}|{REPOSITORY})")
ON_GITHUB = re.compile(r"https://(?:raw\.githubusercontent|github)\.com/([^/]+/[^/]+)")


def linked(text: str) -> Markup:
    """Web addresses, and `owner/name` where the catalogue knows that repository: "train/val" is none."""
    parts = SOURCE.split(text)
    return Markup().join(_link(part) if place % 2 else part for place, part in enumerate(parts))


def _link(source: str) -> str:
    if "://" not in source and source not in _repositories():
        return source
    address = source if "://" in source else f"https://github.com/{source}"
    return Markup('<a href="{}" rel="noreferrer">{}</a>').format(address, source)


@cache
def _repositories() -> set[str]:
    return {
        found[1] for entry in catalogue().values() for url in entry.urls if (found := ON_GITHUB.match(url))
    }
