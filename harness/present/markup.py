"""Tables as Markdown, HTML and CSV, in which users' text stays text."""

import re
from collections.abc import Sequence
from html import escape

from tabulate import tabulate

from harness.present.tables import Bold, Table
from harness.present.terminal import printable

# Brackets, colons and dots matter only where they would make a link, or a list at the start of a line.
MARKDOWN_SPECIAL = re.compile(
    r"[\\`*\[\]<>|&~$#@!]|(?<![^\W_])_|_(?![^\W_])|:(?=//|\w+:)|(?<=www)\.|^[-+=]\B|(?<=^\d)[.)](?= )"
)
FORMULA_START = re.compile(r"\s*[=+\-@]")


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def markdown_text(text: str) -> str:
    return MARKDOWN_SPECIAL.sub(r"\\\g<0>", one_line(text))


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int = 1) -> str:
    head, *body = (
        [f"**{markdown_text(cell)}**" if isinstance(cell, Bold) else markdown_text(cell) for cell in row]
        for row in (header, *rows)
    )
    sides = ["left" if column < text_columns else "right" for column in range(len(head))]
    return tabulate(body, head, "pipe", disable_numparse=True, colalign=sides if body else None)


def html_table(table: Table) -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        texts = (
            f"<b>{escape(cell)}</b>" if isinstance(cell, Bold) else escape(one_line(cell)) for cell in cells
        )
        return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"

    body = "".join(line("td", row) for row in table.rows)
    # Notebooks would take the text between two dollar signs for a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(one_line(table.caption))}</p>'
        f"<table><thead>{line('th', table.header)}</thead><tbody>{body}</tbody></table></div>"
    )


def spreadsheet_text(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    text = one_line(text)
    return f"'{text}" if FORMULA_START.match(text) else text
