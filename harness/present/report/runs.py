"""A model of several runs is ranked by their mean, and shown in detail by the first."""

from harness.compare.leaderboard import Leaderboard


def run_names(board: Leaderboard, model: str) -> list[str]:
    """Empty for a model of one run."""
    rows = (row for standings in board["results"].values() for row in standings["rows"])
    return next((list(row["runs"]) for row in rows if row["name"] == model and "runs" in row), [])


def dump_name(board: Leaderboard, model: str) -> str:
    runs = run_names(board, model)
    return f"{model} (the first of {len(runs)} runs)" if runs else model
