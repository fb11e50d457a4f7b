"""What the score jobs left for the plots and the report."""

from typing import Any

from harness.workflow.files import read_json
from harness.workflow.orders import Orders, beside, failure


def views(orders: Orders, folder: str, ranked: list[str]) -> list[Any]:
    """Of one benchmark's models, in the leaderboard's order, less those that failed."""
    [benchmark] = (each for each in orders["benchmarks"] if each["folder"] == folder)
    records = {model["name"]: model["record"] for model in benchmark["models"]}
    return [read_json(beside(records[name], "view")) for name in ranked if not failure(records[name])]
