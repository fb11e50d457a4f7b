"""The public ground truth, dumps and lexicons that can be fetched by name."""

import hashlib
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal


@dataclass(frozen=True)
class PinnedFile:
    """A file whose content is fixed, wherever it comes from."""

    name: str
    sha256: str
    size: int

    def mismatch(self, path: Path) -> str | None:
        """How the file at `path` differs from this one, or None if it is the same."""
        size = path.stat().st_size
        if size != self.size:
            return f"has {size:,} bytes, not {self.size:,}"
        with path.open("rb") as stream:
            sha256 = hashlib.file_digest(stream, "sha256").hexdigest()
        return None if sha256 == self.sha256 else f"has the wrong checksum (sha256 {sha256})"


@dataclass(frozen=True)
class Entry:
    """One ground truth, dump or lexicon."""

    name: str
    role: Literal["truth", "dump", "lexicon"]
    kind: Literal["objects", "text"]
    title: str
    about: str
    licence: str
    credit: str
    files: tuple[PinnedFile, ...]
    urls: tuple[str, ...]  # Folders that each hold all the files, to be tried in turn.
    mirror_folder: str  # Where a mirror keeps the files.
    confirmed: bool = True  # False for a dump whose model is a guess or unknown, or that has none.
    made_up: bool = False
    truths: tuple[str, ...] = ()  # What a dump can be scored against, the usual one first.
    lexicons: dict[str, str] = field(default_factory=dict, hash=False)  # Strength -> entry name.
    image_set: str | None = None
    annotations_only: bool = False  # The one file is a VOC archive, whose pictures are not kept.
    stand_ins: tuple[PinnedFile, ...] = ()  # Smaller archives that a mirror may hold in its place.
    members: tuple[str, ...] = ()  # The loose files at `urls` that its one file is packed from.

    @property
    def digest(self) -> str:
        """The data's identity, known before anything is downloaded."""
        pins = sorted(f"{file.name} {file.sha256}\n" for file in (*self.files, *self.stand_ins))
        return hashlib.sha256("".join([*pins, self.image_set or ""]).encode()).hexdigest()


@cache
def catalogue() -> dict[str, Entry]:
    """Every entry by name, each set's ground truth before its dumps."""
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {name: _entry(name, table) for name, table in tables.items()}


def _entry(name: str, table: dict[str, Any]) -> Entry:
    fields: dict[str, Any] = {"name": name, "mirror_folder": name} | table
    for key in ("urls", "truths"):
        fields[key] = tuple(table.get(key, ()))
    for key in ("files", "stand_ins"):
        pins = table.get(key, {}).items()
        fields[key] = tuple(PinnedFile(file, pin["sha256"], pin["bytes"]) for file, pin in pins)
    if loose := table.get("members"):
        fields["members"] = tuple(
            pattern.format(number) for pattern in loose["names"] for number in range(1, loose["count"] + 1)
        )
    return Entry(**fields)
