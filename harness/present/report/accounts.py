"""Audits and losses for scripts/audits.js: causes, each with the images and shapes behind it."""

from collections.abc import Mapping
from typing import Any

from harness.compare.audit import Audit, losses
from harness.present.report.pictures import Pictures
from harness.rules.protocol import spell
from harness.summarise.result import Result

IMAGES_PER_CAUSE = 40
TOLD_OF_A_CAUSE: tuple[str, ...] = ("name", "about", "amount", "recall", "precision")

Account = dict[str, Any]
"""Its `a` and `b` name the protocols. Losses have no `b`."""


def audit_accounts(audits: Mapping[tuple[str, str], Audit]) -> list[Account]:
    """The audit with most causes has most to tell, and comes first."""
    return [
        each.to_dict(IMAGES_PER_CAUSE) | {"a": a, "b": b}
        for (a, b), each in sorted(audits.items(), key=lambda pair: -len(pair[1].causes))
    ]


def losses_account(protocol: str, result: Result) -> Account:
    return losses(result).to_dict(IMAGES_PER_CAUSE) | {"a": protocol, "b": None}


def packed_account(account: Account, pictures: Pictures) -> Account:
    return account | {"causes": [_packed_cause(cause, pictures) for cause in account["causes"]]}


def _packed_cause(cause: dict[str, Any], pictures: Pictures) -> dict[str, Any]:
    images = [
        [
            pictures.places[image["image"]],
            round(image["amount"], 6),
            pictures.gt_row[image["gt"]].tolist(),
            pictures.pred_row[image["pred"]].tolist(),
        ]
        for image in cause["images"]
        if image["image"] in pictures.places
    ]
    told = {key: cause[key] for key in TOLD_OF_A_CAUSE if key in cause}
    if rules := cause.get("rules"):
        told["rules"] = [[rule, spell(values["a"]), spell(values["b"])] for rule, values in rules.items()]
    return told | {"of": cause["image_count"], "kept": len(images), "images": pictures.columns.record(images)}
