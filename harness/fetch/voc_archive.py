"""Keeps the annotations of a VOC archive and leaves its pictures."""

import re
import tarfile
import zipfile
from pathlib import Path

from harness.fetch.seal import BLANK_SEAL, seal

_KEPT = re.compile(
    r"VOCdevkit/VOC\d{4}/(Annotations/[\w-]+\.xml|ImageSets/Main/(train|val|trainval|test)\.txt)"
)
_UNIX = 3


def keep_annotations(archive: Path, target: Path, digest: str) -> None:
    """Write a sealed zip in the official layout. The same annotations give the same bytes anywhere."""
    with tarfile.open(archive) as tar:
        kept = {
            member.name: stream.read()
            for member in tar
            if member.isfile() and _KEPT.fullmatch(member.name) and (stream := tar.extractfile(member))
        }
    # Stored, not deflated: it reads faster, and the bytes do not depend on the zlib at hand.
    with zipfile.ZipFile(target, "w", zipfile.ZIP_STORED) as packed:
        packed.comment = BLANK_SEAL
        for name in sorted(kept):
            info = zipfile.ZipInfo(name)  # Dated 1980, not today.
            info.create_system = _UNIX
            packed.writestr(info, kept[name])
    seal(target, digest)
