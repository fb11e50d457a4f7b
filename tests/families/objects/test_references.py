"""The mask and LVIS presets against pycocotools and the LVIS API."""

import sys
from types import ModuleType

import numpy as np
import pytest
from object_files import data_set, written
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

import harness


def figures(files, protocol):
    return [-1 if value is None else value for value in harness.score(*files, protocol).metrics.values()]


@pytest.mark.parametrize("seed", range(16))
def test_coco_masks(tmp_path, seed):
    files = written(tmp_path, *data_set(seed, boxes=seed % 2, most=400 if seed < 2 else 14))
    for protocol, kind in (("coco-segm", "segm"), ("coco", "bbox")):
        truth = COCO(files[0])
        reference = COCOeval(truth, truth.loadRes(files[1]), kind)
        reference.evaluate()
        reference.accumulate()
        reference.summarize()
        np.testing.assert_allclose(figures(files, protocol), reference.stats, rtol=0, atol=1e-12)
        loaded = COCO(files[0]), truth.loadRes(files[1])
        np.testing.assert_allclose(figures(loaded, protocol), reference.stats, rtol=0, atol=1e-12)


@pytest.fixture
def lvis(monkeypatch):
    """It dates from before NumPy 1.24, and imports OpenCV only to draw."""
    monkeypatch.setattr(np, "float", float, raising=False)
    monkeypatch.setitem(sys.modules, "cv2", ModuleType("cv2"))
    import lvis

    return lvis


@pytest.mark.parametrize("seed", range(16))
def test_lvis(tmp_path, lvis, seed):
    gt, pred = data_set(seed, lvis=True, boxes=seed % 2, most=500 if seed < 2 else 14)
    gt["annotations"][0]["ignore"] = 1
    gt["annotations"][1]["area"] = 0
    files = written(tmp_path, gt, pred)
    for protocol, kind in (("lvis-segm", "segm"), ("lvis", "bbox")):
        reference = lvis.LVISEval(*files, kind)
        reference.run()
        expected = list(reference.results.values())[:10]
        np.testing.assert_allclose(figures(files, protocol), expected, rtol=0, atol=1e-12)


def test_the_lvis_api_s_own_objects(tmp_path, lvis):
    files = written(tmp_path, *data_set(1, lvis=True))
    truth = lvis.LVIS(files[0])
    assert figures((truth, lvis.LVISResults(truth, files[1])), "lvis-segm") == figures(files, "lvis-segm")
