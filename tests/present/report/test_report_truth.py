"""The page says nothing untrue: its figures, colours and rows agree with each other and with the ledger."""

from urllib.parse import urlencode

import numpy as np
from playwright.sync_api import expect

from harness.match.ledger import Outcome

from .samples import outcomes, reported, tab

CORNER_AND_OUTCOME = (
    "all => all.map(each => [each.points[0].x, each.points[0].y, each.parentNode.dataset.outcome])"
)


def test_figures_colours_and_rows_follow_the_slider(visit, objects_report):
    page = visit(objects_report, tab="images", image="42")
    left = page.locator(".panel").first
    rows = left.locator(".shapes [data-outcome]")
    expect(left.locator("output")).to_have_text("0.700")
    expect(left.locator(".tally")).to_have_text(
        "F1 0.0 · recall 0.0 · precision 0.0 · 6 predictions under the cut-off"
    )
    assert outcomes(page, 0)[:3] == rows.all_text_contents()[:3] == ["missed"] * 3
    left.locator(".shapes tbody tr").first.focus()
    expect(page.get_by_role("tooltip")).to_contain_text("scores 0.200, under the cut-off")

    page.get_by_label("Cut-off on the left").fill("0.2")
    expect(left.locator(".tally")).to_have_text(
        "F1 22.2 · recall 33.3 · precision 16.7 · 1 prediction under the cut-off"
    )
    assert outcomes(page, 0)[:3] == ["matched", "missed", "missed"]
    assert (rows.count(), rows.last.text_content()) == (8, "matched")
    expect(page.locator(".images [aria-current] small")).to_have_text(["22", "22"])


def test_each_model_has_its_own_cut_off(visit, objects_report):
    page = visit(objects_report, tab="images", model2="shy", image="542")
    expect(page.locator(".cutoff output")).to_have_text(["0.700", "0.350"])
    page.get_by_label("Cut-off on the right").fill("0.4")
    expect(page.locator(".cutoff output")).to_have_text(["0.700", "0.400"])
    expect(page.locator(".tally b")).to_have_text(["F1 66.7", "F1 0.0"])


def test_the_viewer_shows_the_ledger_and_says_what_it_leaves_out(visit, detectors, cramped_report):
    page = visit(cramped_report, tab="images", model2="loose", score=0, score2=0, order="name")
    expect(page.locator(".left-out")).to_contain_text("of 400 images are here")
    expect(page.locator(".left-out")).to_contain_text("or less are left out")
    expect(page.locator(".tally").first).to_contain_text("precision at most")
    names = page.locator(".images span").all_text_contents()
    assert len(names) > 40
    for name in names[:40:10]:
        page.locator(".images").get_by_title(name, exact=True).click()
        expect(page.locator(".images [aria-current] span")).to_have_text(name)
        for side, results in enumerate(detectors.results.values()):
            scene, ledger = results["voc07"].scene, results["voc07"].ledger
            rows = np.flatnonzero(scene.gt.image == scene.images.index(name))
            drawn = page.locator(".canvas").nth(side).locator("polygon.gt")
            assert sorted(drawn.evaluate_all(CORNER_AND_OUTCOME)) == sorted(
                [*scene.gt.boxes[row, :2], Outcome(ledger.gt.outcome[row]).label] for row in rows
            )

    tab(page, "Audit")
    for cause in ("IoU threshold", "poor location", "background", "missed"):
        page.get_by_role("link", name=cause, exact=True).click()
        expect(page.locator(".cause b")).to_have_text(cause)
        expect(page.locator(".shapes .picked").first).to_be_visible()
        page.go_back()


def test_an_audit_gives_each_rules_two_values_and_draws_nothing_for_nothing(visit, objects_report):
    page = visit(objects_report, tab="audit")
    accounts = page.locator("[data-tab=audit]")
    expect(accounts.get_by_role("row", name="AP interpolation")).to_contain_text("ap: area → 101-point")
    expect(accounts.locator("h3", has_text="voc12-devkit")).to_have_text("voc12 → voc12-devkit 0.00 points")
    expect(accounts.locator("h3:has-text('voc12-devkit') + p")).to_contain_text("They agree")
    nothing = accounts.get_by_role("row", name="poor location")
    expect(nothing.locator("td").first).to_have_text("0.00")
    assert nothing.locator(".gain, .loss").count() == 0


def test_a_link_to_what_the_page_lacks_says_so(visit, objects_report):
    page = visit(objects_report)
    for key in ("board", "page", "tab", "model", "model2", "protocol", "cause", "class", "image"):
        page.evaluate("address => location.hash = address", urlencode({"tab": "images", key: f"no {key}"}))
        expect(page.get_by_role("alert")).to_contain_text(f"“no {key}”")
        expect(page.get_by_role("alert").locator("p")).to_have_count(1)
    assert outcomes(page, 0) == []
    page.evaluate("location.hash = 'tab=images'")
    expect(page.locator("#lacking")).to_be_empty()


def test_a_garbled_address_still_opens(visit, report):
    keys = (
        "board",
        "model",
        "protocol",
        "protocol2",
        "order",
        "audit",
        "cause",
        "score",
        "sort",
        "pinned",
        "hide",
    )
    page = visit(report, tab="images", **dict.fromkeys(keys, "constructor"))
    expect(page.locator(".images a")).to_have_count(3)


def test_cropped_words(visit, tmp_path):
    (tmp_path / "gt.txt").write_text('word_1.png, "Tiredness"\nword_2.png, "kills"\n')
    (tmp_path / "read.txt").write_text('word_1.png, "Tiredness"\nword_2.png, "k1lls"\n')
    path = reported(tmp_path / "page.html", tmp_path / "gt.txt", tmp_path / "read.txt", "-pcrw", "-pned")
    page = visit(path, tab="images")
    expect(page.locator(".tally")).to_have_text(["crw 0.0", "ned 80.0"])
    expect(page.locator(".shapes ins")).to_have_text(["1", "1"])


def test_the_slider_stops_at_a_protocols_own_cut_off(visit, objects, tmp_path):
    files = objects / "gt.json", objects / "bold.json"
    path = reported(tmp_path / "page.html", *files, "-pvoc12", "-pvoc12:min_score=0.75")
    page = visit(path, tab="images", image="542", score=0.5)
    expect(page.locator(".cutoff output")).to_have_text(["0.500", "0.750"])
    expect(page.locator(".tally b")).to_have_text(["F1 66.7", "F1 0.0"])
