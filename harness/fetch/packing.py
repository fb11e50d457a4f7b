"""An entry that is published as many loose files is kept as one zip, so that one checksum pins them all."""

import zipfile
from collections.abc import Iterable
from pathlib import Path


def pack(members: Iterable[tuple[str, bytes]], target: Path) -> None:
    """Uncompressed and undated, which gives the same bytes on every machine."""
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in sorted(members):
            info = zipfile.ZipInfo(name)
            info.create_system = 0
            archive.writestr(info, content)


def repack(source: Path, target: Path) -> None:
    with zipfile.ZipFile(source) as archive:
        pack(((name, archive.read(name)) for name in archive.namelist()), target)
