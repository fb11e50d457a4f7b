"""`harness.audit` and `harness.explain`."""

from collections.abc import Mapping
from html import escape
from typing import TYPE_CHECKING, Any

from harness.api.inputs import Inputs, Protocols, listed
from harness.api.scoring import Results
from harness.compare import audit as audits
from harness.compare import explain as explanations
from harness.errors import InputError
from harness.present.audits import audit_text, explanation_text
from harness.summarise.result import Result, evaluate

if TYPE_CHECKING:
    from pandas import DataFrame

IMAGES_SHOWN = 2


class Shown:
    """Prints as the command does, in a terminal and in a notebook."""

    def _text(self, markdown: bool) -> str:
        raise NotImplementedError

    def to_markdown(self) -> str:
        return self._text(markdown=True)

    def __repr__(self) -> str:
        return self._text(markdown=False)

    def _repr_html_(self) -> str:
        return f"<pre>{escape(repr(self))}</pre>"

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(repr(self))


class Audit(Shown, audits.Audit):
    def to_frame(self) -> "DataFrame":
        return _causes_frame(self.causes)

    def _text(self, markdown: bool) -> str:
        return audit_text(self.to_dict(IMAGES_SHOWN, describe=True), markdown=markdown)


class Losses(Shown, audits.Losses):
    def to_frame(self) -> "DataFrame":
        return _causes_frame(self.causes)

    def _text(self, markdown: bool) -> str:
        return audit_text({"losses": self.to_dict(IMAGES_SHOWN, describe=True)}, markdown=markdown)


class Explanation(Shown, dict[str, Any]):
    """The JSON of `harness explain`, less its command lines."""

    @property
    def matches(self) -> list[dict[str, Any]]:
        """The variants that give the claim, plainest first."""
        return self["matches"]

    def to_dict(self) -> dict[str, Any]:
        return dict(self)

    def _text(self, markdown: bool) -> str:
        return explanation_text(self, markdown=markdown)


def audit(
    gt: Any,
    pred: Any = None,
    protocols: Protocols = None,
    other: Protocols = None,
    *,
    other_gt: Any = None,
    **settings: Any,
) -> Audit | Losses:
    """Splits the gap between two figures for one dump into causes that add up to it.

    `audit(a, b)` takes two results, apart or as `score` returns them.
    `audit(gt, pred, "iou", "cleval")` scores under two protocols first, which
    may also come as a list, and `audit(gt, pred, "iou", other_gt=...)` against two ground truths.
    One result or protocol alone says where a detector loses mAP. The settings are those of `score`.
    """
    results: list[Result]
    if isinstance(gt, Result | Results):
        results = [*(gt.values() if isinstance(gt, Results) else [gt]), *([] if pred is None else [pred])]
        if (
            len(results) > 2
            or not isinstance(results[-1], Result)
            or protocols
            or other
            or other_gt is not None
            or settings
        ):
            raise InputError("Results are scored already. Give `audit` one or two of them, and nothing else.")
    else:
        named = [*listed(protocols), *listed(other)]
        if pred is None or not 0 < len(named) <= (2 if other_gt is None else 1):
            raise InputError(
                "An audit is of one change: give two results, or both sides and two protocols, or one and other_gt=."
            )
        results = []
        for truth in [gt] if other_gt is None else [gt, other_gt]:
            inputs = Inputs(truth, named, **settings)
            results += evaluate(inputs.scene(pred), inputs.named)
    if len(results) == 1:
        return Losses(**vars(audits.losses(*results)))
    return Audit(**vars(audits.audit(*results)))


def explain(
    gt: Any, pred: Any, claim: Mapping[str, object], protocols: Protocols = None, **settings: Any
) -> Explanation:
    """Finds the scoring variants that give published figures, such as `{"hmean": "81.00"}`.

    Give each figure as a text, since its printed digits count. `protocols` narrows the search to these and their
    departures. The settings are those of `score`.
    """
    if not isinstance(claim, Mapping):
        raise InputError('A claim is a dict of figures as printed, such as {"hmean": "81.00"}.')
    inputs = Inputs(gt, protocols, **settings)
    scene = inputs.scene(pred)
    record = explanations.explain(scene, claim, inputs.named)
    return Explanation(record, read=scene.readings, notices=[*scene.gt.notices, *scene.pred.notices])


def _causes_frame(causes: list[audits.Cause]) -> "DataFrame":
    import pandas as pd

    rows = [(each.name, each.amount, each.shape_count, len(each.images), each.about) for each in causes]
    return pd.DataFrame(rows, columns=["cause", "amount", "shapes", "images", "about"]).set_index("cause")
