"""A leaderboard as Markdown, CSV, LaTeX and JSON. The same leaderboard always gives the same bytes."""

import json
from collections.abc import Callable

from harness.compare.leaderboard import Leaderboard
from harness.present import standings
from harness.present.markup import latex_table, markdown_table, markdown_text, one_line, spreadsheet_text

CSV_FIGURES = ("value", "low", "high", "rank", "best_rank", "worst_rank")


def as_markdown(board: Leaderboard) -> str:
    blocks = [f"# {markdown_text(board['title'])}", *map(markdown_text, board["about"][:1])]
    sections = {
        "Scores": standings.scores,
        "Intervals and tied ranks": standings.intervals,
        "Agreement": standings.agreement,
        "Swaps": standings.swaps,
    }
    for heading, make in sections.items():
        if (table := make(board)).rows and board["results"]:
            blocks += [f"## {heading}", f"{table.caption}.", markdown_table(*table[1:])]
    lists = {"Signatures": [f"`{each['signature']}`" for each in board["results"].values()]}
    lists["Notices"] = list(map(markdown_text, board["notices"]))
    lists["Where the data comes from"] = list(map(markdown_text, board["about"][1:]))
    for heading, items in lists.items():
        if items:
            blocks += [f"## {heading}", "\n".join(f"- {item}" for item in items)]
    return "\n\n".join(blocks) + "\n"


def as_csv(board: Leaderboard) -> str:
    """One row per model, with the protocols side by side."""
    import pandas as pd

    table = pd.DataFrame({"model": map(spreadsheet_text, board["models"])}, index=board["models"])
    for protocol, each in board["results"].items():
        rows = pd.DataFrame(each["rows"]).assign(signature=each["signature"]).set_index("name")
        figures = rows[[*CSV_FIGURES, "signature"]].astype(object).add_prefix(f"{protocol} ")
        table = table.join(figures.rename(columns={f"{protocol} value": protocol}))
    labelled = tuple(f"{model}: " for model in board["models"])
    table["notices"] = [
        spreadsheet_text(
            " ".join(n for n in board["notices"] if n.startswith(label) or not n.startswith(labelled))
        )
        for label in labelled
    ]
    return table.to_csv(index=False, lineterminator="\n")


def as_latex(board: Leaderboard) -> str:
    """Two booktabs tables; what they mean and how they were made is in comments."""
    remarks = [board["title"], *board["about"], *(each["signature"] for each in board["results"].values())]
    blocks = ["\n".join(_comment(line) for line in (*remarks, *board["notices"]))]
    for table in (standings.scores(board), standings.intervals(board)):
        blocks.append(f"{_comment(table.caption)}\n{latex_table(*table[1:])}")
    return "\n\n".join(blocks) + "\n"


def as_json(board: Leaderboard) -> str:
    return json.dumps(board, indent=1, allow_nan=False) + "\n"


FORMATS: dict[str, Callable[[Leaderboard], str]] = {
    "md": as_markdown,
    "csv": as_csv,
    "tex": as_latex,
    "json": as_json,
}


def _comment(text: str) -> str:
    return f"% {one_line(text)}"
