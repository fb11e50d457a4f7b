"""Tries each source of an entry's files in turn, and says what to do when none has them."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

from harness.errors import InputError
from harness.fetch.catalogue import Entry, PinnedFile
from harness.fetch.download import Downloader, SourceError
from harness.fetch.packing import pack

UNCHECKED = ".unchecked"
"""The part of an entry's scratch folder that does not outlast a failure."""


def gather(entry: Entry, scratch: Path, incoming: Path) -> list[Path]:
    """A checked copy of each file: where it lies if it is on this machine, or else in `scratch`."""
    with Downloader(entry.name) as downloader:
        return [_first_good_copy(entry, file, scratch, incoming, downloader) for file in entry.files]


def _first_good_copy(
    entry: Entry, wanted: PinnedFile, scratch: Path, incoming: Path, downloader: Downloader
) -> Path:
    with suppress(SourceError):  # From an earlier fetch, which failed at a later file.
        return _checked(scratch / wanted.name, wanted)
    answers = []
    for source, file in _sources(entry, wanted, incoming):
        try:
            if isinstance(source, Path):
                return _checked(source, file)
            unchecked = scratch / UNCHECKED / file.name
            if source in entry.urls:
                pack(_members(entry, source, unchecked, downloader), unchecked.with_suffix(".packed"))
                unchecked.with_suffix(".packed").replace(unchecked)
            else:
                downloader.save(source, unchecked, file.size)
            return _checked(unchecked, file).replace(scratch / file.name)
        except SourceError as error:
            answers.append(f"  {source}: {error}")
    cure = _cure(entry, wanted, incoming / entry.mirror_folder)
    message = "\n".join([f"Cannot fetch {entry.name}: no source has a good {wanted.name}.", *answers, cure])
    raise InputError(re.sub(r"(?<=://)[^/\s]*@", "", message))  # A mirror's password stays out of logs.


def _sources(entry: Entry, wanted: PinnedFile, incoming: Path) -> Iterator[tuple[Path | str, PinnedFile]]:
    for mirror in filter(None, [incoming, _mirror()]):
        for file in (*entry.stand_ins, wanted):
            place = f"{entry.mirror_folder}/{file.name}"
            yield (mirror / place if isinstance(mirror, Path) else f"{mirror}/{quote(place)}"), file
    for url in entry.urls:
        yield url if entry.members else url + quote(wanted.name), wanted


def _members(entry: Entry, url: str, scratch: Path, downloader: Downloader) -> Iterator[tuple[str, bytes]]:
    room = entry.files[0].size
    for name in entry.members:
        downloader.save(url + quote(name), scratch, room)
        room -= scratch.stat().st_size
        yield name, scratch.read_bytes()


def _mirror() -> Path | str | None:
    mirror = os.environ.get("HARNESS_MIRROR", "").strip()
    if mirror.lower().startswith("file://"):
        return Path(url2pathname(urlsplit(mirror).path))
    if "://" in mirror:
        return mirror.rstrip("/")
    return Path(mirror).expanduser().absolute() if mirror else None


def _checked(path: Path, file: PinnedFile) -> Path:
    try:
        mismatch = file.mismatch(path)
    except OSError as error:
        raise SourceError(error.strerror) from error
    if mismatch:
        raise SourceError(mismatch)
    return path


def _cure(entry: Entry, wanted: PinnedFile, folder: Path) -> str:
    if entry.members:
        return (
            f"It is packed from the {len(entry.members):,} files in {entry.urls[0]}. Get that folder some other "
            "way and give its path in place of the name."
        )
    others = ", ".join(file.name for file in entry.files if file != wanted)
    return (
        f"Get {entry.urls[0]}{wanted.name} ({wanted.size:,} bytes, sha256 {wanted.sha256}) some other way, "
        f"put it at\n  {folder / wanted.name}\n"
        + (f"with these from the same place beside it: {others}\n" if others else "")
        + "and run again. Or set HARNESS_MIRROR to a folder or URL that holds "
        f"{entry.mirror_folder}/{wanted.name}."
    )
