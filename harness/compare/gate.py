"""Whether any model is significantly worse than a baseline, by the leaderboard's own tests."""

from harness.compare.leaderboard import Gate, Leaderboard
from harness.errors import InputError, did_you_mean


def gate(board: Leaderboard, baseline: str) -> Gate:
    """A model that cannot be held against the baseline never passes unseen: that is an error."""
    if baseline not in board["models"]:
        raise InputError(
            f"There is no model {baseline!r} to be the baseline.{did_you_mean(baseline, board['models'])}"
        )
    others = [model for model in board["models"] if model != baseline]
    checks, unchecked = [], []
    for protocol, standings in board["results"].items():
        values = {row["name"]: row["value"] for row in standings["rows"]}
        if baseline in values:
            unchecked += [(model, protocol) for model in others if model not in values]
        for test in standings["tests"]:
            if baseline in (test["a"], test["b"]):
                model = test["b"] if test["a"] == baseline else test["a"]
                checks.append(
                    {"model": model, "protocol": protocol, "headline": standings["headline"]}
                    | {"value": values[model], "baseline": values[baseline], "p": test["p"]}
                    | {"worse": test["different"] and model == test["b"]}
                )
    passed = not any(check["worse"] for check in checks)
    for model, protocol in unchecked if passed else ():
        raise InputError(
            f"{model} has no score under {protocol}, where the baseline has, so it cannot pass. "
            "Mend the dump, or choose only protocols that apply to both."
        )
    if not checks:
        raise InputError("A gate needs the baseline and another dump, scored under one protocol.")
    return Gate(baseline=baseline, passed=passed, checks=checks)
