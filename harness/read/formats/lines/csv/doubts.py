"""Columns that are left alone only if that cannot change what the table means."""

from collections import Counter
from shlex import quote

from harness.errors import InputError
from harness.read.format import Files
from harness.read.formats.lines.csv.header import Header, plain
from harness.read.formats.lines.csv.records import Cells
from harness.read.parsing.lines import is_number
from harness.read.wording import clipped
from harness.shapes import DONT_CARE, Shapes

SAMPLE = 30


def refuse_lost_columns(table: Shapes, header: Header, used: int | None, rows: Cells, files: Files) -> None:
    """`used` is the column of the classes or texts, and `rows` are the first ones."""
    flag, stated = files.side.flag("columns"), files.side.columns or ""
    role = "class" if table.kind == "objects" else "text"
    for at in sorted({*header.unknown, *header.classes} - {used}):
        title, cells = clipped(header.titles[at].strip()), rows.columns[at]
        as_text = quote(f"{role}={title}")
        if (
            plain(title) in ("angle", "rotation", "theta")
            and "w" in header.roles
            and "x2" not in header.roles
        ):
            if any(is_number(cell) and float(cell) for cell in cells):
                raise InputError(
                    f"{files.place} has the column {title}, whose unit and direction a table does not state. Give "
                    f"the corners as x1,y1 to x4,y4, or pass {flag} {quote(f'other={title}')} if the boxes are upright."
                )
        elif f"{role}=" in stated:
            continue
        elif used is None and role == "text" and files.side.is_truth and DONT_CARE in cells:
            raise InputError(
                f"{files.place} has no text column, but {title} holds {DONT_CARE}. Pass {flag} {as_text} if those "
                "are the texts."
            )
        elif used is not None and _is_other_side(table, rows, used, at, files):
            own = clipped(header.titles[used].strip())
            raise InputError(
                f"{files.place}: its column {own} is the ground truth itself, and {title} is much like it. If "
                f"those are the predictions, pass {flag} {as_text}. If they are the ground truth, pass "
                f"--gt-columns {as_text} {flag} {quote(f'{role}={own}')}."
            )


def _is_other_side(table: Shapes, rows: Cells, used: int, other: int, files: Files) -> bool:
    """A table may hold both sides under names that do not say so. Each side then takes the same column."""
    if files.side.is_truth or rows.columns[used] == rows.columns[other]:
        return False
    from difflib import SequenceMatcher

    pairs = list(zip(rows.columns[used][:SAMPLE], rows.columns[other][:SAMPLE], strict=True))
    alike = sum(SequenceMatcher(None, a[:200].lower(), b[:200].lower()).ratio() > 0.5 for a, b in pairs)
    if 3 * alike < len(pairs) or (truth := files.truth) is None or truth.label is None:
        return False
    if table.kind == "objects" and not {name for _, name in pairs} & set(truth.labels):
        return False
    return Counter(table.texts) == Counter(truth.texts)
