"""Spares `explain` work: many variants match alike, and AP at a score cut-off needs no new matching."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cached_property

import numpy as np

from harness.arrays import Floats, offsets, run_starts
from harness.families.objects.average_precision import average_precision, peaks_of
from harness.families.objects.hits import Hits
from harness.families.objects.means import AT_THRESHOLD
from harness.families.objects.ranking import Ranking, mean, thresholds_named
from harness.families.objects.roles import Roles
from harness.families.objects.rules import MapRules
from harness.match.engine import ledgers
from harness.match.figures import COUNTED
from harness.match.ledger import Ledger
from harness.overlap.pairs import TooManyPairsError
from harness.overlap.scene import Scene
from harness.rules.family import USUAL_IOUS

MOST_ROWS_KEPT = 10_000_000
LADDER = [iou for iou in USUAL_IOUS if iou != MapRules.iou]


class Ladder(MapRules):
    """Matches at every usual IoU from its own upwards, which costs about as much as two of them apart."""

    @cached_property
    def thresholds(self) -> Floats:
        return np.array([iou for iou in LADDER if iou >= self.iou])


def only_ap(keys: list[str]) -> bool:
    return all(key in ("mAP", *AT_THRESHOLD) or key.startswith("class:") for key in keys)


def stand_in(rules: MapRules, keys: list[str], departures: int) -> MapRules | None:
    """Figures other than AP need a whole score for each variant, so fewer are tried."""
    if only_ap(keys):
        return rules
    by_size = any(key.startswith(("AP", "AR")) and key not in AT_THRESHOLD for key in keys)
    if departures > 1 or (by_size and not rules.sizes):
        return None
    return replace(rules, ap="area", curve_end="drop") if set(keys) <= set(COUNTED) else rules


def at_cutoffs(scene: Scene, rules: MapRules, floors: Mapping[str, float], cutoffs: Floats) -> Floats:
    keys, matching = list(floors), _matching_alike(scene, rules)
    counting = replace(matching, ap=rules.ap, curve_end=rules.curve_end)
    at = {name: chosen for name, chosen in thresholds_named(rules).items() if name in keys}
    if any(key in AT_THRESHOLD and key not in at for key in keys):
        return np.full((1 + len(cutoffs), len(keys)), np.nan)

    def figures() -> Floats:
        on_ladder = rules.iou_to is None and rules.iou in LADDER and rules.curve_end == "drop"
        ledger, hits = (_on_a_rung if on_ladder else _matched)(scene, matching)
        rows = []
        for ap in _cut_at(Ranking(scene, ledger, counting), hits, cutoffs):
            rows.append([mean(ap[:, at[key]] if key in at else ap[_class(scene, key)]) for key in keys])
            # Without the slope, a higher cut-off never raises AP.
            if rules.curve_end == "drop" and (np.array(rows[-1], float) < list(floors.values())).all():
                break
        return np.array(rows, float)

    return scene.kept(("quick claims", counting, *floors.items(), *cutoffs), figures)


def _cut_at(ranking: Ranking, hits: Hits, cutoffs: Floats) -> Iterator[Floats]:
    """AP by class and threshold: without a cut-off, then at each."""
    yield ranking.ap_of(hits)
    rules, scores = ranking.rules, ranking.scene.pred.score
    if rules.curve_end == "slope" or scores is None or not len(cutoffs):
        yield from (ranking.ap_of(hits, cutoff=cutoff) for cutoff in cutoffs.tolist())
        return
    # Only a peak of the stretch between two cut-offs can be a peak of any shortened curve.
    objects = np.tile(ranking.objects[:, 0], len(rules.thresholds))
    found, survives = hits.so_far, cutoffs.searchsorted(scores[hits.rows], "right")
    stretch = offsets(run_starts(hits.curve) | run_starts(survives))[1:]
    counted = found + hits.false_alarms
    kept = peaks_of(stretch, found / counted)
    for passed in range(len(cutoffs)):
        kept = kept[survives[kept] > passed]
        ap = average_precision(hits.curve[kept], found[kept], counted[kept], objects, rules)
        yield ap.reshape(len(rules.thresholds), -1).T


def _class(scene: Scene, key: str) -> int | slice:
    return slice(None) if key == "mAP" else scene.gt.labels.index(key.removeprefix("class:"))


def _on_a_rung(scene: Scene, rules: MapRules) -> tuple[Ledger, Hits]:
    """The hits are those of `rules`, and the ledger is the whole ladder's."""
    asked: set[float] = scene.kept("rungs", set)
    asked.add(rules.iou)
    ladder = Ladder(**asdict(replace(rules, iou=min(asked))))
    ledger, hits = _matched(scene, ladder)
    first = ladder.thresholds.tolist().index(rules.iou) * len(scene.gt.labels)
    own = slice(*hits.curve.searchsorted([first, first + len(scene.gt.labels)]))
    return ledger, Hits(hits.rows[own], hits.curve[own] - first, hits.false_alarms[own])


def _matched(scene: Scene, rules: MapRules) -> tuple[Ledger, Hits]:
    latest: dict[MapRules, tuple[Ledger, Hits]] = scene.kept("quick claims", dict)
    if rules not in latest:
        if len(latest) * len(scene.pred) > MOST_ROWS_KEPT:
            del latest[next(iter(latest))]
        ledger = ledgers(scene, [rules], whole=True)[0]
        latest[rules] = ledger, Ranking(scene, ledger, rules).hits()
    return latest[rules]


def _matching_alike(scene: Scene, rules: MapRules) -> MapRules:
    """With one value for each rule that changes no hit and no false alarm on this scene."""
    roles, plain = Roles(scene, rules), MapRules()
    idle = ["ap", "curve_end", "summary"]
    idle += [rule for rule in ("difficult", "crowd", "geometry") if not rules.can_change_matches(rule, scene)]
    if not rules.limit or not roles.past_limit.any():
        idle.append("limit")
    if rules.sizes and roles.all_have_a_size:
        idle.append("sizes")
    with suppress(TooManyPairsError):
        fit = rules.gauge(scene).fit(rules.overlaps(scene, least=rules.iou))
        if rules.thresholds[-1] < 1 and not any((fit == level).any() for level in rules.thresholds):
            idle.append("iou_test")
    return replace(rules, **{rule: getattr(plain, rule) for rule in idle})
