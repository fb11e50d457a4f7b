"""A leaderboard as Markdown, CSV, LaTeX and JSON. The same leaderboard always gives the same bytes."""

import csv
import io
import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from harness.compare.columns import chosen_columns
from harness.compare.leaderboard import Leaderboard
from harness.present import standings
from harness.present.latex import latex_tables
from harness.present.markup import markdown_table, markdown_text, one_line, spreadsheet_text

if TYPE_CHECKING:
    from pandas import DataFrame

ROW_FIGURES = ("low", "high", "rank", "best_rank", "worst_rank")


def as_markdown(board: Leaderboard) -> str:
    blocks = [f"# {markdown_text(board['title'])}", *map(markdown_text, board["about"][:1])]
    if "gate" in board:
        opening, *checks = map(markdown_text, standings.verdict(board["gate"]))
        blocks += [opening, "\n".join(f"- {check}" for check in checks)]
    intervals = standings.intervals(board)
    sections = {
        "Scores": [standings.scores(board, marked=True)],
        "Intervals and tied ranks": [
            intervals._replace(caption=f"{intervals.caption}. {board['tests_cover'][:-1]}")
        ],
        "Slices": list(standings.slices(board)),
        "Agreement": [table for table in [standings.agreement(board)] if table.rows],
        "Swaps": [table for table in [standings.swaps(board)] if table.caption],
    }
    for heading, tables in sections.items():
        if tables and board["results"]:
            blocks.append(f"## {heading}")
            for table in tables:
                blocks += [
                    f"{markdown_text(table.caption)}.",
                    *[markdown_table(*table[1:])] * bool(table.rows),
                ]
    lists = {"Signatures": [f"`{each['signature']}`" for each in board["results"].values()]}
    lists["Notices"] = list(map(markdown_text, board["notices"]))
    lists["Where the data comes from"] = list(map(markdown_text, board["about"][1:]))
    for heading, items in lists.items():
        if items:
            blocks += [f"## {heading}", "\n".join(f"- {item}" for item in items)]
    return "\n\n".join(blocks) + "\n"


def as_frame(board: Leaderboard) -> "DataFrame":
    import pandas as pd

    rows = _rows(board)
    return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="model"))


def as_csv(board: Leaderboard) -> str:
    rows, text = _rows(board), io.StringIO()
    titles = list(dict.fromkeys(title for row in rows.values() for title in row))
    labels = tuple(f"{model}: " for model in rows)
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["model", *map(spreadsheet_text, titles), "notices"])
    for (model, row), label in zip(rows.items(), labels, strict=True):
        notices = " ".join(
            each for each in board["notices"] if each.startswith(label) or not each.startswith(labels)
        )
        writer.writerow([spreadsheet_text(model), *map(row.get, titles), spreadsheet_text(notices)])
    return text.getvalue()


def _rows(board: Leaderboard) -> dict[str, dict[str, Any]]:
    """For each model, the protocols side by side."""
    asked = chosen_columns(board["results"], board["columns"]) if "columns" in board else []
    rows: dict[str, dict[str, Any]] = {model: {} for model in board["models"]}
    for protocol, each in board["results"].items():
        seeded = any("runs" in row for row in each["rows"])
        for row in each["rows"]:
            figures = {"sd": row.get("sd"), "runs": len(row.get("runs", "1"))} if seeded else {}
            figures |= {key: row[key] for key in ROW_FIGURES}
            keys = {name: key for own, name, key in asked if own == protocol}
            for name, key in keys.items():
                figures[name] = row["metrics"].get(key)
                figures |= {f"{name} sd": row.get("metrics_sd", {}).get(key)} if seeded else {}
            for slicing, groups in row.get("slices", {}).items():
                for group, record in groups.items():
                    label = f"{slicing}:{group}"
                    titles = {label: each["headline"]} | {
                        f"{label} {name}": key for name, key in keys.items()
                    }
                    for title, key in titles.items():
                        low, high = record["intervals"].get(key) or (None, None)
                        figures |= {
                            title: record["metrics"].get(key),
                            f"{title} low": low,
                            f"{title} high": high,
                        }
            figures["signature"] = each["signature"]
            rows[row["name"]] |= {protocol: row["value"]} | {
                f"{protocol} {key}": value for key, value in figures.items()
            }
    return rows


def as_latex(board: Leaderboard) -> str:
    """Booktabs tables; what they mean and how they were made is in comments."""
    remarks = [board["title"], *board["about"], *(each["signature"] for each in board["results"].values())]
    blocks = ["\n".join(_comment(line) for line in (*remarks, board["tests_cover"], *board["notices"]))]
    for table in (
        standings.scores(board, marked=True, ranked=False),
        standings.intervals(board),
        *standings.slices(board),
    ):
        parts = (f"\\medskip\\noindent\n{each}" for each in latex_tables(table))
        blocks.append(f"{_comment(table.caption)}\n" + "\n\n".join(parts))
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
