"""Scores object detection and OCR dumps as the official scripts do. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from harness.errors import InputError, NotApplicableError
from harness.version import __version__

if TYPE_CHECKING:
    from harness.api.auditing import audit, explain
    from harness.api.evaluator import Evaluator
    from harness.api.ranking import Leaderboard, Runs, leaderboard, report
    from harness.api.scoring import score
    from harness.rules.protocol import Protocol, protocol
    from harness.shipped import SNAKEFILE
    from harness.summarise.result import Result

__all__ = [
    "SNAKEFILE",
    "Evaluator",
    "InputError",
    "Leaderboard",
    "NotApplicableError",
    "Protocol",
    "Result",
    "Runs",
    "__version__",
    "audit",
    "explain",
    "leaderboard",
    "protocol",
    "report",
    "score",
]

_HOMES = {
    "SNAKEFILE": "harness.shipped",
    "Evaluator": "harness.api.evaluator",
    "Result": "harness.summarise.result",
    "score": "harness.api.scoring",
    **dict.fromkeys(("Protocol", "protocol"), "harness.rules.protocol"),
    **dict.fromkeys(("audit", "explain"), "harness.api.auditing"),
    **dict.fromkeys(("Leaderboard", "Runs", "leaderboard", "report"), "harness.api.ranking"),
}


def __dir__() -> list[str]:
    return [*__all__, *(name for name in globals() if name.startswith("__") and name not in __all__)]


if not TYPE_CHECKING:

    def __getattr__(name):
        """Imports on first use, so that the command and the workflow load only the stages that they run."""
        if name not in _HOMES:
            raise AttributeError(f"module 'harness' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)
