"""A leaderboard as rows of plain text, which each output format then escapes and lays out."""

from collections.abc import Iterator
from typing import Any

from harness.compare.columns import chosen_columns
from harness.compare.leaderboard import Gate, Leaderboard, Standings
from harness.present.tables import Bold, Heading, Table, span
from harness.present.terminal import percent, wrapped
from harness.summarise.bootstrap import DRAWS
from harness.summarise.intervals import NO_INTERVAL

NOT_SCORED = "n/a"
TIED = "†"
MOST_SWAPS = 10

Row = dict[str, Any]


def scores(board: Leaderboard, *, marked: bool = False, ranked: bool = True) -> Table:
    """The headline figures, or the board's `columns`. `marked` sets the best in bold and marks ties with it."""
    results, asked = board["results"], board.get("columns", [])
    columns = chosen_columns(results, asked)
    ranked &= not asked
    cells = [_figures(results[protocol], key, marked, ranked) for protocol, _, key in columns]
    header = [
        (Heading(protocol, name) if len(results) > 1 else name) if asked else protocol
        for protocol, name, _ in columns
    ]
    figures = " or ".join(dict.fromkeys(each["headline"] for each in results.values()))
    caption = f"{', '.join(results)}, in percent" if asked else f"{figures} in percent" + " (rank)" * ranked
    if lower := [protocol for protocol, each in results.items() if each["lower_is_better"]]:
        caption += f". Lower is better under {', '.join(lower)}"
    if runs := sorted(
        {len(row["runs"]) for each in results.values() for row in each["rows"] if "runs" in row}
    ):
        caption += f". Mean ± standard deviation of {' or '.join(map(str, runs))} runs"
    if marked and len(board["models"]) > 1:
        caption += f". The best is in bold, and {TIED} marks {figures} that the tests cannot tell from it"
    return _side_by_side(board, caption, header, cells)


def _figures(standings: Standings, key: str, marked: bool, ranked: bool) -> dict[str, str]:
    rows = standings["rows"]
    fractions = [value for row in rows if isinstance(value := row["metrics"].get(key), float)]
    best = (min if standings["lower_is_better"] else max)(fractions, default=None)
    tied = {
        test["b"] for test in standings["tests"] if test["a"] == rows[0]["name"] and not test["different"]
    }

    def cell(row: Row) -> str:
        value, sd = row["metrics"].get(key), row.get("metrics_sd", {}).get(key)
        if isinstance(value, int):
            return f"{value:,}"
        text = percent(value) + ("" if sd is None else f" ± {percent(sd)}")
        is_best = marked and len(rows) > 1 and value is not None and abs(value - best) < 1e-12
        text += TIED * (marked and not is_best and key == standings["headline"] and row["name"] in tied)
        text += f" ({row['rank']})" * ranked
        return Bold(text) if is_best else text

    return {row["name"]: cell(row) for row in rows}


def intervals(board: Leaderboard) -> Table:
    caption = (
        f"95% interval from {DRAWS:,} resamples of the images (the ranks that paired tests cannot rule out)"
    )
    if any(row["low"] is None for each in board["results"].values() for row in each["rows"]):
        caption += f". {NO_INTERVAL}"
    cells = [
        {row["name"]: f"{span(row['low'], row['high'])} ({tied_ranks(row)})" for row in each["rows"]}
        for each in board["results"].values()
    ]
    return _side_by_side(board, caption, list(board["results"]), cells)


def slices(board: Leaderboard) -> Iterator[Table]:
    """A table for each slicing and each figure of `scores`."""

    def cell(group: Row, key: str) -> str:
        value, sd, ends = (
            group["metrics"].get(key),
            group.get("metrics_sd", {}).get(key),
            group["intervals"].get(key),
        )
        text = f"{value:,}" if isinstance(value, int) else percent(value)
        return text + ("" if sd is None else f" ± {percent(sd)}") + (f" ({span(*ends)})" if ends else "")

    for protocol, name, key in chosen_columns(board["results"], board.get("columns", [])):
        rows = board["results"][protocol]["rows"]
        for slicing, groups in rows[0].get("slices", {}).items():
            caption = f"{name} under {protocol} by {slicing} (95% interval)"
            defined = [group for group in groups.values() if isinstance(group["metrics"].get(key), float)]
            if not all(group["intervals"].get(key) for group in defined):
                caption += f". {NO_INTERVAL}"
            header = [
                f"{label} ({group['images']:,} image{'s' * (group['images'] != 1)})"
                for label, group in groups.items()
            ]
            cells = [
                {row["name"]: cell(row["slices"][slicing][group], key) for row in rows} for group in groups
            ]
            yield _side_by_side(board, caption, header, cells)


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
    """Those that the tests support under both protocols, and each two models only once."""
    every = [(pair, swap) for pair in board["agreement"] for swap in pair["swaps"]]
    supported: dict[frozenset[str], list[str]] = {}
    for pair, swap in sorted(every, key=lambda each: -min(each[1]["lead_a"], -each[1]["lead_b"])):
        if swap["supported"]:
            told = [f"{pair['a']} to {pair['b']}", swap["ahead"], swap["behind"], swap.get("cause") or ""]
            leads = [_signed(swap.get(key)) for key in ("amount", "lead_a", "lead_b")]
            supported.setdefault(frozenset((swap["ahead"], swap["behind"])), told + leads)
    rows = list(supported.values())[:MOST_SWAPS]
    caption = "Swaps of places that the tests support under both protocols, the clearest for each two models"
    if not rows:
        caption = "The tests support no swap of places under both its protocols"
    caption += f". The JSON lists all {len(every):,}" * (len(every) > len(rows))
    header = ["protocols", "model", "falls behind", "main cause", "its points", "lead before", "lead after"]
    return Table(caption if every else "", header, rows, text_columns=4)


def verdict(gate: Gate) -> list[str]:
    """Whether the gate is passed, then each check that decides it."""
    opening = "Passed: no dump is" if gate["passed"] else "Failed: a dump is"
    return [f"{opening} significantly worse than {gate['baseline']}."] + [
        f"{check['model']}: {check['headline']} {percent(check['value'])} against {percent(check['baseline'])} "
        f"under {check['protocol']}, p = {check['p']:.3f}"
        for check in gate["checks"]
        if check["worse"] or gate["passed"]
    ]


def tied_ranks(row: dict[str, Any]) -> str:
    best, worst = row["best_rank"], row["worst_rank"]
    return str(best) if best == worst else f"{best}-{worst}"


def leaderboard_text(board: Leaderboard) -> str:
    """For the terminal."""
    blocks = [scores(board).text(), f"{intervals(board).text()}\n{wrapped(board['tests_cover'], 0)}"]
    blocks += [each.text() for each in (*slices(board), agreement(board)) if each.rows]
    swapped = swaps(board)
    lines = [
        f"{pair}: {ahead} goes from {before} to {after} on {behind}"
        + f"; main cause: {cause} ({points})" * bool(cause)
        for pair, ahead, behind, cause, points, before, after in swapped.rows
    ]
    if swapped.caption:
        blocks.append("\n".join(map(wrapped, [swapped.caption, *lines])))
    return "\n\n".join([*blocks, "\n".join(wrapped(each["signature"]) for each in board["results"].values())])


def _side_by_side(
    board: Leaderboard, caption: str, header: list[str], columns: list[dict[str, str]]
) -> Table:
    rows = [[model, *(column.get(model, NOT_SCORED) for column in columns)] for model in board["models"]]
    return Table(caption, ["model", *header], rows)


def _signed(fraction: float | None) -> str:
    return "" if fraction is None else f"{100 * fraction:+.2f}"
