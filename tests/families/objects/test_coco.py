"""`coco` against pycocotools, on made-up scenes with crowds, ties and empty images."""

import json

import numpy as np
import pytest
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from scenes import object_scene

import harness


def as_coco(records, column, key):
    return [
        {
            "image_id": image,
            "category_id": int(label),
            "bbox": [x, y, right - x, bottom - y],
            key: value.item(),
        }
        for image, record in records.items()
        for (x, y, right, bottom), label, value in zip(
            record["boxes"].tolist(), record["labels"], record[column], strict=True
        )
    ]


@pytest.mark.parametrize("seed", range(40))
def test_all_twelve_figures(tmp_path, seed):
    gt, pred = object_scene(seed, images=11, most=400 if seed % 8 == 0 else 12)
    # A mask's area, which sets the size class, is not its box's.
    share = 1 if seed % 2 else 0.5
    objects = [
        row | {"id": number, "area": row["bbox"][2] * row["bbox"][3] * share, "iscrowd": int(row["iscrowd"])}
        for number, row in enumerate(as_coco(gt, "iscrowd", "iscrowd"), 1)
    ]
    categories = [{"id": number, "name": f"class {number}"} for number in (1, 2, 3, 7)]
    files = {
        tmp_path / "gt.json": {
            "info": {},
            "images": [{"id": image} for image in gt],
            "categories": categories,
            "annotations": objects,
        },
        tmp_path / "pred.json": as_coco(pred, "scores", "score"),
    }
    for path, content in files.items():
        path.write_text(json.dumps(content))

    truth = COCO(tmp_path / "gt.json")
    reference = COCOeval(truth, truth.loadRes(str(tmp_path / "pred.json")), "bbox")
    reference.evaluate()
    reference.accumulate()
    reference.summarize()

    figures = [-1 if value is None else value for value in harness.score(*files, "coco").metrics.values()]
    np.testing.assert_allclose(figures, reference.stats, rtol=0, atol=1e-12)
    if share == 1:
        assert harness.score(gt, pred, "coco").metrics == harness.score(*files, "coco").metrics
