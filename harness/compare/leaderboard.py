"""Ranks scorecards under each protocol. docs/leaderboards.md describes the JSON that this builds."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any, NotRequired, TypedDict

import numpy as np

from harness.compare.agreement import agreement
from harness.compare.columns import chosen_columns
from harness.compare.runs import Estimate, Record
from harness.compare.scorecard import Scorecard, on_equal_terms
from harness.compare.significance import paired_p_values, ranks
from harness.errors import InputError
from harness.summarise.intervals import LEVEL

FORMAT = 1


class Standings(TypedDict):
    signature: str
    headline: str
    lower_is_better: bool
    rows: list[dict[str, Any]]
    tests: list[dict[str, Any]]


class Gate(TypedDict):
    baseline: str
    passed: bool
    checks: list[dict[str, Any]]
    """For each other model and protocol: `model`, `protocol`, `headline`, `value`, `baseline`, `p` and `worse`."""


class Leaderboard(TypedDict):
    format: int
    title: str
    about: list[str]
    """Paragraphs on where the data and the dumps come from."""
    models: list[str]
    """Best first under the first protocol."""
    results: dict[str, Standings]
    agreement: list[dict[str, Any]]
    tests_cover: str
    """What the intervals and tests do and do not allow for."""
    notices: list[str]
    read: NotRequired[dict[str, Any]]
    """How the `gt` was read, and under `pred` each dump."""
    columns: NotRequired[list[str]]
    """The figures that its tables show, in place of each protocol's headline."""
    gate: NotRequired[Gate]


def leaderboard(
    title: str,
    cards: Sequence[Scorecard],
    protocols: Sequence[str],
    about: Sequence[str] = (),
    columns: Sequence[str] = (),
) -> Leaderboard:
    """Cards of one name are the runs of one model. A protocol that applies to no model gets only a notice."""
    models: dict[str, dict[str, Scorecard]] = {}
    for card in on_equal_terms(cards):
        if models.setdefault(card["name"], {}).setdefault(card.get("run", ""), card) is not card:
            raise InputError(f"Two dumps are called {card['name']!r}. Give each its own name.")
    results = {}
    for protocol in protocols:
        records = {
            name: {run: card["results"][protocol] for run, card in runs.items()}
            for name, runs in models.items()
            if all(protocol in card["results"] for card in runs.values())
        }
        if records:
            results[protocol] = _standings(records, max(card["images"] for card in cards))
    ranked = [row["name"] for standings in results.values() for row in standings["rows"]]
    board = Leaderboard(
        format=FORMAT,
        title=title,
        about=list(about),
        models=list(dict.fromkeys([*ranked, *models])),
        results=results,
        agreement=[
            {"a": a, "b": b} | found
            for a, b in combinations(results, 2)
            if (found := agreement(results[a], results[b]))
        ],
        tests_cover=_cover([len(runs) for runs in models.values()]),
        notices=_shared_once(
            {
                name: _shared_once({run: _notices(card) for run, card in runs.items()}, alone=len(runs) == 1)
                for name, runs in models.items()
            }
        ),
        read=_readings(models),
    )
    return with_columns(board, columns)


def _readings(models: Mapping[str, Mapping[str, Scorecard]]) -> dict[str, Any]:
    dumps = {
        f"{name}: {run}" if len(runs) > 1 else name: card.get("read", {})
        for name, runs in models.items()
        for run, card in runs.items()
    }
    gt = next((each.get("gt") for each in dumps.values()), None)
    return {"gt": gt, "pred": {name: each.get("pred") for name, each in dumps.items()}}


def with_columns(board: Leaderboard, columns: Sequence[str]) -> Leaderboard:
    if not columns:
        return board
    chosen_columns(board["results"], columns)
    return {**board, "columns": list(columns)}


def _standings(records: Mapping[str, Mapping[str, Record]], images: int) -> Standings:
    (first_name, first), *rest = [(name, each) for name, runs in records.items() for each in runs.values()]
    for name, record in rest:
        if record["signature"] != first["signature"]:
            raise InputError(
                f"{first_name} and {name} cannot be ranked together, as their signatures differ: "
                f"{first['signature']} and {record['signature']}. Score both alike."
            )
    headline, lower = first["headline"], first["lower_is_better"]
    sign = -1 if lower else 1
    estimates = {name: Estimate(runs, headline) for name, runs in records.items()}
    names = sorted(estimates, key=lambda name: (-sign * estimates[name].value, name))
    merit, draws, doubts = (
        np.array([getattr(estimates[name], key) for name in names]) for key in ("value", "draws", "run_doubt")
    )
    p_values = paired_p_values(merit, draws, images, doubts)
    rows = [
        {"name": name}
        | dict.fromkeys(("value", "low", "high"))
        | dict(zip(("rank", "best_rank", "worst_rank"), places, strict=True))
        | estimates[name].summary()
        | _slices(estimates[name])
        for name, places in zip(names, np.transpose(ranks(sign * merit, p_values)).tolist(), strict=True)
    ]
    tests = [
        {"a": names[a], "b": names[b], "p": float(p_values[a, b]), "different": bool(p_values[a, b] < LEVEL)}
        for a, b in combinations(range(len(names)), 2)
    ]
    return Standings(
        signature=first["signature"], headline=headline, lower_is_better=lower, rows=rows, tests=tests
    )


def _slices(whole: Estimate) -> dict[str, Any]:
    def summary(slicing: str, group: str, first: Record) -> dict[str, Any]:
        runs = {run: record["slices"][slicing][group] for run, record in whole.runs.items()}
        estimates = {
            name: Estimate({run: each | each["drawn"][name] for run, each in runs.items()}, name)
            for name in first["drawn"]
            if all(name in each["drawn"] for each in runs.values())
        }
        intervals = {name: None for name, value in first["metrics"].items() if not isinstance(value, int)} | {
            name: each.interval and list(each.interval) for name, each in estimates.items()
        }
        undefined = dict.fromkeys(("value", "low", "high")) | {"metrics": first["metrics"]}
        return (
            {key: first[key] for key in ("signature", "images")}
            | (estimates[whole.headline].summary() if whole.headline in estimates else undefined)
            | {"intervals": intervals}
        )

    slices = {
        slicing: {group: summary(slicing, group, record) for group, record in groups.items()}
        for slicing, groups in next(iter(whole.runs.values())).get("slices", {}).items()
    }
    return {"slices": slices} if slices else {}


def _cover(runs: list[int]) -> str:
    images = "Intervals and tests cover the choice of test images"
    if max(runs, default=1) == 1:
        return f"{images}. They do not cover the randomness of training, since each model is one run."
    if min(runs) > 1:
        return (
            f"{images} and the spread between each model's runs. They do not cover what all its runs share."
        )
    return f"{images}, and the spread between runs where a model has several. For one run they do not cover training."


def _notices(card: Scorecard) -> list[str]:
    reasons: dict[str, list[str]] = {}
    for protocol, reason in card["not_applicable"].items():
        reasons.setdefault(reason, []).append(protocol)
    unscored = [f"Not scored under {', '.join(names)}: {reason}." for reason, names in reasons.items()]
    return [*card["notices"], *unscored]


def _shared_once(said: Mapping[str, list[str]], *, alone: bool = False) -> list[str]:
    """Each notice under its owner's name, but what all of several share only once. One `alone` needs no name."""
    first = next(iter(said.values()), [])
    shared = [
        notice
        for notice in first
        if (alone or len(said) > 1) and all(notice in each for each in said.values())
    ]
    return [
        *shared,
        *(f"{name}: {notice}" for name, each in said.items() for notice in each if notice not in shared),
    ]
