"""What a path in a config stands for: the user's own files, an entry of the catalogue, or simulated data."""

import os
import re
from pathlib import Path
from typing import NotRequired, TypedDict

from harness.fetch.catalogue import Entry, catalogue
from harness.simulate import SIMULATED
from harness.workflow.config.located import Text

FILE_OPTIONS = ("gt_classes", "pred_classes", "image_sizes")
ONE_SIZE = re.compile(r"\d+[xX×,]\d+")


class Source(TypedDict):
    written: str
    """As the config has it."""
    path: NotRequired[str]
    """Left out for an entry of the catalogue."""


def source(written: Text, results: Path) -> Source:
    if written in SIMULATED:
        return Source(written=written, path=str(results / written))
    if not os.path.lexists(path := beside_config(written)) and written in catalogue():
        return Source(written=written)
    return Source(written=written, path=str(path))


def entry_of(source: Source) -> Entry | None:
    return None if "path" in source else catalogue()[source["written"]]


def credit(source: Source) -> str | None:
    if entry := entry_of(source):
        return f"{entry.about} {entry.credit.rstrip('.')}. Licence: {entry.licence.rstrip('.')}."
    return SIMULATED.get(source["written"])


def beside_config(written: Text) -> Path:
    """Relative to the working folder if it is in there, so that a project can move."""
    path = written.file.parent / os.path.expanduser(written)  # noqa: PTH111 (Path raises on an unknown ~name)
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def names_a_file(option: str, value: object) -> bool:
    return option in FILE_OPTIONS and not ONE_SIZE.fullmatch(str(value))
