"""The options and the output that the scoring commands share."""

import argparse
import json
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from harness.api.loading import LEXICON_KINDS, load_scene, load_truth, with_task
from harness.cli.read_options import add_read_options, read_options
from harness.errors import InputError
from harness.match.applicable import usual_protocols
from harness.overlap.scene import Scene
from harness.present.terminal import printable, wrapped
from harness.read.subsets import Subset
from harness.read.wording import described
from harness.rules.protocol import Protocol, keyed, parse_settings, protocol

if TYPE_CHECKING:
    from harness.compare.ranked_models import RankedModels

SOURCE = "a file, folder, zip or tar, or a name from `harness data`"


def add_scoring_options(
    parser: argparse.ArgumentParser, *, dumps: str | None = None, sliced: bool = False
) -> None:
    """GT, PRED (`dumps` is its `nargs`) and every option that bears on a score."""
    parser.add_argument("gt", metavar="GT", help=f"the ground truth: {SOURCE}")
    parser.add_argument("pred", metavar="PRED", nargs=dumps, help="the predictions, likewise")
    parser.add_argument(
        "-p",
        "--protocol",
        action="append",
        default=[],
        metavar="PROTOCOL",
        help="a preset such as iou, or a variant such as iou:iou=0.7; may repeat",
    )
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="RULE=VALUE",
        help="change a rule of every protocol that has it",
    )
    parser.add_argument(
        "--min-score", type=float, metavar="S", help="keep the predictions that score S or more"
    )
    parser.add_argument(
        "--lexicon",
        metavar="KIND[=PATH]",
        help="correct texts to a strong, weak, generic or full lexicon; a catalogued GT needs no PATH",
    )
    subsets = parser.add_argument_group("subsets")
    subsets.add_argument("--only-classes", metavar="NAMES", help="score only these classes, such as cat,dog")
    subsets.add_argument(
        "--only-images",
        metavar="FILE",
        help="score only these images: a file with one a line, or ids with commas",
    )
    if sliced:
        subsets.add_argument(
            "--slices",
            action="append",
            metavar="TABLE|FIELD",
            help="give figures by group too: rows of image,group, or a field of COCO's images; may repeat",
        )
    parser.set_defaults(slices=None)
    add_read_options(parser)


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, with fractions at full precision")


def lexicon_files(args: argparse.Namespace) -> dict[str, str]:
    kind, _, path = (args.lexicon or "").partition("=")
    if args.lexicon and kind.lower() not in LEXICON_KINDS:
        raise InputError(
            f"Say which kind of lexicon {args.lexicon!r} is: "
            "--lexicon strong=PATH, weak=PATH, generic=PATH or full=PATH."
        )
    return {kind.lower(): path} if path else {}


def load(args: argparse.Namespace, other_gt: str | None = None) -> Scene:
    """The scene of a command that takes one dump. A mistyped protocol is refused before the files are read."""
    options = with_task(read_options(args), list(map(protocol, args.protocol)))
    scene = load_scene(
        other_gt or args.gt,
        args.pred,
        options,
        args.min_score,
        lexicon_files(args),
        _subset(args),
    )
    if other_gt:
        args.read["other_gt"] = scene.gt.reading
    else:
        _say_how_read(args, scene.readings)
    return scene


def load_ranked(args: argparse.Namespace, title: str, models: dict[str, list[str]]) -> "RankedModels":
    """Reads and ranks the dumps of a command that takes several. `models` has each one's runs."""
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its thread would rule out a fork.
    from harness.compare.columns import figure_names
    from harness.compare.names import short_names
    from harness.compare.ranked_models import rank_models

    options = with_task(read_options(args), list(map(protocol, args.protocol)))
    truth = load_truth(args.gt, options, lexicon_files(args), _subset(args))
    dumps = [
        (name, *run) for name, runs in models.items() for run in zip(short_names(runs), runs, strict=True)
    ]
    entries: dict[str, dict[str, Scene]] = {name: {} for name in models}
    readings = {}
    for name, run, source in tqdm(dumps, "reading", unit="dump", disable=None, leave=False, delay=1):
        scene = entries[name][run] = truth.read_scene(source, options, args.min_score)
        readings[f"{name}: {run}" if len(models[name]) > 1 else name] = scene.pred.reading
    _say_how_read(args, {"gt": truth.shapes.reading, "pred": readings}, several=True)
    protocols = chosen_protocols(args, *(scene for runs in entries.values() for scene in runs.values()))
    return rank_models(title, entries, protocols, figure_names(getattr(args, "columns", None)))


def _subset(args: argparse.Namespace) -> Subset:
    return Subset(args.only_classes, args.only_images, args.slices)


def _say_how_read(args: argparse.Namespace, readings: dict[str, Any], several: bool = False) -> None:
    """One line on the terminal, and the same under `read` in the JSON."""
    args.read = readings
    sides = [
        ("ground truth", readings["gt"]),
        *(readings["pred"].items() if several else [("predictions", readings["pred"])]),
    ]
    print(
        printable("read: " + "; ".join(f"{name} as {described(each)}" for name, each in sides)),
        file=sys.stderr,
    )


def chosen_protocols(args: argparse.Namespace, *scenes: Scene) -> dict[str, Protocol]:
    """The protocols by the names under which results are printed; without -p, the usual ones that apply."""
    named = [protocol(name) for name in args.protocol] or usual_protocols(*scenes)
    settings = parse_settings(args.set)
    if args.lexicon:
        settings["lexicon"] = args.lexicon.partition("=")[0]
    return keyed(named, settings)


def print_notices(notices: Iterable[str]) -> None:
    for notice in notices:
        print(wrapped(f"notice: {notice}"), file=sys.stderr)


def print_json(record: Any) -> None:
    print(json.dumps(record, allow_nan=False))
