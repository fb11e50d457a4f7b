"""Lists the catalogue. Given names, shows each entry's origin, credit and licence."""

import argparse

from harness.errors import InputError, did_you_mean
from harness.fetch.catalogue import catalogue
from harness.present.terminal import table, wrapped

EXAMPLES = """examples:
  harness data
  harness data ic15/gt ic15/drrg"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", metavar="NAME", nargs="*")


def run(args: argparse.Namespace) -> None:
    entries = catalogue()
    if not args.names:
        rows = [
            [name, entry.role, entry.title + ("" if entry.confirmed else " *")]
            for name, entry in entries.items()
        ]
        print(table(["name", "role", "title"], rows, text_columns=3))
        print("\n* The model behind this dump is not confirmed.")
    for name in args.names:
        if name not in entries:
            raise InputError(f"The catalogue has no {name!r}.{did_you_mean(name, entries)}")
        entry = entries[name]
        lines = [
            f"{name}: {entry.title}",
            entry.about,
            f"Credit: {entry.credit}",
            f"Licence: {entry.licence}",
        ]
        print("\n".join([*map(wrapped, lines), *entry.urls, ""]))
