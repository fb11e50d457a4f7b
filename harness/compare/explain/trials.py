"""Measures the claimed figures under many variants, sharing whatever work they have in common."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial

import numpy as np

from harness.arrays import Floats, Ints, count_by, run_starts
from harness.compare.claims import measures
from harness.families.lexicon import corrected
from harness.families.objects.hits import Hits, Queue
from harness.families.objects.ranking import names_of_mean_ap
from harness.families.objects.rules import MapRules
from harness.families.unicode_forms import normalised
from harness.match.engine import ledgers
from harness.match.figures import COUNTED
from harness.match.ledger import Outcome
from harness.overlap.scene import Part, Scene
from harness.rules.protocol import Protocol, protocol
from harness.summarise.result import Result, evaluate

ROUND_CUTOFFS = np.array([0.001, 0.005, 0.01, 0.02, *(np.arange(1, 20) / 20), 0.99])
BY_THRESHOLD = {"AP50": 0.5, "AP75": 0.75}


@dataclass(frozen=True, eq=False)
class Trial:
    """One set of rules, at one or more score cut-offs."""

    protocol: Protocol
    departures: int
    """A round cut-off counts as one, and any other as two."""
    values: Floats
    """Shape (cut-offs, claimed figures)."""
    cutoffs: Floats | None = None


class Bench:
    def __init__(self, scene: Scene, keys: list[str]) -> None:
        self.scene, self.keys = scene, keys
        self._corrected = cache(lambda kind, form: corrected(normalised(scene, form), kind, form).scene)
        self._queue = cache(partial(Queue, scene))
        self._scored: set[MapRules] = set()
        self._hits = cache(self._match_objects)

    def trials(self, variant: Protocol, departures: int) -> list[Trial]:
        """Empty if the variant does not give every claimed figure."""
        only_ap = all(key in ("mAP", *BY_THRESHOLD) or key.startswith("class:") for key in self.keys)
        if isinstance(variant.rules, MapRules) and only_ap:
            found = self._from_hits(variant, variant.rules, departures)
        else:
            found = self._from_result(variant, departures)
        return [each for each in found if len(each.values) and not np.isnan(each.values).any()]

    @cached_property
    def round_cutoffs(self) -> Floats:
        """Those that drop some predictions and keep some."""
        score = self.scene.pred.score
        if score is None or not len(score):
            return np.zeros(0)
        cutoffs = (ROUND_CUTOFFS * (100 if score.max() > 1 else 1)).round(6)
        return cutoffs[(cutoffs > score.min()) & (cutoffs <= score.max())]

    def _from_result(self, variant: Protocol, departures: int) -> Iterator[Trial]:
        rules = variant.rules
        if isinstance(rules, MapRules) and not self._worth_scoring(rules, departures):
            return
        lexicon = getattr(rules, "lexicon", "none")
        if lexicon == "none":
            result = evaluate(self.scene, [variant])[0]
        else:
            scene = self._corrected(lexicon, getattr(rules, "unicode", "nfc"))
            result = evaluate(scene, [protocol(variant, lexicon="none")])[0]
        found = measures(result)
        yield Trial(variant, departures, np.array([[found.get(key) for key in self.keys]], float))
        # Other families match afresh for each cut-off, which only their presets are worth.
        affordable = departures <= rules.serves_high_scores_first
        if affordable and result.has_scores and set(self.keys) <= set(COUNTED):
            yield from self._along_curve(variant, departures, result)

    def _worth_scoring(self, rules: MapRules, departures: int) -> bool:
        """Figures other than AP need a whole score for each variant, so fewer are tried."""
        if set(self.keys) <= set(COUNTED):  # These do not depend on the AP rule.
            alike = replace(rules, ap="area") in self._scored
            self._scored.add(replace(rules, ap="area"))
            return departures < 2 and not alike
        by_size = any(key.startswith(("AP", "AR")) and key not in BY_THRESHOLD for key in self.keys)
        return departures < 2 and (rules.sizes or not by_size)

    def _along_curve(self, variant: Protocol, departures: int, result: Result) -> Iterator[Trial]:
        curve = result.curve
        values = np.column_stack([curve.columns()[key] for key in self.keys])
        if not curve.thinned:
            rows = np.searchsorted(-curve.cutoff, -self.round_cutoffs, "right") - 1
            yield Trial(variant, departures + 1, values[rows[rows >= 0]], self.round_cutoffs[rows >= 0])
        if not departures:
            yield Trial(variant, 2, values[:-1], curve.cutoff[:-1])

    def _from_hits(self, variant: Protocol, rules: MapRules, departures: int) -> Iterator[Trial]:
        levels = rules.thresholds
        given = [*names_of_mean_ap(rules), *(BY_THRESHOLD if rules.sizes else ())]
        if any(key in BY_THRESHOLD and key not in given for key in self.keys):
            return
        objects, hits = self._hits(replace(rules, ap="area"))
        score = self.scene.pred.score if self.scene.pred.score is not None else np.zeros(0)
        cutoffs = np.concatenate([[-np.inf], self.round_cutoffs if departures < 2 else []])
        # Higher scores are served first, so a cut-off only takes hits off the end of each class.
        ap = np.array([each.ap(objects, rules.ap, score[each.rows] >= cutoffs[:, None]) for each in hits])
        values = np.full((len(cutoffs), len(self.keys)), np.nan)
        for column, key in enumerate(self.keys):
            at = np.isclose(levels, BY_THRESHOLD.get(key, levels))
            classes = objects > 0
            if key.startswith("class:"):
                classes &= np.array(self.scene.gt.labels) == key.removeprefix("class:")
            if at.any() and classes.any():
                values[:, column] = ap[at][:, :, classes].mean(axis=(0, 2))
        yield Trial(variant, departures, values[:1])
        yield Trial(variant, departures + 1, values[1:], cutoffs[1:])

    @cached_property
    def _near_objects(self) -> Part:
        """Without the predictions that lie on no object of their class: they are false alarms anyway."""
        rows = self.scene.box_pairs[1]
        return self.scene.part(np.arange(len(self.scene.gt)), rows[run_starts(rows)])

    def _match_objects(self, rules: MapRules) -> tuple[Ints, list[Hits]]:
        """The objects per class, and the hits at each threshold."""
        gt, pred = self.scene.gt, self.scene.pred
        scene, _, pred_rows = self._near_objects
        if rules.limit or rules.sizes:
            scene, pred_rows = self.scene, np.arange(len(pred))
        levels = ledgers(scene, [rules])[0].levels
        assert levels
        false_alarms, rows, hits = np.ones(len(pred), bool), pred_rows[levels.rows], []
        false_alarms[pred_rows] = levels.pred_counted[:, 0]
        for outcome in levels.outcome[:, 0].T:
            false_alarms[rows] = outcome == Outcome.FALSE_ALARM.value
            found = rows[outcome == Outcome.MATCHED.value]
            hits.append(self._queue(rules.ties).hits(found, pred.codes[found], false_alarms))
        return count_by(gt.codes[levels.gt_counted[:, 0]], len(gt.labels)), hits
