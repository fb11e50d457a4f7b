"""One self-contained HTML page. `model_view` condenses each dump, and `render_report` puts them together."""

from harness.present.report.page import Section, render_report
from harness.present.report.view import PAGE_ROOM, ModelView, model_view

__all__ = ["PAGE_ROOM", "ModelView", "Section", "model_view", "render_report"]
