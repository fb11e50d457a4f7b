"""Puts an entry into the cache whole or not at all, one process at a time."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from harness.errors import InputError
from harness.fetch.catalogue import Entry
from harness.fetch.packing import repack
from harness.fetch.sources import UNCHECKED, gather
from harness.fetch.voc_archive import keep_annotations


@contextmanager
def workspace(entry: Entry, cache: Path) -> Iterator[Path]:
    """Take the entry's lock, and lend a folder on the cache's file system. A failure keeps the checked files."""
    # Always the same folder, so each fetch clears whatever a killed one left.
    scratch = cache / ".partial" / entry.name
    try:
        scratch.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{scratch}.lock"):
            shutil.rmtree(scratch / UNCHECKED, ignore_errors=True)
            (scratch / UNCHECKED).mkdir(parents=True)
            try:
                yield scratch
            finally:
                shutil.rmtree(scratch / UNCHECKED, ignore_errors=True)
            shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise InputError(
            f"Cannot store {entry.name} in {cache}: {error}. "
            "Set HARNESS_CACHE to a folder that you can write to and that has room."
        ) from error


def store(entry: Entry, path: Path, scratch: Path, incoming: Path) -> None:
    """Build the entry in `scratch`, then rename it to `path`."""
    if path.exists():
        print(f"{entry.name}: the cached copy is damaged or altered; fetching it again.", file=sys.stderr)
    files = gather(entry, scratch, incoming)
    built = scratch / UNCHECKED / ".built"
    if entry.annotations_only:
        keep_annotations(files[0], built, entry.digest)
    elif entry.members:
        repack(files[0], built)
    elif len(files) == 1:
        shutil.copyfile(files[0], built)
    else:
        built.mkdir()
        for file in files:
            shutil.copyfile(file, built / file.name)
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        path.rename(scratch / UNCHECKED / ".damaged")  # A rename cannot replace a folder.
    built.replace(path)
