"""The ledger's reasons as columns, and their wordings in the form that scripts/reasons.js fills in."""

import re
from collections.abc import Iterable
from string import Formatter
from typing import Any

import numpy as np

from harness.arrays import Floats, Ints, count_by, flags, offsets
from harness.match.engine import ledgers
from harness.match.ledger import Ledger, Outcome
from harness.overlap.scene import Part, Scene
from harness.present.report.pictures import Pictures, renumbering
from harness.rules.family import Rules
from harness.summarise.reasons import compared_labels, wordings

SIDES = ("gt", "pred")
FIXED = re.compile(r"\.(\d)([f%])")
USUAL_DECIMALS = 3


class Reasons:
    """Of some images, with all their predictions: a reason may speak of one that the page leaves out."""

    def __init__(self, scene: Scene, images: Ints, rule_sets: Iterable[Rules]) -> None:
        self.images = flags(images, len(scene.images))
        gt, pred = (np.flatnonzero(self.images[side.image]) for side in (scene.gt, scene.pred))
        # The whole scene has its geometry already.
        self.part = Part(scene, gt, pred) if self.images.all() else scene.part(gt, pred)
        self.rule_sets = list(rule_sets)
        self.ledgers = ledgers(self.part.scene, self.rule_sets, reasons=True)

    def packed(self, rules: Rules, pictures: Pictures) -> tuple[str, dict[str, Any], dict[str, Any]]:
        """The wordings, then each side's columns."""
        ledger, columns = self.ledgers[self.rule_sets.index(rules)], pictures.columns
        scene, *origins = self.part
        worded = _worded(rules)
        measured = None if ledger.gt.reason is None else _measured(ledger, [each["steps"] for each in worded])
        labels = compared_labels(scene, rules) if rules.needs_words else None
        sides: tuple[dict[str, Any], dict[str, Any]] = {}, {}
        for own, (name, side) in enumerate(zip(SIDES, sides, strict=True)):
            rows = renumbering(origins[own], getattr(pictures.whole, name))[getattr(pictures.kept, name)]
            if labels and (changed := _changed(labels[own], getattr(scene, name).texts, rows)):
                side["compared"] = columns.record(changed)
            if measured:
                entries = getattr(ledger, name)
                side["reason"] = columns.numbers(entries.reason[rows])
                side["measured"] = columns.numbers(measured[own][rows])
                partners = np.append(origins[1 - own], -1)[entries.partner[rows]]
                side |= _partners(pictures, SIDES[1 - own], partners)
        return columns.record(worded), *sides


def _measured(ledger: Ledger, steps: list[int]) -> tuple[Floats, Floats]:
    """In whole steps. A matched prediction's is mostly its partner's, so it goes as the difference from that."""
    gt, pred = (
        np.rint(np.nan_to_num(side.measured * np.take(steps, side.reason), posinf=0, neginf=0))
        for side in (ledger.gt, ledger.pred)
        if side.measured is not None and side.reason is not None
    )
    return gt, pred - np.append(gt, 0)[ledger.pred.partner] * (ledger.pred.outcome == Outcome.MATCHED)


def _changed(compared: list[str], written: list[str], rows: Ints) -> dict[int, str]:
    """By place among `rows`, the texts that the matcher saw otherwise than the files hold them."""
    return {at: compared[row] for at, row in enumerate(rows.tolist()) if compared[row] != written[row]}


def _partners(pictures: Pictures, side: str, rows: Ints) -> dict[str, str]:
    """Each as its place in its image, from 1. For one that is left out, minus its label's place in `absent`."""
    shown, whole = getattr(pictures.scene, side), getattr(pictures.whole, side)
    row = getattr(pictures, f"{side}_row")[rows]
    first = offsets(count_by(shown.image, len(shown.images)))[shown.image]
    partner = np.append(np.arange(1, len(shown) + 1) - first, 0)[row]
    absent = np.flatnonzero((row < 0) & (rows >= 0))
    used, label = np.unique(whole.codes[rows[absent]] if len(absent) else absent, return_inverse=True)
    partner[absent] = -1 - label
    return {
        "partner": pictures.columns.numbers(partner),
        "absent": pictures.columns.record([whole.labels[index] for index in used.tolist()]),
    }


def _worded(rules: Rules) -> list[dict[str, Any]]:
    """By the ledger's code. 0 is for a prediction that never reached the matcher."""
    names = ["dropped", *(reason.label for reason in rules.reasons)]
    return list(map(_in_parts, names, [f"It is {rules.dropping}.", *wordings(rules)]))


def _in_parts(name: str, wording: str) -> dict[str, Any]:
    """`parts` are texts and slots. The page holds `measured` as a whole number of `steps` to the unit."""
    parts: list[str | dict[str, Any]] = []
    digits = []
    for text, slot, style, _ in Formatter().parse(wording):
        parts.append(text)
        if slot == "measured":
            fixed = FIXED.search(style or "")
            decimals, percent = (int(fixed[1]), fixed[2] == "%") if fixed else (USUAL_DECIMALS, False)
            parts.append({"slot": slot, "decimals": decimals, "padded": bool(fixed), "percent": percent})
            digits.append(decimals + 2 * percent)
        elif slot:
            parts.append({"slot": slot})
    return {"name": name, "parts": parts, "steps": 10 ** max(digits) if digits else 0}
