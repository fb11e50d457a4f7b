"""Create ML's JSON, which Roboflow and labelImg write too. A box is its centre and its size, in pixels."""

from itertools import chain

import msgspec

from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.parsing.gathering import Gathering
from harness.read.parsing.json_data import batches, json_bytes

EXPECTED = "Create ML's list of {image, annotations: [{label, coordinates: {x, y, width, height}}]}"


class Box(msgspec.Struct, gc=False):
    x: float
    y: float
    width: float
    height: float


class Annotation(msgspec.Struct, gc=False):
    label: str | int
    coordinates: Box
    confidence: float | None = None


class Picture(msgspec.Struct, gc=False):
    """Both spellings of each key are in use."""

    image: str = ""
    imagefilename: str = ""
    annotations: list[Annotation] = []
    annotation: list[Annotation] = []


def recognise(files: Files) -> Fit:
    named = files.keys & {"image", "imagefilename"} and files.keys & {"annotations", "annotation"}
    return (
        Fit.LIKELY
        if named and files.ends.startswith("[") and files.keys >= {"label", "coordinates"}
        else Fit.NO
    )


def read(files: Files) -> Dump:
    found = Gathering("objects", files.place)
    for name in files.names:
        data, place = json_bytes(files.source, name), files.source.place(name)
        for picture in chain.from_iterable(batches(data, list[Picture], place, EXPECTED)):
            if not (image := picture.image or picture.imagefilename):
                raise InputError(f"{place}: a record names no image. It should hold {EXPECTED}.")
            found.image(image)
            for each in picture.annotations + picture.annotation:
                x, y, width, height = msgspec.structs.astuple(each.coordinates)
                corners = x - width / 2, y - height / 2, x + width / 2, y + height / 2
                found.add(corners, str(each.label), each.confidence)
    return Dump(found.table(), "pictures", "centre and size")


FORMAT = Format("createml", "Create ML's JSON", ("objects",), (".json",), recognise, read, "several")
