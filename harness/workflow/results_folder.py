"""A config's results folder, in which we replace or remove only what we wrote and nobody has changed.

A manifest in the folder names the config that owns it, and holds the digest of each file as it was written.
"""

import hashlib
import itertools
import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from harness.errors import InputError
from harness.files import PARTIAL, write_whole
from harness.shipped import built_in_configs
from harness.workflow.digests import file_digest

MANIFEST = ".harness.json"
KEPT = "_kept"
"""Where a file goes that stands in the way of a result. No benchmark's folder starts with an underscore."""


@dataclass(frozen=True)
class ResultsFolder:
    path: Path
    work: Path
    """What the jobs hand to each other."""
    config: Path

    def check_owner(self) -> None:
        self._written()

    def publish(self, contents: Mapping[Path, str | bytes]) -> dict[str, str]:
        """Writes the files, and returns their digests."""
        encoded = {
            path: each.encode(errors="backslashreplace") if isinstance(each, str) else each
            for path, each in contents.items()
        }
        digests = {path: hashlib.sha256(each).hexdigest() for path, each in encoded.items()}
        with self._manifest() as written:
            for folder in {path.parent for path in contents}:
                for left_by_a_kill in folder.glob(f".*{PARTIAL}"):
                    left_by_a_kill.unlink()
            for path, content in encoded.items():
                if file_digest(path) != digests[path]:
                    self._keep_unless_ours(path, written)
                    write_whole(path, content)
                written[path.relative_to(self.path).as_posix()] = digests[path]
        return {str(path): each for path, each in digests.items()}

    def withdraw(self, is_unwanted: Callable[[str], bool]) -> None:
        """Removes those of our files, by their paths in the folder, and the folders that this leaves empty."""
        with self._manifest() as written:
            for name in list(filter(is_unwanted, written)):
                if _is_unchanged(path := self.path / name, written.pop(name)):
                    path.unlink()
                with suppress(OSError):
                    for parent in Path(name).parents[:-1]:
                        (self.path / parent).rmdir()

    def make_way(self, paths: Iterable[str]) -> None:
        """Snakemake is about to delete these, whoever wrote them."""
        with self._manifest() as written:
            for path in paths:
                self._keep_unless_ours(Path(path), written)

    @property
    def _owner(self) -> str:
        config = self.config.resolve()
        built_in = {path.resolve(): name for name, path in built_in_configs().items()}
        return built_in.get(config) or os.path.relpath(config, self.path.resolve())

    def _written(self) -> dict[str, str]:
        if not (file := self.path / MANIFEST).exists():
            return self._written_by_first_release()
        try:
            manifest = json.loads(file.read_bytes())
            owner, written = str(manifest["config"]), dict(manifest["files"])
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{file} is damaged. Delete it, and run again.") from None
        if owner != self._owner and any((self.path / name).exists() for name in written):
            other = owner if owner in built_in_configs() else os.path.relpath(self.path.resolve() / owner)
            raise InputError(
                f"{self.path} holds the results of another config, {other}. Give this one a folder of its own, "
                f"with a line such as `name: second`. If it is the same config, moved or renamed, delete {file}."
            )
        return {
            name: each for name, each in written.items() if ".." not in Path(name).parts and name[0] != "/"
        }

    def _written_by_first_release(self) -> dict[str, str]:
        """0.1 kept no manifest, but its job records hold the digests. They count if it read this config's dumps."""
        written: dict[str, str] = {}
        with suppress(OSError, ValueError, KeyError):
            dumps = [
                json.loads(file.read_bytes())["predictions"] for file in self.work.glob("score/*.orders")
            ]
            beside = [
                each["path"] == str(self.config.parent / each["written"])
                for each in dumps
                if {"path", "digest"} <= each.keys()
            ]
            for rule in ("simulate", "tables", "plots", "report") if any(beside) or not beside else ():
                for record in self.work.glob(f"{rule}/*.json"):
                    for file, digest in json.loads(record.read_bytes())["files"].items():
                        if (parts := Path(file).parts)[0] == "results":
                            written["/".join(parts[2:])] = digest
        return written

    @contextmanager
    def _manifest(self) -> Iterator[dict[str, str]]:
        from filelock import FileLock  # Slow to import, and most jobs publish nothing.

        with FileLock(self.work / "manifest.lock"):
            written = self._written()
            try:
                yield written
            finally:
                if written:
                    manifest = {"config": self._owner, "files": written}
                    write_whole(self.path / MANIFEST, json.dumps(manifest, indent=1, sort_keys=True))
                else:
                    (self.path / MANIFEST).unlink(missing_ok=True)

    def _keep_unless_ours(self, path: Path, written: dict[str, str]) -> None:
        name = path.relative_to(self.path).as_posix()
        if not os.path.lexists(path) or _is_unchanged(path, written.get(name)):
            return
        first = self.path / KEPT / name
        later = (first.with_stem(f"{first.stem}.{number}") for number in itertools.count(2))
        target = next(each for each in itertools.chain([first], later) if not os.path.lexists(each))
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(path, target)
        print(
            f"harness: {name!r} is not as harness wrote it, so it is kept as {str(target)!r}.",
            file=sys.stderr,
        )


def _is_unchanged(path: Path, written: str | None) -> bool:
    """We make no links, and what one leads to is someone's own copy."""
    return written is not None and not path.is_symlink() and file_digest(path) == written
