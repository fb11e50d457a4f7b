"""All that a benchmark's tables need of one dump: its scorecard, audits and checked claims."""

from typing import Any

from harness.compare.audit import audit, losses
from harness.compare.claims import check_claim
from harness.compare.scorecard import scorecard
from harness.compare.swaps import audit_pairs
from harness.compare.tuning import MARK, at_best_cutoff, mark_as_tuned
from harness.errors import InputError
from harness.match.applicable import usual_protocols
from harness.overlap.scene import Scene
from harness.rules.protocol import Protocol, protocol
from harness.summarise.result import Result

Json = dict[str, Any]
IMAGES_PER_CAUSE = 3


def columns(dump: Json, scene: Scene) -> dict[str, Protocol]:
    """The leaderboard's protocols."""
    tuned = {name + MARK: protocol(name) for name in dump["tuned"]}
    named = dump["protocols"] or tuned
    plain = map(protocol, dump["protocols"]) if named else usual_protocols(scene)
    return {each.name: each for each in plain} | tuned


def all_protocols(dump: Json, scene: Scene) -> dict[str, Protocol]:
    """With those that only a claim names."""
    return columns(dump, scene) | {each["protocol"]: protocol(each["protocol"]) for each in dump["claims"]}


def dump_summary(
    dump: Json, scene: Scene, scored: dict[str, Result], reasons: dict[str, str]
) -> tuple[Json, dict[str, Result], dict[tuple[str, str], Any]]:
    """With the columns' results and their audits. `reasons` has the protocols that do not apply."""
    protocols = columns(dump, scene)
    results = {name: scored[name] for name in protocols if name in scored}
    tuned = {
        name: at_best_cutoff(result, protocols[name])
        for name, result in results.items()
        if name.endswith(MARK)
    }
    results |= tuned
    unscored = {name: reasons[name] for name in protocols if name in reasons}
    card = scorecard(dump["name"], results, unscored, dump["run"], scene)
    mark_as_tuned(card, protocols, tuned)
    if not card["results"]:
        name, reason = next(iter(card["not_applicable"].items()))
        raise InputError(f"no protocol of this benchmark applies. {name} does not: {reason}.")
    results = {name: results[name] for name in card["results"]}
    usable = {name: protocols[name] for name in results}
    pairs = dict.fromkeys([*((a, b) for a, b in dump["audits"]), *audit_pairs(usable)])
    audits = {(a, b): audit(results[a], results[b]) for a, b in pairs if a in results and b in results}
    first, result = next(iter(results.items()))
    summary = {
        "card": card,
        "protocols": list(protocols),
        "audits": [{"from": a, "to": b, **_brief(each)} for (a, b), each in audits.items()],
        "losses": {"protocol": first, **_brief(losses(result))} if result.ranking else None,
        "claims": [_checked(claim, scored, reasons) for claim in dump["claims"]],
    }
    return summary, results, audits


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
