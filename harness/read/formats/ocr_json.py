"""The JSON of three OCR toolkits: PaddleOCR, MMOCR and AdelaiDet."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

import msgspec
import numpy as np

from harness.errors import InputError
from harness.read import limits
from harness.read.dump import Codes, Columns, Dump, check_numbers
from harness.read.formats.json_data import batches, decode, json_bytes
from harness.read.lines import Lines
from harness.read.numbers import floats
from harness.read.options import Side
from harness.read.source import Source
from harness.read.wording import clipped
from harness.shapes import DONT_CARE, Kind, Shapes

BATCH = 5000
Points = list[tuple[float, float]]


class Outline(NamedTuple):
    image: int
    xy: Sequence[float]
    text: str | None
    score: float | None = None
    ignore: bool = False


class PaddleShape(msgspec.Struct, gc=False):
    points: Points
    transcription: str = ""
    score: float | None = None


class Instance(msgspec.Struct, gc=False):
    polygon: list[float] | None = None
    bbox: tuple[float, float, float, float] | None = None
    text: str | None = None
    score: float | None = None
    ignore: bool = False


class Sample(msgspec.Struct, gc=False):
    img_path: str
    instances: list[Instance] = []


class DataSet(msgspec.Struct):
    data_list: list[msgspec.Raw]


class Inference(msgspec.Struct):
    """MMOCRInferencer prefixes the keys that the single-task inferencers write bare."""

    polygons: list[list[float]] | None = None
    det_polygons: list[list[float]] | None = None
    scores: list[float] | None = None
    det_scores: list[float] | None = None
    texts: list[str] | None = None
    rec_texts: list[str] | None = None


class AdelaiResult(msgspec.Struct, gc=False):
    image_id: int | str
    polys: Points
    rec: str | None = None
    score: float | None = None


def read_paddleocr(source: Source, names: Sequence[str], side: Side) -> Dump:
    expected = 'a path, a tab and a list of {"transcription": ..., "points": [[x, y], ...]}'
    images: list[str] = []

    def outlines() -> Iterator[Outline]:
        for rows in Lines(source, names):
            for row, line in enumerate(rows.texts):
                path, tab, data = line.partition("\t")
                if not tab:
                    raise rows.fault(row, f"expected {expected}.")
                images.append(path.strip())
                kind = list[PaddleShape | Points]
                for shape in decode(
                    data.encode(errors="replace"), kind, rows.place(row), expected, one_line=True
                ):
                    if isinstance(shape, list):
                        shape = PaddleShape(shape)
                    ignore = side.is_truth and shape.transcription in ("*", DONT_CARE)
                    yield Outline(
                        len(images) - 1, _flat(shape.points), shape.transcription, shape.score, ignore
                    )

    return Dump(_table(outlines(), lambda: images, source.place(names[0])), "pictures")


def read_mmocr(source: Source, names: Sequence[str], side: Side) -> Dump:
    """A data set for detection or spotting, or of cropped words if no instance has an outline."""
    expected = 'a "data_list" of {"img_path": ..., "instances": [{"polygon": ..., "text": ...}]}'
    place = source.place(names[0])
    samples = decode(json_bytes(source, names[0]), DataSet, place, expected).data_list
    images: list[str] = []

    def outlines() -> Iterator[Outline]:
        for index, raw in enumerate(samples):
            sample = decode(bytes(raw), Sample, f"{place}, entry {index + 1}", expected, one_line=True)
            images.append(sample.img_path)
            for item in sample.instances:
                box = [item.bbox[k] for k in (0, 1, 2, 1, 2, 3, 0, 3)] if item.bbox else []
                yield Outline(
                    index, item.polygon or box, item.text, item.score, item.ignore and side.is_truth
                )

    found = outlines()
    first = list(islice(found, 1))
    kind: Kind = "words" if first and not first[0].xy else "text"
    shapes = _table(chain(first, found), lambda: images, place, kind)
    if kind == "words" and not np.array_equal(shapes.image, np.arange(len(images))):
        raise InputError(f"{place}: a cropped word has exactly one instance. Give the others a polygon.")
    return Dump(shapes, "pictures")


def read_mmocr_results(source: Source, names: Sequence[str], side: Side) -> Dump:
    expected = '"det_polygons" or "polygons", with as many scores and texts'

    def outlines() -> Iterator[Outline]:
        for image, name in enumerate(names):
            found = decode(json_bytes(source, name), Inference, source.place(name), expected)
            polygons = found.polygons if found.det_polygons is None else found.det_polygons
            nothing = [None] * len(polygons or [])
            texts, scores = (
                found.rec_texts or found.texts or nothing,
                found.det_scores or found.scores or nothing,
            )
            if polygons is None or not len(polygons) == len(texts) == len(scores):
                raise InputError(f"{source.place(name)}: it should hold {expected}.")
            for xy, text, score in zip(polygons, texts, scores, strict=True):
                yield Outline(image, xy, text, score)

    return Dump(_table(outlines(), lambda: list(names), str(source.path)), "files")


def read_adelaidet(source: Source, names: Sequence[str], side: Side) -> Dump:
    expected = 'text shapes: a list of {"image_id": ..., "polys": [[x, y], ...], "rec": ..., "score": ...}'
    place, images = source.place(names[0]), Codes()
    results = chain.from_iterable(batches(json_bytes(source, names[0]), list[AdelaiResult], place, expected))
    outlines = (Outline(images[item.image_id], _flat(item.polys), item.rec, item.score) for item in results)
    shapes = _table(outlines, lambda: list(map(str, images)), place)
    return Dump(shapes, "ids", whole_number_ids=all(isinstance(image, int) for image in images))


def _flat(points: Points) -> list[float]:
    return list(chain.from_iterable(points))


def _table(
    outlines: Iterable[Outline], images: Callable[[], list[str]], place: str, kind: Kind = "text"
) -> Shapes:
    """`images` gives those seen so far. Detectors write empty texts, which count as having none."""

    def image_of(row: int) -> str:
        return f"{place}, image {clipped(images()[image[row]])}"

    columns, outlines = Columns(kind, place), iter(outlines)
    while batch := list(islice(outlines, BATCH)):
        image, coordinates, texts, scores, ignore = zip(*batch, strict=True)
        widths = np.fromiter(map(len, coordinates), np.int64)
        if (wrong := (widths % 2 == 1) | ((widths == 0) != (kind == "words"))).any():
            raise InputError(
                f"{image_of(int(wrong.argmax()))}: an outline is missing or ends in half a vertex."
            )
        limits.refuse_past(
            limits.VERTICES, int(widths.max()) // 2, "vertices", image_of(int(widths.argmax()))
        )
        xy = floats(list(chain.from_iterable(coordinates)))
        check_numbers(xy, lambda at: image_of(int(np.searchsorted(widths.cumsum(), at, "right"))))  # noqa: B023
        if 0 < scores.count(None) < len(scores):
            raise InputError(f"{image_of(scores.index(None))}: a shape has no score. Give all one, or none.")
        label = columns.labels.of(
            DONT_CARE if skip else text or "" for text, skip in zip(texts, ignore, strict=True)
        )
        score = None if scores[0] is None else floats(scores)
        columns.add(np.array(image), xy, sides=widths // 2, label=label, score=score, ignore=np.array(ignore))
    shapes = columns.table(images())
    if kind == "text" and "" in shapes.labels and set(shapes.labels) <= {"", DONT_CARE}:
        return replace(shapes, label=None, labels=[])
    return shapes
