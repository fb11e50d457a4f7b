"""Each protocol's side draws what that protocol compares: boxes, oriented boxes or masks."""

import json

import numpy as np
from playwright.sync_api import expect
from pycocotools import mask

from .samples import reported

FILLED = """(shape, size) => Array.from({ length: size }, (_, y) =>
    Array.from({ length: size }, (_, x) => shape.isPointInFill(new DOMPoint(x + 0.5, y + 0.5))))"""


def test_masks_are_drawn_pixel_for_pixel(visit, tmp_path):
    # Noise has holes, islands, corners that touch, and runs that pass from one column to the next.
    pixels = np.random.default_rng(0).random((24, 24)) < 0.6
    runs = mask.encode(np.asfortranarray(pixels.astype(np.uint8)))
    shape = {"image_id": 1, "category_id": 1, "bbox": [0, 0, 24, 24]}
    truth = {
        "images": [{"id": 1, "width": 24, "height": 24}],
        "categories": [{"id": 1, "name": "cat"}],
        "annotations": [shape | {"id": 1, "segmentation": [[2, 2, 22, 2, 22, 12, 2, 12]]}],
    }
    found = [shape | {"score": 0.9, "segmentation": runs | {"counts": runs["counts"].decode()}}]
    for name, content in (("gt", truth), ("found", found)):
        (tmp_path / f"{name}.json").write_text(json.dumps(content))
    path = reported(
        tmp_path / "page.html", tmp_path / "gt.json", tmp_path / "found.json", "-pcoco", "-pcoco-segm"
    )
    canvases = visit(path, tab="images").locator(".canvas")
    boxes, masks = canvases.first, canvases.last
    expect(boxes.locator(".pred")).to_have_attribute("points", "0,0 24,0 24,24 0,24")
    assert masks.locator(".pred").evaluate(FILLED, 24) == pixels.tolist()
    assert np.sum(masks.locator(".gt").evaluate(FILLED, 24)) == 20 * 10


def test_oriented_boxes_are_drawn_upright_only_where_they_are_compared_so(visit, tmp_path):
    diamond = "100 0 200 100 100 200 0 100"
    for name, text in (
        ("labelTxt/P0001.txt", f"{diamond} plane 0"),
        ("found/Task1_plane.txt", f"P0001 0.9 {diamond}"),
    ):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    path = reported(tmp_path / "page.html", tmp_path / "labelTxt", tmp_path / "found", "-pdota", "-pvoc12")
    drawn = visit(path, tab="images").locator(".canvas .gt")
    expect(drawn.first).to_have_attribute("points", "100,0 200,100 100,200 0,100")
    expect(drawn.last).to_have_attribute("points", "0,0 200,0 200,200 0,200")
