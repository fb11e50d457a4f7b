"""Rules and reasons on scenes small enough to work out by hand."""

import numpy as np
import pytest
from scenes import object_scene, scene_for

import harness


def test_each_shape_is_told_the_rule_that_decided():
    def box(place, width=100):
        return [200 * place, 0, 200 * place + width, 100]

    gt = {"boxes": list(map(box, range(5))), "labels": ["cat"] * 5, "iscrowd": [0, 0, 0, 0, 1]}
    pred = {
        "boxes": [box(0), box(0, 90), box(1), box(2, 49.99), box(4, 10), box(7), box(3)],
        "labels": ["cat", "cat", "dog", "cat", "cat", "cat", "cat"],
        "scores": [0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3],
    }
    table = harness.score([gt], [pred], "coco:limit=5").per_shape
    assert table.reason.tolist() == [
        *("fits", "wrong class", "too far", "only cut fits", "crowd"),
        *("fits", "taken", "wrong class", "too far", "in crowd", "alone", "past limit"),
    ]
    assert table.why[1] == "It is cat, and what fits it (IoU 1.000) is dog."
    assert table.why[2] == "The best IoU in its class is 0.499, and at least 0.5 is needed."


@pytest.mark.parametrize(
    ("limit", "names"), [(50, ["AR1", "AR10", "AR50"]), (300, ["AR1", "AR10", "AR100", "AR300"])]
)
def test_recall_is_given_at_the_limit(limit, names):
    figures = harness.score(*object_scene(0, most=2000), f"coco:limit={limit}").metrics
    assert [name for name in figures if name[2:].isdigit() and name.startswith("AR")] == names
    assert figures[names[-1]] >= figures[names[-2]] > 0


def test_size_ranges_can_be_set():
    gt, pred = [{"boxes": [[0, 0, 20, 20]]}], [{"boxes": [[0, 0, 20, 20]], "scores": [1]}]
    figures = [
        harness.score(gt, pred, name).metrics for name in ("coco", "coco:small=16", "coco:small=8,medium=16")
    ]
    assert [[name for name in ("APs", "APm", "APl") if each[name]] for each in figures] == [
        ["APs"],
        ["APm"],
        ["APl"],
    ]


def test_ultralytics_leaves_out_crowds_and_repeats():
    gt = [{"boxes": [[0, 0, 9, 9], [0, 0, 9, 9], [20, 20, 40, 40]], "iscrowd": [0, 0, 1]}]
    result = harness.score(gt, [{"boxes": gt[0]["boxes"], "scores": [0.8, 0.7, 0.9]}], "ultralytics")
    assert result.metrics["mAP50"] == pytest.approx(0.995 / 2)
    assert [notice[-4:] for notice in result.notices] == [": 1.", ": 1."]
    kept = harness.score(
        gt, [{"boxes": gt[0]["boxes"], "scores": [0.8, 0.7, 0.9]}], "ultralytics:repeats=keep"
    )
    assert kept.metrics["mAP50"] == pytest.approx(0.995 * 2 / 3)
    assert [cause.name for cause in harness.audit(result, kept).causes] == ["repeated objects"]


def test_objects_of_one_box_and_two_masks_are_no_repeats():
    masks = np.array([np.eye(8), np.eye(8)[::-1], np.eye(8)], bool)
    result = harness.score([{"masks": masks}], [{"masks": masks[:2], "scores": [0.9, 0.8]}], "ultralytics")
    assert result.metrics["mAP50"] == pytest.approx(0.995)
    assert result.per_shape.outcome.tolist().count("ignored") == 1


@pytest.mark.parametrize("protocol", ["ultralytics", "ultralytics-8.3", "lvis-segm", "dota"])
def test_a_resample_is_the_score_of_the_images_drawn(protocol):
    gt, pred = scene_for(protocol, 1, images=12, ties=False)
    result = harness.score(gt, pred, protocol)
    weights = np.random.default_rng(0).integers(0, 2, (4, 12)).astype(np.float32)
    for row, drawn in zip(weights, result.figures.draws(weights), strict=True):
        images = [int(image) for image, weight in zip(result.scene.images, row, strict=True) if weight]
        part = harness.score(*([side[image] for image in images] for side in (gt, pred)), protocol)
        assert drawn == pytest.approx(part.value, abs=1e-6)
