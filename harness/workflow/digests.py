"""Digests of data and of code. They depend on content alone, never on when a file was written."""

import hashlib
import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from harness.errors import InputError
from harness.read.source import READABLE, open_source
from harness.workflow.files import file_digest
from harness.workflow.shipped import PACKAGE

HEAD = 4096
# A pattern, since parsing every module would take longer than a run that has nothing to do.
IMPORTS = re.compile(
    r"^\s*(?:from (harness[\w.]*) import (\([^)]*\)|.*)|import (harness[\w.]*))", re.MULTILINE
)


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:20]


def data_digest(path: Path) -> tuple[str, int]:
    """The digest of a file or folder, and the bytes that a reader would parse.

    What cannot be read has a digest too: the job that reads it reports the fault.
    """
    try:
        if not path.is_dir():
            return (file_digest(path), path.stat().st_size) if path.is_file() else ("missing", 0)
        files, size = [], 0
        for name in open_source(path).names:
            if name.lower().endswith(READABLE):
                files.append((name, file_digest(path / name)))
                size += (path / name).stat().st_size
            else:
                files.append((name, _outline(path / name)))
        return digest(files), size
    except (OSError, InputError):
        return "unreadable", 0


def _outline(path: Path) -> str:
    """Of a picture only the width and height are ever read, and there may be gigabytes of pictures."""
    if not path.is_file():
        return ""
    with path.open("rb") as stream:
        return f"{path.stat().st_size} {hashlib.sha256(stream.read(HEAD)).hexdigest()}"


@cache
def code_digest(*patterns: str, never_run: tuple[str, ...] = ()) -> str:
    """Of the package's files that match the patterns, and of every module that they import, however indirectly."""
    found = {file for pattern in patterns for file in PACKAGE.glob(pattern) if file.is_file()}
    queue = [file for file in found if file.suffix == ".py"]
    for file in queue:
        queue += (new := set(_imported(file)) - found - {PACKAGE / name for name in never_run})
        found |= new
    return digest(sorted((file.relative_to(PACKAGE).as_posix(), _code_file_digest(file)) for file in found))


_code_file_digest = cache(file_digest)


@cache
def _imported(file: Path) -> list[Path]:
    found: list[Path] = []
    for module, names, plain in IMPORTS.findall(file.read_text(encoding="utf-8")):
        for name in re.findall(r"(\w+)(?: as \w+)?", names) or [""]:
            found += _files_of(f"{module}.{name}") or _files_of(module or plain)
    return found


@cache
def _files_of(module: str) -> Iterable[Path]:
    path = PACKAGE.parent.joinpath(*module.split("."))
    return [file for file in (Path(f"{path}.py"), path / "__init__.py") if file.is_file()]
