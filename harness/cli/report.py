"""Writes one self-contained HTML page: the leaderboard, plots, audits and an image viewer."""

import argparse
from pathlib import Path

from harness.api.pages import check_page_paths, page, title_of
from harness.cli import common
from harness.cli.dumps import named_dumps
from harness.files import write_whole
from harness.present.terminal import printable

EXAMPLES = """examples:
  harness report ic15/gt ic15/drrg ic15/farnet -p iou -p cleval -o report.html
  harness report gt.zip baseline=old.zip ours=new.zip --photos test_images/"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_scoring_options(parser, dumps="+", sliced=True)
    parser.add_argument(
        "-o", "--output", type=Path, default="report.html", metavar="FILE", help="default: report.html"
    )
    parser.add_argument(
        "--photos", type=Path, metavar="FOLDER", help="draw over these photographs, which go into the page"
    )
    parser.add_argument("--title", help="the page's heading; default: the ground truth's name")


def run(args: argparse.Namespace) -> None:
    check_page_paths(args.output, args.photos)
    models = named_dumps(args.pred, brief=True)
    ranked = common.load_ranked(args, args.title or title_of(args.gt), models)
    write_whole(args.output, page(ranked, args.photos))
    common.print_notices(ranked.board["notices"])
    print(printable(str(args.output)))
