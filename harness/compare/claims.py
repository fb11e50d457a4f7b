"""Published figures, read at their printed precision and checked against a result."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from harness.arrays import Floats
from harness.errors import InputError, did_you_mean
from harness.match.figures import COUNTED, recall_precision_hmean
from harness.rules.presets import all_families
from harness.summarise.result import Result

VERDICTS = ("reproduces", "off by one unit of the last digit", "does not reproduce")
NUMBER = re.compile(r"(?=[.,]?[0-9])([0-9]{0,3})(?:[.,]([0-9]{0,20}))?\s*(%?)")
# Scorers add in different orders, so digits past the twelfth say nothing about the rules.
FINEST_UNIT = 1e-12
SLACK = 1e-14
COUNTED_SPELLINGS = {
    "hmean": ("h", "f", "f1", "fscore", "f1score", "fmeasure", "f1measure", "harmonicmean"),
    "recall": ("r", "rec"),
    "precision": ("p", "prec"),
}


@cache
def spellings() -> dict[str, tuple[str, ...]]:
    """The figures that a claim may state, each with its other names."""
    return COUNTED_SPELLINGS | {
        name: others for each in all_families() for name, others in each.spellings.items()
    }


def bare_name(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


@dataclass(frozen=True)
class Figure:
    name: str
    printed: str
    value: float
    """As a fraction."""
    unit: float
    """What one unit of the last printed digit is worth, as a fraction."""

    @staticmethod
    def parse(name: str, stated: object) -> "Figure":
        """A number above 1, or with a per cent sign, is a percentage."""
        printed = str(stated).strip()
        found = NUMBER.fullmatch(printed)
        number = float(f"0{found[1]}.{found[2] or 0}") if found else 0.0
        if not found or number > 100:
            raise InputError(
                f"{name}={printed} is not a figure. Write it as printed, such as 0.823, 82.3 or 82.3%."
            )
        scale = 100 if found[3] or number > 1 else 1
        unit = max(10.0 ** -len(found[2] or "") / scale, FINEST_UNIT)
        return Figure(name.strip(), printed, number / scale, unit)

    def units_off(self, measured: Floats | float) -> Floats:
        """By how many units of the last digit the measured figure would be printed differently."""
        return np.maximum(np.ceil((np.abs(measured - self.value) - SLACK) / self.unit - 0.5), 0)

    def spell(self, measured: float) -> str:
        """As this figure is printed."""
        whole, decimals, sign = NUMBER.findall(self.printed)[0]
        scale = 100 if sign or float(f"0{whole}.{decimals}") > 1 else 1
        return f"{measured * scale:.{len(decimals)}f}{sign}"


def parse_figures(stated: Mapping[str, object], classes: list[str]) -> dict[str, Figure]:
    """By key: a metric's usual name, or `class:` and a class's name."""
    if not stated:
        raise InputError("The claim states no figure. Give one, such as hmean=82.3.")
    by_class = {name.casefold(): f"class:{name}" for name in classes}
    metrics = {
        each: metric for metric, others in spellings().items() for each in (bare_name(metric), *others)
    }
    figures: dict[str, Figure] = {}
    for name, printed in stated.items():
        label = by_class.get(name.removeprefix("class:").strip().casefold())
        metric = metrics.get(bare_name(name))
        # A class may be called "p" or "map". Only a metric's own spelling goes before it.
        key = name if name in spellings() else label or metric
        if key is None:
            known = [*classes, "mAP", "AP50"] if classes else [*COUNTED]
            hint = did_you_mean(name, known) or f" Name one such as {', '.join(known[-3:])}."
            raise InputError(f"There is no figure called {name!r}.{hint}")
        if key in figures:
            raise InputError(f"{figures[key].name} and {name} are the same figure. State it once.")
        figures[key] = Figure.parse(name, printed)
    return figures


def measures(result: Result) -> dict[str, float | None]:
    """Every figure of a result that a claim can state, by key."""
    found = result.figures.claimable()
    return {key: value for key, value in found.items() if key in spellings() or key.startswith("class:")}


def inconsistency(figures: Mapping[str, Figure]) -> str | None:
    """The remark that a stated hmean cannot come from the stated recall and precision, however rounded."""
    if not figures.keys() >= set(COUNTED):
        return None
    recall, precision, hmean = (figures[key] for key in COUNTED)
    r, p = (np.maximum(each.value + np.array([-0.5, 0, 0.5]) * each.unit, 0) for each in (recall, precision))
    least, middle, most = recall_precision_hmean(np.column_stack([r, np.ones(3), p, np.ones(3)]))[2]
    if not hmean.units_off(min(max(hmean.value, least), most)):
        return None
    return (
        f"The stated {hmean.name}, {hmean.printed}, is not the harmonic mean of the stated recall and precision, "
        f"which is {hmean.spell(middle)}."
    )


def compared(figures: Mapping[str, Figure], measured: Mapping[str, float | None]) -> dict[str, Any]:
    """The verdict on each figure, under its stated name, and the worst of them."""
    records: dict[str, dict[str, Any]] = {}
    for key, figure in figures.items():
        value = measured[key]
        records[figure.name] = {
            "stated": figure.printed,
            "measured": value,
            "rounded": None if value is None else figure.spell(value),
            "verdict": VERDICTS[2 if value is None else min(int(figure.units_off(value)), 2)],
        }
    return {
        "verdict": max((each["verdict"] for each in records.values()), key=VERDICTS.index),
        "figures": records,
    }


def check_claim(result: Result, stated: Mapping[str, object]) -> dict[str, Any]:
    """{"signature", "verdict", "figures": {name: {"stated", "measured", "rounded", "verdict"}}, "remark"}."""
    figures = parse_figures(stated, result.scene.gt.labels if result.ranking else [])
    measured = measures(result)
    for key in [key for key in figures if key not in measured]:
        given = ", ".join(name for name in measured if name in spellings())
        raise InputError(f"{result.protocol.name} gives no {figures[key].name}. It gives: {given}.")
    return {"signature": result.signature, **compared(figures, measured), "remark": inconsistency(figures)}
