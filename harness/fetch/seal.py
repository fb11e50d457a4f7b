"""A checksum kept inside a zip that we packed, for which the catalogue has none.

It is the zip's comment, and so the file's last bytes. A checksum in a second file could not be put in
place in the same step as the zip.
"""

import hashlib
from pathlib import Path

BLANK_SEAL = b"0" * 64


def seal(path: Path, digest: str) -> None:
    """Fill in the comment of a zip that was written with BLANK_SEAL there."""
    body = path.read_bytes().removesuffix(BLANK_SEAL)
    path.write_bytes(body + _seal_of(body, digest))


def is_sealed(path: Path, digest: str) -> bool:
    """Whether the zip is just as it was packed for the entry with this digest."""
    content = path.read_bytes()
    return content.endswith(_seal_of(content[: -len(BLANK_SEAL)], digest))


def _seal_of(body: bytes, digest: str) -> bytes:
    return hashlib.sha256(digest.encode() + body).hexdigest().encode()
