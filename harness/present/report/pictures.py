"""The selected images as columns: their shapes, and what each protocol made of them."""

from dataclasses import asdict
from typing import Any

import numpy as np

from harness.arrays import Bools, Floats, Ints, count_by, falling_ranks, flags, order_by, owners, run_starts
from harness.match.ledger import Entries, Levels, Outcome
from harness.overlap.boxes import box_overlaps, box_pairs
from harness.overlap.scene import Scene
from harness.present.report.packing import Columns
from harness.present.report.selection import Selection
from harness.rules.family import Rules
from harness.shapes import Shapes
from harness.summarise.result import Result

MILLE = 1000


class Pictures:
    def __init__(self, whole: Scene, kept: Selection, columns: Columns) -> None:
        self.kept, self.columns = kept, columns
        everything = whole.kind == "text" and len(kept.images) == len(whole.images)
        self.scene = whole if everything else whole.part(kept.gt, kept.pred).scene
        self.gt_row, self.pred_row = _renumbering(kept.gt, whole.gt), _renumbering(kept.pred, whole.pred)
        """From the scene's rows to the page's; -1 for those left out."""
        # Whole pixels do for a large image. Smaller ones, down to the unit square, get finer steps.
        extent = np.abs(whole.gt.xy).max(initial=0) or 1000
        self.scale = 2.0 ** np.clip(np.floor(np.log2(1024 / extent)), 0, 20)
        self._overlaps: dict[bool, dict[str, str]] = {}

    def shapes(self) -> dict[str, Any]:
        gt, images = self.scene.gt, self.kept.images.tolist()
        return {
            "scale": float(self.scale),
            "names": self.columns.record([gt.images[index] for index in images]),
            "files": gt.file_names and self.columns.record([gt.file_names[index] for index in images]),
            "sizes": None if gt.sizes is None else self.columns.numbers(gt.sizes[images]),
            "gt": self._side(gt),
            "pred": self._side(self.scene.pred),
        }

    def verdicts(self, result: Result, counts: Floats) -> dict[str, Any]:
        ledger, rules = result.ledger, result.protocol.rules
        shown = self.gt_row[ledger.match_gt] >= 0
        gt, pred = self.gt_row[ledger.match_gt[shown]], self.pred_row[ledger.match_pred[shown]]
        return {
            "family": rules.family,
            "rules": asdict(rules),
            "reads": rules.reads_text,
            "counts": self.columns.numbers(counts[self.kept.images].T, MILLE),
            "gt": self._entries(ledger.gt, self.kept.gt),
            "pred": self._entries(ledger.pred, self.kept.pred),
            "matches": {"gt": self.columns.steps(gt), "pred": self.columns.steps(pred)},
            "overlaps": None if self.scene.kind == "words" else self._overlaps_for(rules),
            "centres": self._centres(rules, gt, pred),
            **self._hits(ledger.levels),
        }

    def _side(self, shapes: Shapes) -> dict[str, Any]:
        columns = self.columns
        side: dict[str, Any] = {
            "count": columns.numbers(count_by(shapes.image, len(shapes.images))[self.kept.images]),
            "sides": columns.numbers(shapes.sides),
            "x": columns.steps(shapes.xy[:, 0], self.scale),
            "y": columns.steps(shapes.xy[:, 1], self.scale),
        }
        if shapes.label is not None:
            used, label = np.unique(shapes.label, return_inverse=True)
            side["labels"] = columns.record([shapes.labels[index] for index in used.tolist()])
            side["label"] = columns.numbers(label)
        if shapes.score is not None:
            side["score"] = columns.numbers(shapes.score, MILLE)
        if shapes.ignore is not None:
            side["ignore"] = columns.numbers(shapes.ignore)
        return side

    def _entries(self, entries: Entries, rows: Ints) -> dict[str, str]:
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
        hits = np.zeros(len(self.pred_row))
        hits[levels.rows] = (levels.outcome[:, 0] == Outcome.MATCHED.value).sum(axis=1)
        return {"thresholds": levels.outcome.shape[2], "hits": self.columns.numbers(hits[self.kept.pred])}

    def _overlaps_for(self, rules: Rules) -> dict[str, str]:
        """Each shape's closest partners, from which the page says why it matched or did not."""
        inclusive = getattr(rules, "pixels", "") == "inclusive" or (
            rules.family == "deteval" and self.scene.traits.rectangles
        )
        if inclusive not in self._overlaps:
            gt, pred, figures = _closest_pairs(self.scene, inclusive)
            self._overlaps[inclusive] = {"gt": self.columns.steps(gt), "pred": self.columns.steps(pred)} | {
                name: self.columns.numbers(values, MILLE) for name, values in figures.items()
            }
        return self._overlaps[inclusive]

    def _centres(self, rules: Rules, gt: Ints, pred: Ints) -> dict[str, str] | None:
        if (points := rules.centres(self.scene)) is None:
            return None
        held = points.held_by(
            self.scene.shares().pred_regions, gt, pred, strictly=self.scene.traits.polygons
        )[1]
        words = ~self.scene.gt.ignored
        shown = words[owners(points.count)]
        return {
            "count": self.columns.numbers(points.count * words),
            "x": self.columns.steps(points.x[shown], self.scale),
            "y": self.columns.steps(points.y[shown], self.scale),
            "held": self.columns.numbers(count_by(held, len(shown))[shown]),
        }


def _closest_pairs(scene: Scene, inclusive: bool) -> tuple[Ints, Ints, dict[str, Floats]]:
    if scene.kind == "text":
        shares = scene.shares("pixel-boxes" if inclusive else "even-odd")
        gt, pred, iou = shares.gt, shares.pred, shares.iou
        figures = {"iou": iou, "covered": shares.of_gt, "inside": shares.of_pred}
        other_class = np.zeros(len(gt), bool)
    else:
        boxes = box_overlaps(
            scene.gt, scene.pred, box_pairs(scene.gt, scene.pred, by_class=False), inclusive=inclusive
        )
        gt, pred, iou = boxes.gt, boxes.pred, boxes.iou
        figures = {"iou": iou}
        other_class = scene.gt.codes[gt] != scene.pred.codes[pred]
    near = np.flatnonzero(iou > np.where(other_class, 0.5, 0))
    ranks = falling_ranks(iou[near])
    closest = near[
        np.logical_or(*(_firsts(2 * rows[near] + other_class[near], ranks) for rows in (gt, pred)))
    ]
    closest = closest[order_by(gt[closest], pred[closest])]
    return gt[closest], pred[closest], {name: values[closest] for name, values in figures.items()}


def _firsts(groups: Ints, ranks: Ints) -> Bools:
    order = order_by(groups, ranks)
    return flags(order[run_starts(groups[order])], len(groups))


def _renumbering(rows: Ints, shapes: Shapes) -> Ints:
    new = np.full(len(shapes), -1)
    new[rows] = np.arange(len(rows))
    return new
