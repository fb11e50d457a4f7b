"""KITTI, VisDrone, darknet, Open Images and Roboflow's exports."""

import io
import json

import pytest
from object_writers import DUMP_WRITERS, TRUTH_WRITERS, VISDRONE_CLASSES, darknet, kitti_line, visdrone
from PIL import Image
from read_samples import (
    CLASSES,
    DETECTIONS,
    HEIGHT,
    OBJECT_DUMPS,
    OBJECT_TRUTHS,
    OBJECTS,
    WIDTH,
    coco_record,
    line,
    read,
    rows_of,
    sides,
    voc_xml,
    yolo,
)

import harness
from harness import InputError

TRUTH = [(image, name, box) for image, name, *box in OBJECTS]
PRED = [(image, name, score, box) for image, name, score, *box in DETECTIONS]
SIZES = {"image_sizes": f"{WIDTH}x{HEIGHT}"}


def value(folder, contents, protocol="coco", **options):
    return harness.score(*sides(folder, contents), protocol, **options).value


@pytest.mark.parametrize("name", TRUTH_WRITERS)
def test_ground_truth(name, tmp_path):
    truth, _ = read(tmp_path, TRUTH_WRITERS[name](TRUTH, CLASSES) | OBJECT_DUMPS["lines"], **SIZES)
    assert truth.reading["format"] == name
    assert rows_of(truth) == [(image, box, None, label) for image, label, box in TRUTH]


@pytest.mark.parametrize("name", DUMP_WRITERS)
def test_predictions(name, tmp_path):
    _, pred = read(tmp_path, OBJECT_TRUTHS["voc"] | DUMP_WRITERS[name](PRED, CLASSES))
    assert pred.reading["format"] == name
    assert rows_of(pred) == [(image, box, score, label) for image, label, score, box in PRED]


def test_a_dontcare_region_excuses_every_class(tmp_path):
    objects = {"Car": [10, 10, 50, 50], "Cyclist": [60, 10, 90, 50]}
    gt = "".join(kitti_line(name, None, box) for name, box in objects.items())
    pred = "".join(
        kitti_line(n, 0.5, box) + kitti_line(n, 0.9, [210, 10, 230, 30]) for n, box in objects.items()
    )
    region = "DontCare -1 -1 -10 200 0 400 100 -1 -1 -1 -1000 -1000 -1000 -10\n"
    assert value(tmp_path, {"gt/1.txt": gt, "pred/1.txt": pred}) == pytest.approx(0.5)
    files = {"gt/1.txt": gt + region, "pred/1.txt": pred}
    assert value(tmp_path, files) == pytest.approx(1)
    assert value(tmp_path, files, "voc12:crowd=region") == pytest.approx(1)
    assert read(tmp_path, files)[0].labels == list(objects)


def test_kittis_own_folders(tmp_path):
    files = {f"gt/training/label_2/{k}.txt": kitti_line("Car", None, [10, 10, 50, 50]) for k in (1, 2)}
    files |= {
        "gt/training/calib/1.txt": "P0: 7 0 6",
        "gt/ImageSets/train.txt": "1",
        "gt/ImageSets/val.txt": "2",
        "pred.json": "[]",
    }
    with pytest.raises(InputError, match=r"train, val.*--image-set"):
        read(tmp_path, files)
    assert read(tmp_path, files, image_set="val")[0].images == ["2"]


def test_visdrone_names_its_classes(tmp_path):
    truth, pred = read(tmp_path, visdrone(TRUTH, CLASSES) | visdrone(PRED, CLASSES))
    assert truth.boxes.tolist() == [box for *_, box in TRUTH]
    assert rows_of(pred) == [(i, box, score, VISDRONE_CLASSES[CLASSES.index(c)]) for i, c, score, box in PRED]


def test_visdrones_regions_and_others(tmp_path):
    """Two regions cover 30% each of the second car, and two that coincide cover 30% of the third."""
    regions = "100,0,30,100,0,0,0,0\n170,0,30,100,0,0,0,0,\n" + "300,0,30,100,0,0,0,0\n" * 2
    gt = regions + "".join(f"{x},0,100,100,1,4,0,0\n" for x in (0, 100, 300)) + "500,0,9,9,1,11,0,0\n"
    pred = (
        "".join(f"{x},0,100,100,0.5,4,-1,-1\n" for x in (0, 300))
        + "105,5,9,9,0.9,4,-1,-1\n0,0,9,9,0.9,11,-1,-1\n"
    )
    truth, found = read(tmp_path, files := {"gt/a.txt": gt, "pred/a.txt": pred})
    assert truth.ignored[~truth.crowds].tolist() == [False, True, False]
    assert all("1 box of category 11" in " ".join(side.notices) for side in (truth, found))
    assert value(tmp_path, files) == pytest.approx(1)


@pytest.mark.parametrize(
    "pred",
    ["0 0.1 0.1 0.2 0.2 0.9\n3 0.6 0.1 0.2 0.2 0.9", "0,0,20,20,0.9,0,-1,-1\n50,0,20,20,0.9,3,-1,-1"],
)
def test_visdrone_classes_that_count_from_0(pred, tmp_path):
    files = {"gt/a.txt": "0,0,20,20,1,1,0,0\n50,0,20,20,1,4,0,0\n", "pred/a.txt": pred}
    assert read(tmp_path, files, image_sizes="100x100")[1].texts == ["pedestrian", "car"]


def test_darknet_on_windows(tmp_path):
    frames = [
        f'{{\n "frame_id":1, \n "filename":"C:\\data\\test\\{frame["filename"][5:]}", \n'
        f' "objects": {json.dumps(frame["objects"])} \n}}'
        for frame in json.loads(darknet(PRED, CLASSES)["pred.json"])
    ]
    text = f"[\n{', '.join(frames)}\n]".replace("\n", "\r\n")
    assert read(tmp_path, OBJECT_TRUTHS["voc"] | {"pred.json": text})[1].boxes.tolist() == [
        box for *_, box in PRED
    ]


def test_darknet_against_labels_with_no_names(tmp_path):
    labels = {name: text for name, text in OBJECT_TRUTHS["yolo"].items() if name.endswith(".txt")}
    _, pred = read(tmp_path, labels | darknet(PRED, CLASSES), **SIZES)
    assert pred.texts == [str(CLASSES.index(name)) for _, name, *_ in PRED]


def test_open_images_ids_against_names(tmp_path):
    gt = 'ImageID,LabelName,XMin,XMax,YMin,YMax,IsGroupOf\na,/m/01yrx,0,"0,5",0,1,-1\n'
    files = {
        "gt.csv": gt,
        "pred/a.txt": f"Cat 0.9 0 0 {WIDTH // 2} {HEIGHT}",
        "names.csv": "/m/01yrx,Cat\n/m/0bt9lr,Dog\n",
    }
    with pytest.raises(InputError, match="class descriptions with --gt-classes"):
        value(tmp_path, files, **SIZES)
    assert value(tmp_path, files, gt_classes=tmp_path / "names.csv", **SIZES) == pytest.approx(1)


def roboflow_split(export):
    """Its files' names, and a picture without objects, which only some exports mention."""
    rows = [(f"{image}_jpg.rf.0f3c", *rest) for image, *rest in TRUTH]
    images = [*dict.fromkeys(image for image, *_ in rows), "c3_jpg.rf.0f3c"]
    Image.new("L", (WIDTH, HEIGHT)).save(picture := io.BytesIO(), "JPEG")
    own = {image: [row[1:] for row in rows if row[0] == image] for image in images}
    labels = {f"{i}.txt": "".join(line(CLASSES.index(c), *yolo(*box)) for c, box in own[i]) for i in images}
    parent = {"id": 0, "name": "things", "supercategory": "none"}
    data_set = {
        "categories": [
            parent,
            *({"id": k, "name": c, "supercategory": "things"} for k, c in enumerate(CLASSES, 1)),
        ],
        "images": [
            {"id": k, "file_name": f"{i}.jpg", "width": WIDTH, "height": HEIGHT} for k, i in enumerate(images)
        ],
        "annotations": [coco_record(images.index(i), c, *box) for i, c, box in rows],
    }
    table = "".join(line(f"{i}.jpg", WIDTH, HEIGHT, c, *box, separator=",") for i, c, box in rows)
    exports = {
        "coco": {"_annotations.coco.json": json.dumps(data_set)},
        "voc": {f"{i}.xml": voc_xml([(c, *box) for c, box in own[i]]) for i in images},
        "csv": {"_annotations.csv": "filename,width,height,class,xmin,ymin,xmax,ymax\n\n" + table},
        "darknet": labels | {"_darknet.labels": "\n".join(CLASSES)},
        "yolo": {f"labels/{name}": text for name, text in labels.items()},
    }
    files = exports.get(export) or {
        name[3:]: text for name, text in TRUTH_WRITERS[export](rows, CLASSES).items()
    }
    return files | {f"{'images/' * (export == 'yolo')}{image}.jpg": picture.getvalue() for image in images}


@pytest.mark.parametrize("export", ["coco", "voc", "csv", "darknet", "yolo", "retinanet", "keras-yolo"])
@pytest.mark.parametrize("packed", [False, True])
def test_roboflows_split_folders(export, packed, tmp_path):
    files = {
        f"{split}/{name}": text
        for split in ("train", "valid")
        for name, text in roboflow_split(export).items()
    }
    files |= {"README.roboflow.txt": "Made up"} | (
        {"data.yaml": f"names: {CLASSES}"} if export == "yolo" else {}
    )
    rows = [*PRED, ("c3", "cat", 0.99, [1, 1, 50, 50])]
    files = {"gt.zip": files} if packed else {f"gt/{name}": text for name, text in files.items()}
    files |= darknet([(f"{image}_jpg.rf.0f3c", *rest) for image, *rest in rows], CLASSES)
    with pytest.raises(InputError, match=r"train, valid.*--image-set"):
        value(tmp_path, files)
    plain = OBJECT_TRUTHS["voc"] | {"gt/c3.xml": voc_xml([])} | darknet(rows, CLASSES)
    assert value(tmp_path, files, image_set="val") == pytest.approx(value(tmp_path / "plain", plain))


def test_what_tools_add_to_voc_is_counted(tmp_path):
    rotation = "<attributes><attribute><name>rotation</name><value>{}</value></attribute></attributes>"
    text = voc_xml([("cat", 1, 1, 9, 9)] * 3)
    for extra in ("<polygon><x1>1</x1></polygon>", rotation.format("30.0"), rotation.format("0.0")):
        text = text.replace("</bndbox></object>", f"</bndbox>{extra}</object>", 1)
    notices = " ".join(read(tmp_path, {"gt/a.xml": text, "pred.json": "[]"})[0].notices)
    assert "polygons of 1 box" in notices and "angles of 1 rotated box" in notices
