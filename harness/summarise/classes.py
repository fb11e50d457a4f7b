"""One row for each class: its counts, its AP, and its figures at its own best score cut-off."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from harness.arrays import sum_by
from harness.summarise.cutoffs import Curve

if TYPE_CHECKING:
    from harness.families.objects.ranking import Ranking

COUNTS = ("objects", "hits", "predictions")
AP_LEVELS = {"AP50": 0.5, "AP75": 0.75}
AT_BEST_CUTOFF = {"precision": "precision", "recall": "recall", "F1": "hmean", "cutoff": "cutoff"}
COLUMNS = (*COUNTS, "AP", *AP_LEVELS, *AT_BEST_CUTOFF)

ClassRow = dict[str, float | int | None]


def natural_order(names: Iterable[str]) -> list[str]:
    """As people sort: 2 before 10, and letter case last."""

    def key(name: str) -> tuple[list[tuple[int, str]], str]:
        parts = re.split("([0-9]+)", name.casefold())
        parts[1::2] = (digits.lstrip("0") for digits in parts[1::2])
        return [(len(part) * (place % 2), part) for place, part in enumerate(parts)], name

    return sorted(names, key=key)


def class_rows(
    ranking: "Ranking", ap: dict[str, float | None], curves: dict[str, Curve]
) -> dict[str, ClassRow]:
    """`COLUMNS` for each class of `ap`. None stands for an IoU that the protocol does not use, or for no hit."""
    gt, pred, ledger = ranking.scene.gt, ranking.scene.pred, ranking.ledger
    sums = (gt, ledger.gt.weight), (gt, ledger.gt.credit), (pred, ledger.pred.weight)
    columns = {
        name: sum_by(side.codes, values, len(side.labels)).astype(int).tolist()
        for name, (side, values) in zip(COUNTS, sums, strict=True)
    }
    for name, iou in AP_LEVELS.items():
        for level in np.flatnonzero(np.isclose(ranking.rules.thresholds, iou)):
            columns[name] = [None if np.isnan(each) else each for each in ranking.ap[:, 0, level].tolist()]
    index = {label: position for position, label in enumerate(gt.labels)}
    return {
        label: dict.fromkeys(COLUMNS)
        | {name: column[index[label]] for name, column in columns.items()}
        | {"AP": value}
        | _at_best_cutoff(curves.get(label))
        for label, value in ap.items()
    }


def _at_best_cutoff(curve: Curve | None) -> ClassRow:
    if curve is None:
        return {}
    best = curve.best()
    if not best or not best["hmean"]:
        return {"precision": 0.0, "recall": 0.0, "F1": 0.0}
    return {name: best[key] for name, key in AT_BEST_CUTOFF.items()}
