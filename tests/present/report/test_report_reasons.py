"""The reason shown for a shape is the ledger's."""

import re
from collections import Counter
from pathlib import Path

from playwright.sync_api import expect

import harness

from .samples import reported, word, write_words

CROWDED = Path(__file__).parents[2] / "data" / "made-up" / "quad"
TOOLTIPS = """(panel) => [...panel.querySelectorAll(".canvas [data-outcome]")].map((shape) => {
    shape.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    return document.querySelector(".tooltip .reason").textContent;
})"""


def assert_the_page_gives_the_reasons_of(page, result, images):
    table = result.per_shape
    for image in images:
        page.evaluate(
            "address => location.hash = address",
            f"tab=images&score=0&protocol={result.protocol.name}&image={image}",
        )
        expect(page.locator(".image-name")).to_have_text(re.compile(f"^{image} "))
        expect(page.get_by_label("Protocol on the left")).to_have_value(result.protocol.name)
        shown = [
            text.partition(" It is a hit at")[0] for text in page.locator(".panel").first.evaluate(TOOLTIPS)
        ]
        assert Counter(shown) == Counter(table.why[table.image == image]), (result.protocol.name, image)


def test_the_page_gives_the_ledgers_reasons_for_text(visit, tmp_path):
    files, protocols = (
        (CROWDED / "gt.zip", CROWDED / "pred.zip"),
        ["iou-ned", "deteval", "tedeval", "cleval-e2e", "popeval"],
    )
    page = visit(reported(tmp_path / "page.html", *files, *(f"-p{name}" for name in protocols)))
    for name in protocols:
        result = harness.score(*files, name)
        assert_the_page_gives_the_reasons_of(page, result, result.scene.images[:2])


def test_the_page_gives_the_ledgers_reasons_for_objects(visit, objects, objects_report):
    result = harness.score(objects / "gt.json", objects / "bold.json", "coco")
    assert_the_page_gives_the_reasons_of(visit(objects_report), result, result.scene.images)


def test_a_reason_can_speak_of_a_prediction_that_the_page_leaves_out(visit, detectors, cramped_report):
    table = detectors.results["loose"]["voc07"].per_shape
    weak = table.score.reindex(table.partner).to_numpy() < 0.15
    page = visit(cramped_report, tab="images", model="loose", model2="loose", order="name")
    expect(page.locator(".images span").first).to_be_visible()
    held = page.locator(".images span").all_text_contents()
    endings = set()
    for missed in table[weak & (table.outcome == "missed") & table.image.isin(held)].itertuples():
        page.get_by_label("Find").fill(missed.image)
        expect(page.locator(".image-name")).to_have_text(re.compile(f"^{missed.image} "))
        [said] = (
            each for each in page.locator(".panel").first.evaluate(TOOLTIPS) if each.startswith(missed.why)
        )
        endings.add(said.removeprefix(missed.why))
    # One that stands behind an audit is in the page, however weak.
    assert all("under the cut-off" in ending for ending in endings)
    assert " That prediction is under the cut-off, and not in this page." in endings


def test_a_word_that_a_lexicon_changed_is_shown_both_ways(visit, tmp_path):
    write_words(tmp_path, {"gt": {1: [word(10, 90, "1st")]}, "read": {1: [word(10, 90, "1st")]}})
    (tmp_path / "words.txt").write_text("1SX\n")
    lexicon = "--lexicon", f"weak={tmp_path / 'words.txt'}"
    page = visit(
        reported(tmp_path / "page.html", tmp_path / "gt", tmp_path / "read", "-piou-crw", *lexicon),
        tab="images",
    )
    row = page.locator(".shapes tbody tr").first
    expect(row.locator("td")).to_have_text(["misread", "1st", "1SX (written “1st”)", "R 0 / 1"])
    row.focus()
    expect(page.get_by_role("tooltip")).to_contain_text("“1st” and “1SX” differ")
