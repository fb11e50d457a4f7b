"""What a format declares, and what it is given to look at. docs/formats.md shows how to add one."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

from harness.read.dump import Dump
from harness.read.options import Side
from harness.read.parsing.lines import BLANK, spread
from harness.read.source import HEAD, Source
from harness.shapes import Kind, Shapes

SAMPLE_LINES = 40


class Fit(IntEnum):
    """How well some files fit a format. The best fit is read, and a tie stops the run."""

    NO = 0
    POSSIBLE = 1
    """The fields could be this format's, but nothing names it."""
    LIKELY = 2
    """A header or a pattern of fields points to it, though a narrower format may fit too."""
    SURE = 3
    """The files bear its own mark."""


@dataclass(frozen=True, eq=False, repr=False)
class Files:
    """The files of one side that may hold its shapes. All have the same suffix."""

    source: Source
    names: list[str]
    side: Side
    wait_for_truth: Callable[[], Shapes] | None = None

    @property
    def place(self) -> str:
        return self.source.place(self.names[0]) if len(self.names) == 1 else str(self.source.path)

    @property
    def truth(self) -> Shapes | None:
        """The ground truth, for predictions. Ask only when in doubt: it is being read on the other core."""
        return self.wait_for_truth() if self.wait_for_truth else None

    @property
    def task(self) -> Kind | None:
        """What to read from a format that can hold several kinds, if the protocol or the ground truth says."""
        if task := self.side.options.task:
            return task  # type: ignore[return-value]
        return None if (truth := self.truth) is None else truth.kind

    @cached_property
    def first(self) -> str | None:
        """The first file that is not blank, nor if there are others an engine's answer for a blank page."""
        blank = b" \t\r\n\f,;\x1a\xef\xbb\xbf"
        first = None
        for name in self.names:
            start = self.source.read(name)[:HEAD].strip(blank)
            if start.strip(b"[]{} \r\n") not in (b"", b"null"):
                return name
            first = first or (name if start else None)
        return first

    @cached_property
    def ends(self) -> str:
        """The start and the end of that file, whatever its encoding, to look for marks in."""
        data = self.source.read(self.first) if self.first else b""
        ends = data if len(data) <= 2 * HEAD else data[:HEAD] + b"\n" + data[-HEAD:]
        return ends.replace(b"\0", b"").decode("ascii", "ignore").lstrip()

    @cached_property
    def keys(self) -> frozenset[str]:
        """The JSON keys there, at any depth."""
        return frozenset(re.findall(r'"([A-Za-z_][\w-]*+)"\s*+:', self.ends))

    @cached_property
    def root(self) -> str:
        """The XML root's tag, in lower case and without its prefix."""
        tag = re.search(r"<(?:[\w.-]++:)?+([A-Za-z_][\w.-]*+)", re.sub(r"(?s)<!--.*?-->", "", self.ends))
        return tag[1].lower() if tag else ""

    @cached_property
    def lines(self) -> list[str]:
        """Lines that are not blank, from the top of the first file and of others all over the side."""
        lines: list[str] = []
        chosen = dict.fromkeys([self.first, *spread(self.names, 8)]) if self.first else {}
        for name in filter(None, chosen):
            filled = (line for line in self.source.head(name).split("\n") if line.strip().strip(BLANK))
            lines += islice(filled, SAMPLE_LINES // min(len(chosen), 4))
        return lines


class Format(NamedTuple):
    name: str
    """For `--gt-format` and `--pred-format`."""
    about: str
    """One line for `harness formats`."""
    holds: tuple[Kind, ...]
    suffixes: tuple[str, ...]
    """Of its files in a folder or an archive. A file that is given alone may have any."""
    recognise: Callable[[Files], Fit]
    read: Callable[[Files], Dump | list[Dump]]
    """Reports what the files state. Where they can be read in several ways it gives each, the usual first."""
    files: Literal["one", "per image", "several"] = "one"
    """`per image` files are named after their images."""
    sides: tuple[Literal["gt", "pred"], ...] = ("gt", "pred")
    options: tuple[str, ...] = ()
    """Which of `box`, `order`, `fields`, `columns`, `level` and `author` it heeds. Stating another is an error."""
    lists: Callable[[Files], list[str]] | None = None
    """For a file that points at others: the paths that reading it depends on."""
    has_sets: bool = False
    """One file may hold several image sets, and `read` chooses among them."""
