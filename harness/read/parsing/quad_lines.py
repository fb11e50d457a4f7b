"""What DOTA's two kinds of file share: lines of eight coordinates and a few other fields."""

import re

from harness.read.parsing.lines import BLANK, is_number

CORNERS = 8


def separator_of(line: str) -> str | None:
    found = re.search(r"[\d.] *([,;\t]) *-?[\d.]", line)
    return found[1] if found and line.count(found[1]) >= CORNERS else None


def fields_of(line: str) -> list[str]:
    return [field.strip() for field in line.strip(BLANK).split(separator_of(line))]


def are_pixels(fields: list[str]) -> bool:
    return len(fields) == CORNERS and all(map(is_number, fields)) and max(map(float, fields)) >= 2
