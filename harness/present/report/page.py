"""Fills the templates."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypedDict

from harness.compare.leaderboard import Leaderboard
from harness.present.report.view import ModelView


class Section(TypedDict):
    board: Leaderboard
    models: Sequence[ModelView]
    photos: str | Path | None
    plots: Mapping[str, str]


def render_report(
    title: str,
    sections: Sequence[Section],
    reproduction: Sequence[Mapping[str, Any]] = (),
    perturbations: Sequence[Mapping[str, Any]] = (),
) -> str:
    from jinja2 import Environment, PackageLoader

    templates = Environment(loader=PackageLoader(__package__), autoescape=True)
    return templates.get_template("page.html").render(title=title, sections=sections)
