"""Where an error advises options, passing one of them gives a score."""

import re
import shlex
from pathlib import Path

import pytest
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
NAMES = {"names.txt": "cat\ndog"}


def coco(file_name, score=None):
    record = {"image_id": 1, "category_id": 1, "bbox": BOX} | ({"score": score} if score else {})
    categories = [{"id": 1, "name": "cat"}]
    return [
        {"images": [{"id": 1, "file_name": file_name}], "categories": categories, "annotations": [record]}
    ]


def result(category):
    return {"pred.json": [[{"image_id": "a", "category_id": category, "bbox": [24, 24, 16, 16], "score": 1}]]}


# The files, other options, the advice as the message gives it, and a value where it gives none.
CASES = [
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
]


@pytest.mark.parametrize(("files", "options", "advice", "value"), CASES, ids=[case[2] for case in CASES])
def test_following_the_advice_works(files, options, advice, value, cli, tmp_path, monkeypatch):
    write(tmp_path, files)
    monkeypatch.chdir(tmp_path)
    paths = [next(name.split("/")[0] for name in files if name.startswith(side)) for side in ("gt", "pred")]
    refused = cli("score", *paths, *options.split(), "--json")
    assert refused.status == 2
    assert advice in " ".join(refused.err.split())
    followed = cli("score", *paths, *shlex.split(f"{options} {advice} {value}"), "--json")
    metrics = next(iter(followed.json["results"].values()))["metrics"]
    assert next(iter(metrics.values())) > 0


def test_every_option_that_a_message_names_exists(cli):
    sources = " ".join(path.read_text("utf-8") for path in Path(harness.read.__file__).parent.rglob("*.py"))
    named = set(re.findall(r"(?<![\w-])--[a-z][a-z-]+(?![\w{-])", sources))
    named |= {f"--gt-{name.replace('_', '-')}" for name in re.findall(r"""flag\(['"](\w+)""", sources)}
    others = {"--dereference", "--hard-dereference", "--save-conf"}  # tar's and YOLOv5's
    assert named - others <= set(re.findall(r"--[a-z-]+", cli("score", "--help").out))
