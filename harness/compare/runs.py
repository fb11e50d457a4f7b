"""One model's figures under one protocol, from one run or from several, such as the seeds of its training."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean, stdev
from typing import Any

import numpy as np

from harness.arrays import Floats
from harness.compare.significance import widening
from harness.summarise.intervals import Margin, interval

Record = Mapping[str, Any]


@dataclass(frozen=True)
class Estimate:
    runs: Mapping[str, Record]
    """Each run's record in its scorecard."""
    headline: str

    @cached_property
    def values(self) -> list[float]:
        return [run["metrics"][self.headline] for run in self.runs.values()]

    @property
    def value(self) -> float:
        return fmean(self.values)

    @property
    def run_variance(self) -> float:
        """Of the mean, from one set of runs to another. One run cannot tell, and counts as fixed."""
        return stdev(self.values) ** 2 / len(self.values) if len(self.values) > 1 else 0.0

    @property
    def run_doubt(self) -> float:
        """This model's term in the Welch-Satterthwaite equation: few runs give a doubtful variance."""
        return self.run_variance**2 / max(len(self.values) - 1, 1)

    @cached_property
    def draws(self) -> Floats:
        """The mean of the runs on each resample of the images, with the noise of that mean added."""
        draws: Floats = np.mean([run["draws"] for run in self.runs.values()], axis=0)
        if not self.run_variance:
            return draws
        noise = np.random.default_rng(zlib.crc32(repr(np.round(sorted(self.values), 8).tolist()).encode()))
        drawn = noise.standard_normal(len(draws))
        return draws + (drawn - drawn.mean()) / drawn.std() * self.run_variance**0.5

    def summary(self) -> dict[str, Any]:
        """The keys of a leaderboard's row that need no other row."""
        records = list(self.runs.values())
        low, high = self.interval or (None, None)
        row = {"value": self.value, "low": low, "high": high}
        tables = [key for key in ("metrics", "per_class") if key in records[0]]
        if len(records) == 1:
            return row | {key: records[0][key] for key in tables}
        return (
            row
            | {key: _across([run[key] for run in records], fmean) for key in tables}
            | {
                "sd": stdev(self.values),
                "metrics_sd": _across([run["metrics"] for run in records], stdev),
                "runs": dict(zip(self.runs, self.values, strict=True)),
            }
        )

    @cached_property
    def interval(self) -> tuple[float, float] | None:
        margins: list[Margin] = [run["margin"] for run in self.runs.values()]
        if not all(margins):
            return None
        stretch = margins[0]["stretch"]
        if self.run_variance:
            stretch *= widening(float(self.draws.var()), self.run_doubt)
        below = fmean(each["below"] for each in margins)
        return interval(self.value, self.draws, {**margins[0], "stretch": stretch, "below": below})


def _across(tables: Sequence[Record], combine: Any) -> dict[str, float | None]:
    """Of the fractions: the mean of a count is no count."""
    columns = {
        key: [table[key] for table in tables]
        for key, value in tables[0].items()
        if not isinstance(value, int)
    }
    return {key: None if None in column else combine(column) for key, column in columns.items()}
