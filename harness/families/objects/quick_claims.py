"""Spares `explain` work: many variants match alike, and AP at a score cut-off needs no new matching."""

from dataclasses import replace

import numpy as np

from harness.arrays import Floats
from harness.families.objects.hits import Hits
from harness.families.objects.ranking import AT_THRESHOLD, Ranking
from harness.families.objects.rules import MapRules
from harness.match.engine import ledgers
from harness.match.figures import COUNTED
from harness.match.ledger import Ledger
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


def at_cutoffs(scene: Scene, rules: MapRules, keys: list[str], cutoffs: Floats) -> Floats:
    matching = replace(rules, ap="area", curve_end="drop", summary="usual")

    latest: dict[MapRules, tuple[Ledger, Hits]] = scene.kept("quick claims", dict)
    if matching not in latest:
        if len(latest) * len(scene.pred) > MOST_ROWS_KEPT:
            del latest[next(iter(latest))]
        ledger = ledgers(scene, [matching])[0]
        latest[matching] = ledger, Ranking(scene, ledger, matching).hits()
    ledger, hits = latest[matching]
    ranking = Ranking(scene, ledger, rules)
    found = (
        ranking.claimable_ap(ranking.ap_of(hits, cutoff=each), keys) for each in [None, *cutoffs.tolist()]
    )
    return np.array([[figures.get(key) for key in keys] for figures in found], float)
