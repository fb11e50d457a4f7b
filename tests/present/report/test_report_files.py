"""The page as a file: what it holds, what it gives away, and where it is written."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from harness.present.report.view import NOT_FOR_THE_PAGE

from .samples import HOSTILE, HOSTILE_MODEL, WORDS, tab, words_report


def test_names_and_transcriptions_stay_text(visit, report):
    page = visit(report, tab="images", image="img_3")
    row = page.locator(".shapes tbody tr").first
    expect(row.locator(".words")).to_have_text([HOSTILE, HOSTILE])
    row.focus()
    expect(page.get_by_role("tooltip")).to_contain_text(HOSTILE)
    for name in ("Plots", "Audit", "Leaderboard"):
        tab(page, name)
        expect(page.locator("[data-tab]:visible")).to_contain_text(HOSTILE_MODEL)
    assert page.locator("img").count() == 0
    policy = page.locator("[http-equiv=Content-Security-Policy]").get_attribute("content")
    assert policy.startswith("default-src 'none'; script-src 'sha256-")


def test_studies_and_models_that_failed(visit, studies_report):
    assert "someone" not in studies_report.read_text("utf-8")
    page = visit(studies_report)
    expect(page.locator(".leaderboard tbody tr").last.locator("td")).to_have_text(["n/a", "n/a"])
    expect(page.locator(".notices li")).to_have_text("broken: …/dump.json, line 3: not JSON.")
    tab(page, "Images")
    expect(page.locator(".left-out")).to_contain_text("0 of 400 images are here")
    page.get_by_role("link", name="Published figures").click()
    expect(page.locator(".claims .verdict")).to_have_text("does not reproduce")
    links = page.locator(".claims a").evaluate_all("links => links.map(link => link.href)")
    assert links == ["https://github.com/clovaai/CLEval", "https://example.org/a_(b)?c=1&d=2"]
    page.get_by_role("link", name="Perturbations").click()
    page.locator("summary", has_text="overlap").click()
    expect(page.locator("[data-page=perturbations] thead th")).to_have_text(["protocol", "intact", "20"])
    expect(page.locator("[data-page=perturbations] td")).to_have_text(["100.00", "–"])
    assert page.locator("img").count() == 0


def test_a_view_fits_its_room_and_gives_up_weak_boxes_before_images(views):
    kept = []
    for room in (1_000_000, 90_000, 30_000):
        view = views(room)[0]
        assert (
            len(json.dumps({key: part for key, part in view.items() if key not in NOT_FOR_THE_PAGE})) <= room
        )
        kept.append((view["images"]["kept"] == 400, view["floor"] is None))
    assert kept == [(True, True), (True, False), (False, False)]


def test_the_page_is_the_same_bytes_every_time(words, report, tmp_path):
    assert words_report(words, tmp_path / "new" / "again.html").read_bytes() == report.read_bytes()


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
