"""Files that appear whole or not at all, under names that are safe everywhere."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any


def slug(text: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", text.lower())[:40].strip("-")


def safe_name(text: str) -> str:
    """Plain lower-case names stay as they are. Any other gets a digest, so that no two texts share a name."""
    if re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", text):
        return str(text)
    return f"{slug(text)}-{hashlib.sha256(ascii(str(text)).encode()).hexdigest()[:8]}".lstrip("-")


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Lends a path to write to, which then takes the place of `path` in one step."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> Path:
    """Leaves alone a file that already holds the text."""
    content = text.encode(errors="backslashreplace")
    if not (path.is_file() and path.read_bytes() == content):
        with replacing(path) as partial:
            partial.write_bytes(content)
    return path


def write_json(path: Path, value: Any) -> Path:
    return write_text(path, json.dumps(value, allow_nan=False))


def read_json(path: str | Path) -> Any:
    return json.loads(Path(path).read_bytes())


def remove_others(folder: Path, patterns: Iterable[str], kept: Iterable[Path]) -> None:
    """Removes the files that match a pattern and are not kept, and the folders that this leaves empty."""
    for path in {path for pattern in patterns for path in folder.glob(pattern)} - set(kept):
        if path.is_file():
            path.unlink(missing_ok=True)
            with suppress(OSError):
                for parent in path.relative_to(folder).parents[:-1]:
                    (folder / parent).rmdir()
