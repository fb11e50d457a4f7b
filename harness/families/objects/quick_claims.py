"""Spares `explain` work: many variants match alike, and AP at a score cut-off needs no new matching."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

import numpy as np

from harness.arrays import Floats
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

MOST_ROWS_KEPT = 10_000_000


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
        ledger, hits = _matched(scene, matching)
        ranking, rows = Ranking(scene, ledger, counting), []
        for cutoff in [None, *cutoffs.tolist()]:
            ap = ranking.ap_of(hits, cutoff=cutoff)
            rows.append([mean(ap[:, at[key]] if key in at else ap[_class(scene, key)]) for key in keys])
            # Without the slope, a higher cut-off never raises AP.
            if rules.curve_end == "drop" and (np.array(rows[-1], float) < list(floors.values())).all():
                break
        return np.array(rows, float)

    return scene.kept(("quick claims", counting, *floors.items(), *cutoffs), figures)


def _class(scene: Scene, key: str) -> int | slice:
    return slice(None) if key == "mAP" else scene.gt.labels.index(key.removeprefix("class:"))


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
    if not roles.past_limit.any():
        idle.append("limit")
    if rules.sizes and roles.all_have_a_size:
        idle.append("sizes")
    with suppress(TooManyPairsError):
        fit = rules.gauge(scene).fit(rules.overlaps(scene, least=rules.iou))
        if rules.thresholds[-1] < 1 and not any((fit == level).any() for level in rules.thresholds):
            idle.append("iou_test")
    return replace(rules, **{rule: getattr(plain, rule) for rule in idle})
