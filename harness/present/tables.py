"""A table as rows of plain text, which each output format then escapes and lays out."""

from typing import NamedTuple

from harness.present.terminal import table, wrapped


class Table(NamedTuple):
    caption: str
    header: list[str]
    rows: list[list[str]]
    text_columns: int = 1

    def text(self) -> str:
        """For the terminal."""
        return f"{wrapped(self.caption, 0)}\n{table(*self[1:])}"


class Bold(str):
    """A cell that the formats which can will set in bold."""


class Heading(str):
    """A column's heading, under that of its group."""

    group: str
    own: str

    def __new__(cls, group: str, own: str) -> "Heading":
        heading = super().__new__(cls, f"{group} {own}")
        heading.group, heading.own = group, own
        return heading


def span(low: float | None, high: float | None) -> str:
    return "-" if low is None or high is None else f"{100 * low:.1f}-{100 * high:.1f}"
