"""What each protocol made of the selected images, as columns. scripts/scored.js reads them."""

from typing import Any

import numpy as np

from harness.arrays import Ints, count_by, flags, offsets, owners
from harness.match.engine import ledgers
from harness.match.figures import Figures
from harness.match.ledger import Entries, Ledger, Levels, Outcome
from harness.overlap.scene import Part, Scene
from harness.present.report.packing import MILLE
from harness.present.report.pictures import Pictures, renumbering
from harness.present.report.selection import compared_geometry, follows_cutoff
from harness.present.report.wording import page_wording
from harness.rules.family import Rules
from harness.rules.presets import PRESETS
from harness.summarise.reasons import compared_labels, wordings
from harness.summarise.result import Result


class Verdicts:
    def __init__(self, pictures: Pictures) -> None:
        self.pictures, self.kept, self.columns = pictures, pictures.kept, pictures.columns
        self.explained_part = _whole_images(pictures.whole, self.kept.images)

    def of(self, result: Result) -> dict[str, Any]:
        ledger, rules, pictures = result.ledger, result.protocol.rules, self.pictures
        shown = pictures.gt_row[ledger.match_gt] >= 0
        gt, pred = pictures.gt_row[ledger.match_gt[shown]], pictures.pred_row[ledger.match_pred[shown]]
        geometry = compared_geometry(result)
        gt_why, pred_why = self._reasons(result)
        return {
            "measures": rules.measures or PRESETS[result.protocol.preset].about,
            "headline": "F1" if result.ranking else rules.headline,
            "lowerIsBetter": rules.lower_is_better,
            "unit": rules.unit,
            "keepsCase": getattr(rules, "case", "keep") == "keep",
            "geometry": geometry,
            "followsCutoff": follows_cutoff(result),
            "ledger": {
                "masks": pictures.masks if geometry == "mask" else None,
                "reasons": self.columns.record(_worded(rules)),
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

    def _reasons(self, result: Result) -> list[dict[str, Any]]:
        """For each side: its reasons, and its texts where the matcher saw others than the files hold."""
        rules, (scene, *origins) = result.protocol.rules, self.explained_part
        ledger = self._explained(result)
        labels = compared_labels(scene, rules) if rules.needs_words else None
        whole, sides = self.pictures.whole, []
        for own, (name, other_name) in enumerate((("gt", "pred"), ("pred", "gt"))):
            rows = renumbering(origins[own], getattr(whole, name))[getattr(self.kept, name)]
            side: dict[str, Any] = {}
            if labels and labels[own] != (written := getattr(scene, name).texts):
                changed = {
                    at: labels[own][row]
                    for at, row in enumerate(rows.tolist())
                    if labels[own][row] != written[row]
                }
                side["compared"] = self.columns.record(changed)
            if (entries := getattr(ledger, name)).reason is not None:
                steps = np.array([0, *(each["steps"] for each in _worded(rules)[1:])])
                partner = np.append(origins[1 - own], -1)[entries.partner[rows]]
                side["reason"] = self.columns.numbers(entries.reason[rows])
                side["measured"] = self.columns.numbers(entries.measured[rows] * steps[entries.reason[rows]])
                side |= self._partners(other_name, partner)
            sides.append(side)
        return sides

    def _explained(self, result: Result) -> Ledger:
        scene = self.explained_part.scene
        return (
            result.explained
            if scene is result.scene
            else ledgers(scene, [result.protocol.rules], reasons=True)[0]
        )

    def _partners(self, side: str, rows: Ints) -> dict[str, str]:
        """Each as its place in its image, from 1. For one that is left out, minus its label's place in `absent`."""
        shown, whole = getattr(self.pictures.scene, side), getattr(self.pictures.whole, side)
        row = getattr(self.pictures, f"{side}_row")[rows]
        first = offsets(count_by(shown.image, len(shown.images)))[shown.image]
        partner = np.append(np.arange(1, len(shown) + 1) - first, 0)[row]
        absent = np.flatnonzero((row < 0) & (rows >= 0))
        used, label = np.unique(whole.codes[rows[absent]] if len(absent) else absent, return_inverse=True)
        partner[absent] = -1 - label
        return {
            "partner": self.columns.numbers(partner),
            "absent": self.columns.record([whole.labels[index] for index in used.tolist()]),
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


def _whole_images(scene: Scene, images: Ints) -> Part:
    """A reason may speak of a prediction that the page leaves out. Most of a scene is quicker to take whole."""
    kept = flags(images, len(scene.images))
    gt, pred = (np.flatnonzero(kept[side.image]) for side in (scene.gt, scene.pred))
    if 2 * len(pred) < len(scene.pred):
        return scene.part(gt, pred)
    return Part(scene, np.arange(len(scene.gt)), np.arange(len(scene.pred)))


def _worded(rules: Rules) -> list[dict[str, Any]]:
    """By the ledger's code. 0 is for a prediction that never reached the matcher."""
    own = zip(rules.reasons, wordings(rules), strict=True)
    return [
        page_wording("dropped", f"It is {rules.dropping}."),
        *(page_wording(reason.label, text) for reason, text in own),
    ]
