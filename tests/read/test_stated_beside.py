"""What a file or a record states beside the usual fields is heeded, or the run stops."""

import numpy as np
import pandas as pd
import pytest
from read_samples import write

import harness

A, B = [10, 10, 50, 50], [120, 40, 160, 80]
AT_A, AT_B = "10,10,50,50", "120,40,160,80"
BOX = "x1,y1,x2,y2"


@pytest.fixture
def score(tmp_path):
    def value(files, protocol="voc12", **options):
        write(tmp_path, files)
        gt, pred = (next(n.split("/")[0] for n in files if n.startswith(side)) for side in ("gt", "pred"))
        result = harness.score(tmp_path / gt, tmp_path / pred, protocol, **options)
        return result.value if protocol else list(result)

    return value


def data_set(*names):
    """A cat at A in the first picture, and a dog at B in the second."""
    return {
        "images": [{"id": at, "file_name": name} for at, name in enumerate(names, 1)],
        "categories": [{"id": 1, "name": "cat"}, {"id": 2, "name": "dog"}],
        "annotations": [
            {"image_id": at, "category_id": at, "bbox": [*box[:2], 40, 40]} for at, box in ((1, A), (2, B))
        ],
    }


def found(box, label, **more):
    return {"boxes": [box], "labels": [label], "scores": [1], **more}


def test_a_table_s_file_name_wins_over_its_id(score):
    gt = {"gt.csv": f"image_id,filename,class,{BOX}\n1,a.jpg,cat,{AT_A}\n2,b.jpg,cat,{AT_B}"}
    both = f"image_id,filename,class,score,{BOX}\n2,a.jpg,cat,1,{AT_A}\n1,b.jpg,cat,1,{AT_B}"
    assert score(gt | {"pred.csv": both}) == 1
    assert score(gt | {"pred.csv": both}, match_images="id") == 0
    assert score(gt | {"pred.csv": f"image_id,class,score,{BOX}\n1,cat,1,{AT_A}\n2,cat,1,{AT_B}"}) == 1
    assert score({"gt.csv": f"image_id,class,{BOX}\n2,cat,{AT_A}\n1,cat,{AT_B}", "pred.csv": both}) == 1


def test_a_record_s_file_name_wins_over_its_id_and_its_position():
    pred = [found(B, 2, file_name="b.jpg"), found(A, 1, file_name="a.jpg")]
    numbered = [record | {"image_id": at} for at, record in enumerate(pred, 1)]
    assert harness.score(data_set("a.jpg", "b.jpg"), numbered, "voc12").value == 1
    evaluator = harness.Evaluator("voc12")
    for truth, record in zip(pred[::-1], pred, strict=True):
        evaluator.update([truth], [record])
    assert evaluator.compute().value == 1


@pytest.mark.parametrize("spelt", [int, str])
def test_ids_that_are_file_names_by_every_route(spelt):
    pred = {spelt(2): found(A, 1), spelt(1): found(B, 2)}
    assert harness.score(data_set("2.jpg", "1.jpg"), pred, "voc12").value == 1


@pytest.mark.parametrize("title", ["folder", "frame", "Page"])
def test_a_column_that_parts_one_name_into_images(title, score):
    def table(first, second):
        return f"{title},file,class,score,{BOX}\n1,a.tif,cat,1,{first}\n2,a.tif,cat,1,{second}"

    assert score({"gt.csv": table(AT_A, AT_B), "pred.csv": table(AT_B, AT_A)}) == 0
    assert score({"gt.csv": table(AT_A, AT_B), "pred.csv": table(AT_A, AT_B)}) == 1


def test_accents_in_file_names(score):
    assert score({"gt/\u00e9.txt": f"cat,{AT_A}", "pred/e\u0301.txt": f"cat,1,{AT_A}"}) == 1


def test_a_name_beside_a_number_wins_where_the_truth_has_names():
    truth = data_set("a.jpg", "b.jpg")
    results = [
        each | {"score": 1, "category_id": 3 - each["category_id"], "category_name": name}
        for each, name in zip(truth["annotations"], ("cat", "dog"), strict=True)
    ]
    assert harness.score(truth, results, "voc12").value == 1
    numbered = {"boxes": [A, B], "labels": [0, 1]}
    named = numbered | {"class_names": ["cat", "dog"]}
    scores = {"scores": [1, 1]}
    assert harness.score([named], [named | scores | {"labels": [1, 0]}], "voc12").value == 1
    assert harness.score([numbered], [named | scores], "voc12").value == 1
    assert harness.score([named], [numbered | scores], "voc12").value == 1


def test_a_table_with_numbers_and_names_meets_either(score):
    both = f"image,class,name,score,{BOX}\na,0,fox,1,{AT_A}\na,1,elk,1,{AT_B}"
    for first, second in ((0, 1), ("fox", "elk")):
        one = f"image,class,score,{BOX}\na,{first},1,{AT_A}\na,{second},1,{AT_B}"
        assert score({"gt.csv": one, "pred.csv": both}) == score({"gt.csv": both, "pred.csv": one}) == 1


def test_a_truth_that_tells_cases_apart_does_so_for_every_letter():
    truth = [{"boxes": [A, B, B], "labels": ["k", "q", "Q"]}]
    assert harness.score(truth, [found(A, "K")], "voc12").value == 0


@pytest.mark.parametrize(
    ("record", "options", "cause"),
    [
        ({"species": [[1, 0]]}, {}, "`species` may hold the classes"),
        ({"labels": "cat"}, {}, "`labels` is one value"),
        ({"labels": [np.inf]}, {}, "inf is neither"),
        ({"labels": [0]}, {"classes": pd.Series({1: "dog", 0: "cat"})}, "to_dict"),
        ({}, {"gt_level": "words"}, "no effect"),
        ({"boxes": [[0.1, 0.1, 0.2, 0.2]]}, {"gt_box": "xywh"}, "fractions"),
    ],
)
def test_records_that_are_refused(record, options, cause):
    with pytest.raises(harness.InputError, match=cause):
        harness.score([{"boxes": [A]} | record], [{"boxes": [A], "scores": [1]}], "voc12", **options)


def test_one_box_far_outside_leaves_the_others_fractions():
    pred = [{"boxes": [[0.1, 0.1, 0.5, 0.5]] * 9 + [[0.5, 0.5, 2.2, 0.9]], "scores": [1] + [0.1] * 9}]
    assert harness.score([{"boxes": [A]}], pred, "voc12", image_sizes=(100, 100)).value == 1


def test_frames_as_pandas_leaves_them():
    truth = data_set("a.jpg", "b.jpg")
    columns = ["image_id", "category_id", "score", *BOX.split(",")]
    floats = pd.DataFrame(np.array([[1, 1, 0.9, *A], [2, 2, 0.9, *B]]), columns=columns)
    for frame in (floats, floats.set_index("image_id"), pd.DataFrame(truth["annotations"]).assign(score=1)):
        assert harness.score(truth, frame, "voc12").value == 1
    with pytest.raises(harness.InputError, match=r"harness\.score"):
        harness.Evaluator("voc12").update(truth, floats)


@pytest.mark.parametrize("titles", ["y_true,y_pred", "labels,preds", "targets,predictions"])
def test_more_names_for_the_two_sides_of_a_table(titles, score):
    table = f"image,{titles}\na.png,OPEN,OPEN\nb.png,SALE,5ALE"
    assert score({"gt.csv": table, "pred.csv": table}, "crw") == 0.5


def test_a_list_of_page_texts_meets_text_shapes(score):
    shapes, pages = f"{AT_A},OPEN\n{AT_B},SALE", "image,text\na.png,OPEN 5ALE"
    assert score({"gt/a.txt": shapes, "pred.csv": pages}, "cer") == pytest.approx(1 / 9)
    assert score({"gt.csv": pages, "pred/a.txt": shapes}, "word-bag") == 0.5


@pytest.mark.parametrize(
    ("lines", "protocol"),
    [
        ("1 10 20 50 60\n1 15 25 70 90", "voc12"),
        ("1,120,0,160,80\n2,150,1,190,60", "voc12"),
        ("10\t10\t50\t30\t7\n10\t40\t50\t60\t12", "iou"),
        ("10\t10\t50\t30\ta.jpg", "iou"),
    ],
)
def test_lines_that_two_formats_could_claim(lines, protocol, score):
    pred = "1 0.9 10 20 50 60" if protocol == "voc12" else "10,10,50,10,50,30,10,30"
    assert protocol in score({"gt/a.txt": lines, "pred/a.txt": pred}, None)


def test_files_of_numbered_classes(score):
    gt = {"gt.csv": f"image,class,{BOX}\nyard,1,{AT_A}\nyard,2,{AT_B}"}
    assert score(gt | {"pred/det_1.txt": f"yard,1,{AT_A}", "pred/det_2.txt": f"yard,1,{AT_B}"}) == 1


def test_a_script_s_name_before_a_score_is_the_text(score):
    assert score({"gt/a.txt": f"{AT_A},Latin", "pred/a.txt": f"{AT_A},Latin,0.9"}, "iou-crw") == 1


def test_swapped_sides_are_named(score):
    with pytest.raises(harness.InputError, match="give the ground truth first"):
        score({"gt/a.txt": "cat 0.9 10 10 50 50", "pred/a.txt": "cat 10 10 50 50"})
