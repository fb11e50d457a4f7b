"""How Snakemake was started. This is all that we ask of its `workflow` object.

Its manual offers a Snakefile no other way to learn these things, so pyproject.toml holds it to one major version.
"""

import json
import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname
from uuid import uuid4

import yaml
from snakemake.cli import parse_args

from harness.config.loading import Config, config_from, find_config, load_config
from harness.errors import InputError
from harness.fetch.cache import cache_folder
from harness.shipped import SNAKEFILE
from harness.workflow.job import RETRIES, RUN

ONE_CONFIG = "Give one config file and no --config. To change a config, write one that `extends` it."
CONFIG_URI = "config_uri"
"""How `harness run` names its config. Snakemake would read a --configfile itself, and put its path in a shell."""


class Invocation:
    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow
        self._snakefile = Path(workflow.main_snakefile).absolute()
        self._config_files = [Path(file).absolute() for file in workflow.configfiles]
        self.is_module = self._snakefile.resolve() != SNAKEFILE.resolve()
        self.plans: bool = workflow.is_main_process
        """False where Snakemake reads the Snakefile again to run one job, as on a cluster's node."""
        self.deletes = self.plans and _deletes_all_output(sys.argv[1:])
        if self.plans:
            make_folders_absolute()
            os.environ |= {RETRIES: "0", RUN: uuid4().hex}

    def config(self, given: dict[str, Any]) -> Config:
        """A file is read again, since Snakemake's reading has lost its lines, its folder and the last 0 of 0.810."""
        if CONFIG_URI in given:
            return load_config(Path(url2pathname(urlsplit(given[CONFIG_URI]).path)))
        if whole := [file for file in self._config_files if _holds(file, given)]:
            return load_config(whole[-1])
        if self.is_module:
            return config_from(given, self._snakefile)
        if given:
            raise InputError(ONE_CONFIG)
        return load_config(find_config("demo", Path()))

    def pass_on_retries(self) -> None:
        """Known only once the Snakefile has been read, and not for --dag and the like."""
        if settings := self._workflow.execution_settings:
            os.environ[RETRIES] = str(settings.retries)

    def output_of_a_rule(self, path: Path) -> str | None:
        """The path as the rule that makes it spells it."""
        spellings = dict.fromkeys([str(path), os.path.relpath(path), str(path.absolute())])
        rules = self._workflow.rules
        return next((each for each in spellings for rule in rules if rule.is_producer(each)), None)

    def check_paths(self) -> None:
        """Snakemake's cluster executors put these in a shell command, where some characters would act."""
        paths = [Path.cwd(), self._snakefile, cache_folder(), *self._config_files]
        for path in () if self._workflow.local_exec else paths:
            if found := re.search(r"""[$`"'\\]""", str(path)):
                raise InputError(
                    f"{path} holds {found[0]}, which Snakemake cannot pass to a cluster. Rename it."
                )


def make_folders_absolute() -> None:
    """They were meant from where the command was typed, and jobs may run elsewhere."""
    os.environ["HARNESS_CACHE"] = str(cache_folder())
    if (mirror := os.environ.get("HARNESS_MIRROR", "").strip()) and "://" not in mirror:
        os.environ["HARNESS_MIRROR"] = str(Path(mirror).expanduser().absolute())


def _deletes_all_output(options: list[str]) -> bool:
    return any(each.startswith("--delete-a") for each in options) and not parse_args(options)[1].dryrun


def _holds(file: Path, given: dict[str, Any]) -> bool:
    for load in (json.loads, yaml.safe_load):  # As Snakemake reads it.
        with suppress(OSError, ValueError, yaml.YAMLError):
            return bool(load(file.read_bytes()) == given)
    return False
