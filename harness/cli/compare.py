"""Ranks several dumps on one ground truth, with intervals, tied ranks and the cause of each swap."""

import argparse
import sys
from pathlib import Path

from harness.api.pages import save_plots, title_of
from harness.cli import common
from harness.cli.dumps import named_dumps
from harness.compare.gate import gate
from harness.compare.names import is_elsewhere
from harness.errors import InputError
from harness.present.standings import leaderboard_text, verdict
from harness.present.terminal import wrapped

EXAMPLES = """examples:
  harness compare ic15/gt ic15/drrg ic15/farnet ic15/pixellink -p iou -p cleval
  harness compare gt.zip runs/*/submit.zip --columns P,R,F --format tex > table.tex
  harness compare gt/ baseline=old.zip ours=new.zip --fail-if-worse
  harness compare gt.json baseline=old.json 'ours=seeds/*.json' -p coco --plots figures"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_scoring_options(parser, dumps="+", sliced=True)
    parser.add_argument(
        "--columns", metavar="FIGURES", help="the figures to show, such as AP,AP50,AP75 or P,R,F"
    )
    parser.add_argument("--plots", type=Path, metavar="FOLDER", help="save the plots there, as SVG and PDF")
    parser.add_argument(
        "--fail-if-worse",
        action="store_true",
        help="exit with 1 if a later dump is significantly worse than the first",
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument(
        "--format", choices=("md", "csv", "tex", "json"), help="print this, and not plain text"
    )
    output.add_argument(
        "--json", dest="format", action="store_const", const="json", help="the same as --format json"
    )


def run(args: argparse.Namespace) -> int:
    models = named_dumps(args.pred)
    if args.fail_if_worse and len(models) < 2:
        raise InputError(
            "--fail-if-worse needs two models at least: the baseline, then those to hold against it."
        )
    if args.plots and args.plots.exists() and not args.plots.is_dir():
        raise InputError(f"--plots {args.plots} is a file. Give a folder.")
    ranked = common.load_ranked(args, title_of(args.gt) if is_elsewhere(args.gt) else args.gt, models)
    board, passed = ranked.board, True
    if args.fail_if_worse:
        board["gate"] = gate(board, next(iter(models)))
        passed = board["gate"]["passed"]
        print(
            *map(wrapped, verdict(board["gate"])),
            "",
            sep="\n",
            file=sys.stderr if args.format else sys.stdout,
        )
    if args.format:
        from harness.present.leaderboard_files import FORMATS

        print(FORMATS[args.format](board), end="")
    else:
        print(leaderboard_text(board))
    common.print_notices(board["notices"])
    if args.plots:
        saved = dict.fromkeys(path.stem for path in save_plots(ranked, args.plots))
        told = f"saved in {args.plots}: {', '.join(saved)}" if saved else "these results give nothing to plot"
        print(wrapped(f"plots: {told}"), file=sys.stderr)
    return int(not passed)
