"""Scores one dump, and keeps what the tables need apart from what only the report needs."""

import json
from pathlib import Path
from typing import Any

from harness.compare.audit import audit, losses
from harness.compare.claims import check_claim
from harness.compare.scorecard import score_where_possible, scorecard
from harness.compare.swaps import audit_pairs
from harness.compare.tuning import MARK, at_best_cutoff, mark_as_tuned
from harness.errors import InputError
from harness.files import write_whole
from harness.match.applicable import obstacle
from harness.match.ledger import merge
from harness.overlap.scene import Scene
from harness.present.report.view import DUMP_ROOM, model_view
from harness.rules.protocol import Protocol
from harness.summarise.result import Result
from harness.workflow.jobs import Job, stored
from harness.workflow.jobs.reading import all_protocols, columns, scene_in

IMAGES_PER_CAUSE = 3


def run(job: Job) -> dict[str, Any]:
    orders = job.orders
    scene, scored, reasons = _from_shards(job) if "split" in job.input else _whole(job)
    protocols = columns(job, scene)
    results = {name: scored[name] for name in protocols if name in scored}
    tuned = {
        name: at_best_cutoff(result, protocols[name])
        for name, result in results.items()
        if name.endswith(MARK)
    }
    results |= tuned
    unscored = {name: reasons[name] for name in protocols if name in reasons}
    card = scorecard(orders["name"], results, unscored, orders["run"], scene)
    mark_as_tuned(card, protocols, tuned)
    if not card["results"]:
        name, reason = next(iter(card["not_applicable"].items()))
        raise InputError(f"no protocol of this benchmark applies. {name} does not: {reason}.")
    results = {name: results[name] for name in card["results"]}
    usable = {name: protocols[name] for name in results}
    pairs = dict.fromkeys([*((a, b) for a, b in orders["audits"]), *audit_pairs(usable)])
    audits = {(a, b): audit(results[a], results[b]) for a, b in pairs if a in results and b in results}
    first, result = next(iter(results.items()))
    summary = {
        "card": card,
        "protocols": list(protocols),
        "audits": [{"from": a, "to": b, **_brief(each)} for (a, b), each in audits.items()],
        "losses": {"protocol": first, **_brief(losses(result))} if result.ranking else None,
        "claims": [_checked(claim, scored, reasons) for claim in orders["claims"]],
    }
    view = model_view(orders["name"], results, audits, DUMP_ROOM)
    write_whole(Path(job.output["view"]), json.dumps(view, allow_nan=False))
    return summary


def _whole(job: Job) -> tuple[Scene, dict[str, Result], dict[str, str]]:
    scene = scene_in(job)
    return scene, *score_where_possible(scene, all_protocols(job, scene))


def _from_shards(job: Job) -> tuple[Scene, dict[str, Result], dict[str, str]]:
    job.earlier("split")
    job.earlier("matched")
    job.data = job.records("split")[0]["data"]
    scene = stored.unpacked(*stored.load(Path(*job.input["folder"], "whole")))
    parts = [part for file in job.input["ledgers"] if (part := stored.load(Path(file)))]

    def merged(name: str, protocol: Protocol) -> Result:
        each = [(ledgers.pop(name), gt_rows, pred_rows) for ledgers, gt_rows, pred_rows in parts]
        return Result(scene, protocol, merge(each, len(scene.gt), len(scene.pred)))

    protocols = all_protocols(job, scene)
    reasons = {name: reason for name, each in protocols.items() if (reason := obstacle(scene, each.rules))}
    return (
        scene,
        {name: merged(name, each) for name, each in protocols.items() if name not in reasons},
        reasons,
    )


def _brief(account: Any) -> dict[str, Any]:
    """Image ids and amounts, but no shape: these files get published, and the data is other people's."""
    record: dict[str, Any] = account.to_dict(most_images=IMAGES_PER_CAUSE)
    for cause in record["causes"]:
        cause["images"] = {each["image"]: each["amount"] for each in cause["images"]}
    return record


def _checked(claim: dict[str, Any], scored: dict[str, Result], reasons: dict[str, str]) -> dict[str, Any]:
    name = claim["protocol"]
    if name in reasons:
        return {"fault": f"{name} does not apply: {reasons[name]}."}
    try:
        return check_claim(scored[name], claim["stated"])
    except InputError as error:
        return {"fault": str(error)}
