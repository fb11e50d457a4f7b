"""Figures as SVG and PDF, the same bytes every time."""

import io
import warnings
from pathlib import Path
from typing import IO, Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.patheffects import AbstractPathEffect, Normal
from matplotlib.text import Text

SETTINGS: Any = {"svg.hashsalt": "harness", "svg.fonttype": "none"}


def svg_text(figure: Figure) -> str:
    text = io.StringIO()
    _save(figure, text, "svg", {"Date": None, "Creator": None, "Format": None, "Type": None})
    return text.getvalue()


def save_plot(figure: Figure, stem: Path) -> str:
    """Writes `stem`.svg and `stem`.pdf, and returns the SVG."""
    text = svg_text(figure)
    stem.parent.mkdir(parents=True, exist_ok=True)
    stem.with_name(f"{stem.name}.svg").write_bytes(text.encode())
    # Letters as outlines: publishers refuse Type 3 fonts, and embedding TrueType takes 0.1 s a figure.
    _set_effects(figure, [Normal()])
    _save(figure, stem.with_name(f"{stem.name}.pdf"), "pdf", {"CreationDate": None})
    _set_effects(figure, [])
    return text


def _set_effects(figure: Figure, effects: list[AbstractPathEffect]) -> None:
    for text in figure.findobj(Text):
        text.set_path_effects(effects)


def _save(figure: Figure, target: IO[str] | Path, kind: str, metadata: dict[str, None]) -> None:
    with rc_context(SETTINGS), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure.savefig(target, format=kind, metadata=metadata)
