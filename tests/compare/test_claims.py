"""Published figures whose data has no URL, and so no place in the public run's reproduction table."""

import pytest

import harness
from harness.compare.claims import check_claim

IC15 = "ic15/gt/gt.zip"


@pytest.mark.parametrize(
    ("gt", "pred", "protocol", "stated", "verdicts"),
    [
        # Cartucho/mAP, tests/test_mAP.py
        ("cartucho/gt.zip", "cartucho/pred.zip", "voc12-devkit", {"mAP": "31.05"}, ["reproduces"]),
        # Wade0125Studio/YoloX-Tensorflow2.X, map_out/results/results.txt
        (
            "voc-subset-yolox/gt.zip",
            "voc-subset-yolox/pred.zip",
            "voc12-devkit",
            {"mAP": "84.15"},
            ["reproduces"],
        ),
        # rafaelpadilla/Object-Detection-Metrics, README and results/results.txt
        ("padilla/gt.zip", "padilla/pred.zip", "voc07-devkit:iou=0.3", {"mAP": "26.84"}, ["reproduces"]),
        ("padilla/gt.zip", "padilla/pred.zip", "voc12-devkit:iou=0.3", {"mAP": "24.57"}, ["reproduces"]),
        # chenjun2hao/GIOU_EAST, README
        (
            IC15,
            "ic15/east-giou/submit.zip",
            "iou",
            {"recall": "78.91", "precision": "84.65", "hmean": "81.68"},
            ["reproduces", "off by one", "reproduces"],
        ),
        # ChunFei96/EAST_resnet50, README
        (
            IC15,
            "ic15/east-resnet50/submit.zip",
            "iou",
            {"recall": "80.48", "precision": "85.31", "hmean": "82.12"},
            ["does not reproduce"] * 3,
        ),
        # basu404/Tooth-Detection-Model, final_model_performance.txt
        (
            "tooth/gt/labels.zip",
            "tooth/yolo/predictions.json",
            "ultralytics-8.3",
            {"mAP50": "0.9459", "mAP50-95": "0.6444"},
            ["reproduces", "does not reproduce"],
        ),
    ],
)
def test_verdicts(public_file, gt, pred, protocol, stated, verdicts):
    layouts = {"padilla": {"gt_box": "xywh", "pred_box": "xywh"}, "tooth": {"image_sizes": "640x640"}}
    layout = layouts.get(gt.partition("/")[0], {})
    result = harness.score(public_file(gt), public_file(pred), protocol, **layout)
    figures = check_claim(result, stated)["figures"].values()
    for figure, verdict in zip(figures, verdicts, strict=True):
        assert figure["verdict"].startswith(verdict)
