"""Catalogue names turned into checked files on this machine."""

import difflib
import os
from pathlib import Path

import platformdirs

from harness.errors import InputError
from harness.fetch.catalogue import Entry, catalogue
from harness.fetch.seal import is_sealed


def cache_folder() -> Path:
    """The download cache. It need not exist yet."""
    folder = os.environ.get("HARNESS_CACHE") or platformdirs.user_cache_dir("harness", appauthor=False)
    return Path(folder).expanduser().absolute()


def cached_path(name: str) -> Path:
    """Where an entry lives once fetched: a file, or a folder if it has several."""
    entry = _entry(name)
    # With the digest in the path, two versions of the catalogue can share a cache.
    folder = cache_folder() / f"{name}-{entry.digest[:12]}"
    if entry.annotations_only:
        return folder / "annotations.zip"
    return folder / entry.files[0].name if len(entry.files) == 1 else folder


def fetch(name: str) -> Path:
    """The entry's cached path, after fetching it if it is missing, damaged or altered."""
    entry, path = _entry(name), cached_path(name)
    if not _is_intact(entry, path):
        from harness.fetch.store import store, workspace

        with workspace(entry, cache_folder()) as scratch:
            if not _is_intact(entry, path):  # Another process may have fetched it while we waited.
                store(entry, path, scratch, incoming=cache_folder() / "incoming")
    return path


def named_entry(source: str | os.PathLike[str]) -> Entry | None:
    """The entry that `source` stands for, or None: an existing path wins over a name."""
    return None if os.path.lexists(source) else catalogue().get(Path(source).as_posix())


def locate(source: str | os.PathLike[str]) -> Path:
    """An existing path as it is, or else the catalogue's entry of that name, fetched."""
    if entry := named_entry(source):
        return fetch(entry.name)
    if os.path.exists(source):  # noqa: PTH110 (Path would take "" for the current folder)
        return Path(source)
    name = os.fspath(source)
    raise InputError(f"{name!r}: no such file, folder or catalogue name. {_suggest(name)}")


def _entry(name: str) -> Entry:
    if name not in catalogue():
        raise InputError(f"{name!r}: no such catalogue name. {_suggest(name)}")
    return catalogue()[name]


def _suggest(name: str) -> str:
    name = name.lower()
    near = [known for known in catalogue() if name in known.split("/")]
    near = near[:3] or difflib.get_close_matches(name, catalogue(), cutoff=0.7)
    return (f"Did you mean {' or '.join(near)}? " if near else "") + "`harness data` lists the names."


def _is_intact(entry: Entry, path: Path) -> bool:
    try:
        if entry.annotations_only:
            return is_sealed(path, entry.digest)
        if len(entry.files) == 1:
            return not entry.files[0].mismatch(path)
        # A stray file would be scored too. Hidden ones, such as Snakemake's time stamp, are not.
        present = {child.name for child in path.iterdir() if not child.name.startswith(".")}
        pinned = {file.name: file for file in entry.files}
        return present == pinned.keys() and not any(pinned[name].mismatch(path / name) for name in present)
    except OSError:
        return False
