"""Writes a made-up scene of objects in each format, with numbers rounded as the usual tools round them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from pycocotools import mask

from benchmarks.inputs.scenes import Detections, Objects, Recipe
from harness.arrays import Floats


def coco(recipe: Recipe, folder: Path, *, rounded: bool = True, rival: bool = False) -> None:
    """Unrounded numbers are those of single precision, as most frameworks dump them. A rival is a second dump."""
    (folder / "gt.json").write_text(json.dumps(_data_set(recipe)))
    for seed, name in enumerate(["pred", "rival"][: 1 + rival], 1):
        dump = recipe.dump(seed)
        single = dump._replace(box=dump.box.astype(np.float32), score=dump.score.astype(np.float32))
        (folder / f"{name}.json").write_text(json.dumps(_results(_rounded(dump) if rounded else single)))


def lvis(recipe: Recipe, folder: Path) -> None:
    truth, draw = _data_set(recipe), np.random.default_rng(0)
    present = {(each["image_id"], each["category_id"]) for each in truth["annotations"]}
    for image in truth["images"]:
        checked = draw.integers(1, 60, 8).tolist()
        image["neg_category_ids"] = [label for label in checked if (image["id"], label) not in present]
        image["not_exhaustive_category_ids"] = [label for label in checked if (image["id"], label) in present]
    for position, category in enumerate(truth["categories"]):
        category["frequency"] = "fcr"[3 * position // recipe.classes]
    (folder / "gt.json").write_text(json.dumps(truth))
    (folder / "pred.json").write_text(json.dumps(_results(_rounded(recipe.dump()))))


def masks(recipe: Recipe, folder: Path) -> None:
    """Each box's ellipse: a polygon in the ground truth, and run lengths in the dump."""
    truth, results = _data_set(recipe), _results(_rounded(recipe.dump()))
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    ring = (1 + np.column_stack([np.cos(angles), np.sin(angles)])) / 2

    def polygons(box: list[float]) -> list[list[float]]:
        return [(box[:2] + ring * box[2:]).round(2).ravel().tolist()]

    for record in truth["annotations"]:
        record["segmentation"] = polygons(record["bbox"])
    for record in results:
        (runs,) = mask.frPyObjects(polygons(record.pop("bbox")), *recipe.size[::-1])
        record["segmentation"] = {"size": runs["size"], "counts": runs["counts"].decode()}
    (folder / "gt.json").write_text(json.dumps(truth))
    (folder / "pred.json").write_text(json.dumps(results))


def arrays(recipe: Recipe, folder: Path) -> None:
    """Each side's columns as an .npz file. No two scores tie."""
    truth, dump = recipe.truth(), recipe.dump()
    np.savez(
        folder / "gt", image=truth.image, labels=truth.label, boxes=_corners(truth.box), iscrowd=truth.crowd
    )
    np.savez(
        folder / "pred", image=dump.image, labels=dump.label, boxes=_corners(dump.box), scores=dump.score
    )


def dota(recipe: Recipe, folder: Path) -> None:
    """Each box turned about its centre, by an angle that is nearly the image's. No two scores tie."""
    truth, dump, draw = recipe.truth(), recipe.dump(), np.random.default_rng(0)

    def turned(side: Objects | Detections) -> Any:
        turn = np.exp(1j * (side.image + draw.normal(0, 0.03, len(side.image))))[:, None]
        left, top, width, height = side.box.T[:, :, None]
        offsets = width * [-0.5, 0.5, 0.5, -0.5] + 1j * height * [-0.5, -0.5, 0.5, 0.5]
        vertices = (left + width / 2 + 1j * (top + height / 2) + offsets * turn).view(float).round(1)
        return side._replace(box=vertices)

    lines = (
        (f"P{image}", f"{_spaced(box)} class{label} {hard:d}")
        for image, label, box, hard in _rows(turned(truth))
    )
    _write(folder / "gt", lines)
    lines = (
        (f"Task1_class{label}", f"P{image} {score} {_spaced(box)}")
        for image, label, box, score in _rows(turned(dump))
    )
    _write(folder / "pred", lines)


def table(recipe: Recipe, folder: Path) -> None:
    for name, side, last in (("gt", recipe.truth(), "difficult"), ("pred", _rounded(recipe.dump()), "score")):
        rows = _rows(side._replace(box=_corners(side.box).round(2)))
        lines = (
            f"{image}.jpg,class{label},{_spaced(box, ',')},{+value}\n" for image, label, box, value in rows
        )
        (folder / f"{name}.csv").write_text(f"image,class,xmin,ymin,xmax,ymax,{last}\n" + "".join(lines))


def per_image(recipe: Recipe, folder: Path) -> None:
    """A text file for each image: class, score, corners."""
    truth, dump = (side._replace(box=_corners(side.box).round(2)) for side in (recipe.truth(), recipe.dump()))
    _write(folder / "gt", ((image, f"class{label} {_spaced(box)}") for image, label, box, _ in _rows(truth)))
    lines = ((image, f"class{label} {score:.6f} {_spaced(box)}") for image, label, box, score in _rows(dump))
    _write(folder / "pred", lines)


def yolo(recipe: Recipe, folder: Path) -> None:
    """A data.yaml over blank pictures and their labels, and what `save_txt` writes with `save_conf`."""

    def lines(side: Objects | Detections) -> Iterator[tuple[int, str]]:
        centred = np.hstack([side.box[:, :2] + side.box[:, 2:] / 2, side.box[:, 2:]]) / np.tile(
            recipe.size, 2
        )
        for image, label, box, score in _rows(side._replace(box=centred)):
            numbers = [label, *box, score] if isinstance(side, Detections) else [label, *box]
            yield image, " ".join(f"{number:g}" for number in numbers)

    _write(folder / "labels/val", lines(recipe.truth()))
    _write(folder / "pred", lines(recipe.dump()))
    (pictures := folder / "images/val").mkdir(parents=True)
    Image.new("RGB", recipe.size).save(pictures / "0.jpg")
    for image in range(1, recipe.images):
        (pictures / f"{image}.jpg").write_bytes((pictures / "0.jpg").read_bytes())
    names = [f"class{label}" for label in range(recipe.classes)]
    (folder / "gt.yaml").write_text(f"val: images/val\nnames: {names}\n")


def _data_set(recipe: Recipe) -> dict[str, Any]:
    width, height = recipe.size
    return {
        "info": {},
        "images": [
            {"id": image, "file_name": f"{image}.jpg", "width": width, "height": height}
            for image in range(1, recipe.images + 1)
        ],
        "categories": [{"id": label + 1, "name": f"class{label}"} for label in range(recipe.classes)],
        "annotations": [
            {"id": row, "image_id": image + 1, "category_id": label + 1, "bbox": box}
            | {"area": round(box[2] * box[3], 2), "iscrowd": int(crowd)}
            for row, (image, label, box, crowd) in enumerate(_rows(recipe.truth()), 1)
        ],
    }


def _results(dump: Detections) -> list[dict[str, Any]]:
    return [
        {"image_id": image + 1, "category_id": label + 1, "bbox": box, "score": score}
        for image, label, box, score in _rows(dump)
    ]


def _rounded(dump: Detections) -> Detections:
    return dump._replace(box=dump.box.round(2), score=dump.score.round(5))


def _corners(boxes: Floats) -> Floats:
    return np.hstack([boxes[:, :2], boxes[:, :2] + boxes[:, 2:]])


def _rows(side: Objects | Detections) -> Iterator[tuple[Any, ...]]:
    return zip(*(column.tolist() for column in side), strict=True)


def _spaced(numbers: list[float], separator: str = " ") -> str:
    return separator.join(map(str, numbers))


def _write(folder: Path, lines: Iterable[tuple[object, str]]) -> None:
    """Each line goes into the text file of its name."""
    files = defaultdict(list)
    for name, line in lines:
        files[name].append(line + "\n")
    folder.mkdir(parents=True)
    for name, held in files.items():
        (folder / f"{name}.txt").write_text("".join(held))
