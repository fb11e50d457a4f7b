"""A leaderboard as rows of plain text, which each output format then escapes and lays out."""

from collections.abc import Callable
from typing import Any, NamedTuple

from harness.compare.leaderboard import Leaderboard
from harness.present.terminal import percent, table, wrapped
from harness.summarise.bootstrap import DRAWS

NOT_SCORED = "n/a"


class Table(NamedTuple):
    caption: str
    header: list[str]
    rows: list[list[str]]
    text_columns: int = 1


def scores(board: Leaderboard) -> Table:
    figures = " or ".join(dict.fromkeys(standings["headline"] for standings in board["results"].values()))
    return _side_by_side(
        board, f"{figures} in percent (rank)", lambda row: f"{percent(row['value'])} ({row['rank']})"
    )


def intervals(board: Leaderboard) -> Table:
    caption = (
        f"95% interval from {DRAWS:,} resamples of the images (the ranks that paired tests cannot rule out)"
    )
    return _side_by_side(
        board, caption, lambda row: f"{100 * row['low']:.1f}-{100 * row['high']:.1f} ({tied_ranks(row)})"
    )


def agreement(board: Leaderboard) -> Table:
    tau = {(pair["a"], pair["b"]): pair["tau"] for pair in board["agreement"]}
    names = list(board["results"])
    rows = [
        [b, *("" if tau.get((a, b)) is None else f"{tau[a, b]:.2f}" for a in names[:-1])] for b in names[1:]
    ]
    return Table(
        "Rank agreement between protocols (Kendall's tau)", ["protocol", *names[:-1]], rows if tau else []
    )


def swaps(board: Leaderboard) -> Table:
    rows = [
        [
            f"{pair['a']} to {pair['b']}",
            swap["ahead"],
            swap["behind"],
            swap.get("cause") or "",
            *(_signed(swap.get(key)) for key in ("amount", "lead_a", "lead_b")),
        ]
        for pair in board["agreement"]
        for swap in pair["swaps"]
    ]
    header = ["protocols", "model", "falls behind", "main cause", "its points", "lead before", "lead after"]
    return Table("Models that swap places", header, rows, text_columns=4)


def tied_ranks(row: dict[str, Any]) -> str:
    best, worst = row["best_rank"], row["worst_rank"]
    return str(best) if best == worst else f"{best}-{worst}"


def leaderboard_text(board: Leaderboard) -> str:
    """For the terminal."""
    tables = [each for each in (scores(board), intervals(board), agreement(board)) if each.rows]
    blocks = [f"{wrapped(each.caption)}\n{table(*each[1:])}" for each in tables]
    if lines := [
        wrapped(
            f"{pair}: {ahead} goes from {before} to {after} on {behind}"
            + f"; main cause: {cause} ({points})" * bool(cause)
        )
        for pair, ahead, behind, cause, points, before, after in swaps(board).rows
    ]:
        blocks.append("\n".join([swaps(board).caption, *lines]))
    return "\n\n".join([*blocks, "\n".join(wrapped(each["signature"]) for each in board["results"].values())])


def _side_by_side(board: Leaderboard, caption: str, cell: Callable[[dict[str, Any]], str]) -> Table:
    columns = [
        {row["name"]: cell(row) for row in standings["rows"]} for standings in board["results"].values()
    ]
    rows = [[model, *(column.get(model, NOT_SCORED) for column in columns)] for model in board["models"]]
    return Table(caption, ["model", *board["results"]], rows)


def _signed(fraction: float | None) -> str:
    return "" if fraction is None else f"{100 * fraction:+.2f}"
