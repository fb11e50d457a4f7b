"""Inputs made from the catalogue's ground truth and real models' dumps."""

import zipfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from harness.fetch.cache import fetch
from harness.read import ReadOptions, read_pair
from harness.read.names import image_id

VOC_TRUTH, VOC_DUMP = "voc2007/gt", "voc2007/frcnn-style"


def repeated_text(truth: str, dump: str, copies: int, folder: Path) -> None:
    """Two zips, named as the competition's scripts want them, with every image `copies` times."""
    gt, pred = ({image_id(name): data for name, data in _members(entry, ".txt")} for entry in (truth, dump))
    for name, prefix, files in (("gt.zip", "gt", gt), ("pred.zip", "res", pred)):
        with zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for number, image in enumerate(list(gt) * copies, 1):
                if image in files:
                    archive.writestr(f"{prefix}_img_{number}.txt", files[image])


def repeated_voc(copies: int, folder: Path, *, untied: bool = False) -> None:
    """A folder of XML files and one of files per class. `untied` turns scores into ranks, ties in file order."""
    prefixes = [str(copy or "") for copy in range(copies)]
    for side in ("gt", "pred"):
        (folder / side).mkdir()
    for name, data in _members(VOC_TRUTH, ".xml"):
        for prefix in prefixes:
            (folder / "gt" / f"{prefix}{name}").write_bytes(data)
    for file in fetch(VOC_DUMP).glob("*.txt"):
        rows = [line.split(" ", 2) for line in file.read_text().splitlines()]
        if untied:
            for rank, row in enumerate(sorted(rows, key=lambda row: -float(row[1]))):
                row[1] = f"{1 - rank / 1e6:.6f}"
        lines = [" ".join(row) + "\n" for row in rows]
        (folder / "pred" / file.name).write_text("".join(p + line for p in prefixes for line in lines))


def voc_arrays(folder: Path, *, untied: bool = False) -> None:
    """Each side's columns as an .npz file, with the rows in order of image."""
    with TemporaryDirectory(dir=folder) as files:
        repeated_voc(1, Path(files), untied=untied)
        tables = read_pair(Path(files, "gt"), Path(files, "pred"), ReadOptions())
    for name, side in zip(("gt", "pred"), tables, strict=True):
        columns: dict[str, Any] = {"image": side.image, "boxes": side.boxes, "labels": side.codes}
        columns |= {"difficult": side.ignored} if side.score is None else {"scores": side.score}
        order = np.argsort(side.image, kind="stable")
        np.savez(folder / name, allow_pickle=False, **{key: column[order] for key, column in columns.items()})


def _members(entry: str, suffix: str) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(fetch(entry)) as archive:
        yield from (
            (Path(name).name, archive.read(name)) for name in archive.namelist() if name.endswith(suffix)
        )
