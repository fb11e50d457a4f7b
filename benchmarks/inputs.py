"""The benchmark's inputs, built from the catalogue. Each is a folder that holds a ground truth and a dump."""

import json
import random
import shutil
import string
import sys
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from harness.fetch.cache import fetch
from harness.read import ReadOptions, read_predictions, read_truth
from harness.read.names import image_id
from harness.shapes import Shapes

VOC_TRUTH, VOC_DUMP = "voc2007/gt", "voc2007/frcnn-style"


def repeated_text(truth: str, dump: str, copies: int, folder: Path) -> None:
    """Two zips, named as the competition's scripts want them, with every image `copies` times."""
    gt, pred = ({image_id(name): data for name, data in _members(entry, ".txt")} for entry in (truth, dump))
    for name, prefix, files in (("gt.zip", "gt", gt), ("pred.zip", "res", pred)):
        with zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for number, image in enumerate(list(gt) * copies, 1):
                if image in files:
                    archive.writestr(f"{prefix}_img_{number}.txt", files[image])


def made_up_page(words: int, folder: Path) -> None:
    """One page of slanted words, a hundred to the line. A tenth are split in two and a tenth misread."""
    draw = random.Random(0)
    gt, pred = [], []

    def line(left: int, right: int, top: int, text: str) -> str:
        return f"{left},{top},{right},{top + 2},{right},{top + 22},{left},{top + 20},{text}\n"

    for index in range(words):
        text = "".join(draw.choices(string.ascii_lowercase, k=6))
        left, top, fate = index % 100 * 66, index // 100 * 24, draw.random()
        gt.append(line(left, left + 60, top, text))
        left, top = left + draw.randint(-8, 8), top + draw.randint(-4, 4)
        if fate < 0.1:
            pred += [line(left, left + 30, top, text[:3]), line(left + 30, left + 60, top, text[3:])]
        else:
            pred.append(line(left, left + 60, top, text[1:] if fate < 0.2 else text))
    for name, member, lines in (("gt.zip", "gt_img_1.txt", gt), ("pred.zip", "res_img_1.txt", pred)):
        with zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(member, "".join(lines))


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
    for name, side in zip(("gt", "pred"), _voc_tables(untied, folder), strict=True):
        columns: dict[str, Any] = {"image": side.image, "boxes": side.boxes, "labels": side.codes}
        columns |= {"difficult": side.ignored} if side.score is None else {"scores": side.score}
        order = np.argsort(side.image, kind="stable")
        np.savez(folder / name, allow_pickle=False, **{key: column[order] for key, column in columns.items()})


def voc_as_coco(folder: Path) -> None:
    """COCO has no difficult flag, so those objects become crowds."""
    gt, pred = _voc_tables(False, folder)
    assert pred.score is not None

    def records(side: Shapes) -> Iterator[tuple[dict[str, object], float]]:
        boxes = np.hstack([side.boxes[:, :2], side.boxes[:, 2:] - side.boxes[:, :2]]).round(1).tolist()
        for image, label, box in zip(side.image.tolist(), side.codes.tolist(), boxes, strict=True):
            yield {"image_id": image + 1, "category_id": label + 1, "bbox": box}, box[2] * box[3]

    truth = {
        "info": {},
        "images": [{"id": n, "file_name": f"{image}.jpg"} for n, image in enumerate(gt.images, 1)],
        "categories": [{"id": n, "name": label} for n, label in enumerate(gt.labels, 1)],
        "annotations": [
            record | {"id": row + 1, "area": area, "iscrowd": int(gt.ignored[row])}
            for row, (record, area) in enumerate(records(gt))
        ],
    }
    results = [
        record | {"score": score}
        for (record, _), score in zip(records(pred), pred.score.tolist(), strict=True)
    ]
    (folder / "gt.json").write_text(json.dumps(truth))
    (folder / "pred.json").write_text(json.dumps(results))


def _voc_tables(untied: bool, folder: Path) -> tuple[Shapes, Shapes]:
    source = build("voc-untied" if untied else "voc-x1", folder.parent)
    gt = read_truth(source / "gt", ReadOptions())
    return gt, read_predictions(source / "pred", gt, ReadOptions())


def _members(entry: str, suffix: str) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(fetch(entry)) as archive:
        yield from (
            (Path(name).name, archive.read(name)) for name in archive.namelist() if name.endswith(suffix)
        )


BUILDERS: dict[str, Callable[[Path], None]] = {
    **{f"pixellink-x{n}": partial(repeated_text, "ic15/gt", "ic15/pixellink", n) for n in (1, 20, 200, 1000)},
    **{f"korean-x{n}": partial(repeated_text, "korean-docs/gt", "korean-docs/ocr", n) for n in (1, 10)},
    **{f"page-{n}": partial(made_up_page, n) for n in (2000, 20000)},
    **{f"voc-x{n}": partial(repeated_voc, n) for n in (1, 10, 21)},
    "textpms-x20": partial(repeated_text, "ic15/gt", "ic15/textpms", 20),
    "lisaflyz-x43": partial(repeated_text, "ic13/gt", "ic13/lisaflyz", 43),
    "totaltext-x20": partial(repeated_text, "totaltext/gt", "totaltext/textperceptron", 20),
    "voc-untied": partial(repeated_voc, 1, untied=True),
    "arrays": voc_arrays,
    "arrays-untied": partial(voc_arrays, untied=True),
    "coco": voc_as_coco,
}


def build(name: str, scratch: Path) -> Path:
    """The input's folder. One that is there already is whole, since it is renamed into place."""
    folder, unfinished = scratch / name, scratch / f"{name}.unfinished"
    if not folder.exists():
        shutil.rmtree(unfinished, ignore_errors=True)
        unfinished.mkdir(parents=True)
        BUILDERS[name](unfinished)
        unfinished.rename(folder)
    return folder


if __name__ == "__main__":
    for wanted in sys.argv[2:]:
        build(wanted, Path(sys.argv[1]))
