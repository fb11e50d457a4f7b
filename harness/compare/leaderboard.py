"""Ranks scorecards under each protocol. docs/leaderboards.md describes the JSON that this builds."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Any, TypedDict

import numpy as np

from harness.compare.scorecard import Scorecard
from harness.compare.significance import kendall_tau, paired_p_values, ranks
from harness.errors import InputError
from harness.summarise.bootstrap import LEVEL, interval

FORMAT = 1


class Standings(TypedDict):
    signature: str
    headline: str
    rows: list[dict[str, Any]]
    tests: list[dict[str, Any]]


class Leaderboard(TypedDict):
    format: int
    title: str
    about: list[str]
    """Paragraphs on where the data and the dumps come from."""
    models: list[str]
    """Best first under the first protocol."""
    results: dict[str, Standings]
    agreement: list[dict[str, Any]]
    notices: list[str]


def leaderboard(
    title: str, cards: Sequence[Scorecard], protocols: Sequence[str], about: Sequence[str] = ()
) -> Leaderboard:
    """A protocol that applies to no dump gets no column, only a notice."""
    for name, uses in Counter(card["name"] for card in cards).items():
        if uses > 1:
            raise InputError(f"Two dumps are called {name!r}. Give each its own name.")
    scored = {protocol: [card for card in cards if protocol in card["results"]] for protocol in protocols}
    results = {protocol: _standings(protocol, some) for protocol, some in scored.items() if some}
    ranked = [row["name"] for standings in results.values() for row in standings["rows"]]
    return Leaderboard(
        format=FORMAT,
        title=title,
        about=list(about),
        models=list(dict.fromkeys([*ranked, *(card["name"] for card in cards)])),
        results=results,
        agreement=[found for a, b in combinations(results, 2) if (found := _agreement(a, b, results))],
        notices=_notices(cards),
    )


def _standings(protocol: str, cards: list[Scorecard]) -> Standings:
    first = cards[0]["results"][protocol]
    for card in cards:
        if card["results"][protocol]["signature"] != first["signature"]:
            raise InputError(
                f"{cards[0]['name']} and {card['name']} cannot be ranked together, as their signatures differ: "
                f"{first['signature']} and {card['results'][protocol]['signature']}. Score both alike."
            )
    cards = sorted(
        cards, key=lambda card: (-card["results"][protocol]["metrics"][first["headline"]], card["name"])
    )
    records = [card["results"][protocol] for card in cards]
    values = np.array([record["metrics"][first["headline"]] for record in records])
    draws = np.array([record["draws"] for record in records])
    p_values = paired_p_values(values, draws, cards[0]["images"])
    places = np.transpose(ranks(values, p_values)).tolist()
    rows = [
        {"name": card["name"], "value": value}
        | dict(
            zip(
                ("low", "high", "rank", "best_rank", "worst_rank"),
                (*interval(value, each), *place),
                strict=True,
            )
        )
        | {key: record[key] for key in ("metrics", "per_class") if key in record}
        for card, record, value, each, place in zip(
            cards, records, values.tolist(), draws, places, strict=True
        )
    ]
    tests = [
        {
            "a": rows[a]["name"],
            "b": rows[b]["name"],
            "p": float(p_values[a, b]),
            "different": bool(p_values[a, b] < LEVEL),
        }
        for a, b in combinations(range(len(rows)), 2)
    ]
    return Standings(signature=first["signature"], headline=first["headline"], rows=rows, tests=tests)


def _agreement(a: str, b: str, results: dict[str, Standings]) -> dict[str, Any] | None:
    under_a, under_b = ({row["name"]: row for row in results[protocol]["rows"]} for protocol in (a, b))
    names = [name for name in under_a if name in under_b]
    if len(names) < 2:
        return None
    swaps = [
        {
            "ahead": ahead,
            "behind": behind,
            "lead_a": under_a[ahead]["value"] - under_a[behind]["value"],
            "lead_b": under_b[ahead]["value"] - under_b[behind]["value"],
        }
        for ahead, behind in combinations(names, 2)
        if under_a[ahead]["rank"] < under_a[behind]["rank"]
        and under_b[ahead]["rank"] > under_b[behind]["rank"]
    ]
    tau = kendall_tau(*(np.array([rows[name]["rank"] for name in names]) for rows in (under_a, under_b)))
    return {"a": a, "b": b, "tau": tau, "swaps": swaps}


def _notices(cards: Sequence[Scorecard]) -> list[str]:
    """Each under its dump's name, but what all of several dumps share only once."""
    said = {}
    for card in cards:
        reasons: dict[str, list[str]] = {}
        for protocol, reason in card["not_applicable"].items():
            reasons.setdefault(reason, []).append(protocol)
        unscored = [
            f"Not scored under {', '.join(protocols)}: {reason}." for reason, protocols in reasons.items()
        ]
        said[card["name"]] = [*card["notices"], *unscored]
    first = next(iter(said.values()), [])
    shared = [notice for notice in first if len(said) > 1 and all(notice in each for each in said.values())]
    return [
        *shared,
        *(f"{name}: {notice}" for name, each in said.items() for notice in each if notice not in shared),
    ]
