"""All that a leaderboard needs of one dump, as plain JSON, so that each dump can be scored by its own job."""

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypedDict

from harness.match.applicable import obstacle
from harness.overlap.scene import Scene
from harness.rules.protocol import Protocol
from harness.summarise.bootstrap import bootstrap, bootstrap_figures
from harness.summarise.intervals import margin
from harness.summarise.result import Result, evaluate


class Scorecard(TypedDict):
    name: str
    run: NotRequired[str]
    """Tells apart the cards of a model that has several runs."""
    images: int
    results: dict[str, dict[str, Any]]
    """By protocol: what `harness score --json` prints, with the `headline`, its direction and its `draws`."""
    not_applicable: dict[str, str]
    """By protocol, the reason."""
    concessions: NotRequired[dict[str, str | None]]
    """By protocol, what it spared this dump. A dump with no shapes is spared nothing, and has no entry."""
    notices: list[str]
    read: NotRequired[dict[str, Any]]
    """How `gt` and `pred` were read."""


def score_where_possible(
    scene: Scene, protocols: Mapping[str, Protocol]
) -> tuple[dict[str, Result], dict[str, str]]:
    """The results of the protocols that apply, and the reasons why the others do not."""
    reasons = {name: reason for name, each in protocols.items() if (reason := obstacle(scene, each.rules))}
    possible = {name: each for name, each in protocols.items() if name not in reasons}
    return dict(zip(possible, evaluate(scene, list(possible.values())), strict=True)), reasons


def scorecard(
    name: str,
    results: Mapping[str, Result],
    not_applicable: Mapping[str, str],
    run: str = "",
    scene: Scene | None = None,
) -> Scorecard:
    defined = {protocol: result for protocol, result in results.items() if result.value is not None}
    undefined = {
        protocol: "the ground truth has no object that counts"
        for protocol in results
        if protocol not in defined
    }
    records = {
        protocol: result.to_dict(slices=False)
        | {
            "headline": result.protocol.rules.headline,
            "lower_is_better": result.protocol.rules.lower_is_better,
        }
        | drawn
        | _slices(result)
        for (protocol, result), drawn in zip(defined.items(), _drawn(list(defined.values())), strict=True)
    }
    return Scorecard(
        name=name,
        run=run,
        images=next((len(result.scene.images) for result in results.values()), 0),
        results=records,
        not_applicable={**not_applicable, **undefined},
        concessions={
            protocol: result.protocol.rules.concession(result.scene)
            for protocol, result in defined.items()
            if len(result.scene.pred)
        },
        notices=list(dict.fromkeys(notice for result in results.values() for notice in result.notices)),
        read=scene.readings if scene else {},
    )


def on_equal_terms(cards: Sequence[Scorecard]) -> list[Scorecard]:
    """Without the results that had a concession which another dump did without."""
    strict = {name for card in cards for name, spared in card.get("concessions", {}).items() if not spared}

    def fair(card: Scorecard) -> Scorecard:
        spared = {name: why for name, why in card.get("concessions", {}).items() if why and name in strict}
        results = {name: record for name, record in card["results"].items() if name not in spared}
        return {**card, "results": results, "not_applicable": card["not_applicable"] | spared}

    return list(map(fair, cards))


def _drawn(results: list[Result]) -> list[dict[str, Any]]:
    return [
        {"draws": draws.tolist(), "margin": margin(result, draws)}
        for result, draws in zip(results, bootstrap(results), strict=True)
    ]


def _slices(result: Result) -> dict[str, Any]:
    def record(each: Result) -> dict[str, Any]:
        told = {"signature": each.signature, "images": len(each.scene.images), "metrics": each.metrics}
        drawn = {
            name: {"draws": draws.tolist(), "margin": margin(each, draws, name)}
            for name, draws in bootstrap_figures(each).items()
        }
        return told | {"drawn": drawn}

    slices = {
        name: {group: record(each) for group, each in groups.items()}
        for name, groups in result.slices.items()
    }
    return {"slices": slices} if slices else {}
