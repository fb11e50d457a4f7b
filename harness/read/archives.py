"""Zips and tars, read into memory. A member's name is only a label, and links are never followed."""

import io
import lzma
import stat
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path

from harness.errors import InputError
from harness.read import limits
from harness.read.wording import clipped

Wanted = Callable[[str], bool]
SMALL = 2**26
"""A zip below this is read from memory, which saves several system calls for each member."""
ENTRY = b"PK\x01\x02"
DAMAGE = (EOFError, OSError, RuntimeError, ValueError, OverflowError, zlib.error, lzma.LZMAError)


def unpack(path: Path, wanted: Wanted) -> dict[str, bytes]:
    """Every file's content by name; empty for those that are not wanted."""
    path.stat()
    try:
        return _unzip(path, wanted) if path.suffix.lower() == ".zip" else _untar(path, wanted)
    except InputError:
        raise
    except (*DAMAGE, zipfile.BadZipFile) as error:
        raise _damaged(path, error) from None


def _unzip(path: Path, wanted: Wanted) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    packed = path.stat().st_size
    with zipfile.ZipFile(io.BytesIO(path.read_bytes()) if packed < SMALL else path) as archive:
        members = archive.infolist()
        limits.refuse_past(limits.FILES, len(members), "files", str(path))
        size = sum(member.file_size for member in members if wanted(member.filename))
        limits.refuse_past(limits.BYTES, size, "unpacked bytes", str(path))
        limits.refuse_bomb(size, packed, str(path))
        for member in members:
            if ENTRY in member.comment:
                raise zipfile.BadZipFile("its list of members is broken")  # zipfile would skip the rest.
            if member.filename.endswith("/"):
                continue
            name = _admit(path, member.filename, files)
            if not wanted(name):
                continue
            if stat.S_ISLNK(member.external_attr >> 16):
                raise _link(path, name)
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                # zipfile would unpack the other methods without a bound.
                raise InputError(f"{path} is not packed with the usual method. Pack it again with Deflate.")
            with archive.open(member) as file:
                # The size bounds what a member that lies about it can unpack to.
                files[name] = file.read(member.file_size + 1)
    return files


def _untar(path: Path, wanted: Wanted) -> dict[str, bytes]:
    import tarfile

    files: dict[str, bytes] = {}
    size, packed, place = 0, path.stat().st_size, str(path)
    try:
        with tarfile.open(path) as archive:
            # Small reads and seeks go through much Python code in a bare GzipFile.
            stream = archive.fileobj = io.BufferedReader(archive.fileobj, 2**18)  # type: ignore[type-var]
            for count, member in enumerate(archive, 1):
                limits.refuse_past(limits.FILES, count, "files", place)
                limits.refuse_bomb(member.offset + member.size, packed, place)
                if member.isdir():
                    continue
                name = _admit(path, member.name, files)
                if not wanted(name):
                    continue
                size += member.size
                limits.refuse_past(limits.BYTES, size, "unpacked bytes", place)
                if not member.isfile() or member.issparse():
                    raise _link(path, name)
                stream.seek(member.offset_data)
                files[name] = stream.read(member.size)
            # tarfile takes a cut between members for the end, and leaves gzip's checksum unread.
            stream.seek(archive.offset)
            ending = stream.read(2**20)
            if len(ending) < tarfile.BLOCKSIZE or any(ending[: tarfile.BLOCKSIZE]):
                raise EOFError("it has no end marker")
    except tarfile.TarError as error:
        raise _damaged(path, error) from None
    return files


def _admit(path: Path, member: str, files: dict[str, bytes]) -> str:
    name = member.replace("\\", "/").removeprefix("./").lstrip("/")
    if name in files:
        raise InputError(f"{path} holds {clipped(name)} twice. Pack it again with one copy.")
    files[name] = b""
    return name


def _link(path: Path, name: str) -> InputError:
    return InputError(
        f"{path}: {clipped(name)} is a link or a special file, and those are never followed. "
        "Pack the file itself (tar --dereference --hard-dereference)."
    )


def _damaged(path: Path, error: Exception) -> InputError:
    cause = clipped(str(error).partition("\n")[0])
    return InputError(
        f"{path}: the archive is truncated, damaged or encrypted ({cause}). Pack or fetch it again."
    )
