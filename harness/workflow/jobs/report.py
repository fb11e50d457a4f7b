"""Puts the leaderboards, the plots and each dump's view on one page."""

from pathlib import Path

from harness.present.report import Section, render_report
from harness.workflow.files import read_json, write_text
from harness.workflow.orders import Orders, beside
from harness.workflow.views import views


def run(orders: Orders, record: Path) -> list[Path]:
    outcome, stems = (
        read_json(beside(orders["tables"], "outcome")),
        read_json(beside(orders["plots"], "stems")),
    )
    sections = [
        Section(
            board=board,
            models=views(orders, folder, board["models"]),
            photos=orders["photos"][folder] and orders["photos"][folder]["path"],
            plots={name: _svg(stem) for name, stem in stems["boards"][folder].items()},
        )
        for folder, board in outcome["boards"].items()
    ]
    experiments = [
        experiment | {"plot": _svg(stems["experiments"][folder]["perturbations"])}
        for folder, experiment in outcome["experiments"].items()
    ]
    page = render_report(orders["title"], sections, outcome["claims"], experiments)
    return [write_text(Path(orders["results"], "report.html"), page)]


def _svg(stem: str) -> str:
    return Path(f"{stem}.svg").read_text(encoding="utf-8")
