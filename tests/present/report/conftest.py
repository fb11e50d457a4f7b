"""Pages of made-up shapes, and headless Chromium to read them."""

import json
import shutil
from urllib.parse import urlencode

import numpy as np
import pytest
from conftest import unavailable
from playwright.sync_api import expect, sync_playwright

from harness.api.loading import load_truth
from harness.compare.audit import audit
from harness.compare.ranked_models import rank_models
from harness.present.plots import perturbation_plot, svg_text
from harness.present.report import model_view
from harness.read import ReadOptions
from harness.rules.protocol import protocol

from .samples import HOSTILE, WORDS, page_file, reported, words_report, write_objects, write_words

PATIENCE = 20_000
QUIET = ("quic", "gpu", "background-networking", "component-update", "sync")


@pytest.fixture(scope="session")
def words(tmp_path_factory):
    return write_words(tmp_path_factory.mktemp("private-folder"), WORDS)


@pytest.fixture(scope="session")
def report(words):
    return words_report(words, words / "report.html")


@pytest.fixture(scope="session")
def wide_report(words):
    """Twelve protocols and thirty models, more than a screen holds either way."""
    dumps = [f"model-{number}={words / ('whole', 'splitter')[number % 2]}" for number in range(30)]
    protocols = ["-piou", "-pcleval", *(f"-piou:iou=0.{number}" for number in range(51, 61))]
    return reported(words / "wide.html", words / "gt", *dumps, *protocols)


@pytest.fixture(scope="session")
def objects(tmp_path_factory):
    return write_objects(tmp_path_factory.mktemp("objects"))


@pytest.fixture(scope="session")
def objects_report(objects):
    dumps = [f"{name}={objects / name}.json" for name in ("bold", "shy")]
    return reported(
        objects / "report.html", objects / "gt.json", *dumps, "-pvoc12", "-pcoco", "-pvoc12-devkit"
    )


@pytest.fixture(scope="session")
def detectors(tmp_path_factory):
    """Two detectors on 400 images, each with many weak false alarms."""
    folder, rng = tmp_path_factory.mktemp("boxes"), np.random.default_rng(0)

    def box(image, corner):
        return {"image_id": image, "category_id": 1, "bbox": [*corner.tolist(), 60, 60]}

    corners = rng.integers(20, 400, (1200, 2))
    truth = {
        "images": [{"id": image, "width": 500, "height": 500} for image in range(400)],
        "categories": [{"id": 1, "name": "cat"}],
        "annotations": [box(row % 400, corner) | {"id": row + 1} for row, corner in enumerate(corners)],
    }
    (folder / "gt.json").write_text(json.dumps(truth))
    gt, scenes = load_truth(folder / "gt.json", ReadOptions()), {}
    for name, noise in (("tight", 5), ("loose", 9)):
        found = enumerate(corners + rng.normal(0, noise, corners.shape))
        dump = [box(row % 400, corner) | {"score": rng.uniform(0.3, 1)} for row, corner in found]
        strays = enumerate(rng.uniform(0, 440, (8000, 2)))
        dump += [box(row % 400, corner) | {"score": rng.uniform(0, 0.2)} for row, corner in strays]
        (folder / "dump.json").write_text(json.dumps(dump))
        scenes[name] = gt.read_scene(folder / "dump.json", ReadOptions())
    return rank_models("Made-up boxes", scenes, {name: protocol(name) for name in ("voc07", "coco")})


@pytest.fixture(scope="session")
def views(detectors):
    """The detectors' views, each within a number of bytes."""
    return lambda room: [
        model_view(name, each, {("voc07", "coco"): audit(each["voc07"], each["coco"])}, room)
        for name, each in detectors.results.items()
    ]


@pytest.fixture(scope="session")
def cramped_report(detectors, views, tmp_path_factory):
    return page_file(tmp_path_factory.mktemp("cramped"), detectors.board, views(45_000))


@pytest.fixture(scope="session")
def studies_report(detectors, views, tmp_path_factory):
    """With a model that failed, a claim, an experiment, and no room for images."""
    board = detectors.board | {
        "models": [*detectors.board["models"], "broken"],
        "notices": ["broken: /home/someone/secret project/dump.json, line 3: not JSON."],
    }
    figure = {
        "name": "mAP",
        "stated": "0.5045806987249628",
        "measured": "0.4",
        "verdict": "does not reproduce",
    }
    claim = dict.fromkeys(("benchmark", "model", "signature", "remark"), HOSTILE) | {
        "protocol": "iou-crw:iou=0.1,dont_care=0.1,lexicon=strong",
        "source": f"{HOSTILE} train/val of clovaai/CLEval, (https://example.org/a_(b)?c=1&d=2). javascript:alert(1)",
        "figures": [figure],
        "verdict": figure["verdict"],
    }
    damage = {"name": "overlap", "about": HOSTILE, "levels": [0, 20], "values": {"iou": [1, None]}}
    experiment = {"title": HOSTILE, "about": "Made up.", "protocols": ["iou"], "perturbations": [damage]}
    return page_file(
        tmp_path_factory.mktemp("studies"),
        board,
        [model_view("broken", {}, {}, 1000), *views(0)],
        [claim],
        [experiment | {"plot": svg_text(perturbation_plot(experiment))}],
    )


# Playwright keeps an event loop running, which other tests must not meet.
@pytest.fixture(scope="package")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        unavailable("chromium is not on PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[f"--disable-{each}" for each in QUIET])


@pytest.fixture
def visit(browser):
    """Opens a page. The test fails if the page logs anything, opens a dialog, or asks for another file."""
    faults, contexts = [], []

    def open_page(path, width=1300, height=900, touch=False, **state):
        viewport = {"width": width, "height": height}
        contexts.append(
            browser.new_context(offline=True, viewport=viewport, has_touch=touch, is_mobile=touch)
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda fault: faults.append(fault))
        own = (path.as_uri(), "data:", "blob:")
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(f"{path.as_uri()}#{urlencode(state)}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
