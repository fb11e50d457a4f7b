"""Finds the scoring variants that give published figures at their printed precision, plainest first.

It searches the presets and their usual departures; -p narrows it to the given protocols and theirs.
A --lexicon is one more departure to try.
"""

import argparse
import shlex
from dataclasses import fields
from typing import Any

from harness.cli import common
from harness.compare.claims import Figure
from harness.compare.explain import explain, presets_for
from harness.errors import InputError
from harness.present.audits import explanation_text
from harness.read import ReadOptions
from harness.read.subsets import Subset
from harness.rules.protocol import parse_settings, protocol, with_settings

EXAMPLES = """examples:
  harness explain ic15/gt ic15/pixellink --claim recall=.552 --claim precision=.618 --claim hmean=.583
  harness explain ic13/gt-quads ic13/mango --claim hmean=81.00 -p iou-crw
  harness explain voc2007/gt voc2007/yolov2 --claim mAP=72.7 --claim aeroplane=75.1"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_scoring_options(parser)
    parser.add_argument(
        "--claim",
        action="append",
        required=True,
        metavar="NAME=FIGURE",
        help="a figure exactly as printed, such as hmean=81.00, AP50=0.71 or a class's cat=88.9%%; may repeat",
    )
    parser.add_argument(
        "--fail-if-no-match", action="store_true", help="exit with 1 if no variant gives the claim"
    )
    common.add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    stated = _stated(args.claim)
    scene = common.load(args)
    kind = (args.lexicon or "").partition("=")[0].lower()
    if kind and kind not in scene.lexicons:
        raise InputError(
            f"No {kind} lexicon is known for this ground truth. Give one with --lexicon {kind}=PATH."
        )
    bases = with_settings(
        [protocol(name) for name in args.protocol] or presets_for(scene), parse_settings(args.set)
    )
    record = explain(scene, stated, bases)
    for variant in filter(None, [*record["matches"], record["nearest"], record["nearest_preset"]]):
        variant["command"] = _command(args, variant)
    notices = [*scene.gt.notices, *scene.pred.notices]
    if args.json:
        common.print_json(record | {"read": args.read, "notices": notices})
    else:
        print(explanation_text(record))
    common.print_notices(notices)
    return int(args.fail_if_no_match and not record["matches"])


def _stated(claims: list[str]) -> dict[str, str]:
    stated: dict[str, str] = {}
    for claim in claims:
        name, _, printed = claim.rpartition("=")
        if not name.strip():
            raise InputError(f"{claim!r} is not a claim. Write NAME=FIGURE, such as hmean=81.00.")
        figure = Figure.parse(name, printed)
        if stated.setdefault(figure.name, figure.printed) != figure.printed:
            raise InputError(f"{figure.name} is claimed twice. State it once.")
    return stated


def _command(args: argparse.Namespace, variant: dict[str, Any]) -> str:
    words = ["harness", "score", args.gt, args.pred, "-p", variant["name"]]
    if variant["min_score"] is not None:
        words.append(f"--min-score={variant['min_score']}")
    if variant["rules"].get("lexicon") in common.lexicon_files(args):
        words += ["--lexicon", args.lexicon]
    for option in (*fields(ReadOptions), *fields(Subset)):
        if (value := getattr(args, option.name)) != option.default:
            words += [f"--{option.name.replace('_', '-')}", *([] if value is True else [value])]
    return shlex.join(words)
