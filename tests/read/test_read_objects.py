"""Object lines, VOC, COCO and YOLO: layouts, classes, image sets and sizes."""

import json

import pytest
from PIL import Image
from read_samples import read, rows_of, voc_xml, write

from harness.errors import InputError
from harness.read import ReadOptions, read_truth

BOX = [10, 10, 50, 50]
CAT = voc_xml([("cat", *BOX)])
NOTHING = {"pred.zip": {}}


def coco(annotations, images=({"id": 1},), categories=({"id": 1, "name": "cat"},)):
    return [{"images": images, "categories": categories, "annotations": annotations}]


def record(**changes):
    return {"image_id": 1, "category_id": 1, "bbox": BOX} | changes


@pytest.mark.parametrize(
    ("gt", "pred", "message"),
    [
        ("cat 10 10 50", "", "line 1"),
        ("cat 10 10 50 50\ncat 10 10 50 50 1", "", "line 2"),
        ("cat 0.9 10 10 50 50", "", "line 1"),
        ("cat 10 10 50 50\n10 10 50 50\ncat 1 1 5 5", "", "line 2"),
        ("cat 0.3 0.3 0.5 0.5", "", "--gt-box xyxyn"),
        ("0 0.5 0.5 0.2 0.2", "", "--image-sizes"),
        ("cat 10 10 50 50", "cat .9 10 10 50 50\n\ncat .9 10 10 50", "line 3"),
        ("cat 10 10 50 50", "cat .9 10 10 50 50\ncat .9 10 10 50 50 7", "line 2"),
        ("cat 10 10 50 50", "cat 10 10 50 50\ncat 10 10 50 50\ncat .9 10 10 50 50", "line 3"),
        ("cat 10 10 50 50", "cat 0,9 10 10 50 50", "decimals"),
        ("cat 10 10 50 50", "0 0.5 0.5 0.2 0.2 0.9", "--image-sizes"),
        ("cat 10 10 50 50\nyak 1 1 5 5", "0 0.9 10 10 50 50", "--pred-classes"),
    ],
)
def test_faulty_lines(gt, pred, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, {"gt/a.txt": gt, "pred/a.txt": pred})


def test_names_that_end_in_numbers_and_difficult_flags(tmp_path):
    gt = "limit 30 10 10 50 50 Difficult\nlimit 50 10 10 50 50\n"
    truth, pred = read(tmp_path, {"gt/a.txt": gt, "pred/a.txt": "LIMIT\xa0 50 0.9 10 10 50 50"})
    assert (truth.labels, truth.ignore.tolist()) == (["limit 30", "limit 50"], [True, False])
    assert rows_of(pred) == [("a", BOX, 0.9, "limit 50")]
    truth, pred = read(
        tmp_path, {"gt/a.txt": "cat 10 10 50 50 0\ncat 1 1 5 5 1", "pred/a.txt": "cat 1 1 5 5"}
    )
    assert (truth.ignore.tolist(), truth.boxes[0].tolist(), pred.score) == ([False, True], BOX, None)


def test_a_few_reversed_boxes_are_kept_and_counted(tmp_path):
    lines = "cat 0.9 10 10 50 50\n" * 3 + "cat 0.5 50 10 10 50\n"
    pred = read(tmp_path, {"gt/a.xml": CAT, "pred/a.txt": lines})[1]
    assert pred.boxes[-1].tolist() == [50, 10, 10, 50]
    assert pred.notices == ("Predictions: kept 1 box with reversed corners as written.",)


def test_files_per_class_under_any_prefix(tmp_path):
    gt = {"gt/7.xml": voc_xml([("dog", *BOX), ("cat", *BOX), ("fire door", *BOX), ("cow", *BOX)])}
    names = ["dog", "CAT", "fire_door", "hot_dog"]
    pred = read(tmp_path, gt | {f"pred/my_run_{name}.txt": "7 0.9 10 10 50 50" for name in names})[1]
    assert sorted(pred.texts) == ["cat", "dog", "fire door", "hot_dog"]
    assert "no file for 1 class (cow)" in pred.notices[0]
    assert "hot_dog" in pred.notices[1]


def test_train_is_a_class_as_well_as_a_split(tmp_path):
    contents = {"gt/7.xml": voc_xml([("train", *BOX)]), "pred/train.txt": "7 0.9 10 10 50 50"}
    pred = read(tmp_path, contents | {"pred/cat.txt": "", "pred/test.txt": "7\n"})[1]
    assert rows_of(pred) == [("7", BOX, 0.9, "train")]


def test_a_devkits_annotations_are_not_scored_whole_by_mistake(tmp_path):
    write(tmp_path, devkit("train", "val")["gt.zip"])
    folder = tmp_path / "VOCdevkit/VOC2012/Annotations"
    with pytest.raises(InputError, match=r"train, val\. Give its parent"):
        read_truth(folder, ReadOptions())
    assert read_truth(folder, ReadOptions(image_set="all")).images == ["a", "b", "c"]


def test_a_whole_data_set_as_predictions_goes_by_file_names(tmp_path):
    gt = coco([], [{"id": 1, "file_name": "a.jpg"}, {"id": 2, "file_name": "b.jpg"}])
    dump = coco([record(score=0.5)], [{"id": 1, "file_name": "b.jpg"}])
    assert read(tmp_path, {"gt.json": gt, "pred.json": dump})[1].image.tolist() == [1]


def test_unknown_images_stop_the_run_unless_ignored(tmp_path):
    contents = {"gt/001.xml": CAT, "gt/002.xml": CAT, "pred/cat.txt": "001 .9 1 1 5 5\n2 .9 1 1 5 5"}
    with pytest.raises(InputError, match=r"2 \(nearest: 002\).*--ignore-unknown-images"):
        read(tmp_path, contents)
    pred = read(tmp_path, contents, ignore_unknown_images=True)[1]
    assert [row[0] for row in rows_of(pred)] == ["001"]
    assert "ignored 1 image" in pred.notices[0]


def devkit(*sets):
    root = "VOCdevkit/VOC2012"
    contents = {f"{root}/Annotations/{image}.xml": CAT for image in "abc"}
    lists = {"train": "a\n", "val": "b\n", "trainval": "a\nb\n", "test": "z\n"}
    for name in sets:
        contents |= {
            f"{root}/ImageSets/Main/{name}.txt": lists[name],
            f"{root}/ImageSets/Main/cat_{name}.txt": "a -1",
        }
    return {"gt.zip": contents | {f"{root}/ImageSets/Layout/val.txt": "c 1"}} | NOTHING


def test_image_sets(tmp_path):
    truth = read(tmp_path, devkit("val"))[0]
    assert truth.images == ["b"]
    assert "leaves out 2 XML files" in truth.notices[0]
    assert read(tmp_path, devkit("train", "val", "trainval"), image_set="trainval")[0].images == ["a", "b"]
    for chosen in (None, "tset"):
        with pytest.raises(InputError, match=r"train, trainval, val\. Choose one with --image-set"):
            read(tmp_path, devkit("train", "val", "trainval"), image_set=chosen)
    with pytest.raises(InputError, match="1 image with no XML file: z"):
        read(tmp_path, devkit("test"))


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        (CAT[:-20], r"line \d+: broken XML"),
        (CAT.replace(">10<", ">ten<"), "line 3: an <object> needs"),
        (CAT.replace(">10<", ">NaN<"), "line 3: nan"),
        (CAT.replace("<name>cat</name>", ""), "line 3: an <object> needs"),
        (CAT.replace("</object>", "<bndbox/></object>"), "line 3: an <object> needs"),
        (CAT.replace("object>", "item>"), "<item> holds a box"),
        ("<notes/>", "a.xml fits none of the formats"),
        ('<!DOCTYPE annotation [<!ENTITY x "cat">]>' + CAT.replace("cat", "&x;"), "entities"),
        ('<!DOCTYPE annotation [<!ENTITY x SYSTEM "b.txt">]>' + CAT.replace("cat", "&x;"), "entities"),
    ],
)
def test_faulty_xml(xml, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, {"gt/a.xml": xml} | NOTHING)


def test_xml_in_upper_case_with_comments_and_escapes(tmp_path):
    xml = CAT.upper().replace("CAT", " R&amp;<!-- c -->D ").replace(">0<", ">True<")
    truth = read(tmp_path, {"gt/a.xml": xml} | NOTHING)[0]
    assert (rows_of(truth), truth.ignore.tolist()) == ([("a", BOX, None, "R&D")], [True])


def test_coco_columns(tmp_path):
    categories = [{"id": 9, "name": "cat"}, {"id": 3, "name": "yak"}]
    images = [{"id": 10, "file_name": "x/9.jpg"}, {"id": 9, "file_name": "x/10.jpg"}]
    annotations = [record(image_id=9, category_id=9, iscrowd=1, area=7), record(image_id=10, category_id=9)]
    gt = {"gt.json": coco(annotations, images, categories)}
    results = [record(image_id=9, category_id=k, score=1) for k in (3, 4)]
    truth, pred = read(tmp_path, gt | {"pred.json": [results]})
    assert (truth.images, truth.labels, truth.boxes[0].tolist()) == (
        ["9", "10"],
        ["yak", "cat"],
        [10, 10, 60, 60],
    )
    assert truth.crowd.tolist() == truth.ignore.tolist() == [True, False]
    assert (truth.stated_area.tolist(), truth.box_area.tolist()) == ([7, 2500], [2500, 2500])
    assert (pred.texts, pred.image.tolist()) == (["yak", "4"], [0, 0])
    pred = read(tmp_path, gt | {"pred/9.txt": "1 0.9 10 10 50 50"})[1]
    assert rows_of(pred) == [("10", BOX, 0.9, "cat")]


def test_coco_results_against_voc(tmp_path):
    results = [
        record(image_id=2007000027, category_id=8, score=0.5),
        record(image_id=4, category_id=1, score=0.5),
    ]
    gt = {"gt/2007_000027.xml": CAT, "gt/000004.xml": voc_xml([("aeroplane", *BOX)])}
    pred = read(tmp_path, gt | {"pred.json": [results]})[1]
    assert [(row[0], row[3]) for row in rows_of(pred)] == [("000004", "aeroplane"), ("2007_000027", "cat")]
    assert "count from 1 through the 20 VOC classes" in pred.notices[-1]


@pytest.mark.parametrize(
    ("gt", "pred", "message"),
    [
        (coco([record(image_id=2)]), "[]", "not among its images: 2"),
        (coco([record(category_id=2)]), "[]", "not among its categories: 2"),
        (coco([], [{"id": 1}, {"id": 1}]), "[]", "given twice: 1"),
        ([[record()]], "[]", "Give the ground truth first"),
        (coco([]), json.dumps([record(score=float("nan"))], indent=1), "line 11: broken JSON.*NaN"),
        (coco([]), json.dumps([record(score="inf")]), "record 1: inf"),
        (coco([]), json.dumps([record(score=1)])[:-2], "broken JSON"),
        (coco([]), [[record(score=1), record()]], "record 2 has no score"),
        (coco([]), [[record()] * 9000 + [record(bbox=[1, 2, 3])]], r"\$\[9000\]\.bbox"),
    ],
    ids=range(9),
)
def test_faulty_coco(gt, pred, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, {"gt.json": gt, "pred.json": pred})


def test_long_json_is_never_cut_inside_a_record(tmp_path):
    results = [record(score=k, note="}, {" * 9, parts=[{}, {}, {}]) for k in range(9000)]
    pred = read(tmp_path, {"gt.json": coco([]), "pred.json": [results]})[1]
    assert pred.score.tolist() == list(range(9000))


def test_a_yolo_data_set_with_its_pictures(tmp_path):
    upright = Image.Exif()
    upright[274] = 6
    for name in ("val/a.jpg", "val/empty.jpg", "train/t.jpg"):
        (path := tmp_path / "gt/images" / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("L", (40, 80)).save(path, exif=upright)
    contents = {f"gt/labels/{name}.txt": "1 0.5 0.5 0.5 0.5" for name in ("val/a", "train/t")}
    contents |= {"gt/data.yaml": "names:\n  0: cat\n  1: no\n", "pred/empty.txt": "0 0.75 0.75 0.5 0.5 0.9"}
    with pytest.raises(InputError, match="train, val"):
        read(tmp_path, contents)
    truth, pred = read(tmp_path, contents, image_set="val")
    assert rows_of(truth) == [("a", [20, 10, 60, 30], None, "no")]
    assert rows_of(pred) == [("empty", [40, 20, 80, 40], 0.9, "cat")]


def test_fractions_become_pixels(tmp_path):
    contents = {"gt/a.xml": CAT, "pred/a.txt": "cat 0.9 0.25 0.25 0.5 0.5"}
    assert read(tmp_path, contents, pred_box="xyxy")[1].boxes.tolist() == [[0.25, 0.25, 0.5, 0.5]]
    assert read(tmp_path, contents, pred_box="xyxyn")[1].boxes.tolist() == [[128, 64, 256, 128]]


def test_a_table_lists_images_without_objects(tmp_path):
    table = "image,class,xmin,ymin,xmax,ymax,difficult\na.png,cat,10,10,50,50,TRUE\nb.png,,,,,,\n"
    truth = read(tmp_path, {"gt.csv": table} | NOTHING)[0]
    assert (truth.images, truth.ignore.tolist()) == (["a", "b"], [True])
    for fault, message in (("c,cat,1,2,3", "line 4: 5 cells"), ("c,cat,1,2,x,4,0", "line 4: x2 is 'x'")):
        with pytest.raises(InputError, match=message):
            read(tmp_path, {"gt.csv": table + fault} | NOTHING)
