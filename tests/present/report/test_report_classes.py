"""The view of classes: their table, curves, confusions and losses."""

import json

from playwright.sync_api import expect

import harness

from .samples import LONG_CLASS, reported, tab


def cells(rows):
    return rows.evaluate_all("rows => rows.map(row => [...row.cells].map(cell => cell.textContent))")


def test_the_table_the_curve_and_the_losses_of_a_class(visit, objects_report):
    page = visit(objects_report, tab="classes")
    table = page.locator(".class-table")
    table.get_by_role("button", name="AP", exact=True).click()
    assert cells(table.locator("tr")) == [
        ["class", "objects", "AP", "precision", "recall", "F1", "cut-off"],
        [LONG_CLASS, "1", "100.00", "100.00", "100.00", "100.00", "0.800"],
        ["cat", "3", "60.00", "60.00", "100.00", "75.00", "0.150"],
        ["bottle", "2", "50.00", "100.00", "50.00", "66.67", "0.900"],
        ["dog", "2", "50.00", "100.00", "50.00", "66.67", "0.800"],
    ]
    table.get_by_role("link", name="dog").click()
    expect(page.locator(".class-name")).to_have_text("dog under voc12, at IoU 0.5")
    expect(table.locator("[aria-sort]")).to_have_text("AP")
    expect(page.locator(".class-curve .legend li")).to_have_text(["bold", "shy"])
    plot = page.get_by_role("img", name="Precision against recall")
    grid, line = plot.locator("path").first.bounding_box(), plot.locator(".chosen").bounding_box()
    assert grid["width"] > 350
    assert abs(line["width"] / grid["width"] - 0.5) < 0.05
    expect(page.locator(".class-account")).to_contain_text("gives back to its AP: wrong class +50.00")
    page.locator(".class-account").get_by_role("link", name="missed").click()
    expect(page.locator(".images span")).to_have_text(["42"])

    page.go_back()
    page.locator(".losses").get_by_role("link", name="missed").click()
    expect(page.locator(".images span")).to_have_text(["542"])
    page.get_by_role("link", name="Back to the classes").click()
    expect(page.locator(".matrix")).to_be_visible()


def test_a_cell_of_the_confusion_matrix_opens_its_images(visit, objects_report):
    page = visit(objects_report, tab="classes")
    expect(page.locator(".confusions h3")).to_contain_text("scores from 0.700")
    assert cells(page.locator(".matrix tbody tr")) == [
        ["bottle", "1", "", "", "", "1"],
        ["cat", "", "1", "", "", "2"],
        ["dog", "", "1", "1", "", ""],
        [LONG_CLASS, "", "", "", "1", ""],
        ["background", "1", "", "", "", ""],
    ]
    for cell, image, picked in (
        ("dog taken for cat", "42", ["missed", "wrong class"]),
        ("cat, not found", "42", ["missed", "missed"]),
        ("background taken for bottle", "142", ["duplicate"]),
        ("cat, found", "542", ["matched"]),
    ):
        page.get_by_title(cell).get_by_role("link").click()
        expect(page.locator(".image-name")).to_have_text(f"{image} 1 of 1")
        expect(page.locator(".panel").first.locator(".picked [data-outcome]")).to_have_text(picked)
        page.go_back()


def test_a_wrong_class_box_is_labelled_and_found_as_one(visit, objects_report):
    page = visit(objects_report, tab="images", outcome="wrong class")
    expect(page.locator(".images span")).to_have_text(["42"])
    expect(page.locator(".canvas").first.get_by_text("cat 0.90, wrong class")).to_be_visible()


def test_among_many_classes_the_matrix_has_those_confused_with_the_chosen_one(visit, tmp_path):
    boxes = [
        {"image_id": 1, "category_id": number, "bbox": [50 * number, 0, 40, 40]} for number in range(1, 61)
    ]
    truth = {
        "images": [{"id": 1}],
        "categories": [{"id": number, "name": f"class {number}"} for number in range(1, 61)],
        "annotations": [box | {"id": number} for number, box in enumerate(boxes, 1)],
    }
    found = [box | {"score": 0.9} for box in boxes]
    found[-1]["category_id"] = 50
    for name, content in (("gt", truth), ("found", found)):
        (tmp_path / f"{name}.json").write_text(json.dumps(content))
    page = visit(reported(tmp_path / "page.html", tmp_path / "gt.json", tmp_path / "found.json", "-pvoc12"))
    tab(page, "Classes")
    page.get_by_label("Class", exact=True).select_option("class 40")
    expect(page.locator(".matrix tbody .chosen")).to_have_text("class 40")
    expect(page.locator(".class-table .chosen")).to_be_in_viewport()
    expect(page.locator(".matrix tbody tr")).to_have_count(25)
    expect(page.get_by_title("class 60 taken for class 50")).to_have_text("1")


def test_the_matrix_names_its_classes_as_python_does(visit, tmp_path):
    labels = ["background", "<b>", "10", "2"]
    record = {"boxes": [[20 * at, 0, 20 * at + 10, 10] for at in range(4)], "labels": labels}
    made = harness.report([record], {"one": [record | {"scores": [1] * 4}]}, "voc12", tmp_path / "page.html")
    names = list(made.leaderboard.results["one"]["voc12"].confusion)
    expect(visit(tmp_path / "page.html", tab="classes").locator(".matrix thead th")).to_have_text(names)
