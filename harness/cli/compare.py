"""Ranks several dumps on one ground truth, with intervals, tied ranks and the cause of each swap."""

import argparse

from harness.cli import common
from harness.compare.contest import contest
from harness.present.standings import leaderboard_text

EXAMPLES = """examples:
  harness compare ic15/gt ic15/drrg ic15/farnet ic15/pixellink -p iou -p cleval
  harness compare gt.zip runs/*/submit.zip --format tex > table.tex
  harness compare gt/ baseline=old.zip ours=new.zip"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_scoring_options(parser, dumps="+")
    output = parser.add_mutually_exclusive_group()
    output.add_argument(
        "--format", choices=("md", "csv", "tex", "json"), help="print this, and not plain text"
    )
    output.add_argument(
        "--json", dest="format", action="store_const", const="json", help="the same as --format json"
    )


def run(args: argparse.Namespace) -> None:
    scenes = common.load_several(args)
    board = contest(args.gt, scenes, common.chosen_protocols(args, *scenes.values())).board
    if args.format:
        from harness.present.leaderboard_files import FORMATS

        print(FORMATS[args.format](board), end="")
    else:
        print(leaderboard_text(board))
    common.print_notices(board["notices"])
