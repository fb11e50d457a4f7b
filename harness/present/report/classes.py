"""One dump class by class, for scripts/classes.js: the table, the curves, the losses and the confusions."""

from typing import Any

import numpy as np

from harness.arrays import order_by
from harness.present.report.curves import commonest_curves
from harness.present.report.packing import PackedColumns
from harness.present.report.pictures import Pictures
from harness.summarise.classes import AP_LEVELS, AT_BEST_CUTOFF
from harness.summarise.result import Result

COLUMNS = ("objects", "AP", *AP_LEVELS, *AT_BEST_CUTOFF)
MOST_CURVES = 1500


class Classes:
    def __init__(self, protocol: str, result: Result, cutoff: float | None, losses: dict[str, Any]) -> None:
        """`losses` is the JSON of the result's losses."""
        self.protocol, self.result, self.losses = protocol, result, losses
        self.names = list(result.class_rows)
        self.curves = commonest_curves(result, MOST_CURVES)
        self.confusion = result.confused(cutoff)
        self.matrix_names, self.cells = self.confusion.cells(self.names)
        scene, gt, pred = result.scene, self.confusion.gt, self.confusion.pred
        truth, predicted = np.append(scene.gt.codes, -1)[gt], np.append(scene.pred.codes, -1)[pred]
        # The diagonal is the ledger's hits, which the page has already.
        errors = truth != predicted
        self.gt, self.pred = gt[errors], pred[errors]
        cell = (truth * (len(scene.pred.labels) + 1) + predicted)[errors]
        _, first, counts = np.unique(cell, return_index=True, return_counts=True)
        image = np.maximum(np.append(scene.gt.image, -1)[self.gt], np.append(scene.pred.image, -1)[self.pred])
        self.examples = image[first[np.argsort(-counts, kind="stable")]]
        """An image for each cell off the diagonal, the fullest cell first."""

    def packed(self, pictures: Pictures) -> dict[str, Any]:
        columns, curves = pictures.columns, [self.curves.get(name) for name in self.names]
        recall, precision = ([point for curve in curves if curve for point in curve[axis]] for axis in (0, 1))
        return {
            "protocol": self.protocol,
            "iou": self.confusion.iou,
            "cutoff": self.confusion.cutoff,
            "packed": {
                "names": columns.record(self.names),
                "table": self._table(columns),
                "lost": self._lost(columns),
                "curves": {
                    "count": columns.numbers(
                        [-1 if curve is None else len(curve and curve[0]) for curve in curves]
                    ),
                    "recall": columns.steps(recall),
                    "precision": columns.steps(precision),
                },
                "confusion": self._confusion(pictures),
            },
        }

    def _table(self, columns: PackedColumns) -> str:
        rows = self.result.class_rows.values()
        table = {name: [row[name] and round(row[name] or 0, 6) for row in rows] for name in COLUMNS}
        # At a single threshold, these are either AP again or undefined.
        for name in AP_LEVELS:
            if table[name] in (table["AP"], [None] * len(rows)):
                del table[name]
        return columns.record(list(table.items()))

    def _lost(self, columns: PackedColumns) -> str:
        """What repairing each kind of error gives each class, in points of its own AP."""
        counted = sum(bool(row["objects"]) for row in self.result.class_rows.values())
        return columns.record(
            [
                [cause["name"], [round(counted * cause["classes"].get(name, 0), 4) for name in self.names]]
                for cause in self.losses["causes"]
            ]
        )

    def _confusion(self, pictures: Pictures) -> dict[str, Any]:
        columns, gt, pred = pictures.columns, pictures.gt_row[self.gt], pictures.pred_row[self.pred]
        shown = np.flatnonzero(np.maximum(gt, pred) >= 0)
        shown = shown[order_by(gt[shown] + 1, pred[shown] + 1)]
        return {
            "names": columns.record(self.matrix_names[:-1]),
            **{
                name: columns.numbers(self.cells[:, at])
                for at, name in enumerate(("truth", "predicted", "count"))
            },
            "gt": columns.steps(gt[shown]),
            "pred": columns.steps(pred[shown]),
        }
