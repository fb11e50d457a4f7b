"""A result as pandas tables."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from harness.arrays import Floats, Ints, count_by, offsets, order_by
from harness.match.ledger import Entries, Ledger, Outcome
from harness.overlap.scene import Scene
from harness.rules.family import Rules
from harness.shapes import Shapes
from harness.summarise import classes
from harness.summarise.cutoffs import Curve
from harness.summarise.reasons import told

if TYPE_CHECKING:
    from pandas import DataFrame

    from harness.summarise.result import Result


def figures(results: Mapping[str, "Result"]) -> "DataFrame":
    import pandas as pd

    return pd.DataFrame([each.metrics for each in results.values()], pd.Index(list(results), name="protocol"))


def as_html(results: Mapping[str, "Result"]) -> str:
    """For a notebook: the figures, then the signatures and the notices."""
    from html import escape

    notices = dict.fromkeys(notice for each in results.values() for notice in each.notices)
    remarks = "\n".join([*(each.signature for each in results.values()), *notices])
    table = figures(results).to_html(na_rep="", float_format="{:.4f}".format)
    return f"{table}<pre>{escape(remarks)}</pre>"


def per_image(scene: Scene, columns: dict[str, Floats]) -> "DataFrame":
    return _frame({"image": scene.images} | columns).set_index("image")


def per_class(rows: dict[str, classes.ClassRow]) -> "DataFrame":
    """Empty for text, which has no classes."""
    columns = {
        name: np.array([row[name] for row in rows.values()], int if name in classes.COUNTS else float)
        for name in classes.COLUMNS
    }
    return _frame({"class": list(rows)} | columns).set_index("class")


def confusion(names: list[str], cells: Ints) -> "DataFrame":
    import pandas as pd

    matrix = np.zeros((len(names), len(names)), np.int64)
    matrix[cells[:, 0], cells[:, 1]] = cells[:, 2]
    return pd.DataFrame(matrix, pd.Index(names, name="truth"), pd.Index(names, name="predicted"))


def character_confusions(rows: list[tuple[str, str, int]]) -> "DataFrame":
    return _frame({name: [row[at] for row in rows] for at, name in enumerate(("truth", "read", "count"))})


def per_slice(slices: dict[str, dict[str, Any]]) -> "DataFrame":
    """From the `slices` of a result's JSON."""
    import pandas as pd

    rows = [
        {"slicing": slicing, "group": group}
        | {key: record[key] for key in ("images", "value", "low", "high")}
        | record["metrics"]
        | {
            f"{name} {end}": value
            for name, ends in record["intervals"].items()
            for end, value in zip(("low", "high"), ends or (np.nan, np.nan), strict=True)
        }
        | {"signature": record["signature"]}
        for slicing, groups in slices.items()
        for group, record in groups.items()
    ]
    return pd.DataFrame(rows).set_index(["slicing", "group"])


def per_shape(scene: Scene, ledger: Ledger, rules: Rules) -> "DataFrame":
    """The ground truth's rows, then the predictions'. `matches` and `partner` hold index values of this table."""
    gt = _side("gt", scene.gt, ledger.gt, ledger.match_gt, ledger.match_pred + len(scene.gt))
    pred = _side("pred", scene.pred, ledger.pred, ledger.match_pred, ledger.match_gt)
    for side, why, first in zip((gt, pred), told(scene, ledger, rules), (len(scene.gt), 0), strict=True):
        partner = [None if row < 0 else first + row for row in why.partner.tolist()]
        side |= {"reason": why.reason, "why": why.why, "partner": partner, "measured": why.measured.tolist()}
    return _frame({name: [*gt[name], *pred[name]] for name in gt}).astype({"partner": "Int64"})


def per_cutoff(curve: Curve, class_curves: dict[str, Curve]) -> "DataFrame":
    """The curve over all shapes, whose `class` is missing; then each class's."""
    import pandas as pd

    curves = [(None, curve), *class_curves.items()]
    return pd.concat([_frame({"class": name, **each.columns()}) for name, each in curves], ignore_index=True)


def _side(name: str, shapes: Shapes, entries: Entries, own: Ints, other: Ints) -> dict[str, Any]:
    labels = [outcome.label for outcome in Outcome]
    return {
        "side": [name] * len(shapes),
        "image": [shapes.images[index] for index in shapes.image.tolist()],
        "label": shapes.texts,
        "score": [np.nan] * len(shapes) if shapes.score is None else shapes.score.tolist(),
        "outcome": [labels[code] for code in entries.outcome.tolist()],
        "credit": entries.credit.tolist(),
        "weight": entries.weight.tolist(),
        "matches": _runs(other[order_by(own)].tolist(), offsets(count_by(own, len(shapes)))),
        "points": _runs(shapes.xy.ravel().tolist(), 2 * shapes.start),
    }


def _runs(values: list[Any], start: Ints) -> list[list[Any]]:
    return [values[first:end] for first, end in zip(start[:-1].tolist(), start[1:].tolist(), strict=True)]


def _frame(columns: dict[str, Any]) -> "DataFrame":
    import pandas as pd  # Takes longer to import than a benchmark takes to score.

    return pd.DataFrame(columns)
