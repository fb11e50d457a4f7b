"""Masks by every route, and those that are refused."""

import copy

import numpy as np
import pytest
from object_files import HEIGHT, WIDTH, data_set, written
from pycocotools import mask

import harness
from harness.compare.audit import audit
from harness.overlap.masks import runs

pytestmark = pytest.mark.filterwarnings("ignore:__array__ implementation")


def as_records(gt, rows, keys, form):
    records = {}
    for image in gt["images"]:
        own = [row for row in rows if row["image_id"] == image["id"]]
        records[image["id"]] = {"masks": form([row["segmentation"] for row in own])} | {
            name: [row[key] for row in own] for name, key in keys.items()
        }
    return records


def pixels(segmentations):
    def rle(each):
        if isinstance(each, list):
            return mask.merge(mask.frPyObjects(each, HEIGHT, WIDTH))
        return mask.frPyObjects(each, HEIGHT, WIDTH) if isinstance(each["counts"], list) else each

    return np.array([mask.decode(rle(each)) for each in segmentations]).reshape(-1, HEIGHT, WIDTH)


@pytest.mark.parametrize(
    "form", [list, pixels, lambda each: pixels(each)[:, None] * 255, lambda each: pixels(each) > 0]
)
def test_masks_in_memory_score_as_the_files(tmp_path, form):
    gt, pred = data_set(3, boxes=False)
    expected = harness.score(*written(tmp_path, gt, pred), "coco-segm").metrics
    truth = as_records(gt, gt["annotations"], {"labels": "category_id", "iscrowd": "iscrowd"}, form)
    found = as_records(gt, pred, {"labels": "category_id", "scores": "score"}, form)
    assert harness.score(truth, found, "coco-segm").metrics == expected
    assert harness.score(gt, pred, "coco-segm").metrics == expected


def test_soft_masks_are_refused():
    record = {"masks": np.full((1, 1, 8, 8), 0.3), "scores": [1]}
    with pytest.raises(harness.InputError, match="threshold"):
        harness.score([{"masks": np.ones((1, 8, 8))}], [record], "coco-segm")


def test_runs_are_the_library_s_pixels():
    result = harness.score(*data_set(5), "coco-segm")
    given = pixels([row["segmentation"] for row in sorted(data_set(5)[1], key=lambda row: row["image_id"])])
    for picture, (height, lengths) in zip(
        given, runs(result.scene, "pred", np.arange(len(given))), strict=True
    ):
        assert np.array_equal((np.arange(len(lengths)) % 2).repeat(lengths).reshape(-1, height).T, picture)


@pytest.mark.parametrize("boxes", [True, False])
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda rle: rle | {"counts": rle["counts"][:-4] + "0"}, "damaged"),
        (lambda rle: rle | {"counts": rle["counts"] + "o"}, "damaged"),
        (lambda rle: rle | {"counts": "é" + rle["counts"]}, "damaged"),
        (lambda rle: rle | {"counts": ""}, "damaged"),
        (lambda rle: rle | {"counts": [HEIGHT * WIDTH + 5, -5]}, "damaged"),
        (lambda rle: rle | {"size": [WIDTH, HEIGHT]}, "two sizes"),
        (lambda rle: rle | {"size": [10**6, 10**6]}, "limit"),
        (lambda rle: [[0, 0, 9e6, 0, 5, 5]], "within"),
        (lambda rle: [0, 0, 9, 0, 5, 5], "neither"),
    ],
)
def test_a_damaged_mask_is_named(cli, tmp_path, damage, message, boxes):
    gt, pred = data_set(1, boxes=boxes)
    pred[-1]["segmentation"] = damage(pred[-1]["segmentation"])
    run = cli("score", *written(tmp_path, gt, pred), "-p", "coco-segm")
    assert run.status == 2
    assert message in run.err
    assert f"mage {pred[-1]['image_id']}" in run.err


def test_a_row_without_a_mask_is_its_box_and_is_counted():
    gt, pred = data_set(1)
    x, y, width, height = pred[0]["bbox"]
    pred[0]["segmentation"] = [[x, y, x + width, y, x + width, y + height, x, y + height]]
    expected = harness.score(gt, pred, "coco-segm").metrics
    del pred[0]["segmentation"]
    result = harness.score(gt, pred, "coco-segm")
    assert result.metrics == expected
    assert "Boxes in the predictions that have no mask, and are taken for one: 1." in result.notices


def test_other_masks_or_lists_change_the_signature_and_are_audited():
    gt, pred = data_set(2, lvis=True)
    other = copy.deepcopy(gt)
    for row in other["annotations"][::2]:
        row["segmentation"] = [[0, 0, 5, 0, 5, 5]]
    assert len({harness.score(each, pred, "lvis").signature for each in (gt, other)}) == 1
    for image in other["images"]:
        image["not_exhaustive_category_ids"] = [1, 2, 3]
    a, b = (harness.score(each, pred, "lvis-segm") for each in (gt, other))
    assert a.signature != b.signature
    found = audit(a, b)
    assert {cause.name for cause in found.causes} == {"outlines moved", "classes checked"}
    assert sum(cause.amount for cause in found.causes) == pytest.approx(found.gap)


def test_keypoints_are_not_passed_over_silently():
    gt, pred = data_set(1)
    pred[3]["keypoints"] = [1, 2, 2]
    assert any("keypoints in the predictions" in each for each in harness.score(gt, pred, "coco").notices)
