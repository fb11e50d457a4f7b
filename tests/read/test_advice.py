"""Where an error advises options, passing one of them gives a score."""

import json
import re
import shlex
from pathlib import Path

import pytest
from object_writers import labelme_file
from read_samples import voc_xml, write

import harness.read

BOX, OTHER = [10, 10, 50, 50], [120, 40, 160, 80]
QUAD = "10,10,50,10,50,30,10,30"
CAT = {"gt/a.xml": voc_xml([("cat", *BOX)])}
FOUND = {"pred/a.txt": "cat 0.9 10 10 50 50"}
TEXT = {"gt/a.txt": f"{QUAD},OPEN"}
READ = {"pred/a.txt": f"{QUAD},OPEN"}
YOLO = {"gt/a.txt": "1 0.5 0.5 0.25 0.25", "gt/classes.txt": "elk\nfox\nowl"}
ORIENTED = dict.fromkeys(("gt.csv", "pred.csv"), f"image,class,score,x1,y1,x2,y2,x3,y3,x4,y4\na,cat,1,{QUAD}")
WIDE = {"gt/a.txt": "cat 100 10 300 50"}
OUTLINE = [[10, 10], [50, 10], [50, 30], [10, 30]]
ANGLE_OR_SCORE = {"gt/a.gt": "0 0 10 10 40 40 0.4", "pred/a.txt": "10,10,50,50,0.4"}
GUESSED = "image,score,x1,y1,x2,y2,class,guess\na,1,10,10,50,50,cat,cat\nb,1,10,10,50,50,dog,cat"
PRICE = dict.fromkeys(("gt/a.txt", "pred/a.txt"), "10,10,50,30,0.25")
BOTH_SIDES = dict.fromkeys(("gt.csv", "pred.csv"), "image,text,engine\na.png,OPEN,OPEN\nb.png,SALE,5ALE")
DEVKIT = {"gt/Annotations/a.xml": CAT["gt/a.xml"]} | {
    f"gt/ImageSets/Main/{s}.txt": "a" for s in ("train", "val")
}
SPLITS = {
    "gt/data.yaml": "val: v/images\ntest: t/images\nnames: [cat]",
    "gt/v/labels/b.txt": "0 .3 .3 .4 .4",
    "gt/t/labels/a.txt": "0 .3 .3 .4 .4",
}
COCO_TEXT = {
    "imgs": {n: {"id": n, "file_name": f"{n}.jpg", "set": s} for n, s in (("a", "val"), ("b", "train"))},
    "anns": {
        "1": {"image_id": "a", "bbox": [10, 10, 40, 20], "utf8_string": "OPEN", "legibility": "legible"}
    },
}
NAMES = {"names.txt": "cat\ndog"}


def coco(file_name, score=None):
    record = {"image_id": 1, "category_id": 1, "bbox": BOX} | ({"score": score} if score else {})
    categories = [{"id": 1, "name": "cat"}]
    return [
        {"images": [{"id": 1, "file_name": file_name}], "categories": categories, "annotations": [record]}
    ]


def result(category):
    return {"pred.json": [[{"image_id": "a", "category_id": category, "bbox": [24, 24, 16, 16], "score": 1}]]}


def by_stem(number):
    truth = coco("2.jpg")[0]
    truth["images"].append({"id": number, "file_name": "1.jpg"})
    return {
        "gt.json": [truth],
        "pred.json": [[{"image_id": number, "category_id": 1, "bbox": BOX, "score": 1}]],
    }


# The files, other options, the advice as the message gives it, and a value where it gives none.
CASES = [
    ({"gt/a.txt": "10,10,50,30,30,OPEN\n" * 3} | READ, "", "--gt-fields text", ""),
    (CAT | FOUND | {"pred/b.txt": "x"}, "", "--ignore-unknown-images", ""),
    ({"gt.json": coco("a.jpg"), "pred.json": coco("b.jpg", 1)}, "", "--match-images id", ""),
    ({"gt/train/b.xml": voc_xml([]), "gt/val/a.xml": CAT["gt/a.xml"]} | FOUND, "", "--image-set", "val"),
    ({"gt/a.txt": "0 0.3 0.3 0.4 0.4", "pred/a.txt": "0 .9 10 10 50 50"}, "", "--image-sizes", "100x100"),
    ({"gt/a.txt": "cat 0.3 0.3 0.4 0.4"} | FOUND, "--image-sizes 100x100", "--gt-box yolo", ""),
    ({"gt/a.txt": "cat 60 60 40 40", "pred/a.txt": "cat 1 60 60 100 100"}, "", "--gt-box xywh", ""),
    (
        {"gt/a.xml": voc_xml([("cat", *OTHER)]), "pred/a.txt": "cat .9 120 40 40 40"},
        "",
        "--pred-box xywh",
        "",
    ),
    (TEXT | {"pred/a.txt": "x,y,width,height\n10,10,40,20"}, "", "--pred-box xywh", ""),
    (TEXT | {"pred/a.txt": "ymin,xmin,ymax,xmax\n10,10,30,50"}, "", "--pred-order yx", ""),
    ({"gt/a.txt": f"{QUAD},12,31"} | {"pred/a.txt": QUAD}, "", "--gt-box quad", ""),
    (TEXT | {"pred/a.txt": f"{QUAD},12,31"}, "", "--pred-box quad", "--pred-fields text"),
    (TEXT | {"pred/a.txt": f"{QUAD},12,5,A,7"}, "--pred-box quad", "--pred-fields text,score", ""),
    (TEXT | {"pred/a.txt": "10;10;50;30;0,9;OPEN"}, "", "--pred-fields text", ""),
    ({"gt/a.txt": f"{QUAD},###,\n{QUAD},7,250"} | READ, "--gt-box quad", "--gt-fields text", ""),
    ({"gt.txt": "a.png,A,\nb.png,B,\nc.png,C,", "pred.txt": "a.png\tA,"}, "", "--gt-fields text", ""),
    ({"gt/a.txt": "3 5 50 50 90", "pred/a.txt": "3 .9 5 50 50 90"}, "", "--gt-format objects", ""),
    (CAT | {"gt/a.txt": "cat 1 1 5 5"} | FOUND, "", "--gt-format voc", ""),
    (TEXT | {"pred/a.txt": f"{QUAD},é".encode("cp1252")}, "", "--pred-encoding", "cp1252"),
    ({"gt/a.txt": f"{QUAD},é".encode("cp1252")} | READ, "", "--gt-encoding", "cp1252"),
    (
        {"gt/a.txt": "cat 10 10 50 50\nyak 1 1 5 5", "pred/a.txt": "0 .9 10 10 50 50"} | NAMES,
        "",
        "--pred-classes",
        "names.txt",
    ),
    ({"gt/a.txt": "0 10 10 50 50"} | FOUND | NAMES, "--task objects", "--gt-classes", "names.txt"),
    (
        {"gt/a.txt": "2 10 10 50 50", "pred/a.txt": "dog 1 10 10 50 50"} | NAMES,
        "--gt-classes names.txt --task objects",
        "--gt-class-base 1",
        "",
    ),
    (YOLO | result(1), "--image-sizes 64x64", "--pred-class-base 0", ""),
    (YOLO | result(2), "--image-sizes 64x64", "--pred-class-base 1", ""),
    ({"gt/a.xml": voc_xml([("cat", *BOX), ("Cat", *OTHER)])} | FOUND, "", "--class-case ignore", ""),
    ({"gt/a.xml": voc_xml([("cat", *BOX), ("Cat", *OTHER)])} | FOUND, "", "--class-case keep", ""),
    (
        {"gt.csv": "image,Bird kind,x1,y1,x2,y2\na,cat,10,10,50,50"} | FOUND,
        "",
        "--gt-columns 'class=Bird kind'",
        "",
    ),
    ({"gt.csv": "image,note,x1,y1,x2,y2\na,x,10,10,50,50"} | FOUND, "", "--gt-columns class=", ""),
    (ORIENTED, "", "--task objects", ""),
    (ORIENTED, "", "--task text", ""),
    (
        CAT | {"pred.csv": "image,kind,score,x1,y1,x2,y2\na,cat,1,10,10,50,50"},
        "",
        "--pred-columns class=kind",
        "",
    ),
    (
        {"gt/data.yaml": "test: t/images\nnames: [cat]", "gt/t/labels/a.txt": "0 .3 .3 .4 .4"} | FOUND,
        "--gt-format ultralytics --image-sizes 100x100",
        "--image-set",
        "test",
    ),
    (
        {"gt/a.txt": "0 .3 .3 .4 .4", "gt/a.jpg": "broken", "pred/a.txt": "0 .9 10 10 50 50"},
        "",
        "--image-sizes",
        "100x100",
    ),
    (
        YOLO | {"gt/labels.txt": "owl\nelk", "pred/a.txt": "fox 1 24 24 40 40", "names.txt": "elk\nfox"},
        "--image-sizes 64x64",
        "--gt-classes",
        "names.txt",
    ),
    (
        {"gt/a.txt": "3 10 10 50 50", "gt/classes.txt": "a", "names.txt": "a\nb\nc\ncat"} | FOUND,
        "--task objects",
        "--gt-classes",
        "names.txt",
    ),
    (CAT | {"pred/a.txt": "0 .9 10 10 50 50"} | NAMES, "", "--pred-classes", "names.txt"),
    (
        {"gt.csv": "ImageID,LabelName,XMin,XMax,YMin,YMax\na,/m/01,.1,.5,.1,.5", "names.csv": "/m/01,cat"}
        | FOUND,
        "--image-sizes 100x100",
        "--gt-classes",
        "names.csv",
    ),
    ({"gt.json": coco("2.jpg")} | by_stem(2), "", "--match-images name", ""),
    (
        {"gt/a.txt": "0.1 0.2", "pred/a.txt": "0.1 0.3"},
        "--pred-format plain-text",
        "--gt-format plain-text",
        "",
    ),
    (PRICE, "", "--gt-format icdar", "--pred-fields text"),
    (PRICE, "", "--gt-format td500", ""),
    (
        TEXT | {"pred/a.txt": "10,10,50,30,12,05,2020"},
        "",
        "--pred-box",
        "xyxy --pred-fields text",
    ),
    (DEVKIT | FOUND, "", "--image-set", "val"),
    (DEVKIT | {"gt/ImageSets/Main/train.txt": "b"} | FOUND, "--image-set train", "--image-set", "val"),
    ({"gt.json": [COCO_TEXT]} | READ, "", "--image-set val", ""),
    ({"gt.json": [COCO_TEXT]} | READ, "", "--image-set all", ""),
    (SPLITS | FOUND, "--gt-format ultralytics --image-sizes 100x100", "--image-set test", ""),
    (BOTH_SIDES, "", "--pred-columns text=engine", ""),
    (BOTH_SIDES, "", "--gt-columns text=engine --pred-columns text=text", ""),
    (
        {"gt.csv": "image,x1,y1,x2,y2,note\na,10,10,50,30,OPEN\na,1,1,5,5,###"} | READ,
        "-p iou",
        "--gt-columns text=note",
        "",
    ),
    (TEXT | {"pred.csv": "image,x1,y1,x2,y2,label\na,10,10,50,30,OPEN"}, "", "--pred-columns text=", "label"),
    (
        {"gt.csv": "image,class,cx,cy,w,h,angle\na,cat,30,30,40,40,9"} | FOUND,
        "",
        "--gt-columns other=angle",
        "",
    ),
    (ANGLE_OR_SCORE, "", "--pred-format td500", ""),
    (ANGLE_OR_SCORE, "-p iou", "--pred-format icdar", ""),
    (dict.fromkeys(("gt.csv", "pred.csv"), GUESSED), "", "--pred-columns class=guess", ""),
    (
        {"gt/a.xml": voc_xml([("cat", 24, 24, 40, 40)]), "names.txt": "cat"} | result(1),
        "",
        "--pred-classes",
        "names.txt",
    ),
    # What keeps a protocol from scoring.
    (
        CAT | {"pred.csv": "image,class,p,x1,y1,x2,y2\na,cat,1,10,10,50,50"},
        "-p coco",
        "--pred-columns score=",
        "p",
    ),
    (
        {"gt/a.txt": f"{QUAD},1.50\n1,1,5,1,5,5,1,5,A", "pred/a.txt": f"{QUAD},0.50\n1,1,5,1,5,5,1,5,0.7"},
        "-p cleval-e2e",
        "--pred-fields text",
        "",
    ),
    (TEXT | READ | {"words.txt": "OPEN"}, "-p iou-crw:lexicon=weak", "--lexicon weak=", "words.txt"),
    (CAT | {"gt/a.txt": f"{QUAD},OPEN"} | READ, "-p iou", "--gt-format icdar", ""),
]
# The files, and an option that has no effect on them.
NEEDLESS = [
    (CAT | FOUND, "--image-set val"),
    ({"gt.json": coco("a.jpg")} | FOUND, "--image-set val"),
    (CAT | FOUND, "--gt-level words"),
    (CAT | FOUND, "--pred-box quad"),
    (CAT | FOUND, "--pred-fields text"),
    (CAT | {"pred/a.txt": "7 1 10 10 50 50"}, "--pred-class-base name"),
]
# The files, and the advice of a notice or of the diagnosis of a low score, which raises the figure.
HINTS = [
    (
        {"gt/a.txt": f"{QUAD},12,31,A\n100,10,180,10,180,30,100,30,B", "pred/a.txt": f"{QUAD},A"},
        "-p iou-crw",
        "--gt-box polygon",
        "",
    ),
    (
        TEXT | {"pred/a.txt": f"10,10,50,10,50,22,10,22,5\n{QUAD},93"},
        "-p tiou",
        "--pred-fields score",
        "--min-score 50",
    ),
    (
        {
            "gt/a.txt": "0 10 10 50 50\n1 120 40 160 80",
            "pred/a.txt": "1 .9 10 10 50 50\n0 .9 120 40 160 80",
            "names.txt": "1\n0",
        }
        | {
            "gt/b.txt": "0 10 10 50 50\n1 120 40 160 80",
            "pred/b.txt": "1 .9 10 10 50 50\n0 .9 120 40 160 80",
        },
        "-p voc12",
        "--pred-classes",
        "names.txt",
    ),
    (WIDE | {"pred/a.txt": "cat 1 10 100 50 300"}, "-p voc12", "--pred-order yx", ""),
    (
        {"gt/a.txt": "cat 100 10 150 50"}
        | {"pred.json": [[{"image_id": "a", "category_id": "cat", "bbox": [100, 10, 150, 50], "score": 1}]]},
        "-p voc12",
        "--pred-box xyxy",
        "",
    ),
    (WIDE | {"pred/a.txt": "cat 1 200 30 200 40"}, "-p voc12 --pred-box xywh", "--pred-box cxcywh", ""),
]


@pytest.fixture
def score(cli, tmp_path, monkeypatch):
    def run(files, options):
        write(tmp_path, files)
        monkeypatch.chdir(tmp_path)
        paths = [
            next(name.split("/")[0] for name in files if name.startswith(side)) for side in ("gt", "pred")
        ]
        return cli("score", *paths, *shlex.split(options), "--json")

    return run


def figure(run):
    return next(iter(next(iter(run.json["results"].values()))["metrics"].values()))


@pytest.mark.parametrize(("files", "options", "advice", "value"), CASES, ids=[case[2] for case in CASES])
def test_following_the_advice_works(files, options, advice, value, score):
    refused = score(files, options)
    assert refused.status == 2
    assert advice in " ".join(refused.err.split())
    joint = "" if advice.endswith("=") and advice != "--gt-columns class=" else " "
    assert figure(score(files, f"{options} {advice}{joint}{value}")) > 0


@pytest.mark.parametrize(("files", "option"), NEEDLESS, ids=[case[1] for case in NEEDLESS])
def test_dropping_a_needless_option_works(files, option, score):
    refused = score(files, option)
    assert refused.status == 2
    assert "Drop" in refused.err
    assert option.split()[0] in refused.err
    assert figure(score(files, "")) > 0


@pytest.mark.parametrize(("files", "options", "advice", "value"), HINTS, ids=[case[2] for case in HINTS])
def test_following_a_notice_or_a_diagnosis_raises_the_figure(files, options, advice, value, score):
    first = score(files, options)
    assert advice in first.out
    assert figure(score(files, f"{options} {advice} {value}")) > figure(first)


@pytest.mark.parametrize(
    ("gt", "content", "pred", "task"),
    [
        ("gt.csv", "image,x1,y1,x2,y2\na,10,10,50,50", FOUND, "objects"),
        (
            "gt/a.json",
            labelme_file([{"label": "text", "shape_type": "polygon", "points": OUTLINE}]),
            READ,
            "text",
        ),
    ],
    ids=["table", "labelme"],
)
def test_a_truth_of_either_task_beside_several_dumps(gt, content, pred, task, score, cli):
    assert figure(score({gt: content} | pred, "")) == 1
    assert f"--task {task}" in cli("compare", gt, "pred").err
    assert "100.00" in cli("compare", gt, "pred", "--task", task).out


def test_thinning_the_predictions_gets_under_the_limit_of_pairs(score, monkeypatch):
    monkeypatch.setattr("harness.overlap.pairs.MAX_PAIRS", 5)
    files = TEXT | {"pred/a.txt": f"{QUAD},0.9\n" + f"{QUAD},0.1\n" * 9}
    assert "--min-score" in score(files, "-p iou").err
    assert figure(score(files, "-p iou --min-score 0.5")) == 1


@pytest.mark.parametrize("option", [{"pred_format": "coco"}, {"image_set": "val"}, {"gt_box": "quad"}])
def test_dropping_an_option_on_records_works(option):
    sides = [{"boxes": [BOX]}], [{"boxes": [BOX], "scores": [1]}]
    with pytest.raises(harness.InputError, match="Drop"):
        harness.score(*sides, "voc12", **option)
    assert harness.score(*sides, "voc12").value == 1


def test_dropping_the_order_of_masks_works(score):
    mask = {"image_id": 1, "category_id": 1, "segmentation": [[10, 10, 50, 10, 50, 50, 10, 50]]}
    truth = {
        "images": [{"id": 1, "width": 64, "height": 64}],
        "categories": [{"id": 1}],
        "annotations": [mask],
    }
    files = {"gt.json": [truth], "pred.json": [[mask | {"score": 1}]]}
    assert "--pred-order has no effect. Drop it" in " ".join(
        score(files, "-p coco-segm --pred-order yx").err.split()
    )
    assert figure(score(files, "-p coco-segm")) == pytest.approx(1)


def test_a_dump_of_one_split_against_all(score):
    files = (
        {f"gt/train/{k}.xml": CAT["gt/a.xml"] for k in range(40)} | {"gt/val/a.xml": CAT["gt/a.xml"]} | FOUND
    )
    assert "--image-set" in score(files, "-p voc12 --image-set all").out
    assert figure(score(files, "-p voc12 --image-set val")) == 1


def test_annotations_of_several_image_sets(score, cli):
    score(DEVKIT | FOUND, "")
    assert "Give its parent folder" in cli("score", "gt/Annotations", "pred").err
    assert figure(cli("score", "gt/Annotations", "pred", "--image-set", "all", "--json")) == 1


@pytest.mark.parametrize("box", ["quad", "polygon"])
def test_outlines_in_json_heed_their_order(box, score):
    points = [[10, 10], [10, 50], [30, 50], [30, 10]]
    files = TEXT | {"pred.txt": "a.jpg\t" + json.dumps([{"transcription": "OPEN", "points": points}])}
    assert figure(score(files, f"--pred-format paddleocr --pred-order yx --pred-box {box}")) == 1


def test_every_option_that_a_message_names_exists(cli):
    sources = " ".join(path.read_text("utf-8") for path in Path(harness.read.__file__).parent.rglob("*.py"))
    named = set(re.findall(r"(?<![\w-])--[a-z][a-z-]+(?![\w{-])", sources))
    named |= {f"--gt-{name.replace('_', '-')}" for name in re.findall(r"""flag\(['"](\w+)""", sources)}
    others = {"--dereference", "--hard-dereference", "--save-conf"}  # tar's and YOLOv5's
    assert named - others <= set(re.findall(r"--[a-z-]+", cli("score", "--help").out))
