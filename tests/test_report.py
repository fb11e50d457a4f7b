"""The report, from made-up shapes. Most tests drive it in headless Chromium."""

import json
import shutil
import subprocess
import sys
from urllib.parse import urlencode

import numpy as np
import pytest
from conftest import unavailable
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from harness.api.loading import load_truth
from harness.cli import main
from harness.compare.audit import audit
from harness.compare.contest import contest
from harness.match.ledger import Outcome
from harness.present.plots import perturbation_plot, svg_text
from harness.present.report import model_view, render_report
from harness.read import ReadOptions
from harness.rules.protocol import protocol

HOSTILE = "</script><img onerror=alert(1) src=x>"
HOSTILE_MODEL = "</script><img onerror>"
QUIET = ("quic", "gpu", "background-networking", "component-update", "sync")


def word(left, right, text, top=20):
    return f"{left},{top},{right},{top},{right},{top + 30},{left},{top + 30},{text}"


WORDS = {
    "gt": {
        1: [word(10, 130, "HARBOUR"), word(10, 90, "###", 100)],
        2: [word(10, 130, "MARKET")],
        3: [word(10, 390, HOSTILE)],
    },
    # Under iou the first is ahead, and under cleval the second.
    "whole": {1: [word(10, 90, "HARBOR")], 2: [word(10, 90, "MARK")], 3: [word(10, 260, HOSTILE)]},
    "splitter": {
        1: [word(10, 130, "HARBOUR")],
        2: [word(10, 70, "MAR"), word(70, 130, "KET")],
        3: [word(10, 390, HOSTILE)],
    },
}


@pytest.fixture(scope="module")
def words(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private-folder")
    for name, images in WORDS.items():
        (folder / name).mkdir()
        for image, lines in images.items():
            (folder / name / f"{'gt' if name == 'gt' else 'res'}_img_{image}.txt").write_text(
                "\n".join(lines)
            )
    (folder / "photos").mkdir()
    camera = Image.Exif()
    camera[0x013B] = "the photographer"
    Image.new("RGB", (2000, 1000), "teal").save(folder / "photos" / "IMG_1.JPG", exif=camera)
    (folder / "photos" / "img_2.png").write_text("not a picture")
    return folder


def write_report(words, output, *more):
    dumps = [f"{HOSTILE_MODEL}={words / 'whole'}", words / "splitter"]
    arguments = ["report", words / "gt", *dumps, "-piou", "-pcleval", "-pcleval-e2e", "-o", output, *more]
    assert main(list(map(str, arguments))) == 0
    return output


@pytest.fixture(scope="module")
def report(words):
    return write_report(words, words / "report.html")


@pytest.fixture(scope="module")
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
    return contest("Made-up boxes", scenes, {name: protocol(name) for name in ("voc07", "coco")})


def views(ranked, room):
    return [
        model_view(name, each, {("voc07", "coco"): audit(each["voc07"], each["coco"])}, room)
        for name, each in ranked.results.items()
    ]


def page_file(folder, board, models, *studies):
    section = {"board": board, "models": models, "photos": None, "plots": {}}
    (folder / "page.html").write_text(render_report("Made up", [section], *studies), "utf-8")
    return folder / "page.html"


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        unavailable("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[f"--disable-{each}" for each in QUIET])


@pytest.fixture
def visit(browser):
    """Opens a page. The test fails if the page logs anything, opens a dialog, or asks for another file."""
    faults, context = [], browser.new_context(offline=True)

    def open_page(path, width=1300, **state):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 900})
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda fault: faults.append(fault))
        own = (path.as_uri(), "data:", "blob:")
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(f"{path.as_uri()}#{urlencode(state)}")
        return page

    yield open_page
    context.close()
    assert faults == []


def outcomes(page, side):
    shapes = page.locator(".canvas").nth(side).locator("[data-outcome]")
    return shapes.evaluate_all("shapes => shapes.map(shape => shape.dataset.outcome)")


def test_a_table_sorts_and_its_address_keeps_the_order(visit, report):
    page = visit(report)
    models = ".leaderboard tbody th"
    expect(page.locator(models)).to_have_text([HOSTILE_MODEL, "splitter"])
    page.locator(".leaderboard").get_by_role("button", name="cleval", exact=True).click()
    expect(page.locator(models)).to_have_text(["splitter", HOSTILE_MODEL])
    page.reload()
    expect(page.locator(models)).to_have_text(["splitter", HOSTILE_MODEL])
    page.locator("[aria-sort=descending] button").press("Enter")
    expect(page.locator(models)).to_have_text([HOSTILE_MODEL, "splitter"])


def test_an_audit_cause_opens_its_image(visit, report):
    page = visit(report)
    page.get_by_role("link", name="Audit").click()
    page.get_by_label("Model", exact=True).select_option("splitter")
    page.get_by_role("link", name="split", exact=True).first.click()
    expect(page.locator(".image-name")).to_have_text("img_2 1 of 1")
    assert outcomes(page, 0) == ["missed", "false alarm", "false alarm"]
    assert outcomes(page, 1) == ["split"] * 3
    left, right = page.locator(".canvas").all()
    assert (right.locator("circle.held").count(), right.locator("line").count()) == (6, 2)

    right.locator("polygon.gt").hover(position={"x": 40, "y": 30})
    expect(page.get_by_role("tooltip")).to_contain_text("Earns 5 of 6 characters.Split into 2 predictions.")
    left.locator("polygon.gt").hover(position={"x": 40, "y": 30})
    expect(page.get_by_role("tooltip")).to_contain_text("IoU 0.500 (threshold 0.5)")
    page.go_back()
    expect(page.locator(".waterfall").first).to_be_visible()


def test_a_view_is_restored_from_its_address(visit, report):
    page = visit(report, tab="images")
    page.get_by_label("Model on the right").select_option("splitter")
    page.get_by_label("Protocol on the left").select_option("cleval-e2e")
    page.get_by_label("Order of the images").select_option("name")
    expect(page.locator(".image-name")).to_have_text("img_1 1 of 3")
    page.get_by_label("labels").click()
    expect(page.locator(".canvas text").first).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".image-name")).to_have_text("img_2 2 of 3")

    other = visit(report)
    other.goto(page.url)
    other.reload()
    expect(other.locator(".image-name")).to_have_text("img_2 2 of 3")
    expect(other.get_by_label("labels")).not_to_be_checked()
    chosen = [select.input_value() for select in other.locator(".panel select").all()]
    assert chosen == [HOSTILE_MODEL, "cleval-e2e", "splitter", "cleval"]
    expect(other.locator(".shapes del")).to_have_text(["ET"])


def test_a_stale_address_falls_back_on_what_there_is(visit, report):
    keys = ("board", "model", "protocol", "protocol2", "image", "order", "audit", "cause", "score", "sort")
    page = visit(report, tab="images", **dict.fromkeys(keys, "constructor"))
    expect(page.locator(".images a")).to_have_count(3)


def test_images_sort_by_worst_score_and_by_disagreement(visit, report):
    page = visit(report, tab="images", protocol="cleval", protocol2="iou", order="worst")
    names = page.locator(".images span")
    expect(names).to_have_text(["img_3", "img_2", "img_1"])
    page.get_by_label("Model on the right").select_option("splitter")
    page.get_by_label("Order of the images").select_option("disagreement")
    expect(names).to_have_text(["img_2", "img_3", "img_1"])


def test_names_and_transcriptions_stay_text(visit, report):
    page = visit(report, tab="images", image="img_3")
    row = page.locator(".shapes tbody tr").first
    expect(row.locator(".words")).to_have_text([HOSTILE, HOSTILE])
    row.focus()
    expect(page.get_by_role("tooltip")).to_contain_text(HOSTILE)
    for tab in ("Plots", "Audit", "Leaderboard"):
        page.get_by_role("link", name=tab, exact=True).click()
        expect(page.locator("[data-tab]:visible")).to_contain_text(HOSTILE_MODEL)
    assert page.locator("img").count() == 0
    policy = page.locator("[http-equiv=Content-Security-Policy]").get_attribute("content")
    assert policy.startswith("default-src 'none'; script-src 'sha256-")


@pytest.mark.parametrize("tab", ["leaderboard", "plots", "audit", "images"])
def test_nothing_is_wider_than_a_phone(visit, report, tab):
    page = visit(report, 360, tab=tab, image="img_3")
    expect(page.locator(f"[data-tab={tab}] :is(td, svg)").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_photographs_go_into_the_page_without_their_folder(visit, words, tmp_path):
    report = write_report(words, tmp_path / "photos.html", "--photos", words / "photos")
    assert "private-folder" not in report.read_text("utf-8")
    page = visit(report, tab="images", image="img_1")
    photo = page.locator(".canvas image").first
    expect(photo).to_have_attribute("width", "2000")
    assert "photographer" not in page.evaluate(
        "href => atob(href.split(',')[1])", photo.get_attribute("href")
    )
    expect(page.locator(".left-out")).to_contain_text(
        "with several: 1.Photographs that could not be read: 1."
    )


def test_a_reader_can_choose_the_photographs_folder(visit, report, words):
    page = visit(report, tab="images", image="img_1")
    page.locator("[name=photos]").set_input_files(words / "photos")
    expect(page.locator(".canvas image").first).to_have_attribute("height", "1000")


def test_the_viewer_shows_the_ledger_and_says_what_it_leaves_out(visit, detectors, tmp_path):
    path = page_file(tmp_path, detectors.board, views(detectors, 30_000))
    page = visit(path, tab="images", model2="loose", score=0, order="name")
    expect(page.locator(".left-out")).to_contain_text("of 400 images are here")
    expect(page.locator(".left-out")).to_contain_text("or less are left out")
    names = page.locator(".images span").all_text_contents()
    assert len(names) > 40
    for name in names[::10]:
        page.locator(".images").get_by_title(name, exact=True).click()
        expect(page.locator(".images [aria-current] span")).to_have_text(name)
        for side, results in enumerate(detectors.results.values()):
            scene, ledger = results["voc07"].scene, results["voc07"].ledger
            rows = np.flatnonzero(scene.gt.image == scene.images.index(name))
            drawn = page.locator(".canvas").nth(side).locator("polygon.gt")
            assert sorted(drawn.evaluate_all(CORNER_AND_OUTCOME)) == sorted(
                [*scene.gt.boxes[row, :2], Outcome(ledger.gt.outcome[row]).label] for row in rows
            )

    page.get_by_role("link", name="Audit").click()
    expect(page.locator(".waterfall a").first).to_be_visible()
    for cause in ("IoU threshold", "poor location", "background", "missed"):
        page.get_by_role("link", name=cause, exact=True).click()
        expect(page.locator(".cause b")).to_have_text(cause)
        expect(page.locator(".shapes .blamed").first).to_be_visible()
        page.go_back()


CORNER_AND_OUTCOME = (
    "all => all.map(each => [each.points[0].x, each.points[0].y, each.parentNode.dataset.outcome])"
)


def test_studies_and_models_that_failed(visit, detectors, tmp_path):
    board = detectors.board | {
        "models": [*detectors.board["models"], "broken"],
        "notices": ["broken: /home/someone/secret project/dump.json, line 3: not JSON."],
    }
    figure = {"name": "mAP", "stated": "81.0", "measured": "79.2", "verdict": "does not reproduce"}
    claim = dict.fromkeys(("benchmark", "model", "protocol", "signature", "source", "remark"), HOSTILE)
    damage = {"name": "crop", "about": HOSTILE, "levels": [0, 20], "values": {"iou": [1, None]}}
    experiment = {"title": HOSTILE, "about": "Made up.", "protocols": ["iou"], "perturbations": [damage]}
    path = page_file(
        tmp_path,
        board,
        [model_view("broken", {}, {}, 1000), *views(detectors, 0)],
        [claim | {"figures": [figure], "verdict": figure["verdict"]}],
        [experiment | {"plot": svg_text(perturbation_plot(experiment))}],
    )
    assert "someone" not in path.read_text("utf-8")
    page = visit(path)
    expect(page.locator(".leaderboard tbody tr").last.locator("td")).to_have_text(["n/a", "n/a"])
    expect(page.locator(".notices li")).to_have_text("broken: …/dump.json, line 3: not JSON.")
    page.get_by_role("link", name="Images").click()
    expect(page.locator(".left-out")).to_contain_text("0 of 400 images are here")
    page.get_by_role("link", name="Published figures").click()
    expect(page.locator(".claims .verdict")).to_have_text("does not reproduce")
    page.get_by_role("link", name="Perturbations").click()
    page.locator("summary", has_text="crop").click()
    expect(page.locator("[data-page=perturbations] td")).to_have_text(["100.00", "–"])
    assert page.locator("img").count() == 0


def test_cropped_words(visit, cli, tmp_path):
    (tmp_path / "gt.txt").write_text('word_1.png, "Tiredness"\nword_2.png, "kills"\n')
    (tmp_path / "read.txt").write_text('word_1.png, "Tiredness"\nword_2.png, "k1lls"\n')
    assert cli("report", tmp_path / "gt.txt", tmp_path / "read.txt", "-o", tmp_path / "page.html").status == 0
    page = visit(tmp_path / "page.html", tab="images")
    expect(page.locator(".tally")).to_have_text(["credit 0.0", "credit 80.0"])
    expect(page.locator(".shapes ins")).to_have_text(["1", "1"])


def test_a_view_fits_its_room_and_gives_up_weak_boxes_before_images(detectors):
    kept = []
    for room in (1_000_000, 100_000, 30_000):
        view = views(detectors, room)[0]
        for_plots = ("curves", "class_curves", "wanted_photos")
        assert len(json.dumps({key: part for key, part in view.items() if key not in for_plots})) <= room
        kept.append((view["images"]["kept"] == 400, view["floor"] is None))
    assert kept == [(True, True), (True, False), (False, False)]


def test_the_page_is_the_same_bytes_every_time(words, report, tmp_path):
    assert write_report(words, tmp_path / "new" / "again.html").read_bytes() == report.read_bytes()


def test_a_view_needs_no_plotting_or_template_library():
    program = (
        "import sys, harness.present.report; sys.exit(bool({'matplotlib', 'jinja2'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("options", "cure"),
    [
        (["--photos", "nowhere"], "not a folder"),
        (["-o", "gt"], "is a folder"),
        (["-o", "gt/gt_img_1.txt"], ".html"),
    ],
)
def test_bad_paths_are_refused_and_nothing_is_overwritten(cli, words, monkeypatch, options, cure):
    monkeypatch.chdir(words)
    run = cli("report", "gt", "whole", *options)
    assert (run.status, cure in run.err) == (2, True)
    assert (words / "gt" / "gt_img_1.txt").read_text() == "\n".join(WORDS["gt"][1])
