"""Lists the input formats. Each is recognised by itself, or stated with --gt-format and --pred-format."""

import argparse

from harness.present.terminal import table
from harness.read.formats import every_format

EXAMPLES = """examples:
  harness formats
  harness formats --json"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> None:
    formats = sorted(every_format(), key=lambda each: (each.holds[0], each.name))
    if args.json:
        import json

        fields = ("about", "holds", "sides", "files", "suffixes", "options")
        print(json.dumps({each.name: {name: getattr(each, name) for name in fields} for each in formats}))
        return
    rows = [[each.name, ", ".join(each.holds), ", ".join(each.sides), each.about] for each in formats]
    print(table(["format", "holds", "sides", "what it is"], rows, text_columns=4))
