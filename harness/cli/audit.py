"""Splits the gap between two protocols, or two ground truths, into causes that add up to it.

For objects it also shows where the model loses mAP; with one -p, only that.
"""

import argparse
from typing import Any

from harness.cli import common
from harness.compare.audit import audit, losses
from harness.errors import InputError
from harness.overlap.scene import Scene
from harness.present.audits import audit_text
from harness.rules.protocol import Protocol
from harness.summarise.result import evaluate

EXAMPLES = """examples:
  harness audit ic15/gt ic15/pixellink -p iou -p cleval
  harness audit voc2007/gt voc2007/yolov2 -p voc07 -p coco --json
  harness audit gt.zip submit.zip -p iou -p iou:iou=0.7 --images 10
  harness audit ic13/gt ic13/lisaflyz --other-gt ic13/gt-cleval -p deteval
  harness audit voc2007/gt voc2007/yolov2 -p voc07         where the model loses"""
IMAGES_IN_TEXT, IMAGES_IN_JSON = 2, 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_scoring_options(parser)
    parser.add_argument("--other-gt", metavar="GT2", help="a second ground truth, to be B under the same -p")
    parser.add_argument(
        "--images",
        type=_image_limit,
        default=argparse.SUPPRESS,
        metavar="N",
        help=f"how many images to list for each cause, or all (default {IMAGES_IN_TEXT}; {IMAGES_IN_JSON} in JSON)",
    )
    common.add_json_option(parser)


def run(args: argparse.Namespace) -> None:
    if len(args.protocol) > (1 if args.other_gt else 2):
        raise InputError(
            "An audit is of one change: give two protocols (-p A -p B), or one protocol and --other-gt."
        )
    scene = common.load(args)
    protocols = _protocols(args, scene)
    results = evaluate(scene, protocols)
    if args.other_gt:
        other = common.load(args, args.other_gt)
        results += evaluate(other, protocols)

    most_images = getattr(args, "images", IMAGES_IN_JSON if args.json else IMAGES_IN_TEXT)
    record: dict[str, Any] = {}
    if len(results) == 2:
        names = (args.gt, args.other_gt) if args.other_gt else (each.name for each in protocols)
        record = audit(*results).to_dict(most_images, describe=True)
        record |= zip(("name_a", "name_b"), names, strict=True)
    if scene.kind == "objects":
        record["losses"] = losses(results[0]).to_dict(most_images, describe=True)
    notices = list(dict.fromkeys(notice for result in results for notice in result.notices))
    if args.json:
        common.print_json(record | {"read": args.read, "notices": notices})
    else:
        print(audit_text(record))
    common.print_notices(notices)


def _protocols(args: argparse.Namespace, scene: Scene) -> list[Protocol]:
    protocols = list(common.chosen_protocols(args, scene).values())[: len(args.protocol) or 1]
    if len(protocols) < len(args.protocol):  # One protocol, named twice.
        protocols *= 2
    if len(protocols) < 2 and not args.other_gt and scene.kind != "objects":
        example = "-p iou -p cleval" if scene.kind == "text" else "-p crw -p ned"
        raise InputError(f"Say what to compare: two protocols, such as {example}, or one and --other-gt GT2.")
    return protocols


def _image_limit(text: str) -> int | None:
    if text.lower() == "all":
        return None
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is neither a whole number nor all")
    return int(text)
