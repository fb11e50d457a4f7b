"""Why two models change places between two protocols: the cause that moves their difference most."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from harness.compare.leaderboard import Leaderboard
from harness.rules.protocol import Protocol

Pair = tuple[str, str]
AuditOf = Callable[[str, str, str], Mapping[str, Any]]
"""From a model and two protocols to that audit's JSON."""


def audit_pairs(protocols: Mapping[str, Protocol]) -> list[Pair]:
    """Each protocol against the first of its family, or the first of all: few audits, yet all are connected.

    Detection and end-to-end protocols keep apart, since each is best held against its own kind.
    """
    pairs = []
    earlier: list[str] = []
    for name, protocol in protocols.items():
        rules = protocol.rules
        possible = [
            other
            for other in earlier
            if rules.has_audit_against(protocols[other].rules)
            and protocols[other].rules.has_audit_against(rules)
        ]
        alike = [
            other for other in possible if protocols[other].rules.reads_text == protocol.rules.reads_text
        ]
        kin = [other for other in alike if protocols[other].rules.family == protocol.rules.family]
        pairs += [(other, name) for other in (kin or alike or possible)[:1]]
        earlier.append(name)
    return pairs


def name_causes(board: Leaderboard, pairs: Sequence[Pair], audit_of: AuditOf) -> None:
    """Gives each swap its `cause` and the `amount` by which that cause changes the lead.

    Gaps add up, so two protocols that were not audited against each other take the sum along a chain of audits.
    No chain leads from an error rate to a score, so such a swap has no cause.
    """
    audit_of = cache(audit_of)
    for agreement in board["agreement"]:
        lower = board["results"][agreement["a"]]["lower_is_better"]
        for swap in agreement["swaps"]:
            models = {swap["ahead"]: -1 if lower else 1, swap["behind"]: 1 if lower else -1}
            scored = {
                name
                for name, each in board["results"].items()
                if models.keys() <= {row["name"] for row in each["rows"]} and each["lower_is_better"] == lower
            }
            amounts: defaultdict[str, float] = defaultdict(float)
            for a, b, direction in _chain(
                agreement["a"], agreement["b"], [pair for pair in pairs if scored.issuperset(pair)]
            ):
                for model, sign in models.items():
                    for cause in audit_of(model, a, b)["causes"]:
                        amounts[cause["name"]] += sign * direction * cause["amount"]
            swap["cause"] = min(sorted(amounts), key=amounts.__getitem__, default=None)
            swap["amount"] = round(amounts[swap["cause"]], 10) if amounts else None


def mean_audit(audits: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """What `name_causes` needs of a model that has several runs."""
    causes = [
        cause | {"amount": cause["amount"] / len(audits)} for each in audits for cause in each["causes"]
    ]
    return {"causes": causes}


def _chain(start: str, end: str, pairs: Sequence[Pair]) -> list[tuple[str, str, int]]:
    """The fewest audits that lead from one protocol to the other, each with 1, or -1 if walked backwards."""
    chains: dict[str, list[tuple[str, str, int]]] = {start: []}
    queue = [start]
    for here in queue:
        for a, b in pairs:
            there = {a: b, b: a}.get(here)
            if there is not None and there not in chains:
                chains[there] = [*chains[here], (a, b, 1 if here == a else -1)]
                queue.append(there)
    return chains.get(end, [])
