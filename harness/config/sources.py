"""What a path in a config stands for: the user's own files, an entry of the catalogue, or simulated data."""

import os
import re
from pathlib import Path
from typing import Any, NotRequired, TypedDict

from harness.api.loading import with_lexicons
from harness.config.loading import Benchmark
from harness.config.located import Text, text_at
from harness.errors import InputError
from harness.fetch.catalogue import Entry, catalogue
from harness.read.groups import is_file
from harness.read.lexicon import pair_files
from harness.read.source import READABLE, open_source
from harness.rules.protocol import Protocol
from harness.simulate import SIMULATED

FILE_OPTIONS = ("gt_classes", "pred_classes", "image_sizes")
ONE_SIZE = re.compile(r"\d+[xX×,]\d+")


class Origin(TypedDict):
    written: str
    """As the config has it."""
    path: NotRequired[str]
    """Left out for an entry of the catalogue."""


def source(written: Text, results: Path) -> Origin:
    if written in SIMULATED:
        return Origin(written=written, path=str(results / written))
    if not os.path.lexists(path := written.path) and written in catalogue():
        return Origin(written=written)
    return Origin(written=written, path=str(path))


def entry_of(source: Origin) -> Entry | None:
    return None if "path" in source else catalogue()[source["written"]]


def credit(source: Origin) -> str | None:
    if entry := entry_of(source):
        return f"{entry.about} {entry.credit.rstrip('.')}. Licence: {entry.licence.rstrip('.')}."
    return SIMULATED.get(source["written"])


def data_size(written: str, path: str | None = None) -> int:
    """The bytes that a reader would parse for a source. 0 if it cannot be read."""
    if path is None:
        return sum(file.size for file in catalogue()[written].files)
    try:
        names = open_source(Path(path)).names if Path(path).is_dir() else [""]
        return sum(
            Path(path, name).stat().st_size for name in names if not name or name.lower().endswith(READABLE)
        )
    except (OSError, InputError):
        return 0


def sources_of(
    benchmark: Benchmark, options: dict[str, Any], protocols: list[Protocol], results: Path
) -> tuple[dict[str, Origin], list[str]]:
    """All that scoring reads apart from the dump, and which of those are lexicons."""
    truth = benchmark.truth
    entry = entry_of(source(truth, results))
    known = {
        kind: text_at(name, truth.file, truth.line)
        for kind, name in (entry.lexicons if entry else {}).items()
    }
    lexicons = with_lexicons(known, benchmark.lexicons)
    used = sorted(
        lexicons.keys() & {key for each in protocols for key in getattr(each.rules, "lexicon_keys", ())}
    )
    files = {"truth": truth} | {kind: lexicons[kind] for kind in used}
    files |= {
        f"{kind} {role}": text_at(str(Path(each).with_name(file.name)), each.file, each.line)
        for kind, each in benchmark.lexicons.items()
        if kind in used
        for role, file in pair_files(each.path).items()
    }
    files |= {
        key: each for key, each in options.items() if key in FILE_OPTIONS and not ONE_SIZE.fullmatch(each)
    }
    # Images and slices that name no file are ids and fields.
    files |= {
        f"{key} {at}": each
        for key in ("only_images", "slices")
        for at, each in enumerate(benchmark.subset.get(key, ()))
        if each.lower().endswith((".txt", ".csv", ".tsv")) or is_file(each.path)
    }
    return {key: source(each, results) for key, each in files.items()}, used
