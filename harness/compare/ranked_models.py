"""Several dumps on one ground truth, scored and ranked in one process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from harness.compare.leaderboard import Leaderboard, leaderboard
from harness.compare.scorecard import score_where_possible, scorecard
from harness.compare.swaps import audit_pairs, mean_audit, name_causes
from harness.errors import NotApplicableError
from harness.overlap.scene import Scene
from harness.rules.protocol import Protocol
from harness.summarise.result import Result


@dataclass(frozen=True)
class RankedModels:
    runs: dict[str, list[dict[str, Result]]]
    """By model, for each of its runs, by each protocol that applies to it."""
    board: Leaderboard

    @property
    def results(self) -> dict[str, dict[str, Result]]:
        """Of each model's first run."""
        return {name: runs[0] for name, runs in self.runs.items()}


def rank_models(
    title: str,
    entries: Mapping[str, Scene | Mapping[str, Scene]],
    protocols: Mapping[str, Protocol],
    columns: Sequence[str] = (),
) -> RankedModels:
    """`entries` has each model's dump, or its runs by name."""
    runs: dict[str, list[dict[str, Result]]] = {name: [] for name in entries}
    cards = []
    for name, entry in entries.items():
        for run, scene in ({"": entry} if isinstance(entry, Scene) else entry).items():
            results, reasons = score_where_possible(scene, protocols)
            runs[name].append(results)
            cards.append(scorecard(name, results, reasons, run, scene))
    for protocol in protocols:
        if all(protocol in card["not_applicable"] for card in cards):
            raise NotApplicableError(f"{protocol} does not apply: {cards[0]['not_applicable'][protocol]}.")

    def audit_of(name: str, a: str, b: str) -> dict[str, Any]:
        from harness.compare.audit import audit

        return mean_audit([audit(results[a], results[b]).to_dict(most_images=0) for results in runs[name]])

    board = leaderboard(title, cards, list(protocols), columns=columns)
    name_causes(board, audit_pairs(protocols), audit_of)
    return RankedModels(runs, board)
