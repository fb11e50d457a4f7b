"""Finds the scoring variants that give a published claim. docs/audit.md gives the method."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from harness.compare.claims import Figure, compared, inconsistency, measures, parse_figures
from harness.compare.explain import chance
from harness.compare.explain.trials import Bench, Trial
from harness.compare.explain.variants import variants
from harness.errors import NotApplicableError
from harness.match.applicable import obstacle
from harness.overlap.scene import Scene
from harness.rules.presets import PRESETS
from harness.rules.protocol import Protocol, protocol
from harness.summarise.result import evaluate

MOST_DEPARTURES = 2
MOST_LISTED = 10


class Candidate(NamedTuple):
    trial: Trial
    row: int

    @property
    def cutoff(self) -> float | None:
        return None if self.trial.cutoffs is None else float(self.trial.cutoffs[self.row])

    @property
    def changes(self) -> set[tuple[str, object]]:
        chosen = self.trial.protocol
        cut = [] if self.cutoff is None else [("min_score", "any")]
        return {("preset", chosen.preset), *chosen.departures.items(), *cut}


@dataclass(frozen=True)
class Search:
    scene: Scene
    figures: dict[str, Figure]
    trials: list[Trial]
    """Plainest first."""

    def matches(self) -> Iterator[Candidate]:
        """A variant that only adds an idle departure to a plainer match is left out."""
        found: list[Candidate] = []
        for trial in self.trials:
            off = [
                each.units_off(column)
                for each, column in zip(self.figures.values(), trial.values.T, strict=True)
            ]
            for row in np.flatnonzero(sum(off) == 0)[:1].tolist():
                candidate = Candidate(trial, row)
                if not any(plainer.changes <= candidate.changes for plainer in found):
                    found.append(candidate)
                    yield candidate

    def chance(self, departures: int) -> float:
        values = [trial.values for trial in self.trials if trial.departures <= departures]
        return chance.chance(self.figures, np.concatenate(values))

    def nearest(self, departures: int) -> Candidate | None:
        """The one whose worst figure is least far off; of equals, the plainest."""
        stated = np.array([figure.value for figure in self.figures.values()])
        off = {t: np.abs(t.values - stated).max(axis=1) for t in self.trials if t.departures <= departures}
        best = min(off, key=lambda trial: off[trial].min().round(13), default=None)
        return None if best is None else Candidate(best, int(off[best].argmin()))

    def record(self, candidate: Candidate) -> dict[str, Any]:
        """Scored afresh, so that the figures and the signature are those that `harness score` gives."""
        scene, chosen = self.scene, candidate.trial.protocol
        if candidate.cutoff is not None:
            scene = Scene.of(scene.gt, scene.pred, _roundest(candidate.cutoff, scene), scene.lexicons)
        result = evaluate(scene, [chosen])[0]
        return {
            "protocol": chosen.preset,
            "lineage": PRESETS[chosen.preset].about,
            "rules": chosen.departures,
            "min_score": scene.min_score,
            "name": chosen.name,
            "signature": result.signature,
            "departures": candidate.trial.departures,
            **compared(self.figures, measures(result)),
        }


def explain(
    scene: Scene, stated: Mapping[str, object], bases: list[Protocol] | None = None
) -> dict[str, Any]:
    """The JSON of `harness explain`, less its command lines. Without `bases`, from every preset that applies."""
    figures = parse_figures(stated, scene.gt.labels if scene.kind == "objects" else [])
    search = _search(scene, figures, bases or presets_for(scene))
    found, chance_at = list(search.matches()), cache(search.chance)
    matches = []
    for candidate in found[:MOST_LISTED]:
        share = chance_at(candidate.trial.departures)
        matches.append(
            search.record(candidate) | {"chance": share, "could_be_chance": share >= chance.LIKELY}
        )
    nearest = {
        "nearest": None if found else search.nearest(MOST_DEPARTURES),
        "nearest_preset": None if found and not found[0].trial.departures else search.nearest(0),
    }
    return {
        "claim": {figure.name: figure.printed for figure in figures.values()},
        "remark": inconsistency(figures),
        "tried": sum(len(trial.values) for trial in search.trials),
        "rule_sets": len({trial.protocol for trial in search.trials}),
        "most_departures": search.trials[-1].departures,
        "match_count": len(found),
        "matches": matches,
        **{name: candidate and search.record(candidate) for name, candidate in nearest.items()},
        "method": chance.METHOD,
    }


def presets_for(scene: Scene) -> list[Protocol]:
    """Those that apply. If none does, those of the scene's kind, so that the reason gets told."""
    own = [
        protocol(name)
        for name, preset in PRESETS.items()
        if preset.rules.scores(scene.kind) and preset.suits(scene)
    ]
    return [each for each in own if not obstacle(scene, each.rules)] or own


def _roundest(cutoff: float, scene: Scene) -> float:
    """The cut-off with the fewest decimals that keeps the same predictions."""
    score = scene.pred.score
    assert score is not None
    dropped = score[score < cutoff].max(initial=-np.inf)
    shortened = (float(np.floor(cutoff * 10**decimals) / 10**decimals) for decimals in range(12))
    return next((each for each in shortened if dropped < each <= cutoff), cutoff)


def _search(scene: Scene, figures: dict[str, Figure], bases: list[Protocol]) -> Search:
    """Goes on to two departures only if nothing plainer matches beyond chance."""
    for base in bases:
        if reason := obstacle(scene, base.rules):
            raise NotApplicableError(f"{base.name} does not apply: {reason}.")
    bench, trials, seen = Bench(scene, figures), [], set()
    for departures in range(MOST_DEPARTURES + 1):
        for variant in variants(scene, bases, departures):
            if variant.rules not in seen:
                seen.add(variant.rules)
                trials += bench.trials(variant, departures)
        trials.sort(key=lambda trial: (trial.departures, trial.cutoffs is not None))
        search = Search(scene, figures, [trial for trial in trials if trial.departures <= departures])
        first = next(search.matches(), None)
        if departures and first and search.chance(first.trial.departures) < chance.LIKELY:
            break
    if not search.trials:
        names = ", ".join(figure.name for figure in figures.values())
        raise NotApplicableError(
            f"No protocol that was tried gives {names} for these files. `harness score` shows what they give."
        )
    return search
