"""The `text_results.json` of AdelaiDet and the spotters built on it."""

from itertools import chain

import msgspec

from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.parsing.gathering import Gathering, flat
from harness.read.parsing.json_data import batches, json_bytes

EXPECTED = 'text shapes: a list of {"image_id": ..., "polys": [[x, y], ...], "rec": ..., "score": ...}'


class Result(msgspec.Struct, gc=False):
    image_id: int | str
    polys: list[tuple[float, float]]
    rec: str | None = None
    score: float | None = None


def recognise(files: Files) -> Fit:
    return Fit.SURE if files.ends.startswith("[") and files.keys >= {"image_id", "polys"} else Fit.NO


def read(files: Files) -> Dump:
    found, images = Gathering("text", files.place), dict[int | str, int]()
    data = json_bytes(files.source, files.names[0])
    for item in chain.from_iterable(batches(data, list[Result], files.place, EXPECTED)):
        if item.image_id not in images:
            images[item.image_id] = found.image(str(item.image_id))
        found.add(flat(item.polys), item.rec, item.score, image=images[item.image_id])
    return Dump(found.table(), "ids", "outlines")


FORMAT = Format(
    "adelaidet", "AdelaiDet's text_results.json", ("text",), (".json",), recognise, read, options=("order",)
)
