"""The `harness` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import gc
import os
import sys
from importlib import import_module
from typing import NoReturn

from harness import forking
from harness.errors import InputError
from harness.version import __version__

COMMANDS = {
    "score": "score one dump",
    "compare": "rank several dumps",
    "audit": "say why two protocols, or two ground truths, disagree",
    "explain": "find the scoring variant that gives a published number",
    "report": "write one HTML page, from leaderboard to single box",
    "run": "run the workflow: fetch, score and compile leaderboards",
    "protocols": "list the presets and their rules",
    "formats": "list the input formats",
    "data": "list the catalogue of public ground truth and dumps",
    "fetch": "download catalogue entries and print their paths",
}
EXAMPLES = """examples:
  harness run                                   the demo, which needs no network
  harness score gt.zip submit.zip -p iou -p cleval
  harness score voc2007/gt voc2007/yolov2       names from the catalogue
  harness audit ic15/gt ic15/pixellink -p iou -p cleval"""


def main(argv: list[str] | None = None, *, owns_process: bool = False) -> int:
    """Runs the command and returns its exit status: 2 for bad input."""
    argv = sys.argv[1:] if argv is None else argv
    try:
        if not argv or argv[0] not in COMMANDS:
            _overview().parse_args(argv or ["--help"])
        # Only the chosen command is imported: the others bring libraries that take long to load.
        command = import_module(f"harness.cli.{argv[0]}")
        parser = argparse.ArgumentParser(
            f"harness {argv[0]}",
            description=command.__doc__,
            epilog=command.EXAMPLES,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        command.add_arguments(parser)
        parser.set_defaults(owns_process=owns_process)
        if getattr(command, "PASSES_OPTIONS_ON", False):
            return int(command.run(*parser.parse_known_args(argv[1:])) or 0)
        return int(command.run(parser.parse_intermixed_args(argv[1:])) or 0)
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 1
    except BrokenPipeError:
        raise
    except MemoryError:
        print(
            "harness: out of memory. Allow more, or thin the predictions with --min-score.", file=sys.stderr
        )
        return 2
    except (InputError, OSError) as error:
        from harness.present.terminal import printable

        print(f"harness: {printable(str(error))}", file=sys.stderr)
        return 2


def entry_point() -> NoReturn:
    """The program's entry point, with the start-up savings that only the owner of a process may make."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(1_000_000)
    forking.allowed = True
    # Once it has freed a block this large, glibc reuses smaller ones and spares their page faults.
    bytes(31 * 2**20)
    for name in ("stdin", "stdout", "stderr"):  # In this order, each takes the number of a closed one.
        if getattr(sys, name) is None:
            os.set_inheritable(number := os.open(os.devnull, os.O_RDWR), True)
            setattr(sys, name, os.fdopen(number, "r" if name == "stdin" else "w"))
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        status = main(owns_process=True)
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except OSError as error:
        status = 141 if isinstance(error, BrokenPipeError) else 2
        if status == 2:
            print(f"harness: cannot write the output: {error.strerror}.", file=sys.stderr)
        for stream in (sys.stdout, sys.stderr):  # Or Python would try the flush again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    forking.reap()
    # A score leaves nothing open, and a tidy exit would add a twentieth to a small one.
    if sys.argv[1:2] == ["score"]:
        os._exit(status)
    gc.freeze()
    sys.exit(status)


def _overview() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "harness",
        description="Scores object detection and OCR dumps as the official scripts do.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"harness {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, about in COMMANDS.items():
        commands.add_parser(name, help=about)
    return parser
