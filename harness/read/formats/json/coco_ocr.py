"""Text in ordinary COCO JSON, a data set or results: polygons, boxes or AdelaiDet's Bezier curves."""

import re

from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.parsing.json_data import decode, json_bytes

TEXT_KEYS = {"text", "transcription", "utf8_string", "rec", "bezier_pts"}
EXPECTED = (
    '"images" and "annotations", or a list of results, each with an "image_id" and an outline or a "bbox"'
)


def recognise(files: Files) -> Fit:
    """Without texts, only the task tells these from objects. Asking the ground truth would hold COCO up."""
    keys, task = files.keys, files.side.options.task
    listed = files.ends.startswith("[") and "image_id" in keys
    if task == "objects" or not (listed or (len(files.names) == 1 and "images" in keys)):
        return Fit.NO
    if not keys & {"bbox", "segmentation", "bezier_pts", "polys"} or not (task == "text" or keys & TEXT_KEYS):
        return Fit.NO
    one_class = len(set(re.findall(r'"category_id"\s*:\s*(\d+)\s*[,}]', files.ends))) < 2
    return Fit.LIKELY if one_class or (task == "text" and keys & TEXT_KEYS) else Fit.NO


def read(files: Files) -> Dump:
    import msgspec

    from harness.read.parsing.coco_texts import (
        Annotation,
        Image,
        read_annotations,
    )  # COCO's objects do without.

    class DataSet(msgspec.Struct):
        images: list[Image]
        annotations: list[Annotation]

    data = json_bytes(files.source, files.names[0])
    if not re.match(rb"\s*\[", data):
        data_set = decode(data, DataSet, files.place, EXPECTED)
        return read_annotations(files, data_set.images, data_set.annotations)
    if files.side.is_truth:
        raise InputError(
            f"{files.place} is a list of results, not ground truth. Give the ground truth first."
        )
    return read_annotations(files, None, decode(data, list[Annotation], files.place, EXPECTED))


FORMAT = Format(
    "coco-ocr", "text in COCO JSON, with Bezier curves too", ("text",), (".json",), recognise, read
)
