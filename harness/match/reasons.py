"""Why each shape fared as it did: the rule that decided, the other shape in it, and what was measured."""

from collections.abc import Sequence
from enum import Enum

import numpy as np

from harness.arrays import Bools, Codes, Floats, Ints


class Reason(Enum):
    """A family lists its reasons in a subclass, each as its wording and the outcomes that it can go with.

    The wording is a format string. It may name any attribute of the rules, `measured`, and the labels
    `own` and `partner` (classes, or texts as they were compared).
    """

    def __init__(self, wording: str, *outcomes: int) -> None:
        self.wording, self.outcomes = wording, outcomes

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


class Why:
    """One side's reasons, as a matcher records them."""

    def __init__(self, size: int, reasons: Sequence[Reason]) -> None:
        self._reasons = reasons
        self.reason: Codes = np.zeros(size, np.int8)
        self.partner: Ints = np.full(size, -1)
        self.measured: Floats = np.full(size, np.nan)

    def put(
        self, reason: Reason, rows: Ints | Bools, partner: Ints | int = -1, measured: Floats | float = np.nan
    ) -> None:
        """A later call overrides an earlier one. `partner` and `measured` have a value for each chosen row."""
        self.reason[rows] = self._reasons.index(reason) + 1
        self.partner[rows] = partner
        self.measured[rows] = measured
