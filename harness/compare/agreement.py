"""How far two protocols rank the models alike, and which models swap places."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np

from harness.compare.significance import kendall_tau


def agreement(a: Mapping[str, Any], b: Mapping[str, Any]) -> dict[str, Any] | None:
    """Between two protocols' standings. A lead is positive for the better model, whichever way the figure runs."""
    under_a, under_b = ({row["name"]: row for row in each["rows"]} for each in (a, b))
    names = [name for name in under_a if name in under_b]
    if len(names) < 2:
        return None
    sign_a, sign_b = (-1 if each["lower_is_better"] else 1 for each in (a, b))
    sure_a, sure_b = (
        {(test["a"], test["b"]) for test in each["tests"] if test["different"]} for each in (a, b)
    )
    swaps = [
        {
            "ahead": ahead,
            "behind": behind,
            "lead_a": sign_a * (under_a[ahead]["value"] - under_a[behind]["value"]),
            "lead_b": sign_b * (under_b[ahead]["value"] - under_b[behind]["value"]),
            "supported": (ahead, behind) in sure_a and (behind, ahead) in sure_b,
        }
        for ahead, behind in combinations(names, 2)
        if under_a[ahead]["rank"] < under_a[behind]["rank"]
        and under_b[ahead]["rank"] > under_b[behind]["rank"]
    ]
    tau = kendall_tau(*(np.array([rows[name]["rank"] for name in names]) for rows in (under_a, under_b)))
    return {"tau": tau, "swaps": swaps}
