"""What PaddleOCR 3's `save_to_json` writes: for its pipelines, its detector, or its recogniser alone."""

from collections.abc import Iterator

import msgspec

from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.join.page_names import Origin
from harness.read.parsing.gathering import Gathering, flat, rectangle
from harness.read.parsing.json_records import json_records
from harness.read.parsing.pages import Page, Piece, read_pages
from harness.read.wording import counted

EXPECTED = '"rec_polys" with as many "rec_texts" and "rec_scores", or "dt_polys" alone, or one "rec_text"'
Outlines = list[list[tuple[float, float]]]


class Preparation(msgspec.Struct):
    model_settings: dict[str, bool] = {}
    angle: float = -1


class Result(msgspec.Struct):
    res: "Result | None" = None
    overall_ocr_res: "Result | None" = None
    input_path: str | None = None
    page_index: int | None = None
    doc_preprocessor_res: Preparation | None = None
    dt_polys: Outlines | None = None
    dt_scores: list[float] | None = None
    rec_polys: Outlines | None = None
    rec_texts: list[str] | None = None
    rec_scores: list[float] | None = None
    text_word: list[list[str]] | None = None
    text_word_boxes: list[list[tuple[float, float, float, float]]] | None = None
    rec_text: str | None = None


def recognise(files: Files) -> Fit:
    marked = files.keys & {"dt_polys", "rec_polys"} or files.keys >= {"rec_text", "input_path"}
    return Fit.SURE if marked else Fit.NO


def read(files: Files) -> Dump:
    if "rec_text" in files.keys:
        return _cropped_words(files)
    moved = set[tuple[str, int | None]]()

    def pages(files: Files, name: str) -> Iterator[Page]:
        for result in _results(files, name):
            if (done := result.doc_preprocessor_res) and (
                done.angle > 0 or done.model_settings.get("use_doc_unwarping")
            ):
                moved.add((name, result.page_index))
            try:
                lines = _lines(result.overall_ocr_res or result)
            except ValueError:
                raise InputError(f"{files.source.place(name)}: it should hold {EXPECTED}.") from None
            path, index = result.input_path, result.page_index
            yield Page(lines, origin=Origin(path) if index is None else Origin(None, index + 1, path))

    dump = read_pages(files, pages)
    notice = (
        f"PaddleOCR turned or unwarped {counted(len(moved), 'page')}, whose outlines do not lie on the original "
        "picture; run it with use_doc_unwarping=False and use_doc_orientation_classify=False"
    )
    return dump.noting(notice) if moved else dump


def _results(files: Files, name: str) -> list[Result]:
    return [each.res or each for each in json_records(files, name, Result, EXPECTED)]


def _lines(result: Result) -> list[Piece]:
    """`dt_polys` also has the outlines whose texts fell below the threshold."""
    if (outlines := result.dt_polys if result.rec_polys is None else result.rec_polys) is None:
        raise ValueError
    nothing = [None] * len(outlines)
    texts = nothing if result.rec_texts is None else result.rec_texts
    scores = result.rec_scores or result.dt_scores or nothing
    lines = [Piece(flat(xy), text, score) for xy, text, score in zip(outlines, texts, scores, strict=True)]
    if not (result.text_word and result.text_word_boxes):
        return lines
    return [
        line._replace(
            words=[Piece(rectangle(*box), word, line.score) for word, box in zip(words, boxes, strict=True)]
        )
        for line, words, boxes in zip(lines, result.text_word, result.text_word_boxes, strict=True)
    ]


def _cropped_words(files: Files) -> Dump:
    found = Gathering("words", str(files.source.path))
    for name in files.names:
        for result in _results(files, name):
            if result.rec_text is None:
                raise InputError(f'{files.source.place(name)}: it has no "rec_text", as the other files do.')
            found.image(result.input_path or name.removesuffix(".json").removesuffix("_res"))
            found.add((), result.rec_text)
    return Dump(found.table(), "pictures", "cropped words")


FORMAT = Format(
    "paddleocr3",
    "PaddleOCR 3's JSON",
    ("text", "words"),
    (".json", ".jsonl"),
    recognise,
    read,
    "several",
    options=("level",),
)
