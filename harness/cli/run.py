"""Runs the workflow into ./results/<config>/. CONFIG is a YAML file, or demo, public or perturbation.

Every other option goes to Snakemake; `snakemake --help` lists them.
"""

import argparse
import io
import os
from contextlib import redirect_stderr
from importlib.util import find_spec
from pathlib import Path

from harness.errors import InputError
from harness.workflow.config.loading import find_config
from harness.workflow.session import ONE_CONFIG, make_folders_absolute
from harness.workflow.shipped import CONFIG_VARIABLE, PROFILES, SNAKEFILE

PASSES_OPTIONS_ON = True
EXAMPLES = """examples:
  harness run                             the demo: simulated models, no network
  harness run public                      every public dump under every protocol
  harness run mine.yaml --dry-run         what would run
  harness run mine.yaml --profile slurm   on a cluster

a config that adds a model to the public leaderboards:
  extends: public
  benchmarks: {ic15: {models: {Mine: runs/submit.zip}}}"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # Only Snakemake's parser can tell CONFIG from the value of one of its options.
    parser.usage = "%(prog)s [CONFIG] [snakemake options]"


def run(_: argparse.Namespace, options: list[str]) -> int:
    from snakemake import cli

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
    if len(args.targets) > 1 or args.config:
        raise InputError(ONE_CONFIG)
    make_folders_absolute()  # Before --directory takes effect.
    for given in args.targets:
        os.environ[CONFIG_VARIABLE] = str(find_config(given, Path()))
    args.targets = []
    return 0 if cli.args_to_api(args, parser) else 1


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
