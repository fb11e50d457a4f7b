"""Scores one dump. Without -p, under the usual protocols for its kind of data."""

import argparse

from harness.cli import common
from harness.present.results import results_text
from harness.summarise.result import evaluate

EXAMPLES = """examples:
  harness score gt.zip submit.zip -p iou -p cleval
  harness score ic13/gt-quads ic13/mango -p iou-crw --set iou=0.1 --lexicon strong
  harness score VOCdevkit/VOC2007 results/ -p voc07 --json
  harness score instances_val2017.json detections.json -p coco --curves"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_scoring_options(parser)
    parser.add_argument("--per-image", action="store_true", help="give each image's credits and totals")
    parser.add_argument(
        "--curves",
        action="store_true",
        help="give the best score cut-off, and with --json the curves over cut-offs",
    )
    common.add_json_option(parser)


def run(args: argparse.Namespace) -> None:
    scene = common.load(args)
    protocols = common.chosen_protocols(args, scene)
    results = dict(
        zip(
            protocols,
            evaluate(scene, list(protocols.values()), once=True, fork=args.owns_process),
            strict=True,
        )
    )
    notices = list(dict.fromkeys(notice for result in results.values() for notice in result.notices))
    if args.json:
        records = {
            name: each.to_dict(per_image=args.per_image, curves=args.curves) for name, each in results.items()
        }
        common.print_json({"results": records, "read": args.read, "notices": notices})
    else:
        print(results_text(results, per_image=args.per_image, curves=args.curves))
    common.print_notices(notices)
