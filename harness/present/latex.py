"""Tables as LaTeX that needs only booktabs, and that fits the text block of a standard article page."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from harness.present.markup import one_line
from harness.present.tables import Bold, Heading, Table

# In points, for the 10pt article class.
TEXT_WIDTH, GAP, WIDEST_NAME, WIDEST_HEADING = 345, 12, 150, 100
MOST_LINES = 38
WIDTHS = {".,:;!'il": 2.8, " -()[]fjtrsI": 4, "0123456789†": 5, "ABEFLPRSTVXYZ": 7.5, "mwæ": 8.4, "MW@Æ…": 12}
SPECIAL = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\textasciigrave{}",
    "±": r"$\pm$",
    "†": r"$^\dagger$",
    "×": r"$\times$",
    "…": r"\dots{}",
}
RANGE = re.compile(r"(?<=\d)-(?=\d)")
# What pdfLaTeX sets with no package.
PLAIN = re.compile("[ -~À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿČčĚěŁłŃńŐőŘřŚśŠšŽž]")


def latex_tables(table: Table) -> list[str]:
    """Columns and rows that do not fit continue in further tables, each with the first column."""
    header, rows = table.header, table.rows
    widths = [max(_width(row[at]) for row in ([""] * len(header), *rows)) for at in range(len(header))]
    widths = [
        max(width, min(_width(_own(name)), WIDEST_HEADING))
        for width, name in zip(widths, header, strict=True)
    ]
    widths[0] = min(widths[0], WIDEST_NAME)
    return [
        _tabular(
            [header[at] for at in columns],
            [[row[at] for at in columns] for row in some],
            [widths[at] for at in columns],
        )
        for columns in _column_blocks(header, widths)
        for some in _row_blocks(rows)
    ]


def _column_blocks(header: list[str], widths: list[float]) -> list[list[int]]:
    """A group's columns stay together where they can. Widens columns that are narrower than their group's name."""
    blocks = [[0]]

    def fits(columns: list[int]) -> bool:
        return sum(widths[at] + GAP for at in columns) <= TEXT_WIDTH

    for group, members in groupby(range(1, len(header)), lambda at: _group(header[at]) or at):
        columns = list(members)
        if isinstance(group, str):
            lacking = min(_width(group), WIDEST_HEADING) + GAP - sum(widths[at] + GAP for at in columns)
            widths[columns[-1]] += max(lacking, 0)
        for run in [columns] if fits([0, *columns]) else [[at] for at in columns]:
            if len(blocks[-1]) > 1 and not fits(blocks[-1] + run):
                blocks.append([0])
            blocks[-1] += run
    return blocks


def _row_blocks(rows: list[list[str]]) -> Iterator[list[list[str]]]:
    block: list[list[str]] = []
    lines = 0.0
    for row in rows:
        height = 1 + _width(row[0]) // (0.9 * WIDEST_NAME)
        if block and lines + height > MOST_LINES:
            yield block
            block, lines = [], 0
        block.append(row)
        lines += height
    yield block


def _tabular(header: Sequence[str], rows: Sequence[Sequence[str]], widths: Sequence[float]) -> str:
    lines = [f"\\begin{{tabular}}{{l{'r' * (len(header) - 1)}}}", r"\toprule"]
    if any(map(_group, header)):
        cells, rules, first = [], [], 1
        for group, members in groupby(header, _group):
            count = len(list(members))
            room = sum(widths[first - 1 : first - 1 + count]) + GAP * (count - 1)
            cells.append(
                f"\\multicolumn{{{count}}}{{c}}{{{_cell(group, room)}}}" if group else " & " * (count - 1)
            )
            rules += [f"\\cmidrule(lr){{{first}-{first + count - 1}}}"] if group else []
            first += count
        lines += [" & ".join(cells) + r" \\", " ".join(rules)]
    cells_by_row = [list(map(_cell, row, widths)) for row in ([*map(_own, header)], *rows)]
    for row in cells_by_row[1:]:
        row[1:] = (RANGE.sub("--", cell) for cell in row[1:])
    body = [" & ".join(row) + r" \\" for row in cells_by_row]
    # A [ or * that starts a row would be read as part of the rule or line break before it.
    body = [re.sub(r"^(?=[\[*])", "{}", line) for line in body]
    return "\n".join([*lines, body[0], r"\midrule", *body[1:], r"\bottomrule", r"\end{tabular}"])


def _cell(text: str, room: float) -> str:
    letters = list(map(_escaped, one_line(text)))
    if _width(text) > room:
        broken = r"\allowbreak{}".join(letters)
        return f"\\parbox[t]{{{room:.0f}pt}}{{\\raggedright {broken}\\strut}}"
    plain = re.sub("-(?=-)", "-{}", "".join(letters))
    return f"\\textbf{{{plain}}}" if isinstance(text, Bold) else plain


def _escaped(character: str) -> str:
    if character in SPECIAL or PLAIN.match(character):
        return SPECIAL.get(character, character)
    # pdfLaTeX stops at a script that it has no font for, so there it gets the code point.
    own = character.encode(errors="replace").decode()
    return f"\\ifdefined\\Umathchar{{}}{own}\\else{{[U+{ord(character):04X}]}}\\fi{{}}"


def _width(text: str) -> float:
    """In points, and never too little for Computer Modern."""

    def of(character: str) -> float:
        if character not in SPECIAL and not PLAIN.match(character):
            return 52
        return next(
            (width for characters, width in WIDTHS.items() if character in characters),
            5.6 if character.islower() else 8.4,
        )

    return sum(map(of, one_line(text))) * (1.15 if isinstance(text, Bold) else 1)


def _group(heading: str) -> str:
    return heading.group if isinstance(heading, Heading) else ""


def _own(heading: str) -> str:
    return heading.own if isinstance(heading, Heading) else heading
