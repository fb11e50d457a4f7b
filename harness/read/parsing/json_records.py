"""An engine's JSON as people save it: one response, a list of them, or one on each line."""

import re
from typing import Any, TypeVar

import msgspec

from harness.read.format import Files
from harness.read.parsing.json_data import decode, json_bytes

T = TypeVar("T")


class Point(msgspec.Struct, gc=False):
    """Protocol buffers leave a 0 out."""

    x: float = 0
    y: float = 0


def json_records(files: Files, name: str, kind: type[T], expected: str, camel_case: bool = False) -> list[T]:
    """With `camel_case`, keys may also be in the snake case of a service's Python client."""
    data, place = json_bytes(files.source, name).strip(b" \t\r\n\x1a"), files.source.place(name)
    if camel_case and re.search(rb'"(?:bounding|page|text|read)_[a-z]+"\s*:', data):
        data = re.sub(rb'"[a-z]++_[a-z_]*+"\s*+:', _in_camel_case, data)
    if re.match(rb"\{[^\n]*\}\s*\n\s*\{", data):
        lines = enumerate(data.split(b"\n"), 1)
        return [
            decode(line, kind, f"{place}, line {at}", expected, True) for at, line in lines if line.strip()
        ]
    several: Any = list[kind]  # type: ignore[valid-type]
    return (
        decode(data, several, place, expected) if data[:1] == b"[" else [decode(data, kind, place, expected)]
    )


def _in_camel_case(key: re.Match[bytes]) -> bytes:
    first, *rest = key[0].split(b"_")
    return first + b"".join(map(bytes.capitalize, rest))


def coordinates(points: list[Point]) -> list[float]:
    return [value for point in points for value in (point.x, point.y)]
