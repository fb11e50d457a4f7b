"""OCR engines' output and text data sets: one scene gives one table in every format."""

import gzip
import json
import pprint
import random
import re
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from ocr_samples import (
    DATA_SETS,
    ENGINES,
    HEIGHT,
    TWO_LEVELS,
    WIDTH,
    alto,
    coco,
    google_vision,
    hocr,
    icdar,
    joined,
    keyed,
    paddleocr3,
    page_xml,
    scene,
    tesseract,
    textract,
    whole,
    words,
    written,
)
from read_samples import read, rows_of, sides

import harness
from harness.errors import InputError
from harness.read import ReadOptions, read_pair, read_truth

AWKWARD = [
    "7,250",
    "0.95",
    "12/05/2020",
    '"so',
    'said"',
    "R&D",
    "<b>",
    "it's",
    "a\\n",
    "Café",
    "日本",
    "null",
    "-1",
]
SCENE = scene(AWKWARD[:3], AWKWARD[3:8], AWKWARD[8:])
SIZES = f"{WIDTH}x{HEIGHT}"
TRUTH = {"gt/a.txt": icdar(words(SCENE))}
RECEIPTS = Path(__file__).parents[1] / "data/made-up/receipts"


def assert_holds(table, pieces, scored=True):
    assert table.texts == [each.text for each in pieces]
    assert table.xy.ravel().tolist() == pytest.approx([value for each in pieces for value in each.xy])
    if scored:
        assert table.score.tolist() == pytest.approx([each.score for each in pieces])


@pytest.mark.parametrize("level", ["words", "lines"])
@pytest.mark.parametrize("name", TWO_LEVELS)
def test_the_level_fits_the_ground_truth_and_the_option_chooses_the_other(name, level, tmp_path):
    pieces = {"words": words(SCENE), "lines": list(map(whole, SCENE))}
    (other,) = pieces.keys() - {level}
    contents = {"gt/a.txt": icdar(pieces[level])} | written("pred", TWO_LEVELS[name], SCENE)
    scored = name not in ("funsd", "hiertext")
    _, pred = read(tmp_path, contents, image_sizes=SIZES)
    assert_holds(pred, pieces[level], scored)
    assert (pred.reading["format"], pred.reading["layout"]) == (name.split()[0], level)
    assert f"--pred-level {other}" in pred.notices[0]
    assert_holds(read(tmp_path, contents, image_sizes=SIZES, pred_level=other)[1], pieces[other], scored)


@pytest.mark.parametrize("name", TWO_LEVELS)
def test_an_engines_output_serves_as_ground_truth(name, tmp_path):
    contents = written("gt", TWO_LEVELS[name], SCENE) | {"pred/a.txt": ""}
    truth, _ = read(tmp_path, contents, image_sizes=SIZES)
    assert truth.images == ["a"]
    assert_holds(truth, words(SCENE), scored=False)
    assert_holds(
        read(tmp_path, contents, image_sizes=SIZES, gt_level="lines")[0], [*map(whole, SCENE)], False
    )


@pytest.mark.parametrize("name", ENGINES)
def test_engines_with_one_level(name, tmp_path):
    _, pred = read(tmp_path, TRUTH | written("pred", ENGINES[name], words(SCENE)))
    assert pred.reading["format"] == name.split()[0]
    assert_holds(pred, words(SCENE))


@pytest.mark.parametrize("name", DATA_SETS)
def test_data_sets_and_their_dont_cares(name, tmp_path):
    pieces = words(scene(AWKWARD[:6], ["###", *AWKWARD[6:]]))
    truth, pred = read(tmp_path, written("gt", DATA_SETS[name], pieces) | {"pred/a.tsv": tesseract(SCENE)})
    assert truth.reading["format"] == name.split()[0]
    assert_holds(truth, pieces, scored=False)
    assert np.flatnonzero(truth.ignore).tolist() == [6]
    assert len(pred) == len(AWKWARD)


SAMPLES = {
    name: written("pred", sample, content)
    for table, content in ((TWO_LEVELS, SCENE), (ENGINES, words(SCENE)), (DATA_SETS, words(SCENE)))
    for name, sample in table.items()
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_is_read_or_refused(name, tmp_path):
    ((file, content),) = SAMPLES[name].items()
    data, chance, refused = (
        content if isinstance(content, bytes) else content.encode(),
        random.Random(name),
        0,
    )
    for _ in range(12):
        at = chance.randrange(len(data))
        damaged = data[:at] + chance.choice([b"", b"x" + data[at + 1 :], data[at + 9 :]])
        try:
            read(tmp_path, TRUTH | {file: damaged}, image_sizes=SIZES)
        except InputError:
            refused += 1
    assert refused


def test_where_the_texts_do_not_tell_the_level_the_overlaps_do(tmp_path):
    for level, pieces in (("words", words(SCENE)), ("lines", list(map(whole, SCENE)))):
        for texts in ([""] * 13, [",CARE"] * 13, [f",日本{k}" for k in range(13)]):
            truth = "".join(f"{joined(each.xy)}{text}\n" for each, text in zip(pieces, texts, strict=False))
            _, pred = read(tmp_path, {"gt/a.txt": truth, "pred/a.tsv": tesseract(SCENE)})
            assert pred.reading["layout"] == level


def test_words_that_a_file_lacks_are_refused(tmp_path):
    with pytest.raises(InputError, match="Drop --pred-level words"):
        read(tmp_path, TRUTH | written("pred", ENGINES["ocr-list"], [*map(whole, SCENE)]), pred_level="words")


def test_blank_words_are_dropped_and_counted(tmp_path):
    _, pred = read(tmp_path, TRUTH | {"pred/a.tsv": tesseract(scene(["one", " ", "two"], [""]))})
    assert pred.texts == ["one", "two"]
    assert "left out 2 blank texts" in pred.notices[0]


@pytest.mark.parametrize("blank", ["[]", "null", "[null]", ""])
def test_a_first_page_without_text(blank, tmp_path):
    contents = (
        TRUTH | {"gt/0.txt": "", "pred/0.json": blank} | written("pred", ENGINES["ocr-list"], words(SCENE))
    )
    assert_holds(read(tmp_path, contents)[1], words(SCENE))


@pytest.mark.parametrize("separator", "\t,;")
def test_tesseracts_table_after_pandas(separator, tmp_path):
    header, *rows = (line.split("\t") for line in tesseract(SCENE).splitlines())
    saved = pd.DataFrame(rows, columns=header).to_csv(sep=separator, lineterminator="\r\n")
    assert_holds(read(tmp_path, TRUTH | {"pred/a.csv": "\ufeff" + saved})[1], words(SCENE))


def test_tesseracts_formats_agree_on_its_real_output():
    folder = RECEIPTS / "three-pages"
    tsv, *others = (
        read_pair(folder / "doc.tsv", folder / f"doc.{suffix}", ReadOptions())[1]
        for suffix in ("tsv", "hocr", "xml")
    )
    assert np.bincount(tsv.image).tolist() == [37, 0, 40]
    for other in others:
        assert [row[:2] + row[3:] for row in rows_of(other)] == [row[:2] + row[3:] for row in rows_of(tsv)]
        assert other.score == pytest.approx(np.floor(tsv.score * 100) / 100)
    _, with_characters = read_pair(
        RECEIPTS / "gt/receipt_1.txt", folder / "characters.hocr", ReadOptions(pred_level="words")
    )
    assert (
        with_characters.texts
        == read_pair(*[RECEIPTS / "tesseract/receipt_1.tsv"] * 2, ReadOptions())[0].texts
    )


def test_the_confidences_in_tesseracts_alto(tmp_path):
    strings = "".join(
        f'<String HPOS="0" VPOS="0" WIDTH="9" HEIGHT="9" CONTENT="a" WC="0.{n}"/>' for n in (5, 50, 100)
    )
    about = "<Description><softwareName>%s</softwareName></Description>"
    xml = f"<alto>{about}<Page><TextLine>{strings}</TextLine></Page></alto>"
    for software, scores in (("tesseract 5.3.0", [0.05, 0.5, 1]), ("kraken", [0.5, 0.5, 0.1])):
        assert read(tmp_path, TRUTH | {"pred/a.xml": xml % software})[1].score.tolist() == scores


@pytest.mark.parametrize(
    "names",
    ["doc-1 doc-2", "doc_0 doc_1", "doc_page_001 doc_page_002", "doc.pdf.p1 doc.pdf.p2", "page1 page2"],
)
def test_pages_find_their_images(names, tmp_path):
    pages = [scene(["first", "page"]), scene(["second", "one"])]
    files = {f"{name}.txt": icdar(words(page)) for name, page in zip(names.split(), pages, strict=True)}
    for own, other in (("gt", "pred"), ("pred", "gt")):
        contents = {f"{own}/{name}": text for name, text in files.items()} | {
            f"{other}/doc.tsv": tesseract(*pages)
        }
        truth, pred = read(tmp_path / own, contents)
        assert [(row[0], row[3]) for row in rows_of(pred)] == [(row[0], row[3]) for row in rows_of(truth)]


def test_pages_are_not_laid_on_other_images_by_their_order(tmp_path):
    with pytest.raises(InputError, match="batch_1"):
        read(
            tmp_path,
            {"gt/a_1.txt": "", "gt/a_2.txt": icdar(SCENE[0]), "pred/batch.tsv": tesseract(SCENE, SCENE)},
        )


def test_paddleocr_counts_pages_from_0_where_the_ground_truth_counts_from_1(tmp_path):
    contents = {}
    for index, line in enumerate(SCENE):
        contents[f"gt/doc_{index + 1}.txt"] = icdar(line)
        result = paddleocr3(line) | {"input_path": "in/doc.pdf", "page_index": index}
        contents[f"pred/doc_{index}_res.json"] = json.dumps(result)
    truth, pred = read(tmp_path, contents)
    assert (pred.image.tolist(), pred.texts) == (truth.image.tolist(), truth.texts)


def test_the_picture_that_a_file_states_and_its_own_name(tmp_path):
    truth = TRUTH | {"gt/b.txt": ""}
    for file, picture in (("out", "scans/a.png"), ("a", "stdin")):
        assert set(read(tmp_path / file, truth | {f"pred/{file}.hocr": hocr(SCENE, picture)})[1].image) == {0}
    contents = truth | {"pred/b.hocr": hocr(SCENE, "a.png")}
    with pytest.raises(InputError, match=r"--match-images name .* --match-images id"):
        read(tmp_path, contents)
    assert [set(read(tmp_path, contents, match_images=by)[1].image) for by in ("name", "id")] == [{0}, {1}]


def test_a_page_at_another_resolution_is_scaled(tmp_path):
    _, pred = read(tmp_path, {"gt/a.xml": page_xml(SCENE), "pred/a.xml": alto(SCENE, scale=3)})
    assert_holds(pred, words(SCENE))
    assert "scaled 1 page" in pred.notices[0]


def test_fractions_need_a_size_unless_only_texts_are_compared(cli, tmp_path):
    paths = sides(tmp_path, TRUTH | {"pred/a.json": json.dumps(textract(SCENE))})
    assert "--image-sizes" in cli("score", *paths, "-p", "iou").err
    assert cli("score", *paths, "-p", "cer", "--json").json["results"]["cer"]["metrics"]["cer"] == 0
    assert "-p cer" in cli("score", *paths, "-p", "iou", "--task", "words").err
    assert harness.score(*paths, "word-bag").metrics["hmean"] == 1
    assert cli("compare", *paths, paths[0], "-p", "cer").out.count("0.00") >= 2
    assert "--image-sizes" in cli("compare", *paths, paths[0], "-p", "cer", "-p", "iou").err


@pytest.mark.parametrize("full", [True, False])
def test_visions_words_end_at_its_breaks(full, tmp_path):
    (line,) = scene(["(", "Total", ")", "5", ",", "re", "turn"])
    response = google_vision([line])["responses"][0]
    (paragraph,) = response["fullTextAnnotation"]["pages"][0]["blocks"][0]["paragraphs"]
    for at in (0, 1, 3):
        del paragraph["words"][at]["symbols"][-1]["property"]
    paragraph["words"][5]["symbols"][-1]["property"]["detectedBreak"]["type"] = "HYPHEN"
    listed = [{"description": each.text, "boundingPoly": {"vertices": each.vertices()}} for each in line]
    short = {"textAnnotations": [{"description": "(Total) 5, re-\nturn\n"}, *listed]}
    contents = TRUTH | {"pred/a.json": json.dumps(response if full else short)}
    _, pred = read(tmp_path, contents)
    assert pred.texts == ["(Total)", "5,", "re-", "turn"]
    assert pred.boxes[0].tolist() == [*line[0][:2], *line[2][2:4]]
    assert read(tmp_path, contents, pred_level="lines")[1].texts == ["(Total) 5, re-", "turn"]


def test_hiertext_as_it_ships_and_predictions_at_its_level(tmp_path):
    lines = scene(["alone"], ["single"])
    ((_, content),) = written("gt", TWO_LEVELS["hiertext"], lines).items()
    packed = gzip.compress(content.encode())
    contents = {"gt.jsonl.gz": packed, "pred/a.tsv": tesseract(lines)}
    for level in ("words", "lines"):
        truth, pred = read(tmp_path, contents, gt_level=level)
        assert (truth.texts, pred.reading["layout"]) == (["alone", "single"], level)
    for damaged, message in ((packed[:-9], "truncated"), (gzip.compress(b" " * 2**27), "past the limit")):
        with pytest.raises(InputError, match=message):
            read(tmp_path, contents | {"gt.jsonl.gz": damaged})


def test_rects_ships_each_file_twice(tmp_path):
    ((_, content),) = written("gt", DATA_SETS["rects"], words(SCENE)).items()
    truth, _ = read(tmp_path, {"gt/gt/a.json": content, "gt/gt_unicode/a.json": content, "pred/a.txt": ""})
    assert len(truth) == len(AWKWARD) and "1 file in gt_unicode" in truth.notices[0]


def test_mmocr_scores_an_empty_text_as_nan(tmp_path):
    results = {"a": {"text": "", "scores": np.nan}, "b": {"text": '"NaN', "scores": 0.9}}
    contents = {f"pred/{name}.json": json.dumps(result) for name, result in results.items()}
    assert read(tmp_path, {"gt.txt": "a.png\tone\nb.png\ttwo"} | contents)[1].texts == ["", '"NaN']
    (word, *_) = words(SCENE)
    spotted = {"rec_texts": [""], "rec_scores": [np.nan], "det_polygons": [word.xy], "det_scores": [0.5]}
    assert len(read(tmp_path / "shapes", TRUTH | {"pred/a.json": json.dumps(spotted)})[1]) == 1


def numpy_rows(pieces):
    return [([list(map(np.int32, xy)) for xy in w.points], w.text, np.float64(w.score)) for w in pieces]


PRINTED = {
    "the list": str,
    "pprint": partial(pprint.pformat, width=120),
    "paragraphs": lambda rows: "\n".join(str([box, text]) for box, text, _ in rows),
    "dicts": lambda rows: "\n".join(str({"boxes": b, "text": t, "confident": c}) for b, t, c in rows),
    "PaddleOCR 2's lines": lambda rows: "\r\n".join(str([b, (t, c)]) for b, t, c in rows),
    "PaddleOCR 2's pages": lambda rows: str([[[b, (t, c)] for b, t, c in rows]]),
    "numbers as strings": partial(json.dumps, default=str),
}


@pytest.mark.parametrize("count", [1, None])
@pytest.mark.parametrize("name", PRINTED)
def test_lists_as_python_prints_them(name, count, tmp_path):
    pieces = words(scene(["it's (None)", *AWKWARD, "np.int32(4)"]))[:count]
    _, pred = read(tmp_path, TRUTH | {"pred/a.txt": PRINTED[name](numpy_rows(pieces))})
    assert_holds(pred, pieces, scored=name != "paragraphs")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"analyzeResult": {"readResults": [{"page": 1}], "documentResults": [{}]}}, "includeTextDetails"),
        (textract(SCENE) | {"NextToken": "x"}, "more of the document follows"),
        ({"responses": [{"textAnnotations": [], "error": {"message": "Bad image"}}]}, "Bad image"),
        ({"status": "failed", "analyzeResult": None}, "did the job succeed"),
        (paddleocr3(SCENE[0]) | {"rec_texts": ["one"]}, "as many"),
    ],
    ids=range(5),
)
def test_unfinished_output_is_refused(content, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, TRUTH | {"pred/a.json": json.dumps(content)})


def test_other_xml_among_pages(tmp_path):
    contents = {"gt/page/a.xml": page_xml(SCENE), "gt/mets.xml": "<mets/>", "pred/a.txt": ""}
    assert read(tmp_path, contents)[0].images == ["a"]
    with pytest.raises(InputError, match=r"tags\.xml has no <Page>"):
        read(tmp_path, contents | {"gt/tags.xml": "<tags/>"})


def test_html_that_was_cut_short_is_refused(tmp_path):
    with pytest.raises(InputError, match="cut short"):
        read(tmp_path, TRUTH | {"pred/a.hocr": hocr(SCENE)[:600]})


@pytest.mark.parametrize(
    "result",
    [
        {"text": "7,250", "scores": 0.5},
        {"rec_texts": ["7,250"], "rec_scores": [0.5]},
        {"input_path": "a.png", "rec_text": "7,250"},
    ],
)
def test_a_recognisers_file_for_each_word(result, tmp_path):
    truth = '{"filename": "a.png", "text": "7,250"}\n\n{"filename": "b.png", "text": "x"}\n'
    _, pred = read(tmp_path, {"gt.jsonl": truth, "pred/a.json": json.dumps(result)})
    assert (pred.kind, pred.image.tolist(), pred.texts) == ("words", [0], ["7,250"])


def test_bezier_curves_and_coded_texts(tmp_path):
    curves = [0, 0, 10, 19, 20, 19, 57, 0, 57, 30, 20, 30, 10, 30, 0, 30]
    for rec, text in (([40, 73, 1, 96, 96], "Hi!"), ([7, 8, 27, 37, 37], "hi1")):
        truth, _ = read(
            tmp_path, {"gt.json": json.dumps(coco([{"bezier_pts": curves, "rec": rec}])), "pred/a.txt": ""}
        )
        assert truth.texts == [text]
    assert truth.xy[[0, 19, 20, 39]].tolist() == [[0, 0], [57, 0], [57, 30], [0, 30]]
    assert truth.xy[1, 1] == pytest.approx(3 * 18 / 19)


def test_coco_without_texts_holds_what_the_task_or_the_ground_truth_says(tmp_path):
    boxes = [{"bbox": word.xywh, "score": 0.5} for word in SCENE[0]]
    results = {"pred.json": json.dumps(coco(boxes)["annotations"])}
    contents = {"gt.json": json.dumps(coco(boxes))} | results
    assert [read(tmp_path, contents, task=task)[1].kind for task in (None, "text")] == ["objects", "text"]
    assert read(tmp_path / "lines", {"gt/img_5.txt": icdar(SCENE[0])} | results)[1].kind == "text"


def test_coco_texts_sets_are_not_scored_together(tmp_path):
    data_set = keyed([{"mask": SCENE[0][0].xy}])
    data_set["imgs"]["6"] = {"id": 6, "set": "train"}
    contents = {"gt.json": json.dumps(data_set), "pred.json": "[]"}
    with pytest.raises(InputError, match="--image-set val"):
        read(tmp_path, contents)
    for chosen, images, shapes in (("val", ["5"], 1), ("train", ["6"], 0), ("all", ["5", "6"], 1)):
        truth, _ = read(tmp_path, contents, image_set=chosen)
        assert (truth.images, len(truth)) == (images, shapes)


def test_ctw1500s_offsets(tmp_path):
    offsets = [[10 * k, 0] for k in range(7)] + [[60 - 10 * k, 20] for k in range(7)]
    truth, _ = read(tmp_path, {"gt/a.txt": joined([100, 50, 160, 70, *np.ravel(offsets)]), "pred/a.txt": ""})
    assert (truth.xy - [100, 50]).tolist() == offsets


@pytest.mark.parametrize(
    "lines",
    [
        {"gt/a.gt": "0 0 0 0 100 20 1.5707963\n1 1 0 50 9 9 0\n"},
        {"gt/a.txt": "0,0,100,20,1.5707963,None\n0,50,9,59,0.0,###\n"},
    ],
)
def test_td500s_rectangles_are_turned_clockwise(lines, tmp_path):
    truth, _ = read(tmp_path, lines | {"pred/a.txt": ""})
    assert truth.xy[:4].ravel() == pytest.approx([60, -40, 60, 60, 40, 60, 40, -40], abs=1e-5)
    assert (truth.angle.tolist(), truth.ignore.tolist(), truth.label) == ([1.5707963, 0], [False, True], None)


@pytest.mark.parametrize(
    ("angle", "line", "angles", "scores"),
    [
        (0.7, "0.7", [0.7], None),
        (0, "0.7", None, [0.7]),
        (0, "-0.01", [-0.01], None),
        (0, "0.1,0.7", [0.1], [0.7]),
    ],
)
def test_an_angle_is_no_score_and_a_score_no_angle(angle, line, angles, scores, tmp_path):
    _, pred = read(tmp_path, {"gt/a.txt": f"0,0,100,20,{angle},None\n", "pred/a.txt": f"0,0,100,20,{line}\n"})
    assert [None if each is None else each.tolist() for each in (pred.angle, pred.score)] == [angles, scores]


def test_a_small_number_alone_may_be_an_angle_or_a_text(tmp_path):
    contents = {"gt/a.txt": "0,0,100,20,0.5\n", "pred/a.txt": ""}
    with pytest.raises(InputError, match="--gt-format td500"):
        read(tmp_path, contents)
    assert read(tmp_path, contents, gt_format="td500")[0].angle.tolist() == [0.5]
    assert read(tmp_path, contents | {"gt/a.txt": "0,0,100,20,-0.5\n"})[0].angle.tolist() == [-0.5]


PAGE = "Corner Bakery\n1 2 3.00 6.00\nThank you, come again\n\nOpen every day\n"


@pytest.mark.parametrize(
    ("truth", "pred"),
    [
        ({"gt/a.txt": PAGE, "gt/b.txt": ""}, {"pred/a.txt": PAGE + "\f"}),
        ({"gt/a.gt.txt": PAGE}, {"pred/a.my-model.txt": PAGE.replace("\n", "\r\n")}),
        ({"gt.txt": PAGE * 500}, {"pred.txt": PAGE * 500}),
        ({"gt/a.txt": PAGE + PAGE}, {"pred/a.txt": f"{PAGE}\f{PAGE}"}),
        ({"gt/a-1.txt": PAGE, "gt/a-2.txt": "The end"}, {"pred/a.txt": f"{PAGE}\fThe end"}),
        (
            {"gt/a.txt": "Corner Bakery\nOpen all day"},
            {"pred/a.tsv": tesseract(scene(["Corner", "Bakery"]), scene(["Open", "all", "day"]))},
        ),
        ({"gt.txt": icdar(SCENE[1])}, {"pred.txt": whole(SCENE[1]).text}),
    ],
    ids=range(7),
)
def test_plain_text(truth, pred, cli, tmp_path):
    run = cli("score", *sides(tmp_path, truth | pred), "-p", "cer", "--json")
    assert run.json["results"]["cer"]["metrics"]["cer"] == 0
    assert "plain-text" in run.err


@pytest.mark.parametrize(
    "text", ["left 10 top 10 (10,10) (50,30) good word\n", "1,2,3,4,5,6,7,x,some words\n", "cat\n"]
)
def test_plain_text_is_no_default(text, tmp_path):
    contents = {"gt/a.txt": text, "gt/b.txt": text, "pred/a.txt": text}
    with pytest.raises(InputError):
        read(tmp_path, contents)
    assert (
        read(tmp_path, contents, gt_format="plain-text", pred_format="plain-text")[0].texts[0] == text.strip()
    )


def test_the_leaderboard_in_the_docs(cli, monkeypatch):
    monkeypatch.chdir(RECEIPTS)
    examples = re.findall(
        r"(?ms)^\$ harness (.*?)\n(.*?)(?=^\$|^```)",
        (Path(__file__).parents[2] / "docs/ocr.md").read_text("utf-8"),
    )
    assert examples
    for command, shown in examples:
        run = cli(*command.split())
        assert set(shown.splitlines()) - {"", "..."} <= set((run.out + run.err).splitlines())


@pytest.mark.parametrize(
    ("sample", "format", "counts"),
    [
        ("tesseract-tsv", "tesseract-tsv", [82, 27]),
        ("tesseract-hocr", "hocr", [82, 27]),
        ("tesseract-alto", "alto", [82, 27]),
        ("azure", "azure", [425, 69]),
        ("funsd", "funsd", [224, 28]),
        ("google-vision", "google-vision", [179, 36]),
        ("textract", "textract", [51, 24]),
        ("paddleocr3-json", "paddleocr3", [33]),
        ("rapidocr", "ocr-list", [43]),
        ("ctw1500-offsets", "ctw1500", [7]),
        ("ctw1500-xml", "ctw1500-xml", [7]),
        ("msra-td500", "td500", [2]),
        ("sroie", "icdar", [44]),
        ("totaltext-txt", "totaltext", [2]),
        ("totaltext-mat/Groundtruth", "totaltext-mat", [27]),
        ("totaltext-mat/Prediction", "totaltext-mat", [12]),
    ],
)
def test_real_samples(sample, format, counts, public_file):
    """The counts are of words and of lines that are not blank, and were found with the standard library."""
    levels = ["words", "lines"] if len(counts) == 2 else [None]
    tables = [
        read_truth(public_file(f"samples/{sample}"), ReadOptions(gt_level=level, image_sizes=SIZES))
        for level in levels
    ]
    assert (tables[0].reading["format"], list(map(len, tables))) == (format, counts)


def test_matlabs_own_files_read_as_scipy_reads_them(public_file):
    from scipy.io import loadmat

    folders = [public_file(f"samples/totaltext-mat/{name}") for name in ("Groundtruth", "Prediction")]
    truth, pred = read_pair(*folders, ReadOptions())
    rows = [row for file in sorted(folders[0].iterdir()) for row in loadmat(file)["polygt"]]
    outlines = [row[0] for file in sorted(folders[1].iterdir()) for row in loadmat(file)["accuInf"]]
    assert truth.xy.T.tolist() == np.hstack([np.vstack([row[1], row[3]]) for row in rows]).tolist()
    assert truth.texts == ["###" if row[4][0] == "#" else row[4][0] for row in rows]
    assert pred.xy.tolist() == np.vstack(outlines).tolist()
