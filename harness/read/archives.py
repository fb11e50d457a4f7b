"""Zips and tars, read into memory. A member's name is only a label, and links are never followed."""

import io
import lzma
import mmap
import stat
import struct
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path

from harness.errors import InputError
from harness.read import limits
from harness.read.wording import clipped

Wanted = Callable[[str], bool]
ENTRY, MEMBER = b"PK\x01\x02", b"PK\x03\x04"
ENCRYPTED, UTF_8 = 1, 1 << 11
LOCAL_HEADER = struct.Struct("<4s22xHH")
DAMAGE = (EOFError, OSError, RuntimeError, ValueError, OverflowError, zlib.error, lzma.LZMAError)


def unpack(path: Path, wanted: Wanted) -> dict[str, bytes]:
    """Every file's content by name; empty for those that are not wanted."""
    path.stat()
    try:
        return _unzip(path, wanted) if path.suffix.lower() == ".zip" else _untar(path, wanted)
    except InputError:
        raise
    except (*DAMAGE, struct.error, zipfile.BadZipFile) as error:
        raise _damaged(path, error) from None


def gunzip(path: Path) -> bytes:
    """One packed file, as HierText ships its labels."""
    import gzip

    packed, content = path.stat().st_size, io.BytesIO()
    try:
        with gzip.open(path) as file:
            while content.write(file.read(2**24)):
                limits.refuse_past(limits.BYTES, content.tell(), "unpacked bytes", str(path))
                limits.refuse_bomb(content.tell(), packed, str(path))
    except InputError:
        raise
    except DAMAGE as error:
        raise _damaged(path, error) from None
    return content.getvalue()


def _unzip(path: Path, wanted: Wanted) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    with path.open("rb") as file, zipfile.ZipFile(file) as archive:
        members = archive.infolist()
        limits.refuse_past(limits.FILES, len(members), "files", str(path))
        chosen = {}
        for member in members:
            if ENTRY in member.comment:
                raise zipfile.BadZipFile("its list of members is broken")  # zipfile would skip the rest.
            if not member.filename.endswith("/") and wanted(name := _admit(path, member.filename, files)):
                if stat.S_ISLNK(member.external_attr >> 16):
                    raise _link(path, name)
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    # zipfile would unpack the other methods without a bound.
                    raise InputError(
                        f"{path} is not packed with the usual method. Pack it again with Deflate."
                    )
                chosen[name] = member
        size = sum(member.file_size for member in chosen.values())
        limits.refuse_past(limits.BYTES, size, "unpacked bytes", str(path))
        limits.refuse_bomb(size, path.stat().st_size, str(path))
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as packed:
            if sum(member.compress_size for member in members) > len(packed):
                raise zipfile.BadZipFile("its members overlap")
            return files | {name: _content(packed, member) for name, member in chosen.items()}


def _content(packed: mmap.mmap, member: zipfile.ZipInfo) -> bytes:
    """What `ZipFile.read` gives, in a fraction of its time for a small member."""
    mark, name_length, extra_length = LOCAL_HEADER.unpack_from(packed, member.header_offset)
    start = member.header_offset + LOCAL_HEADER.size + name_length
    name = packed[start - name_length : start]
    encoding = "utf-8" if member.flag_bits & UTF_8 or name.isascii() else "cp437"
    if mark != MEMBER or name.decode(encoding) != member.orig_filename:
        raise zipfile.BadZipFile(f"{member.filename} is not where its list says")
    if member.flag_bits & ENCRYPTED:
        raise zipfile.BadZipFile(f"{member.filename} needs a password")
    start += extra_length
    content = packed[start : start + member.compress_size]
    if member.compress_type == zipfile.ZIP_DEFLATED:
        # The size bounds what a member that lies about it can unpack to.
        content = zlib.decompressobj(-zlib.MAX_WBITS).decompress(content, member.file_size + 1)
    if len(content) != member.file_size or zlib.crc32(content) != member.CRC:
        raise zipfile.BadZipFile(f"{member.filename} fails its checksum")
    return content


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
