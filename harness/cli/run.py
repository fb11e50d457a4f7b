"""Runs the workflow into ./results/<name>/. CONFIG is a YAML file, or demo, public or perturbation.

A TARGET is a result's path or a rule. Every other option goes to Snakemake; `snakemake --help` lists them.
"""

import argparse
import io
import os
import sys
from contextlib import redirect_stderr
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from harness.config.loading import find_config, load_config
from harness.errors import InputError
from harness.present.terminal import printable
from harness.shipped import PROFILES, SNAKEFILE, built_in_configs

PASSES_OPTIONS_ON = True
EXAMPLES = """examples:
  harness run                             the demo: simulated models, no network
  harness run public                      every public dump under every protocol
  harness run mine.yaml --dry-run         what would run
  harness run results/demo/text/leaderboard.md    only what this file needs
  harness run mine.yaml --profile slurm   on a cluster

a config that adds a model to the public leaderboards:
  extends: public
  benchmarks: {ic15: {models: {Mine: runs/submit.zip}}}"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # Only Snakemake's parser can tell CONFIG from the value of one of its options.
    parser.usage = "%(prog)s [CONFIG] [TARGET ...] [snakemake options]"


class _Forgiving(io.FileIO):
    """Snakemake would take a reader that has left, as `head` does, for a failure of the run."""

    def write(self, content: Any) -> int:
        try:
            return super().write(content)
        except BrokenPipeError:
            return len(content)


def run(own: argparse.Namespace, options: list[str]) -> int:
    if own.owns_process:
        sys.stdout, sys.stderr = (
            io.TextIOWrapper(
                _Forgiving(number, "w", closefd=False), errors="backslashreplace", write_through=True
            )
            for number in (1, 2)
        )
    from snakemake import cli

    from harness.cli.progress import Progress
    from harness.workflow.invocation import make_folders_absolute

    parser, args, file = _parsed(options)
    make_folders_absolute()  # Before --directory takes effect.
    if args.executor in (None, "local"):
        args.max_jobs_per_timespan = (
            None  # It spares a cluster. Here its timers only keep the scheduler busy.
        )
    if args.dryrun or args.verbose or args.printshellcmds or args.quiet is not None:
        done = cli.args_to_api(args, parser)
    else:
        with Progress() as progress:
            done = cli.args_to_api(args, parser)
        if done and progress.was_idle:
            folder = printable(str(Path(args.directory or "", "results", load_config(file).name)))
            print(f"Nothing to be done. The results are in {folder}.", file=sys.stderr)
    return 0 if done else 1


def _parsed(options: list[str]) -> tuple[Any, Any, Path]:
    """Snakemake's parser, its arguments, and the config file."""
    from snakemake import cli

    from harness.workflow.invocation import CONFIG_URI, ONE_CONFIG

    # Snakemake takes its targets in one run, which options could otherwise part from CONFIG.
    first = [options.pop(0)] if options and not options[0].startswith("-") else []
    options = ["--snakefile", str(SNAKEFILE), "--workflow-profile", str(PROFILES / "default"), *options]
    if cli.get_profile_dir("slurm") is None:  # The user's own profile of that name comes first.
        options = _with_shipped_slurm_profile(options)
    try:
        with redirect_stderr(io.StringIO()) as said:
            parser, args = cli.parse_args(options)
    except SystemExit as stop:
        if not stop.code:
            raise
        problem = said.getvalue().strip().rpartition("\n")[2].partition("error: ")[2]
        raise InputError(f"{problem or 'Snakemake refused the options'}. See `snakemake --help`.") from None
    except cli.CliException as error:
        raise InputError(str(error)) from None
    sys.argv[1:] = options  # Where the Snakefile looks for them.
    here = f"{Path(args.directory or '').absolute()}{os.sep}"  # A rule knows its outputs by relative paths.
    words = [*first, *args.targets]
    words = [word if _is_config(word) else word.removeprefix(here) for word in words]
    named = [words.pop(0)] if words and not args.configfile and not _is_result(words[0]) else []
    if args.config or len(args.configfile or ()) > 1 or any(map(_is_config, words)):
        raise InputError(ONE_CONFIG)
    file = find_config(str([*named, *(args.configfile or ()), "demo"][0]), Path())
    args.targets, args.configfile, args.config = words, [], [f"{CONFIG_URI}={file.as_uri()}"]
    return parser, args, file


def _is_config(word: str) -> bool:
    return word in built_in_configs() or word.lower().endswith((".yaml", ".yml"))


def _is_result(word: str) -> bool:
    return Path(word).parts[:1] in (("results",), (".snakemake",)) and not _is_config(word)


def _with_shipped_slurm_profile(options: list[str]) -> list[str]:
    shipped = str(PROFILES / "slurm")
    changed = [
        f"--profile={shipped}"
        if option == "--profile=slurm"
        else shipped
        if (before, option) == ("--profile", "slurm")
        else option
        for before, option in zip(["", *options], options, strict=False)
    ]
    if changed != options and find_spec("snakemake_executor_plugin_slurm") is None:
        raise InputError(
            "The slurm profile needs Snakemake's Slurm plugin. Install detection-harness[slurm]."
        )
    return changed
