"""Images, classes and units are settled alike for files and for data in memory."""

import json

import numpy as np
import pandas as pd
import pytest
from pycocotools.coco import COCO
from read_samples import read, rows_of, sides, write

import harness

A, B = [10, 10, 50, 50], [120, 40, 160, 80]
TRUTH = {"a": {"boxes": [A, B], "labels": [0, 1]}}
SWAPPED = {"boxes": [A, B], "scores": [0.9, 0.8]}


def data_set(files=("a.jpg",), ids=(1, 2)):
    """Each image has a fox and an owl, further to the right than in the one before."""
    return {
        "images": [
            {"id": k, "file_name": name, "width": 900, "height": 100} for k, name in enumerate(files, 1)
        ],
        "categories": [{"id": ids[0], "name": "fox"}, {"id": ids[1], "name": "owl"}],
        "annotations": [
            {
                "id": 2 * k + c,
                "image_id": k,
                "category_id": ids[c],
                "bbox": [60 * k, 50 * c, 40, 40],
                "area": 1600,
            }
            for k in range(1, len(files) + 1)
            for c in (0, 1)
        ],
    }


def results(truth, **changes):
    return [
        {"score": 0.9} | row | {key: change(row) for key, change in changes.items()}
        for row in truth["annotations"]
    ]


def test_numeric_stems_as_ids_are_found_by_their_boxes():
    truth = data_set(["2.jpg", "1.jpg"])
    assert harness.score(truth, results(truth), "coco").value == 1
    by_stem = results(truth, image_id=lambda row: 3 - row["image_id"])
    result = harness.score(truth, by_stem, "coco")
    assert (result.value, "took the image ids for file names" in result.notices[0]) == (1, True)
    assert harness.score(truth, by_stem, "coco", match_images="id").value == 0


def test_two_paths_with_one_file_name_stay_two_pictures(tmp_path):
    def table(*paths):
        return "image,class,score,x1,y1,x2,y2\n" + "".join(
            f"{p},cat,1,{k},0,9,9\n" for k, p in enumerate(paths)
        )

    pred = read(
        tmp_path, {"gt.csv": table("x/1.jpg", "y/1.jpg"), "pred.csv": table("/d/y/1.jpg", "/d/x/1.jpg")}
    )[1]
    assert [(image, box[0]) for image, box, *_ in rows_of(pred)] == [("x/1.jpg", 1), ("y/1.jpg", 0)]
    with pytest.raises(harness.InputError, match=r"lacks 1 of these 2 images: y/1\.jpg"):
        read(tmp_path, {"gt.csv": table("x/1.jpg"), "pred.csv": table("x/1.jpg", "y/1.jpg")})
    twice = [
        {"image_id": path, "category_id": "cat", "bbox": A, "score": 1} for path in ("x/1.jpg", "y/1.jpg")
    ]
    with pytest.raises(harness.InputError, match="more than once"):
        read(tmp_path, {"gt.csv": table("1.jpg"), "pred.json": [twice]})


def test_a_number_finds_its_image_where_only_one_has_it(tmp_path):
    line = "0,0,9,9,A"
    pred = read(tmp_path / "one", {"gt/gt_img_7.txt": line, "gt/gt_img_8.txt": line, "pred/7.txt": line})[1]
    assert (rows_of(pred)[0][0], "took image 7 for img_7" in pred.notices[0]) == ("img_7", True)
    with pytest.raises(harness.InputError, match="lacks"):
        read(tmp_path / "two", {"gt/left_7.txt": line, "gt/right_7.txt": line, "pred/7.txt": line})


def test_category_ids_are_taken_at_their_word_unless_the_boxes_refute_them():
    truth = data_set([f"{k}a.jpg" for k in range(6)], ids=(0, 1))
    assert (
        harness.score(truth, results(truth, category_id=lambda row: 1 - row["category_id"]), "coco").value
        == 0
    )
    from_one = results(truth, category_id=lambda row: row["category_id"] + 1)
    assert harness.score(truth, from_one, "coco").value == 1
    truth["categories"].append({"id": 2, "name": "elk"})
    with pytest.raises(
        harness.InputError, match=r"--pred-class-base 1.*--pred-class-base id.*pred_class_base"
    ):
        harness.score(truth, from_one, "coco")
    assert [harness.score(truth, from_one, "coco", pred_class_base=base).value for base in (1, "id")] == [
        1,
        0,
    ]


def test_a_model_with_its_classes_in_another_order_is_stopped(tmp_path):
    truth = data_set([f"{k}a.jpg" for k in range(6)])
    lines = {
        f"pred/{k}a.txt": f"1 .9 {60 * k + 60} 0 {60 * k + 100} 40\n0 .9 {60 * k + 60} 50 {60 * k + 100} 90"
        for k in range(6)
    }
    paths = sides(tmp_path, lines | {"gt.json": [truth], "names.txt": "owl\nfox"})
    with pytest.raises(harness.InputError, match=r"another order.*--pred-classes"):
        harness.score(*paths, "coco")
    assert harness.score(*paths, "coco", pred_classes=tmp_path / "names.txt").value == 1


def test_a_parent_category_may_share_its_childs_name(tmp_path):
    truth = data_set()
    truth["categories"] = [{"id": 0, "name": "fox", "supercategory": "none"}] + [
        category | {"supercategory": "fox"} for category in truth["categories"]
    ]
    table, pred = read(tmp_path, {"gt.json": [truth], "pred/a.txt": "fox 0.9 60 0 100 40"})
    assert (table.labels, pred.codes.tolist()) == (["fox", "owl"], [0])


def test_a_real_run_whose_ids_count_from_one(public_file):
    gt, pred = public_file("tooth/gt/labels.zip"), public_file("tooth/yolo/predictions.json")
    assert harness.score(gt, pred, "coco", image_sizes="640x640").value == pytest.approx(0.634835, abs=1e-6)


@pytest.mark.parametrize("key", ["labels", "class_labels", "cls", "category_id", "classes"])
def test_classes_under_other_keys_are_classes(key):
    assert (
        harness.score({"a": {"boxes": [A, B], key: [0, 1]}}, {"a": SWAPPED | {key: [1, 0]}}, "voc12").value
        == 0
    )


def test_classes_are_never_lost():
    with pytest.raises(harness.InputError, match="`species` may hold the classes"):
        harness.score({"a": {"boxes": [A, B], "species": [0, 1]}}, {"a": SWAPPED}, "voc12")
    with pytest.raises(harness.InputError, match="ground truth has 2 classes"):
        harness.score(TRUTH, {"a": SWAPPED}, "voc12")
    with pytest.raises(harness.InputError, match="predictions have 2 classes"):
        harness.score({"a": {"boxes": [A, B]}}, {"a": SWAPPED | {"labels": [1, 0]}}, "voc12")
    assert harness.score({"a": {"boxes": [A, B]}}, {"a": SWAPPED | {"labels": [3, 3]}}, "voc12").value == 1


def test_a_class_called_object_is_a_class():
    assert (
        harness.score(
            [{"boxes": [A], "labels": ["object"]}], [SWAPPED | {"labels": ["cat"] * 2}], "voc12"
        ).value
        == 0
    )


def test_cocos_own_ids_against_its_80_classes(tmp_path):
    names = "\n".join(["person", *(f"made-up {k}" for k in range(1, 79)), "toothbrush"])
    found = [{"image_id": "a", "file_name": "a.jpg", "category_id": 90, "bbox": [24, 24, 16, 16], "score": 1}]
    contents = {"gt/a.txt": "79 0.5 0.5 0.25 0.25", "gt/classes.txt": names, "pred.json": [found]}
    assert read(tmp_path, contents, image_sizes="64x64")[1].texts == ["toothbrush"]


def test_ids_may_be_classes_where_there_are_no_labels():
    assert harness.score([{"boxes": [A], "id": 7}], [SWAPPED], "voc12").value == 1
    with pytest.raises(harness.InputError, match="`ids` may hold the classes"):
        harness.score([{"boxes": [A, B], "ids": [0, 1]}], [SWAPPED], "voc12")


def test_a_padded_number_beside_the_plain_one_is_another_class():
    truth, pred = [{"boxes": [A, B], "labels": ["01", "1"]}], [SWAPPED | {"labels": ["1", "01"]}]
    assert harness.score(truth, pred, "voc12").value == 0


def test_a_missing_flag_is_no_flag():
    truth = {"a": TRUTH["a"] | {"difficult": [np.nan, 0]}}
    result = harness.score(truth, {"a": {"boxes": [B], "labels": [1], "scores": [1]}}, "voc12")
    assert (result.value, "1 missing value of `difficult`" in result.notices[0]) == (0.5, True)


@pytest.mark.parametrize(
    "classes",
    [
        ["fox", "owl"],
        np.array(["fox", "owl"]),
        {0: "fox", 1: "owl"},
        {"1": "owl", "0": "fox"},
        {"owl": 1, "fox": 0},
    ],
)
def test_class_names_in_any_form_serve_files_and_memory(classes, tmp_path):
    gt, pred = sides(
        tmp_path, {"gt/a.txt": "fox 10 10 50 50\nowl 120 40 160 80", "pred/a.txt": "1 .9 120 40 160 80"}
    )
    in_memory = {"a": {"boxes": [B], "labels": [1], "scores": [0.9]}}
    assert [harness.score(gt, each, "voc12", classes=classes).value for each in (pred, in_memory)] == [
        0.5,
        0.5,
    ]


def test_an_option_works_in_memory_or_is_refused(tmp_path):
    write(tmp_path, {"names.txt": "owl\nfox"})
    truth, pred = {"a": {"boxes": [A, B], "labels": ["fox", "owl"]}}, {"a": SWAPPED | {"labels": [1, 0]}}
    assert harness.score(truth, pred, "voc12", pred_classes=tmp_path / "names.txt").value == 1
    turned = {"a": pred["a"] | {"boxes": np.array([A, B])[:, [1, 0, 3, 2]]}}
    assert harness.score(truth, turned, "voc12", classes=["owl", "fox"], pred_order="yx").value == 1
    for option in ({"pred_fields": "score,box"}, {"gt_format": "voc"}, {"image_set": "val"}):
        with pytest.raises(harness.InputError, match=r"no effect|no image sets"):
            harness.score(TRUTH, pred, "voc12", **option)


def test_fractions_in_memory_get_no_extra_pixel():
    truth, pred = [{"boxes": [[0.1, 0.1, 0.3, 0.3]]}], [{"boxes": [[0.32, 0.1, 0.5, 0.3]], "scores": [1]}]
    with pytest.raises(harness.InputError, match="fractions"):
        harness.score(truth, pred, "voc12")
    assert harness.score(truth, pred, "voc12", image_sizes="200x100").value == 0


def test_tied_scores_rank_alike_by_every_route(tmp_path):
    rows = pd.DataFrame([["b", *B, 0.5], ["a", *A, 0.5]], columns=["image", "x1", "y1", "x2", "y2", "score"])
    rows.to_csv(tmp_path / "pred.csv", index=False)
    flat = {"image": rows.image, "boxes": [B, A], "scores": rows.score}
    truth = {"a": {"boxes": [A]}, "b": {"boxes": []}}
    routes = (tmp_path / "pred.csv", rows, rows[::-1], rows.to_dict("records"), flat)
    assert [harness.score(truth, route, "voc12").value for route in routes] == [1] * 5


def test_cocos_structures_in_memory(tmp_path):
    truth = data_set(["a.jpg", "b.jpg"])
    found = results(truth, bbox=lambda row: np.array(row["bbox"]) + row["id"])
    (tmp_path / "gt.json").write_text(json.dumps(truth))
    loaded = COCO(tmp_path / "gt.json")
    plain = [row | {"bbox": row["bbox"].tolist()} for row in found]
    (tmp_path / "pred.json").write_text(json.dumps(plain))
    expected = harness.score(tmp_path / "gt.json", tmp_path / "pred.json", "coco").metrics
    assert 0 < expected["AP"] < 1
    for pair in ((truth, found), (loaded, loaded.loadRes(plain))):
        assert harness.score(*pair, "coco").metrics == expected


def test_a_table_with_both_sides_gives_each_its_own(tmp_path):
    boxes = "image,true_class,pred_class,score,x1,y1,x2,y2\na,cat,cat,1,0,0,9,9\na,dog,cat,.5,20,0,29,9\n"
    write(
        tmp_path,
        {"boxes.csv": boxes, "words.csv": "file,label,prediction\na.png,OPEN,OPEN\nb.png,SALE,SOLE\n"},
    )
    for name, protocol in (("boxes.csv", "voc12"), ("words.csv", "crw")):
        assert harness.score(tmp_path / name, tmp_path / name, protocol).value == 0.5
