"""A YOLO user's first command: a data.yaml and what a run wrote. The data is made up."""

import json

import pytest
from PIL import Image
from read_samples import read, rows_of, write

from harness.errors import InputError
from harness.read import ReadOptions, files_behind, read_truth

ROWS = "0 0.25 0.5 0.25 0.5\n1 0.5 0.25 0.75 0.25 0.75 0.75\n"
BOXES = [[25, 25, 75, 75], [100, 25, 150, 75]]
NAMES = "\nnames: [fox, owl, elk]\n"
# The data.yaml's keys, the pictures' folder, and any other files.
LAYOUTS = {
    "relative": ("val: images/val", "set/images/val", {}),
    "roboflow": ("train: ../train/images\nval: ../valid/images", "set/valid/images", {}),
    "valid as the key": ("valid: valid/images", "set/valid/images", {}),
    "path": ("path: ../data\nval: images/val", "data/images/val", {}),
    "datasets folder": ("path: coco8\nval: images/val", "datasets/coco8/images/val", {}),
    "moved": ("path: /content/drive/x\nval: images/val", "set/images/val", {}),
    "moved with its folder": ("path: /home/x/project/data\nval: images/val", "set/data/images/val", {}),
    "from a folder of configs": ("path: D:\\x\\data\nval: images/val", "data/images/val", {}),
    "another machine's": ("val: C:\\Users\\x\\valid\\images", "set/valid/images", {}),
    "list of folders": ("val: [images/val, images/val]", "set/images/val", {}),
    "list file": (
        "val: val.txt",
        "set/images/x",
        {"set/val.txt": "./images/x/7.png\r\n./images/x/bare.png\r\n"},
    ),
    "CVAT's list": (
        "val: val.txt",
        "set/images/x",
        {"set/val.txt": "data/images/x/7.png\ndata/images/x/bare.png"},
    ),
    "another machine's list": (
        "val: /c/val.txt",
        "set/images",
        {"set/val.txt": "/c/images/7.png\n/c/images/bare.png"},
    ),
    "side by side": ("val: val", "set/val", {}),
}


def data_set(folder, keys, pictures, others):
    for name in ("7.png", "bare.png"):
        (folder / pictures).mkdir(parents=True, exist_ok=True)
        Image.new("L", (200, 100)).save(folder / pictures / name)
    write(
        folder,
        {"set/data.yaml": keys + NAMES, pictures.replace("images", "labels") + "/7.txt": ROWS} | others,
    )
    return folder / "set/data.yaml"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_first_command_needs_no_options(layout, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yaml = data_set(tmp_path, *LAYOUTS[layout])
    found = [
        {
            "image_id": 7,
            "file_name": "7.png",
            "category_id": k,
            "bbox": [box[0], box[1], 50, 50],
            "score": 0.9,
        }
        for k, box in enumerate(BOXES, 1)
    ]
    write(tmp_path, {"predictions.json": json.dumps(found), "run/labels/7.txt": ROWS.replace("\n", " 0.9\n")})
    for dump, format in (("predictions.json", "coco"), ("run/labels", "yolo"), ("run", "yolo")):
        run = cli("score", yaml, dump, "--json")
        assert run.json["results"]["coco"]["per_class"] | {"elk": None} == {"fox": 1, "owl": 1, "elk": None}
        assert [run.json["read"]["gt"][key] for key in ("format", "images", "shapes")] == [
            "ultralytics",
            2,
            2,
        ]
        assert f"2 images, 2 shapes; predictions as {format} (" in run.err
    assert tmp_path / LAYOUTS[layout][1].replace("images", "labels") in files_behind(yaml, ReadOptions())


def test_a_folder_of_labels_finds_its_pictures(tmp_path):
    data_set(tmp_path, *LAYOUTS["relative"])
    truth = read_truth(tmp_path / "set/labels/val", ReadOptions())
    assert (truth.images, truth.boxes.tolist()) == (["7", "bare"], BOXES)


def test_a_split_that_is_not_there_is_named(tmp_path):
    with pytest.raises(InputError, match="images/test, which does not exist"):
        read_truth(data_set(tmp_path, "val: images/test", "set/images/val", {}), ReadOptions())


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tif"])
def test_a_picture_on_its_side_in_any_format(suffix, tmp_path):
    note = Image.Exif()
    note[274] = 6
    (tmp_path / "gt").mkdir()
    Image.new("RGB", (100, 200)).save(tmp_path / f"gt/a.{suffix}", exif=note)
    assert read(tmp_path, {"gt/a.txt": ROWS, "pred.json": "[]"})[0].boxes.tolist() == BOXES


def test_poses_and_track_ids_are_not_vertices(tmp_path):
    box = "0 0.25 0.5 0.25 0.5"
    gt, pred = f"{box} 0.2 0.4 2 0.3 0.6 1\n", f"{box} 0.2 0.4 0.7 0.3 0.6 0.8 0.9 12\n"
    truth, found = read(tmp_path, {"gt/a.txt": gt, "pred/a.txt": pred}, image_sizes="200x100")
    assert (rows_of(truth), rows_of(found)) == ([("a", BOXES[0], None, "0")], [("a", BOXES[0], 0.9, "0")])
    assert truth.keypoints


@pytest.mark.parametrize("rows", [ROWS, ROWS.split("\n")[0], ROWS.split("\n")[1]])
def test_results_without_confidences_say_how_to_get_them(rows, tmp_path):
    with pytest.raises(InputError, match="save_conf=True"):
        read(tmp_path, {"gt/a.txt": ROWS, "pred/a.txt": rows}, image_sizes="200x100")


def test_pictures_of_one_name_in_two_folders(cli, tmp_path):
    for folder in ("day", "night"):
        yaml = data_set(tmp_path, "val: images/val", f"set/images/val/{folder}", {})
    found = {"image_id": 7, "file_name": "7.png", "category_id": 1, "bbox": [1, 1, 5, 5], "score": 0.9}
    write(tmp_path, {f"run/{folder}_7.txt": ROWS.replace("\n", " 0.9\n") for folder in ("day", "night")})
    write(tmp_path, {"predictions.json": json.dumps([found])})
    assert cli("score", yaml, tmp_path / "run", "--json").json["results"]["coco"]["per_class"]["fox"] == 1
    assert "several pictures called 7" in cli("score", yaml, tmp_path / "predictions.json").err


def test_labels_without_a_picture_are_counted(tmp_path):
    yaml = data_set(tmp_path, "val: images/val", "set/images/val", {"set/labels/val/gone.txt": ROWS})
    assert "1 label file with no picture (gone.txt)" in " ".join(read_truth(yaml, ReadOptions()).notices)
