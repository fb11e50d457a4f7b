"""Scores one dump. Without -p, under the usual protocols for its kind of data."""

import argparse

from harness.cli import common
from harness.errors import InputError
from harness.present.results import results_text
from harness.summarise.result import evaluate

EXAMPLES = """examples:
  harness score gt.zip submit.zip -p iou -p cleval
  harness score ic13/gt-quads ic13/mango -p iou-crw --set iou=0.1 --lexicon strong
  harness score VOCdevkit/VOC2007 results/ -p voc07 --json
  harness score instances_val2017.json detections.json -p coco --curves
  harness score instances_val2017.json detections.json -p coco --per-class --confusion --min-score 0.3
  harness score gt.zip submit.zip -p iou --slices scripts.csv"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_scoring_options(parser, sliced=True)
    parser.add_argument(
        "--per-class", action="store_true", help="give each class's AP, and its figures at its best cut-off"
    )
    parser.add_argument(
        "--confusion",
        action="store_true",
        help="give the confusion matrix; for text, the commonest character confusions",
    )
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
            evaluate(scene, list(protocols.values()), once=True),
            strict=True,
        )
    )
    notices = list(dict.fromkeys(notice for result in results.values() for notice in result.notices))
    if args.per_class and scene.kind != "objects":
        raise InputError("--per-class needs objects, and these files hold text, which has no classes.")
    if args.confusion and not any(
        each.ranking or each.protocol.rules.reads_text for each in results.values()
    ):
        raise InputError("--confusion needs classes, or a protocol that reads the texts, such as iou-crw.")
    asked = {name: getattr(args, name) for name in ("per_image", "curves", "per_class", "confusion")}
    if args.json:
        records = {name: each.to_dict(**asked) for name, each in results.items()}
        common.print_json({"results": records, "read": args.read, "notices": notices})
    else:
        print(results_text(results, **asked))
    common.print_notices(notices)
