"""All that the page and the plots need of one dump, as plain JSON."""

from collections.abc import Mapping
from typing import Any

from harness.summarise.result import Result

PAGE_ROOM = 10_000_000
"""The bytes that the views of one page share. Tables and plots come on top."""

ModelView = dict[str, Any]


def model_view(
    name: str, results: Mapping[str, Result], audits: Mapping[tuple[str, str], Any], room: int
) -> ModelView:
    return {
        "name": name,
        "audits": [{"a": a, "b": b, **each.to_dict(most_images=0)} for (a, b), each in audits.items()],
    }
