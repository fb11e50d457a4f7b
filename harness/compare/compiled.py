"""From each dump's summary to a benchmark's leaderboard, audits, checked claims and experiment."""

from dataclasses import dataclass, field
from typing import Any

from harness.compare.leaderboard import Leaderboard, leaderboard
from harness.compare.swaps import name_causes

Json = dict[str, Any]
NOT_CHECKED = "not checked"
EXPERIMENT = (
    "The ground truth, damaged in one way at a time, is scored against itself, after the experiment in the "
    "CLEval paper (Baek et al., 2020). The damage is our own, and no match with its table is claimed."
)


@dataclass
class Compiled:
    folder: str
    title: str
    board: Leaderboard | None = None
    audits: dict[str, Any] = field(default_factory=dict)
    """By model: its `audits`, and for objects its `losses`."""
    claims: list[dict[str, Any]] = field(default_factory=list)
    experiment: dict[str, Any] | None = None
    failures: list[str] = field(default_factory=list)


def compiled(benchmark: Json, scored: list[Json]) -> Compiled:
    """`scored` has, for each of the benchmark's models, its `result` or why it `failed`."""
    done = Compiled(benchmark["folder"], benchmark["title"])
    models = {model["name"]: model for model in benchmark["models"]}
    outcomes = dict(zip(models, scored, strict=True))
    failed = {name: each["failed"] for name, each in outcomes.items() if "failed" in each}
    summaries = {name: each["result"] for name, each in outcomes.items() if name not in failed}
    done.failures += [f"{done.title}: {name} failed: {reason}" for name, reason in failed.items()]
    done.board = _board(benchmark, summaries, failed)
    done.audits = {
        name: {key: summaries[name][key] for key in ("audits", "losses")}
        for name in done.board["models"]
        if name in summaries
    }
    for name, model in models.items():
        for number, claim in enumerate(model["claims"]):
            checked = {"fault": "The dump failed."} if name in failed else summaries[name]["claims"][number]
            done.claims.append(_claim_row(done.title, claim, checked))
            if "fault" in checked and name not in failed:
                done.failures.append(
                    f"{done.title}: a claim for {name} cannot be checked: {checked['fault']}"
                )
    return done


def compiled_experiment(benchmark: Json, scored: Json) -> Compiled:
    done = Compiled(benchmark["folder"], benchmark["title"])
    if "failed" in scored:
        done.failures.append(f"{done.title}: the perturbations failed: {scored['failed']}")
    else:
        about = " ".join([EXPERIMENT, *benchmark["about"]])
        done.experiment = {"title": done.title, "about": about, **scored["result"]}
    return done


def _board(benchmark: Json, summaries: dict[str, Any], failed: dict[str, str]) -> Leaderboard:
    about = [f"{model['name']}: {model['about']}" for model in benchmark["models"] if model["about"]]
    protocols = dict.fromkeys(name for each in summaries.values() for name in each["protocols"])
    cards = [each["card"] for each in summaries.values()]
    board = leaderboard(benchmark["title"], cards, list(protocols), [*benchmark["about"], *about])
    audits = {(name, a["from"], a["to"]): a for name, each in summaries.items() for a in each["audits"]}
    # A dump that a protocol cannot score may have other pairs than the rest.
    pairs = [
        pair
        for pair in dict.fromkeys(key[1:] for key in audits)
        if all((card["name"], *pair) in audits for card in cards if card["results"].keys() >= set(pair))
    ]
    name_causes(board, pairs, lambda *key: audits[key])
    board["models"] += failed
    board["notices"][:0] = [
        f"{name}: failed, and has no score: {_headline(reason)}" for name, reason in failed.items()
    ]
    return board


def _headline(reason: str) -> str:
    """Later lines name this machine's folders, and are for the terminal."""
    return reason.partition("\n")[0]


def _claim_row(title: str, claim: Json, checked: dict[str, Any]) -> dict[str, Any]:
    unchecked = {name: {"stated": stated, "verdict": NOT_CHECKED} for name, stated in claim["stated"].items()}
    return {
        "benchmark": title,
        "model": claim["model"],
        "protocol": claim["protocol"],
        "signature": checked.get("signature", ""),
        "source": claim["source"],
        "figures": [
            {
                "name": name,
                "stated": each["stated"],
                "measured": each.get("rounded") or "-",
                "value": each.get("measured"),
                "verdict": each["verdict"],
            }
            for name, each in checked.get("figures", unchecked).items()
        ],
        "verdict": checked.get("verdict", NOT_CHECKED),
        "remark": " ".join(filter(None, [checked.get("fault"), claim.get("remark"), checked.get("remark")])),
    }
