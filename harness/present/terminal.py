"""Aligned plain text that fits 100 columns."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence

WIDTH = 100
WIDEST_NAME = 40
GAP = "  "
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Users' text with control characters spelt out, so that it cannot steer the terminal."""
    return CONTROLS.sub(lambda found: ascii(found.group())[1:-1], text)


def wrapped(text: str, indent: int = 2) -> str:
    return textwrap.fill(
        printable(text), WIDTH, subsequent_indent=" " * indent, break_long_words=False, break_on_hyphens=False
    )


def percent(fraction: float | None) -> str:
    return "-" if fraction is None else f"{100 * fraction:.2f}"


def table(header: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int = 1) -> str:
    """The first `text_columns` go left and the rest right. Columns that do not fit continue in a block below."""
    columns: list[list[str]] = []
    for index, cells in enumerate(zip(header, *rows, strict=True)):
        room = WIDEST_NAME if index == 0 else WIDTH - display_width(columns[0][0]) - len(GAP)
        texts = [
            clipped_to(" ".join(printable(cell).splitlines()).replace("\t", " "), room) for cell in cells
        ]
        width = max(map(display_width, texts))
        pads = [" " * (width - display_width(text)) for text in texts]
        columns.append(
            [
                text + pad if index < text_columns else pad + text
                for text, pad in zip(texts, pads, strict=True)
            ]
        )
    groups = [[columns[0]]]
    for column in columns[1:]:
        if sum(display_width(each[0]) + len(GAP) for each in groups[-1]) + display_width(column[0]) > WIDTH:
            groups.append([columns[0]])
        groups[-1].append(column)
    return "\n\n".join(
        "\n".join(GAP.join(line).rstrip() for line in zip(*group, strict=True)) for group in groups
    )


def display_width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def clipped_to(text: str, room: int) -> str:
    """Keeps both ends, since names often differ only at one."""
    keep = room - 1
    clipped = text
    while display_width(clipped) > room:
        clipped = f"{text[: keep - keep // 2]}…{text[len(text) - keep // 2 :]}"
        keep -= 1
    return clipped
