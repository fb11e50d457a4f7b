"""Writes one self-contained HTML page: the leaderboard, plots, audits and an image viewer."""

import argparse
import os
from pathlib import Path

from harness.cli import common
from harness.compare.audit import audit
from harness.compare.contest import contest
from harness.compare.swaps import audit_pairs
from harness.errors import InputError
from harness.files import write_whole
from harness.overlap.scene import Scene
from harness.present.report import PAGE_ROOM, Section, model_view, render_report
from harness.present.terminal import printable

EXAMPLES = """examples:
  harness report ic15/gt ic15/drrg ic15/farnet -p iou -p cleval -o report.html
  harness report gt.zip baseline=old.zip ours=new.zip --photos test_images/"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_scoring_options(parser, dumps="+")
    parser.add_argument(
        "-o", "--output", type=Path, default="report.html", metavar="FILE", help="default: report.html"
    )
    parser.add_argument(
        "--photos", type=Path, metavar="FOLDER", help="draw over these photographs, which go into the page"
    )
    parser.add_argument("--title", help="the page's heading; default: the ground truth's name")


def run(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    from harness.present.plots import benchmark_plots, svg_text

    _check_paths(args)
    scenes = _without_absolute_names(common.load_several(args))
    protocols = common.chosen_protocols(args, *scenes.values())
    title = args.title or (Path(args.gt).resolve().name if os.path.lexists(args.gt) else args.gt)
    ranked = contest(title, scenes, protocols)
    models = []
    for name, results in tqdm(
        ranked.results.items(), "auditing", unit="dump", disable=None, leave=False, delay=1
    ):
        scored = {
            protocol: protocols[protocol] for protocol, each in results.items() if each.value is not None
        }
        audits = {(a, b): audit(results[a], results[b]) for a, b in audit_pairs(scored)}
        models.append(model_view(name, results, audits, PAGE_ROOM // len(scenes)))
    plots = {name: svg_text(figure) for name, figure in benchmark_plots(ranked.board, models).items()}
    page = render_report(title, [Section(board=ranked.board, models=models, photos=args.photos, plots=plots)])
    write_whole(args.output, page)
    common.print_notices(ranked.board["notices"])
    print(printable(str(args.output)))


def _check_paths(args: argparse.Namespace) -> None:
    """Before the scoring, which may take long."""
    if args.photos and not args.photos.is_dir():
        raise InputError(f"--photos {args.photos} is not a folder. Give the folder that holds the pictures.")
    if args.output.is_dir():
        raise InputError(f"{args.output} is a folder. Give -o a file, such as {args.output / 'report.html'}.")
    # `-o *.json` would otherwise replace the first dump.
    if (
        args.output.is_file()
        and args.output.stat().st_size
        and args.output.suffix.lower() not in (".html", ".htm")
    ):
        raise InputError(f"{args.output} exists and is not a web page. Give -o a name that ends in .html.")


def _without_absolute_names(scenes: dict[str, Scene]) -> dict[str, Scene]:
    """A dump called by its whole path keeps only as much of the end as tells it from the others."""
    names = {}
    for name in scenes:
        parts = Path(name).parts[1:] if Path(name).is_absolute() else ()
        others = [f"/{Path(other).as_posix()}" for other in scenes if other != name]
        ends = ("/".join(parts[first:]) for first in reversed(range(len(parts))))
        names[name] = next(
            (end for end in ends if not any(each.endswith(f"/{end}") for each in others)), name
        )
    return {names[name]: scene for name, scene in scenes.items()}
