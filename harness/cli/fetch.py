"""Downloads catalogue entries, checks them, and prints where they are.

HARNESS_MIRROR names a folder or URL to try before the network. HARNESS_CACHE moves the cache."""

import argparse

from harness.fetch.cache import fetch

EXAMPLES = """examples:
  harness fetch ic15/gt ic15/pixellink"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", metavar="NAME", nargs="+", help="a name from `harness data`")


def run(args: argparse.Namespace) -> None:
    for name in args.names:
        print(fetch(name))
