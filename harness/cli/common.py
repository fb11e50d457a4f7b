"""The options and the output that the scoring commands share."""

import argparse
import itertools
import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from harness.api.loading import LEXICON_KINDS, load_scene, load_truth, with_task
from harness.cli.read_options import add_read_options, read_options
from harness.errors import InputError
from harness.match.applicable import usual_protocols
from harness.overlap.scene import Scene
from harness.present.terminal import printable, wrapped
from harness.read.wording import described
from harness.rules.protocol import Protocol, keyed, parse_settings, protocol

SOURCE = "a file, folder, zip or tar, or a name from `harness data`"


def add_scoring_options(parser: argparse.ArgumentParser, *, dumps: str | None = None) -> None:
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
        help="correct texts to a strong, weak or generic lexicon; a catalogued GT needs no PATH",
    )
    add_read_options(parser)


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, with fractions at full precision")


def lexicon_files(args: argparse.Namespace) -> dict[str, str]:
    kind, _, path = (args.lexicon or "").partition("=")
    if args.lexicon and kind.lower() not in LEXICON_KINDS:
        raise InputError(
            f"Say which kind of lexicon {args.lexicon!r} is: --lexicon strong=PATH, weak=PATH or generic=PATH."
        )
    return {kind.lower(): path} if path else {}


def load(args: argparse.Namespace) -> Scene:
    """The scene of a command that takes one dump. A mistyped protocol is refused before the files are read."""
    options = with_task(read_options(args), list(map(protocol, args.protocol)))
    scene = load_scene(
        args.gt, args.pred, options, args.min_score, lexicon_files(args), fork=args.owns_process
    )
    _say_how_read(args, {"gt": scene.gt.reading, "pred": scene.pred.reading})
    return scene


def load_several(args: argparse.Namespace) -> dict[str, Scene]:
    """The scenes of a command that takes several dumps, by name."""
    from tqdm import tqdm

    options = with_task(read_options(args), list(map(protocol, args.protocol)))
    truth = load_truth(args.gt, options, lexicon_files(args))
    dumps = tqdm(_named(args.pred).items(), "reading", unit="dump", disable=None, leave=False, delay=1)
    scenes = {name: truth.read_scene(source, options, args.min_score) for name, source in dumps}
    readings = {name: scene.pred.reading for name, scene in scenes.items()}
    _say_how_read(args, {"gt": truth.shapes.reading, "pred": readings}, several=True)
    return scenes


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


def _named(arguments: list[str]) -> dict[str, str]:
    """NAME=PATH names a dump. Any other is called what was typed, less the folders that all share."""
    given = [(text, text) if os.path.lexists(text) else text.partition("=")[::2] for text in arguments]
    paths = [Path(name).parts for name, source in given if source in ("", name)]
    shared = len(os.path.commonprefix([parts[:-1] for parts in paths]))  # noqa: RUF071 (of parts, not letters)
    named: dict[str, str] = {}
    for name, source in given:
        label = Path(*Path(name).parts[shared:]).as_posix() if source in ("", name) else name
        labels = itertools.chain([label], (f"{label} ({number})" for number in itertools.count(2)))
        named[next(each for each in labels if each not in named)] = source or name
    return named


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
