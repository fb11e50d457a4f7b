"""ICDAR lines, the toolkits' JSON, cropped words and lexicons."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from read_samples import read, rows_of, write

from harness.errors import InputError
from harness.read import read_lexicon

QUAD = "10,10,50,10,50,30,10,30"
HEXAGON = "10,10,30,8,50,10,50,30,30,28,10,30"
TRUTH = {"gt/gt_a.txt": f"{QUAD},OPEN\n"}


def summary(table):
    return [(len(xy) // 2, score, text) for _, xy, score, text in rows_of(table)]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([f"{QUAD},", QUAD], [(4, None, None)] * 2),
        ([f"{QUAD},0.9", f"{QUAD},1", f"{QUAD},1e-05"], [(4, 0.9, None), (4, 1, None), (4, 1e-5, None)]),
        ([f"{QUAD},93.5"] * 20, [(4, 93.5, None)] * 20),
        ([f"{QUAD},2048", f"{QUAD},1"], [(4, None, "2048"), (4, None, "1")]),
        ([f"{QUAD},0.5", f"{QUAD},A", f"{QUAD},B"], [(4, None, "0.5"), (4, None, "A"), (4, None, "B")]),
        ([f"{QUAD},0.5", f"{QUAD},A"], "line 2"),
        ([f"{QUAD},1", f"{QUAD},A", f"{QUAD},4.50"], [(4, None, "1"), (4, None, "A"), (4, None, "4.50")]),
        ([f"{QUAD},7,250"], [(4, None, "7,250")]),
        ([f"{QUAD},1,2,3", f"{QUAD},A"], [(4, None, "1,2,3"), (4, None, "A")]),
        ([f"{QUAD},5,20,A", f"{QUAD},5,21,B", f"{QUAD},C"], [(5, None, "A"), (5, None, "B"), (4, None, "C")]),
        ([f"{QUAD},1,000"], [(4, None, "1,000")]),
        ([f"{QUAD},93.5,A", f"{QUAD},-2.25,B"], [(4, 93.5, "A"), (4, -2.25, "B")]),
        ([f"{QUAD},A,93", f"{QUAD},B,80", f"{QUAD},7,5"], [(4, 93, "A"), (4, 80, "B"), (4, 5, "7")]),
        ([f"{QUAD},1,000,000", f"{QUAD},A"], [(4, None, "1,000,000"), (4, None, "A")]),
        ([f"{QUAD},", f"{QUAD},,", f"{QUAD}, a b "], [(4, None, ""), (4, None, ","), (4, None, " a b ")]),
        ([f"{QUAD},0.5,7,250", f"{QUAD},1.0,"], [(4, 0.5, "7,250"), (4, 1, "")]),
        ([f"{QUAD},0.5,12"], [(4, 0.5, "12")]),
        ([f"{QUAD},1.000,12", f"{QUAD},0.000,13"], [(4, 1, "12"), (4, 0, "13")]),
        ([f'{QUAD}, "a\\"b\\\\" ', f'{QUAD},"a', f'{QUAD},"'], [(4, None, t) for t in ('a"b\\', '"a', '"')]),
        ([f"{QUAD},a\u2028b\x0cc\x85"], [(4, None, "a\u2028b\x0cc\x85")]),
        (["10,10,50,30,0.9", "10,10,50,30,0.8"], [(4, 0.9, None), (4, 0.8, None)]),
        (["10,10,50,30,0.9,12"], [(4, 0.9, "12")]),
        (["10,10,50,30,7,250", "10,10,50,30,A"], [(4, None, "7,250"), (4, None, "A")]),
        (['10 10 50 30 "a b"'], [(4, None, "a b")]),
        ([QUAD] * 999 + [HEXAGON], [(4, None, None)] * 999 + [(6, None, None)]),
        ([f"{QUAD},A"] * 999 + [f"{HEXAGON},B"], [(4, None, "A")] * 999 + [(6, None, "B")]),
        ([f"{HEXAGON},0.5", f"{QUAD},1"], [(6, 0.5, None), (4, 1, None)]),
        ([f"{HEXAGON},2048", "1,2,A", "1,2,3,4,5,9,7"], [(6, None, "2048"), (1, None, "A"), (3, None, "7")]),
        (
            [f"{HEXAGON},{t}" for t in ("7,250", "1,000,000", ",", "3,a")],
            [(6, None, t) for t in ("7,250", "1,000,000", ",", "3,a")],
        ),
        (
            [f"{HEXAGON},0.5,{t}" for t in ("A", "12", "1,000,000")],
            [(6, 0.5, t) for t in ("A", "12", "1,000,000")],
        ),
        ([f"{HEXAGON},0.5,####12,5", f"{QUAD},0.2,####"], [(6, 0.5, "12,5"), (4, 0.2, "")]),
        ([f"{HEXAGON},A,0.5", f"{QUAD},12,0.25"], [(6, 0.5, "A"), (4, 0.25, "12")]),
        ([QUAD, QUAD[:-3]], "line 2"),
        ([QUAD[:-3]], "line 1"),
        ([QUAD[:-6]], "line 1"),
        ([QUAD, "", "10,10,50,30"], "line 3"),
        (["10,10,50,30"] * 5 + [QUAD], "line"),
        ([f"{QUAD},A", QUAD], "line 2"),
        ([f"{QUAD},A", f"{QUAD[:-3]},B"], "line 2"),
        ([f"{QUAD},A", f"{QUAD[:-6]},B"], "line 2"),
        ([f"{QUAD},0.9", f"{QUAD},0.8", QUAD], "line 3"),
        ([f"{QUAD},0.9", f"{QUAD},nan"], "line 2: nan"),
        ([f"{QUAD},0.9,A", f"{QUAD},0.8,B", f"{QUAD},C"], "line 3"),
        ([HEXAGON, HEXAGON, HEXAGON[:-3]], "line 3"),
        ([f"{HEXAGON},A", HEXAGON], "line 2"),
        ([QUAD, QUAD.replace("50", "inf")], "line 2: inf"),
        ([QUAD, QUAD.replace("50", "1e12")], "line 2"),
        (["10;10;50,5;30"], "decimals"),
        (["10;10;50;30;0,9;OPEN"], "decimal comma"),
        (["x,y,width,height", "10,10,50,30"], "--pred-box xywh"),
        (["ymin,xmin,ymax,xmax", "10,10,50,30"], "--pred-order yx"),
        (["100,100,40,20", "200,90,40,20"], "width and height"),
    ],
)
def test_the_layout_is_recognised_from_the_whole_dump(lines, expected, tmp_path):
    contents = TRUTH | {"pred/res_a.txt": "\n".join(lines)}
    if isinstance(expected, str):
        with pytest.raises(InputError, match=expected):
            read(tmp_path, contents)
    else:
        assert summary(read(tmp_path, contents)[1]) == expected


@pytest.mark.parametrize(
    ("line", "options", "score", "text"),
    [
        ("10,10,40,20", {"pred_box": "xywh"}, None, None),
        ("30,20,40,20,A", {"pred_box": "cxcywh"}, None, "A"),
        ("10,10,30,50", {"pred_order": "yx"}, None, None),
        ("10,10,10,50,30,50,30,10", {"pred_order": "yx"}, None, None),
        (f"{QUAD},93", {"pred_fields": "score"}, 93, None),
        (f"{QUAD},93,A", {"pred_fields": "score,text"}, 93, "A"),
        (f"{QUAD},0.5", {"pred_fields": "text"}, None, "0.5"),
        (f"{QUAD},12,31,A", {"pred_box": "quad", "pred_fields": "text"}, None, "12,31,A"),
        (f"{QUAD},93,A", {"pred_box": "polygon", "pred_fields": "score,text"}, 93, "A"),
    ],
)
def test_a_stated_layout(line, options, score, text, tmp_path):
    pred = read(tmp_path, TRUTH | {"pred/a.txt": line}, **options)[1]
    assert rows_of(pred) == [("a", [10, 10, 50, 10, 50, 30, 10, 30], score, text)]


@given(
    st.lists(
        st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\r\n"), max_size=8), min_size=1
    ),
    st.sampled_from([QUAD, HEXAGON, "10,10,50,30"]),
)
def test_any_quoted_text_survives(tmp_path_factory, texts, shape):
    escaped = (text.replace("\\", "\\\\").replace('"', '\\"') for text in texts)
    lines = "".join(f'{shape},"{text}"\n' for text in escaped)
    folder = tmp_path_factory.getbasetemp() / "quoted"
    assert read(folder, {"gt/a.txt": lines, "pred/a.txt": ""})[0].texts == texts


def test_a_fault_far_into_a_large_dump_names_its_line(tmp_path):
    lines = [f"{QUAD},A", ""] * 40_000
    lines[70_000] = "10,10,50,10,5O,30,10,30,A"
    with pytest.raises(InputError, match=r"b\.txt, line 70001:"):
        read(tmp_path, {"gt/a.txt": f"{QUAD},A\n\n", "gt/b.txt": "\r\n".join(lines), "pred/a.txt": ""})


@pytest.mark.parametrize("odd", ["10", "010", "+10", "10.", "1e1"])
def test_large_and_small_dumps_read_numbers_alike(odd, tmp_path):
    line = f"0.1,-3.3333333333333335,{odd},1E-3,7,123456789.125,-0,2.5"
    pred = read(tmp_path, TRUTH | {"pred/a.txt": f"{line}\n" * 10_000})[1]
    assert pred.xy.reshape(-1, 8).tolist() == [list(map(float, line.split(",")))] * 10_000


def test_a_doubtful_reading_is_announced(tmp_path):
    rare_polygon = f"{QUAD},A\n" * 99 + f"{QUAD},8,25,8,15,A"
    truth, pred = read(tmp_path, {"gt/a.txt": f"{QUAD},0.9,A", "pred/a.txt": rare_polygon})
    assert truth.texts == ["A"]
    assert "left out the scores" in truth.notices[0]
    assert "--pred-box quad" in pred.notices[0]
    truth, _ = read(tmp_path, {"gt/a.txt": f"{QUAD},A\n{QUAD},12,31,A", "pred/a.txt": ""})
    assert "--gt-box polygon" in truth.notices[0]


def test_dont_cares(tmp_path):
    lines = f'{QUAD},###\n{QUAD},### \n{QUAD},"###"\n{QUAD},#\n{QUAD},####\n'
    truth, _ = read(tmp_path, {"gt/a.txt": lines, "pred/a.txt": ""})
    assert truth.ignore.tolist() == [True, True, True, False, False]
    assert "1 text of ###" in truth.notices[0]


@pytest.mark.parametrize("shape", [QUAD, HEXAGON, QUAD + ",", QUAD.replace(",", " ")])
def test_ground_truth_that_marks_only_its_dont_cares(shape, tmp_path):
    marked = shape.rstrip(",") + (" ###" if " " in shape else ",###")
    truth, _ = read(tmp_path, {"gt/a.txt": f"{shape}\n{shape}\n{marked}", "pred/a.txt": ""})
    assert (truth.ignore.tolist(), truth.label) == ([False, False, True], None)


@pytest.mark.parametrize(
    ("lines", "message"),
    [(f"{QUAD},###,\n{QUAD},7,250", "spreadsheet")],
)
def test_ground_truth_that_only_looks_right(lines, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, {"gt/a.txt": lines, "pred/a.txt": ""})


def test_toolkit_files_without_transcriptions(tmp_path):
    instances = [
        {"polygon": [0, 0, 9, 0, 9, 5, 0, 5], "ignore": True},
        {"bbox": [1, 2, 3, 4], "ignore": False},
    ]
    gt = [
        {"data_list": [{"img_path": "a.jpg", "instances": instances}, {"img_path": "b.jpg", "instances": []}]}
    ]
    corners = [[1, 2], [3, 2], [3, 4], [1, 4]]
    dump = (
        f"x/a.jpg\t{json.dumps([corners])}\nb.jpg\t{json.dumps([{'transcription': '', 'points': corners}])}"
    )
    truth, pred = read(tmp_path, {"gt.json": gt, "pred.txt": dump})
    assert (truth.images, truth.ignore.tolist(), truth.label) == (["a", "b"], [True, False], None)
    assert rows_of(pred) == [(image, truth.xy[4:].ravel().tolist(), None, None) for image in "ab"]


def test_paddleocr_stars_and_pictures_of_one_name_in_two_folders(tmp_path):
    shapes = json.dumps([{"transcription": text, "points": [[0, 0], [9, 0], [9, 5]]} for text in "*A"])
    truth, pred = read(
        tmp_path, {"gt.txt": f"x/1.jpg\t{shapes}\ny/1.jpg\t[]", "pred.txt": f"y/1.jpg\t{shapes}"}
    )
    assert truth.ignore.tolist() == [True, False]
    assert [(image, text) for image, *_, text in rows_of(pred)] == [("y/1.jpg", "*"), ("y/1.jpg", "A")]


def test_adelaidet_numbers_find_their_padded_files(tmp_path):
    result = {"image_id": 7, "polys": [[0, 0], [9, 0], [9, 5]], "rec": "A", "score": 0.5}
    pred = read(tmp_path, {"gt/0000007.txt": f"{HEXAGON},####A", "pred.json": [[result]]})[1]
    assert rows_of(pred) == [("0000007", [0, 0, 9, 0, 9, 5], 0.5, "A")]


@pytest.mark.parametrize(
    "empty",
    [{"pred/a.txt": ""}, {"pred.json": "[]"}, {"pred.zip": {}}, {"pred.csv": ""}, {"pred.txt": "a.jpg\t[]"}],
)
def test_an_empty_dump_has_scores_and_texts(empty, tmp_path):
    pred = read(tmp_path, TRUTH | empty)[1]
    assert (pred.kind, len(pred), len(pred.score), len(pred.label)) == ("text", 0, 0, 0)


def test_cropped_words(tmp_path):
    gt = 'a.png\t"A"\nb.png\t1 2 3 4 5\nc.png\t C\nd.png\tD\n'
    truth, pred = read(tmp_path, {"gt.txt": gt, "pred.txt": "a.png two words\nb.png\nc.png ,\n"})
    assert truth.texts == ['"A"', "1 2 3 4 5", " C", "D"]
    assert pred.texts == ["two words", "", ","]
    assert "1 of 4 images (d)" in pred.notices[0]
    assert "spaces around 1 text" in truth.notices[0]
    table = 'Text;Filename;Remarks\n"""A""";a.png;x\n;b.png;\n'
    assert read(tmp_path, {"gt.txt": gt, "pred.txt": table})[1].texts == ['"A"', ""]
    for faulty in ("Title\t\n" + gt, gt.replace("D", "D\tx"), gt.replace("\n", "\t\n")):
        with pytest.raises(InputError, match=r"line [14]|spreadsheet"):
            read(tmp_path, {"gt.txt": gt, "pred.txt": faulty})
    with pytest.raises(InputError, match="more than once"):
        read(tmp_path, {"gt.txt": gt, "pred.txt": "a.png\tA\na.png\tB\n"})


def test_lexicons(tmp_path):
    strong = {"s/voc_img_1.txt": "A\r\n", "s/voc_img_2.txt": "B\r\nC D\r\n"}
    write(tmp_path, {"all.txt": "\ufeffA\r\n\r\nB\n", "all.zip": {"all.txt": "A"}, "strong.zip": strong})
    assert read_lexicon(tmp_path / "all.txt", ["img_1"]) == ["A", "B"]
    assert read_lexicon(tmp_path / "all.zip", ["img_1"]) == ["A"]
    assert read_lexicon(tmp_path / "strong.zip", ["img_2"]) == {"img_2": ["B", "C D"]}
    with pytest.raises(InputError, match="no word list for 1 image: img_3"):
        read_lexicon(tmp_path / "strong.zip", ["img_1", "img_3"])
