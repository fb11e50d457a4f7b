"""The `result.json` of `darknet detector test -out`."""

import re
from dataclasses import replace

import msgspec
import numpy as np

from harness.errors import InputError
from harness.read.dump import BOX_WORDS, Columns, Dump, are_numbers, corners
from harness.read.format import Files, Fit, Format
from harness.read.parsing.json_data import batches, json_bytes
from harness.read.parsing.numbers import floats

EXPECTED = "darknet's list of {filename, objects: [{class_id, name, relative_coordinates, confidence}]}"


class Box(msgspec.Struct, gc=False):
    center_x: float
    center_y: float
    width: float
    height: float


class Detection(msgspec.Struct, gc=False):
    class_id: int
    name: str
    relative_coordinates: Box
    confidence: float


class Frame(msgspec.Struct, gc=False):
    objects: list[Detection]
    filename: str = ""


def recognise(files: Files) -> Fit:
    marked = "relative_coordinates" in files.keys or files.keys == {"frame_id", "filename", "objects"}
    return Fit.SURE if marked else Fit.NO


def read(files: Files) -> Dump:
    columns, images = Columns("objects", files.place), list[str]()
    data = _with_slashes(json_bytes(files.source, files.names[0]))
    for frames in batches(data, list[Frame], files.place, EXPECTED):
        image = np.repeat(len(images) + np.arange(len(frames)), [len(frame.objects) for frame in frames])
        images += [frame.filename.strip() for frame in frames]
        if found := [each for frame in frames for each in frame.objects]:
            boxes = floats(
                [value for each in found for value in msgspec.structs.astuple(each.relative_coordinates)]
            )
            xy, area = corners(boxes.reshape(-1, 4), "yolo")
            label = columns.labels.of([(each.class_id, each.name) for each in found])
            columns.add(
                image, xy, label=label, score=floats([each.confidence for each in found]), box_area=area
            )
    if "" in images:
        raise InputError(
            f"{files.place}: frame {images.index('') + 1} has no filename, as in the results for a video. "
            "Run `darknet detector test` on a list of pictures."
        )
    table, names = columns.table(images), [name.strip() for _, name in columns.labels]
    dump = Dump(replace(table, labels=names), "pictures", f"{BOX_WORDS['yolo']}, score", True)
    known = [] if (truth := files.truth) is None else truth.labels
    if files.side.classes or (are_numbers(known) and not set(known) & set(names)):
        numbers = [str(number) for number, _ in columns.labels]
        return replace(dump, shapes=replace(table, labels=numbers), numbering="index")
    return dump


def _with_slashes(data: bytes) -> bytes:
    """Darknet prints a Windows path as it is, which is not JSON. It is known by its own layout of that line."""
    if b"\\" not in data:
        return data
    return re.sub(rb'\n "filename":"[^"\n]*+", \r?\n', lambda line: re.sub(rb"\\+", b"/", line[0]), data)


FORMAT = Format(
    "darknet", "darknet's result.json", ("objects",), (".json",), recognise, read, sides=("pred",)
)
