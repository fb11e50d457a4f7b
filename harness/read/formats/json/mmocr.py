"""An MMOCR 1.x data set: for detection or spotting, or of cropped words if no instance has an outline."""

import msgspec

from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.parsing.gathering import Gathering, rectangle
from harness.read.parsing.json_data import decode, json_bytes
from harness.read.wording import clipped

EXPECTED = 'a "data_list" of {"img_path": ..., "instances": [{"polygon": ..., "text": ...}]}'


class Instance(msgspec.Struct, gc=False):
    polygon: list[float] | None = None
    bbox: tuple[float, float, float, float] | None = None
    text: str | None = None
    score: float | None = None
    ignore: bool = False


class Sample(msgspec.Struct, gc=False):
    img_path: str
    instances: list[Instance] = []
    width: float | None = None
    height: float | None = None


class DataSet(msgspec.Struct):
    data_list: list[Sample]


def recognise(files: Files) -> Fit:
    return Fit.SURE if files.keys & {"data_list", "metainfo"} else Fit.NO


def read(files: Files) -> Dump:
    samples = decode(json_bytes(files.source, files.names[0]), DataSet, files.place, EXPECTED).data_list
    first = next((item for sample in samples for item in sample.instances), None)
    cropped = first is not None and not (first.polygon or first.bbox)
    found = Gathering("words" if cropped else "text", files.place)
    for sample in samples:
        if cropped and len(sample.instances) != 1:
            raise InputError(
                f"{files.place}, image {clipped(sample.img_path)}: a cropped word has exactly one instance. "
                "Give the others a polygon."
            )
        found.image(sample.img_path, sample.width, sample.height)
        for item in sample.instances:
            xy = item.polygon or (rectangle(*item.bbox) if item.bbox else [])
            found.add(xy, item.text, item.score, ignore=item.ignore and files.side.is_truth)
    return Dump(found.table(), "pictures", "cropped words" if cropped else "outlines")


FORMAT = Format(
    "mmocr", "an MMOCR 1.x data set", ("text", "words"), (".json",), recognise, read, options=("order",)
)
