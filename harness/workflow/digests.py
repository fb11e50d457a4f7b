"""Digests of data and of code. All but that of the photographs depend on content alone, not on dates."""

import hashlib
import inspect
import json
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

from harness.errors import InputError
from harness.shipped import PACKAGE

HEAD = 4096
SCORING_LIBRARIES = ("numpy", "shapely", "rapidfuzz")


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:20]


def file_digest(path: Path) -> str | None:
    if not path.is_file():
        return None
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def data_digest(path: Path) -> str | None:
    """Of a file or folder. None for what cannot be read: the job that reads it reports the fault."""
    from harness.read.source import READABLE, open_source  # Here, since jobs that read no data need no NumPy.

    try:
        if not path.is_dir():
            return file_digest(path)
        names = open_source(path).names
        return digest(
            [(n, (file_digest if n.lower().endswith(READABLE) else _outline)(path / n)) for n in names]
        )
    except (OSError, InputError):
        return None


def data_digests(orders: dict[str, Any], of: Callable[[Path], str | None] = data_digest) -> dict[str, Any]:
    """By source, with what is read behind it. The catalogue's checksums are part of the code."""
    from harness.read import ReadOptions, files_behind

    found = {}
    for key, each in orders.get("sources", {}).items():
        if "path" in each:
            path, options = Path(each["path"]), ReadOptions(**orders["options"] if key == "truth" else {})
            found[key] = list(map(of, [path, *files_behind(path, options)]))
    return found


def photos_digest(folder: Path) -> str:
    """No score depends on them, so their sizes and times are enough, and far quicker to get than their content."""
    from harness.read.names import PICTURES

    files = [
        file for file in sorted(folder.rglob("*")) if file.name.lower().endswith(PICTURES) and file.is_file()
    ]
    return digest([(str(file), (status := file.stat()).st_size, status.st_mtime) for file in files])


def code_digest(classes: Iterable[type] = ()) -> str:
    """Of the whole package, the libraries that scores depend on, and the classes' code if others wrote it."""
    foreign = {Path(inspect.getfile(each)) for each in classes}
    homes = {file.parent if file.with_name("__init__.py").exists() else file for file in foreign}
    others = sorted(home for home in homes if not home.is_relative_to(PACKAGE))
    return digest([_library_versions(), *map(_code_digest, [PACKAGE, *others])])


@cache
def _library_versions() -> list[str]:
    from importlib.metadata import version

    return list(map(version, SCORING_LIBRARIES))


@cache
def _code_digest(home: Path) -> str:
    files = [file for file in sorted([home, *home.rglob("*")]) if "__pycache__" not in file.parts]
    return digest([(file.relative_to(home).as_posix(), file_digest(file)) for file in files])


def _outline(path: Path) -> str | None:
    """Of a picture only the width and height are ever read, and there may be gigabytes of pictures."""
    if not path.is_file():
        return None
    with path.open("rb") as stream:
        return f"{path.stat().st_size} {hashlib.sha256(stream.read(HEAD)).hexdigest()}"
