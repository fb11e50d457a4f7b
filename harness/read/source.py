"""A file, folder, zip or tar as a set of named files. Nothing is ever unpacked to disk."""

import os
import stat
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from harness.errors import InputError
from harness.read import limits
from harness.read.names import suffix_of
from harness.read.wording import clipped

DATA = (".xml", ".json", ".csv", ".tsv", ".txt", ".jsonl", ".hocr", ".html", ".gt", ".mat")
READABLE = (*DATA, ".names", ".yaml", ".yml")
TARS = (".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tbz2", ".tar.xz", ".txz")
PICKLES = (".pkl", ".pickle", ".pt", ".pth", ".npy", ".npz")
PACKED = (".gz", ".bz2", ".xz", ".7z", ".rar", ".xlsx", ".xls", ".ods", ".parquet")
HEAD = 2**16
LITTER = ("thumbs.db", "desktop.ini")


@dataclass(frozen=True, eq=False, repr=False)
class Source:
    path: Path
    names: list[str]
    """Sorted, with forward slashes, and without desktop litter."""
    read: Callable[[str], bytes]
    encoding: str | None = None
    is_file: bool = False

    def place(self, name: str) -> str:
        return str(self.path) if self.is_file else f"{self.path}/{clipped(name, 200)}"

    def text(self, name: str) -> str:
        """The file's text, with every line end as a line feed."""
        data = self.read(name)
        try:
            text = data.decode(self.encoding or "utf-8").removeprefix("\ufeff")  # utf-8-sig, but faster.
        except UnicodeError as error:
            raise self._undecodable(name, data.count(b"\n", 0, getattr(error, "start", 0))) from None
        if "\0" in text:
            raise self._undecodable(name, text.count("\n", 0, text.index("\0")))
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

    def head(self, name: str) -> str:
        """Enough of the file to tell its format."""
        start = self.read(name)[:HEAD]
        if len(start) < HEAD or self.encoding or b"\0" in start:
            return self.text(name)[:HEAD]
        return start.decode("utf-8-sig", "replace").replace("\r", "\n")

    def _undecodable(self, name: str, lines_before: int) -> InputError:
        return InputError(
            f"{self.place(name)}, line {lines_before + 1}: this is not {self.encoding or 'UTF-8'} text. "
            "Save it as UTF-8, or state its encoding (such as utf-16 or cp1252) with --gt-encoding or "
            "--pred-encoding."
        )


def open_source(path: Path, encoding: str | None = None) -> Source:
    try:
        b"  ".decode(encoding or "utf-8", "replace")
    except (LookupError, ValueError):
        raise InputError(f"There is no encoding {encoding!r}. Try utf-16, cp1252 or gbk.") from None
    try:
        if path.is_dir():
            return on_disk(path, _walk(path), encoding)
        name = path.name.lower()
        if name.endswith(PICKLES):
            raise InputError(f"{path}: pickles and binary arrays are never read. Export it as JSON or text.")
        if name.endswith((".zip", *TARS)):
            return _archive(path, encoding)
        if name.endswith(".gz") and name[:-3].endswith(DATA):
            from harness.read.archives import gunzip

            content = gunzip(path)
            return Source(path, [path.name[:-3]], lambda _: content, encoding, is_file=True)
        if name.endswith(PACKED):
            raise InputError(f"{path}: this type of file is not read. Unpack it, or export it as CSV.")
        return one_file(path, _disk_reader("")(str(path)), encoding)
    except OSError as error:
        raise _unreadable(path, error) from None


def one_file(path: Path, content: bytes, encoding: str | None = None) -> Source:
    return Source(path, [path.name], lambda _: content, encoding, is_file=True)


def on_disk(root: Path, names: list[str], encoding: str | None = None) -> Source:
    """Chosen files, named from the folder `root`."""
    return Source(root, names, _disk_reader(f"{root}{os.sep}"), encoding)


def _archive(path: Path, encoding: str | None) -> Source:
    from harness.read.archives import unpack

    files = unpack(path, lambda member: member.lower().endswith(READABLE))
    unpacked = set(READABLE)

    def read(name: str) -> bytes:
        """Files of another type, such as pictures, are unpacked when the first is asked for."""
        if not files[name] and (suffix := suffix_of(name)) not in unpacked:
            unpacked.add(suffix)
            more = unpack(path, lambda member: suffix_of(member) == suffix)
            files.update({member: content for member, content in more.items() if content})
        return files[name]

    return Source(path, sorted(filter(_is_content, files)), read, encoding)


def _is_content(name: str) -> bool:
    hidden = (name.startswith(".") or "/." in name) and any(
        part.startswith(".") and part.strip(".") for part in name.split("/")
    )
    return not (hidden or "__MACOSX/" in name or name.lower().endswith(LITTER) or name.endswith("~"))


def _walk(root: Path) -> list[str]:
    """Linked folders are entered once each, so that a loop ends."""
    names: list[str] = []
    pending, seen, size = [""], set(), 0
    while pending:
        folder = pending.pop()
        if (real := (root / folder).resolve()) in seen:
            continue
        seen.add(real)
        with os.scandir(real) as entries:
            for entry in entries:
                name = folder + entry.name
                if not _is_content(entry.name):
                    continue
                if entry.is_dir():
                    pending += [name + "/"] * (entry.name != "__MACOSX")
                    continue
                names.append(name)
                if name.lower().endswith(READABLE):
                    status = entry.stat()
                    if not stat.S_ISREG(status.st_mode):
                        raise InputError(f"{root / name} is not an ordinary file. Move it out of the folder.")
                    size += status.st_size
        pending.sort(reverse=True)
        limits.refuse_past(limits.FILES, len(names), "files", str(root))
    limits.refuse_past(limits.BYTES, size, "bytes", str(root))
    return sorted(names)


def _disk_reader(prefix: str) -> Callable[[str], bytes]:
    def read(name: str) -> bytes:
        try:
            with open(prefix + name, "rb", buffering=0) as file:  # noqa: PTH123
                status = os.fstat(file.fileno())
                if stat.S_ISCHR(status.st_mode):
                    raise InputError(f"{prefix}{name} is a device. Give a file, a folder, a zip or a tar.")
                limits.refuse_past(limits.BYTES, status.st_size, "bytes", prefix + name)
                return file.readall()
        except OSError as error:
            raise _unreadable(prefix + name, error) from None

    return read


def _unreadable(path: Path | str, error: OSError) -> InputError:
    return InputError(f"{error.filename or path}: {error.strerror or error}. Check the path.")
