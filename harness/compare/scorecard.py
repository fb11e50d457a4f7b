"""All that a leaderboard needs of one dump, as plain JSON, so that each dump can be scored by its own job."""

from collections.abc import Mapping
from typing import Any, TypedDict

from harness.match.applicable import obstacle
from harness.overlap.scene import Scene
from harness.rules.protocol import Protocol
from harness.summarise.bootstrap import bootstrap
from harness.summarise.result import Result, evaluate


class Scorecard(TypedDict):
    name: str
    images: int
    results: dict[str, dict[str, Any]]
    """By protocol: what `harness score --json` prints, with the `headline` figure's name and its `draws`."""
    not_applicable: dict[str, str]
    """By protocol, the reason."""
    notices: list[str]


def score_where_possible(
    scene: Scene, protocols: Mapping[str, Protocol]
) -> tuple[dict[str, Result], dict[str, str]]:
    """The results of the protocols that apply, and the reasons why the others do not."""
    reasons = {name: reason for name, each in protocols.items() if (reason := obstacle(scene, each.rules))}
    possible = {name: each for name, each in protocols.items() if name not in reasons}
    return dict(zip(possible, evaluate(scene, list(possible.values())), strict=True)), reasons


def scorecard(name: str, results: Mapping[str, Result], not_applicable: Mapping[str, str]) -> Scorecard:
    defined = {protocol: result for protocol, result in results.items() if result.value is not None}
    undefined = {
        protocol: "the ground truth has no object that counts"
        for protocol in results
        if protocol not in defined
    }
    records = {
        protocol: result.to_dict() | {"headline": result.protocol.rules.headline, "draws": draws.tolist()}
        for (protocol, result), draws in zip(defined.items(), bootstrap(list(defined.values())), strict=True)
    }
    return Scorecard(
        name=name,
        images=next((len(result.scene.images) for result in results.values()), 0),
        results=records,
        not_applicable={**not_applicable, **undefined},
        notices=list(dict.fromkeys(notice for result in results.values() for notice in result.notices)),
    )
