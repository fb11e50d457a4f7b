"""From each dump's summary to a benchmark's leaderboard, audits, checked claims and experiment."""

from dataclasses import dataclass, field
from typing import Any

from harness.compare.gate import gate
from harness.compare.leaderboard import Leaderboard, leaderboard, with_columns
from harness.compare.swaps import mean_audit, name_causes
from harness.errors import InputError

Json = dict[str, Any]
NOT_CHECKED = "not checked"
TUNED = "The score cut-off was tuned on the test set."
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
    worse: list[str] = field(default_factory=list)
    """The verdict of a gate that was not passed."""


def compiled(benchmark: Json, scored: list[Json]) -> Compiled:
    """`scored` has, for each run of the benchmark's models, its `result` or why it `failed`.

    A model fails with any of its runs, since the mean of the others would be another figure.
    """
    done = Compiled(benchmark["folder"], benchmark["title"])
    models = {model["name"]: model for model in benchmark["models"]}
    outcomes = list(zip(benchmark["models"], scored, strict=True))
    failed = {model["name"]: each["failed"] for model, each in outcomes if "failed" in each}
    runs: dict[str, list[Json]] = {name: [] for name in models if name not in failed}
    for model, each in outcomes:
        runs.get(model["name"], []).append(each.get("result", {}))
    summaries = {name: each[0] for name, each in runs.items()}
    done.failures += [f"{done.title}: {name} failed: {reason}" for name, reason in failed.items()]
    done.board = _board(benchmark, runs, failed)
    try:
        done.board = with_columns(done.board, benchmark["columns"])
        if benchmark["baseline"]:
            done.board["gate"] = gate(done.board, benchmark["baseline"])
    except InputError as error:
        done.failures.append(f"{done.title}: {error}")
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


def _board(benchmark: Json, runs: dict[str, list[Json]], failed: dict[str, str]) -> Leaderboard:
    about = dict.fromkeys(
        f"{model['name']}: {model['about']}" for model in benchmark["models"] if model["about"]
    )
    summaries = [summary for each in runs.values() for summary in each]
    protocols = dict.fromkeys(name for each in summaries for name in each["protocols"])
    cards = [each["card"] for each in summaries]
    board = leaderboard(benchmark["title"], cards, list(protocols), [*benchmark["about"], *about])
    audits: dict[tuple[str, str, str], list[Json]] = {}
    for summary in summaries:
        for each in summary["audits"]:
            audits.setdefault((summary["card"]["name"], each["from"], each["to"]), []).append(each)
    # A dump that a protocol cannot score may have other pairs than the rest.
    pairs = [
        pair
        for pair in dict.fromkeys(key[1:] for key in audits)
        if all((card["name"], *pair) in audits for card in cards if card["results"].keys() >= set(pair))
    ]
    name_causes(board, pairs, lambda *key: mean_audit(audits[key]))
    board["models"] += failed
    board["notices"][:0] = [
        f"{name}: failed, and has no score: {_headline(reason)}" for name, reason in failed.items()
    ]
    return board


def _headline(reason: str) -> str:
    """Later lines name this machine's folders, and are for the terminal."""
    return reason.partition("\n")[0]


def _claim_row(title: str, claim: Json, checked: dict[str, Any]) -> dict[str, Any]:
    remarks = [checked.get("fault"), claim["tuned"] and TUNED, claim.get("remark"), checked.get("remark")]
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
        "tuned": claim["tuned"],
        "remark": " ".join(filter(None, remarks)),
    }
