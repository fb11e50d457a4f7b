"""Scores object detection and OCR dumps as the official scripts do. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from harness.errors import InputError, NotApplicableError
from harness.version import __version__

if TYPE_CHECKING:
    from harness.api.evaluator import Evaluator
    from harness.api.scoring import score
    from harness.rules.protocol import Protocol, protocol
    from harness.summarise.result import Result
    from harness.workflow.shipped import SNAKEFILE

__all__ = [
    "SNAKEFILE",
    "Evaluator",
    "InputError",
    "NotApplicableError",
    "Protocol",
    "Result",
    "__version__",
    "protocol",
    "score",
]

_HOMES = {
    "SNAKEFILE": "harness.workflow.shipped",
    "Evaluator": "harness.api.evaluator",
    "Protocol": "harness.rules.protocol",
    "Result": "harness.summarise.result",
    "protocol": "harness.rules.protocol",
    "score": "harness.api.scoring",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        """Imports on first use, so that the command and the workflow load only the stages that they run."""
        if name not in _HOMES:
            raise AttributeError(f"module 'harness' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)
