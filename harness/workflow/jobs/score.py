"""Scores one dump, and keeps what the tables need apart from what only the report needs."""

from pathlib import Path
from typing import Any

from harness.compare.audit import audit, losses
from harness.compare.claims import check_claim
from harness.compare.scorecard import score_where_possible, scorecard
from harness.compare.swaps import audit_pairs
from harness.errors import InputError
from harness.match.applicable import obstacle
from harness.match.ledger import merge
from harness.overlap.scene import Scene
from harness.present.report.view import model_view
from harness.rules.protocol import Protocol
from harness.summarise.result import Result
from harness.workflow import stored
from harness.workflow.choosing import all_protocols, columns
from harness.workflow.files import read_json, write_json
from harness.workflow.orders import Orders, beside, require
from harness.workflow.reading import scene_in

ROOM = 700_000
"""A dump's bytes in the report. Fixed, since a share of the page would have a new model rescore the others."""
IMAGES_PER_CAUSE = 3


def run(orders: Orders, record: Path) -> list[Path]:
    scene, scored, reasons = _from_shards(orders) if "split" in orders else _whole(orders)
    protocols = columns(orders, scene)
    results = {name: scored[name] for name in protocols if name in scored}
    card = scorecard(orders["name"], results, {name: reasons[name] for name in protocols if name in reasons})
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
    view = model_view(orders["name"], results, audits, ROOM)
    return [write_json(beside(record, "summary"), summary), write_json(beside(record, "view"), view)]


def _whole(orders: Orders) -> tuple[Scene, dict[str, Result], dict[str, str]]:
    scene = scene_in(orders)
    return scene, *score_where_possible(scene, all_protocols(orders, scene))


def _from_shards(orders: Orders) -> tuple[Scene, dict[str, Result], dict[str, str]]:
    require(orders["split"], *orders["parts"])
    scene = stored.unpacked(stored.load(beside(orders["split"], "whole.npz")))
    parts = [stored.load(Path(file)) for part in orders["parts"] for file in read_json(part)["files"]]

    def merged(name: str, protocol: Protocol) -> Result:
        each = [(ledgers.pop(name), gt_rows, pred_rows) for ledgers, gt_rows, pred_rows in parts]
        return Result(scene, protocol, merge(each, len(scene.gt), len(scene.pred)))

    protocols = all_protocols(orders, scene)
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


def _checked(claim: Orders, scored: dict[str, Result], reasons: dict[str, str]) -> dict[str, Any]:
    name = claim["protocol"]
    if name in reasons:
        return {"fault": f"{name} does not apply: {reasons[name]}."}
    try:
        return check_claim(scored[name], claim["stated"])
    except InputError as error:
        return {"fault": str(error)}
