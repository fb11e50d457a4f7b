"""Several dumps on one ground truth, scored and ranked in one process."""

from collections.abc import Mapping
from dataclasses import dataclass

from harness.compare.audit import audit
from harness.compare.leaderboard import Leaderboard, leaderboard
from harness.compare.scorecard import score_where_possible, scorecard
from harness.compare.swaps import audit_pairs, name_causes
from harness.errors import NotApplicableError
from harness.overlap.scene import Scene
from harness.rules.protocol import Protocol
from harness.summarise.result import Result


@dataclass(frozen=True)
class Contest:
    results: dict[str, dict[str, Result]]
    """By model, then by each protocol that applies to it."""
    board: Leaderboard


def contest(title: str, scenes: Mapping[str, Scene], protocols: Mapping[str, Protocol]) -> Contest:
    scored = {name: score_where_possible(scene, protocols) for name, scene in scenes.items()}
    results = {name: each for name, (each, _) in scored.items()}
    cards = [scorecard(name, *each) for name, each in scored.items()]
    for protocol in protocols:
        if all(protocol in card["not_applicable"] for card in cards):
            raise NotApplicableError(f"{protocol} does not apply: {cards[0]['not_applicable'][protocol]}.")
    board = leaderboard(title, cards, list(protocols))
    name_causes(
        board,
        audit_pairs(protocols),
        lambda name, a, b: audit(results[name][a], results[name][b]).to_dict(most_images=0),
    )
    return Contest(results, board)
