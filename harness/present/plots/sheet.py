"""A figure laid out in points from its top left corner.

Matplotlib's axes take about 30 ms each to build and draw, and a figure here may have a hundred panels.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D

from harness.present.markup import one_line
from harness.present.plots.names import short_names
from harness.present.terminal import clipped_to as clipped
from harness.present.terminal import display_width as columns

WIDTH, MARGIN = 540.0, 8.0
SIZE = 8.0
LETTER = 0.6 * SIZE
"""A generous mean width, which holds whichever sans-serif font a viewer of the SVG picks."""

# The report swaps these three for its own, in its dark theme.
INK, FAINT, GRID = "#1c2128", "#5d6673", "#dde1e6"
# Okabe and Ito's colours, less yellow and with grey for black, so that they show on white and on dark.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#888888")
MARKERS = "osD^v<>P"
DASHES = ("-", (0, (4, 1.5)), (0, (1, 1.2)), (0, (5, 1.2, 1, 1.2)), (0, (2, 3)))
CJK_FONTS = ("Noto Sans CJK JP", "Noto Sans CJK KR", "Arial Unicode MS", "Malgun Gothic", "Microsoft YaHei")
FIRST_CJK = "\u2e80"

Point = tuple[float, float]


class Style(NamedTuple):
    colour: str
    marker: str
    dashes: Any

    @staticmethod
    def of(index: int) -> "Style":
        """No two of the first 35 have the same colour and marker, or the same colour and dashes."""
        turn, colour = divmod(index, len(COLOURS))
        return Style(COLOURS[colour], MARKERS[index % len(MARKERS)], DASHES[turn % len(DASHES)])


@dataclass(frozen=True)
class Scale:
    """Maps the values from `low` to `high` onto the points from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: Any) -> Any:
        return self.start + (np.asarray(value, float) - self.low) / (self.high - self.low) * (
            self.end - self.start
        )


def round_ticks(values: Sequence[float], most: int = 5) -> list[float]:
    """Round numbers, of which the first and the last enclose the values."""
    low, high = min(values), max(values)
    ticks = MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high if high - low > 1e-6 else low + 1)
    return [round(float(tick), 10) + 0.0 for tick in ticks]


def room_for(names: Sequence[str], most: float) -> float:
    return min(most, LETTER * (1 + max(columns(one_line(name)) for name in names)))


def fitted(names: Sequence[str], room: float, size: float = SIZE) -> dict[str, str]:
    """The names as they are to be written side by side, each in `room` points."""
    return short_names(names, _letters(room, size))


def _letters(room: float, size: float) -> int:
    return max(3, int(room / LETTER * SIZE / size + 1e-6))


class Sheet:
    def __init__(self, title: str, subtitle: str) -> None:
        self._figure = Figure(dpi=72, facecolor="none")
        self._downwards = Affine2D()
        self._points = self._downwards + self._figure.dpi_scale_trans
        self._rules: list[tuple[Point, Point]] = []
        self.text(MARGIN, 12, title, size=10.5, room=WIDTH - 2 * MARGIN)
        self.text(MARGIN, 27, subtitle, colour=FAINT, room=1.1 * WIDTH)
        self.top = 42.0
        """Where the free part of the sheet begins."""

    def text(
        self,
        x: float,
        y: float,
        text: str,
        align: str = "left",
        *,
        size: float = SIZE,
        colour: str = INK,
        room: float = WIDTH,
        turn: float = 0,
    ) -> None:
        """One line, centred on `y`, and cut in the middle if it is wider than `room`."""
        text = one_line(text).encode(errors="replace").decode()
        text = clipped(text, _letters(room, size))
        font = FontProperties(
            family=[
                "DejaVu Sans",
                *([] if max(text, default="") < FIRST_CJK else _cjk_fonts()),
                "sans-serif",
            ],
            size=size,
        )
        settings: dict[str, Any] = {"ha": align, "rotation": turn, "rotation_mode": "anchor", "zorder": 4}
        y += 0 if turn else 0.35 * size
        self._add(
            Text(x, y, text, color=colour, fontproperties=font, parse_math=False, usetex=False, **settings)
        )

    def rule(self, start: Point, end: Point) -> None:
        self._rules.append((start, end))

    def lines(self, lines: Sequence[Any], style: Style, width: float = 1.3) -> None:
        self._add(
            LineCollection(lines, colors=style.colour, linestyles=[style.dashes], linewidths=width, zorder=2)
        )

    def marks(self, points: Any, style: Style, size: float = 4.5) -> None:
        x, y = np.transpose(points)
        self._add(Line2D(x, y, ls="", marker=style.marker, ms=size, mew=0, color=style.colour, zorder=3))

    def boxes(self, boxes: Sequence[tuple[float, float, float, float]], colours: Any) -> None:
        """Each as left, top, right, bottom."""
        corners = [[(x0, y0), (x1, y0), (x1, y1), (x0, y1)] for x0, y0, x1, y1 in boxes]
        self._add(PolyCollection(corners, facecolors=colours, linewidths=0, zorder=2))

    def grid(
        self, x: Scale, y: Scale, across: Sequence[float], up: Sequence[float], *, labels: tuple[bool, bool]
    ) -> None:
        """Lines at the given values, with numbers under the first and beside the second if `labels` says so."""
        for value in across:
            self.rule((x(value), y.start), (x(value), y.end))
            if labels[0]:
                self.text(x(value), y.start + 9, f"{value:g}", "center", size=7, colour=FAINT)
        for value in up:
            self.rule((x.start, y(value)), (x.end, y(value)))
            if labels[1]:
                self.text(x.start - 4, y(value), f"{value:g}", "right", size=7, colour=FAINT)

    def axis_names(self, across: str, up: str, bottom: float) -> None:
        self.text(WIDTH / 2 + 14, bottom, across, "center", colour=FAINT)
        self.text(MARGIN + 6, (self.top + bottom - 8) / 2, up, "center", colour=FAINT, turn=90)

    def legend(self, styles: dict[str, Style], *, lines: bool = True, marks: bool = True) -> None:
        step = room_for(list(styles), 230) + 26
        per_row = int((WIDTH - 2 * MARGIN) // step)
        names = fitted(list(styles), step - 26)
        for index, (name, style) in enumerate(styles.items()):
            x, y = MARGIN + index % per_row * step, self.top + 3 + index // per_row * 12
            if lines:
                self.lines([[(x, y), (x + 18, y)]], style)
            if marks:
                self.marks([(x + 9, y)], style)
            self.text(x + 22, y, names[name])
        self.top += -(-len(styles) // per_row) * 12 + 6

    def finish(self, bottom: float) -> Figure:
        height = bottom + MARGIN
        self._add(LineCollection(self._rules, colors=GRID, linewidths=0.6, zorder=1))
        self._downwards.translate(0, -height).scale(1 / 72, -1 / 72)
        self._figure.set_size_inches(WIDTH / 72, height / 72)
        return self._figure

    def _add(self, artist: Any) -> None:
        artist.set_transform(self._points)
        self._figure.add_artist(artist)


class Panels:
    """Equal panels in rows, under what the sheet already holds."""

    LEFT = 42.0

    def __init__(self, sheet: Sheet, count: int, per_row: int, gap: float = 20, head: float = 20) -> None:
        rows = -(-count // per_row)
        self.sheet, self.count, self.per_row = sheet, count, -(-count // rows)
        self.gap, self.head = gap, head
        self.width = (WIDTH - self.LEFT - 2 * MARGIN + gap) / self.per_row - gap
        self.height = min(0.9 * self.width, 230)
        self.bottom = sheet.top + rows * (self.height + head)

    def scales(
        self, index: int, title: str, across: Sequence[float], up: Sequence[float]
    ) -> tuple[Scale, Scale]:
        """Writes the panel's title, and maps the ranges of `across` and `up` onto it."""
        row, column = divmod(index, self.per_row)
        left = self.LEFT + column * (self.width + self.gap)
        bottom = self.sheet.top + (row + 1) * (self.height + self.head)
        self.sheet.text(left, bottom - self.height - 8, title, room=self.width + self.gap)
        return (
            Scale(across[0], across[-1], left, left + self.width),
            Scale(up[0], up[-1], bottom, bottom - self.height),
        )

    def outer(self, index: int) -> tuple[bool, bool]:
        """Whether the panel has none below it, and none to its left."""
        return index + self.per_row >= self.count, index % self.per_row == 0


@cache
def _cjk_fonts() -> list[str]:
    installed = set(fontManager.get_font_names())
    return [name for name in CJK_FONTS if name in installed]
