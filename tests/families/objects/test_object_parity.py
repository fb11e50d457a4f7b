"""What the public scorers gave, and audits and explanations across their presets."""

import json
from pathlib import Path

import pytest

MADE_UP = Path(__file__).parents[2] / "data/made-up"


def files(name):
    return [next((MADE_UP / name).glob(f"{side}.*")) for side in ("gt", "pred")]


@pytest.mark.parametrize("name", ["boxes", "masks", "lvis", "oriented"])
def test_made_up_scenes(cli, name):
    for protocol, want in json.loads((MADE_UP / name / "expected.json").read_text()).items():
        got = cli("score", *files(name), "-p", protocol, "--json").json["results"][protocol]
        for table, figures in want.items():
            assert got[table] == pytest.approx(figures, abs=1e-6), protocol


def test_the_coco_api_s_mask_results(cli, public_file):
    names = "instances_val2014_100.json", "fakesegm/instances_val2014_fakesegm100_results.json"
    results = cli("score", *(public_file(f"coco100/{name}") for name in names), "--json").json["results"]
    figures = results["coco-segm"]["metrics"]
    assert (figures["AP"], figures["APs"]) == pytest.approx(
        (0.3195452758576433, 0.3873740315997837), abs=1e-12
    )


def test_four_images_of_dota(cli, public_file):
    names = "gt/row_DOTA_labels.zip", "yolov5-obb/result_classname.zip"
    results = cli("score", *(public_file(f"dota-example/{name}") for name in names), "--json").json["results"]
    assert results["dota"]["metrics"]["mAP"] == pytest.approx(0.7145765908254557, abs=1e-12)


def test_a_real_ultralytics_run(cli, public_file):
    run = (
        public_file("tooth/gt/labels.zip"),
        public_file("tooth/yolo/predictions.json"),
        "--image-sizes",
        "640x640",
    )
    figures = cli("score", *run, "--json").json["results"]["ultralytics"]["metrics"]
    assert list(figures.values()) == pytest.approx([0.6349, 0.945, 0.9078, 0.9111], abs=2e-4)
    found = cli("explain", *run, "--claim", "mAP50=0.9459", "--json").json["matches"]
    assert "ultralytics-8.3" in [match["name"] for match in found]


@pytest.mark.parametrize(
    ("name", "protocols"),
    [
        ("boxes", ["voc07", "voc12", "coco"]),
        ("masks", ["voc07", "voc12", "coco", "coco-segm"]),
        ("lvis", ["lvis"]),
        ("oriented", ["dota", "coco"]),
    ],
)
def test_the_data_chooses_the_protocols(cli, name, protocols):
    assert list(cli("score", *files(name), "--json").json["results"]) == protocols


@pytest.mark.parametrize(
    ("name", "protocol", "word", "heeding"),
    [
        ("masks", "coco", "masks", "coco-segm"),
        ("lvis", "coco", "LVIS", "lvis"),
        ("oriented", "voc07", "angles", "coco"),
        ("oriented", "ultralytics", "angles", "dota"),
    ],
)
def test_what_is_passed_over_is_said(cli, name, protocol, word, heeding):
    said = [
        word in cli("score", *files(name), "-p", each).err.partition("notice")[2]
        for each in (protocol, heeding)
    ]
    assert said == [True, False]


@pytest.mark.parametrize(
    ("name", "a", "b", "causes"),
    [
        (
            "boxes",
            "ultralytics-8.3",
            "coco",
            ["end of the curve", "matching to a free object", "AP interpolation"],
        ),
        ("boxes", "ultralytics-8.3", "ultralytics", ["end of the curve", "matching to a free object"]),
        ("masks", "coco", "coco-segm", ["boxes, outlines or masks"]),
        (
            "lvis",
            "coco",
            "lvis",
            ["classes not checked", "classes not fully labelled", "limit on predictions"],
        ),
        ("oriented", "voc07", "dota", ["boxes, outlines or masks", "+1 pixel"]),
    ],
)
def test_audits_add_up(cli, name, a, b, causes):
    audit = cli("audit", *files(name), "-p", a, "-p", b, "--json").json
    assert {cause["name"] for cause in audit["causes"]} <= set(causes)
    assert audit["causes"][0]["name"] == causes[0]
    assert sum(cause["amount"] for cause in audit["causes"]) == pytest.approx(audit["gap"], abs=1e-12)


@pytest.mark.parametrize(
    ("name", "protocol", "keys", "options"),
    [
        ("boxes", "ultralytics", ["mAP50-95", "precision", "recall"], []),
        ("boxes", "ultralytics-8.3:curve_end=drop", ["mAP50-95", "mAP50"], []),
        ("boxes", "ultralytics-8.3", ["mAP50-95", "mAP50"], ["--min-score", "0.25"]),
        ("masks", "coco-segm", ["AP", "AP75"], []),
        ("lvis", "lvis", ["AP", "APr"], []),
        ("oriented", "dota", ["mAP"], []),
    ],
)
def test_explain_finds_the_lineage(cli, name, protocol, keys, options):
    figures = cli("score", *files(name), "-p", protocol, *options, "--json").json["results"][protocol][
        "metrics"
    ]
    claims = [f"--claim={key}={figures[key]:.6f}" for key in keys]
    match = cli("explain", *files(name), *claims, "--json").json["matches"][0]
    assert (match["name"], match["min_score"]) == (protocol, 0.25 if options else None)
    assert protocol[:4] in match["lineage"].lower()
