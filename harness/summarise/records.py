"""The parts of a result's JSON that come on request."""

from typing import TYPE_CHECKING, Any

from harness.summarise.cutoffs import Curve

if TYPE_CHECKING:
    from harness.summarise.result import Result


def curves(result: "Result") -> dict[str, Any]:
    best = result.best_cutoff
    record: dict[str, Any] = {
        "best_cutoff": best and {**best, "tuned_on": "the test set"},
        "curve": _listed(result.curve) | {"thinned": result.curve.thinned},
    }
    if result.ranking:
        record["class_curves"] = {name: _listed(curve) for name, curve in result.class_curves.items()}
    return record


def confusion(result: "Result") -> dict[str, Any]:
    if result.ranking:
        return {"confusion": result.confused().to_dict(list(result.class_ap))}
    if result.protocol.rules.reads_text:
        return {"character_confusions": list(map(list, result.character_confusions))}
    return {}


def slices(result: "Result") -> dict[str, dict[str, Any]]:
    def record(each: "Result") -> dict[str, Any]:
        low, high = each.intervals[each.protocol.rules.headline] or (None, None)
        return (
            {"signature": each.signature, "images": len(each.scene.images), "value": each.value}
            | {"low": low, "high": high, "metrics": each.metrics}
            | {"intervals": {name: ends and list(ends) for name, ends in each.intervals.items()}}
        )

    return {
        slicing: {group: record(each) for group, each in groups.items()}
        for slicing, groups in result.slices.items()
    }


def _listed(curve: Curve) -> dict[str, Any]:
    return {name: column.tolist() for name, column in curve.columns().items()}
