"""Which config a run of the Snakefile was given."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

import yaml

from harness.errors import InputError
from harness.workflow.config.loading import Config, config_from, find_config, load_config
from harness.workflow.shipped import SNAKEFILE

ONE_CONFIG = "Give one config file and no --config. To change a config, write one that `extends` it."
CONFIG_URI = "config_uri"
"""How `harness run` names its config. Snakemake would read a --configfile itself, and put its path in a shell."""


def is_module(workflow: Any) -> bool:
    return Path(workflow.main_snakefile).resolve() != SNAKEFILE.resolve()


def chosen_config(workflow: Any, given: dict[str, Any]) -> Config:
    """A file is read again, since Snakemake's reading has lost its lines, its folder and the last 0 of 0.810."""
    files = [Path(file).absolute() for file in workflow.configfiles]
    if is_module(workflow):
        whole = [file for file in files if _holds(file, given)]
        return (
            load_config(whole[0]) if whole else config_from(given, Path(workflow.main_snakefile).absolute())
        )
    if CONFIG_URI in (stated := dict(workflow.config_settings.config or {})):
        files.append(Path(url2pathname(urlsplit(stated.pop(CONFIG_URI)).path)))
    if len(files) > 1 or stated:
        raise InputError(ONE_CONFIG)
    return load_config(files[0] if files else find_config("demo", Path()))


def _holds(file: Path, given: dict[str, Any]) -> bool:
    try:
        return bool(yaml.safe_load(file.read_bytes()) == given)
    except (OSError, yaml.YAMLError):
        return False
