"""What each protocol made of the selected images, as columns. scripts/scored.js reads them."""

from typing import Any

import numpy as np

from harness.arrays import Ints, count_by, owners
from harness.match.figures import Figures
from harness.match.ledger import Entries, Levels, Outcome
from harness.present.report.packing import MILLE, thousandths
from harness.present.report.pictures import Pictures
from harness.present.report.reasons import Reasons
from harness.present.report.selection import compared_geometry, follows_cutoff
from harness.rules.family import Rules
from harness.rules.presets import PRESETS
from harness.summarise.result import Result


class Verdicts:
    def __init__(self, pictures: Pictures, reasons: Reasons) -> None:
        self.pictures, self.kept, self.columns = pictures, pictures.kept, pictures.columns
        self.reasons = reasons

    def of(self, result: Result) -> dict[str, Any]:
        ledger, rules, pictures = result.ledger, result.protocol.rules, self.pictures
        shown = pictures.gt_row[ledger.match_gt] >= 0
        gt, pred = pictures.gt_row[ledger.match_gt[shown]], pictures.pred_row[ledger.match_pred[shown]]
        geometry, lineage = compared_geometry(result), PRESETS[result.protocol.preset].about
        wordings, gt_why, pred_why = self.reasons.packed(rules, pictures)
        return {
            "measures": rules.measures or lineage,
            "lineage": lineage,
            "headline": "F1" if result.ranking else rules.headline,
            "lowerIsBetter": rules.lower_is_better,
            "unit": rules.unit,
            "keepsCase": getattr(rules, "case", "keep") == "keep",
            "geometry": geometry,
            "followsCutoff": follows_cutoff(result),
            "leastScore": None if rules.min_score is None else int(thousandths(rules.min_score)),
            "ledger": {
                "masks": pictures.masks if geometry == "mask" else None,
                "reasons": wordings,
                "gt": self._entries(ledger.gt, self.kept.gt) | gt_why,
                "pred": self._entries(ledger.pred, self.kept.pred) | pred_why,
                "matches": {"gt": self.columns.steps(gt), "pred": self.columns.steps(pred)},
                "centres": self._centres(rules, gt, pred),
                **self._figures(result),
                **self._hits(ledger.levels),
            },
        }

    def _figures(self, result: Result) -> dict[str, str]:
        """The page adds up an image's shapes itself. `beyond` is what the family counts otherwise."""
        rules, images = result.protocol.rules, self.kept.images
        counts, sums = result.image_counts, Figures(result.scene, result.ledger, rules).image_counts
        figures = {"beyond": self.columns.numbers((counts - sums)[images].T, MILLE)}
        if not result.ranking and rules.headline != "hmean":
            figures["values"] = self.columns.numbers(result.figures.headline_of(counts[images]), MILLE)
        return figures

    def _entries(self, entries: Entries, rows: Ints) -> dict[str, Any]:
        weight = entries.weight[rows]
        return {
            "outcome": self.columns.numbers(entries.outcome[rows]),
            "weight": self.columns.numbers(weight),
            "lost": self.columns.numbers(weight - entries.credit[rows], MILLE),
        }

    def _hits(self, levels: Levels | None) -> dict[str, Any]:
        """Where AP averages IoU thresholds, at how many of them each prediction is a hit."""
        if levels is None or levels.outcome.shape[2] == 1:
            return {}
        hits = np.zeros(len(self.pictures.pred_row))
        hits[levels.rows] = (levels.outcome[:, 0] == Outcome.MATCHED.value).sum(axis=1)
        return {"thresholds": levels.outcome.shape[2], "hits": self.columns.numbers(hits[self.kept.pred])}

    def _centres(self, rules: Rules, gt: Ints, pred: Ints) -> dict[str, str] | None:
        scene, scale = self.pictures.scene, self.pictures.scale
        if (points := rules.centres(scene)) is None:
            return None
        held = points.held_by(scene.shares().pred_regions, gt, pred, strictly=scene.traits.polygons)[1]
        words = ~scene.gt.ignored
        shown = words[owners(points.count)]
        return {
            "count": self.columns.numbers(points.count * words),
            "x": self.columns.steps(points.x[shown], scale),
            "y": self.columns.steps(points.y[shown], scale),
            "held": self.columns.numbers(count_by(held, len(shown))[shown]),
        }
