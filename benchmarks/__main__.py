"""Times harness beside its peers, checks that the scores agree, and rewrites the tables in docs/speed.md.

A table is rewritten only when all its rows were measured. Exits with 1 if a command fails or a score differs.
Linux only.
"""

import argparse
import sys
from fnmatch import fnmatch
from pathlib import Path

from benchmarks import tables
from benchmarks.measure import RowFailedError, Stopwatch
from benchmarks.peers import SCRIPTS, Peers
from benchmarks.rows import all_tables
from benchmarks.rows.row import Row

ROOT = Path(__file__).parents[1]


def existing(text: str) -> Path:
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"{text}: no such file")
    return Path(text).absolute()  # Resolving the link would lead out of a virtual environment.


def new_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add(
        "rows",
        nargs="*",
        metavar="ROW",
        help="rows, patterns such as 'audit-*', or tables (default: all but large)",
    )
    add("--list", action="store_true", help="show the rows and run nothing")
    add("--repeats", type=int, default=5, metavar="N", help="most timed runs of a command (default: 5)")
    add("--scratch", type=Path, default=ROOT / "build/benchmarks", help="where the built inputs are kept")
    add("--page", type=Path, default=ROOT / "docs/speed.md", help="the page to rewrite")
    add(
        "--peers",
        type=existing,
        action="append",
        default=[],
        metavar="PYTHON",
        help="of an environment with peers; may repeat",
    )
    for name, title in SCRIPTS.items():
        add(
            f"--{name}",
            dest=name,
            type=existing,
            metavar="SCRIPT",
            help=f"{title}, fit to run under the first --peers",
        )
    return parser


def outcome(row: Row, stopwatch: Stopwatch) -> tables.Cells:
    print(f"{row.name}...", file=sys.stderr)
    if row.other and row.other.absent:
        return tables.unmeasured(row, f"skipped: {row.other.absent}")
    try:
        return tables.measured(row, *stopwatch.measure(row))
    except RowFailedError as error:
        print(error, file=sys.stderr)
        return tables.unmeasured(row, f"**failed**: {str(error).splitlines()[0]}") | {"failed": "yes"}


def main(argv: list[str] | None = None) -> int:
    parser = new_parser()
    args = parser.parse_args(argv)
    groups = all_tables(Peers(args.peers, {name: getattr(args, name) for name in SCRIPTS}))
    if args.list:
        for title, group in groups.items():
            print(title, tables.table([tables.unmeasured(row, "") for row in group]), sep="\n", end="\n\n")
        return 0
    if args.repeats < 1:
        parser.error("--repeats must be 1 or more")
    chosen: set[str] = set()
    for pattern in args.rows or groups.keys() - {"large"}:
        rows = groups.get(pattern) or [
            row for group in groups.values() for row in group if fnmatch(row.name, pattern)
        ]
        if not rows:
            parser.error(f"no row or table is called {pattern!r}; --list shows them")
        chosen.update(row.name for row in rows)

    args.scratch.mkdir(parents=True, exist_ok=True)
    stopwatch, failed = Stopwatch(args.scratch.absolute(), args.repeats), False
    for title, group in groups.items():
        cells = [outcome(row, stopwatch) for row in group if row.name in chosen]
        failed |= any("failed" in each for each in cells)
        if cells:
            print(tables.table(cells), end="\n\n", flush=True)
        if sum("ours" in each for each in cells) == len(group):
            tables.rewrite(args.page, {title: tables.table(cells), "machine": tables.machine()})
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
