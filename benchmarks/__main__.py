"""Times harness beside its peers, checks that the scores agree, and rewrites the tables in docs/speed.md.

A table is rewritten only when all its rows were chosen. Exits with 1 if a command fails or a score differs;
a missed target shows in the table. Linux only.
"""

import argparse
import sys
from fnmatch import fnmatch
from pathlib import Path

from benchmarks import rows, tables
from benchmarks.commands import SCRIPTS, Peers
from benchmarks.measure import RowFailedError, measure

ROOT = Path(__file__).parents[1]


def existing(text: str) -> Path:
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"{text}: no such file")
    return Path(text).absolute()  # Resolving the link would lead out of a virtual environment.


def new_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help="names or patterns, such as iou or 'audit-*' (default: all)")
    add("--list", action="store_true", help="show the rows and run nothing")
    add("--large", action="store_true", help="add the rows that need gigabytes and minutes")
    add("--repeats", type=int, default=5, metavar="N", help="timed runs of each command (default: 5)")
    add("--scratch", type=Path, default=ROOT / "build/benchmarks", help="where the built inputs are kept")
    add("--page", type=Path, default=ROOT / "docs/speed.md", help="the page to rewrite")
    add("--peers", type=existing, metavar="PYTHON", help="of an environment made from benchmarks/peers.txt")
    for name, title in SCRIPTS.items():
        add(
            f"--{name}", dest=name, type=existing, metavar="SCRIPT", help=f"{title}, fit to run under --peers"
        )
    return parser


def outcome(row: rows.Row, scratch: Path, repeats: int) -> tables.Cells:
    if row.other and row.other.absent:
        return tables.unmeasured(row, f"skipped: {row.other.absent}")
    try:
        return tables.measured(row, *measure(row, scratch, repeats))
    except RowFailedError as error:
        print(error, file=sys.stderr)
        return tables.unmeasured(row, f"**failed**: {str(error).splitlines()[0]}") | {"failed": "yes"}


def main(argv: list[str] | None = None) -> int:
    parser = new_parser()
    args = parser.parse_args(argv)
    peers = Peers(args.peers, {name: getattr(args, name) for name in SCRIPTS})
    groups = {"peers": rows.against_peers(peers), "costs": rows.costs(), "large": rows.large()}
    known = [row for group in groups.values() for row in group]
    if args.list:
        print(tables.table([tables.unmeasured(row, "") for row in known]))
        return 0
    if args.repeats < 1:
        parser.error("--repeats must be 1 or more")
    patterns = args.rows or [row.name for row in groups["peers"] + groups["costs"]]
    patterns += [row.name for row in groups["large"] if args.large]
    for pattern in patterns:
        if not any(fnmatch(row.name, pattern) for row in known):
            parser.error(f"no row is called {pattern!r}; --list shows them")

    args.scratch.mkdir(parents=True, exist_ok=True)
    failed = False
    for title, group in groups.items():
        cells = []
        for row in group:
            if any(fnmatch(row.name, pattern) for pattern in patterns):
                print(f"{row.name}...", file=sys.stderr)
                cells.append(outcome(row, args.scratch.absolute(), args.repeats))
        failed |= any("failed" in each for each in cells)
        if cells:
            print(tables.table(cells), end="\n\n", flush=True)
        if len(cells) == len(group):
            method = tables.method(peers, args.repeats, args.large)
            tables.rewrite(args.page, {title: f"{tables.table(cells)}\n\n{method}"})
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
