"""Finding images: by cause, order, name, class, outcome and text."""

from playwright.sync_api import expect

from .samples import outcomes, tab


def test_an_audit_cause_opens_its_image(visit, report):
    page = visit(report)
    tab(page, "Audit")
    page.get_by_label("Model", exact=True).select_option("splitter")
    page.get_by_role("link", name="split", exact=True).first.click()
    expect(page.locator(".image-name")).to_have_text("img_2 1 of 1")
    assert outcomes(page, 0) == ["missed", "false alarm", "false alarm"]
    assert outcomes(page, 1) == ["split"] * 3
    right = page.locator(".canvas").last
    assert (right.locator("circle.held").count(), right.locator("line").count()) == (6, 2)
    right.locator("polygon.gt").hover(position={"x": 40, "y": 30})
    expect(page.get_by_role("tooltip")).to_contain_text("Earns 5 of 6 characters.")
    page.go_back()
    expect(page.locator(".waterfall").first).to_be_visible()


def test_images_sort_by_worst_score_and_by_disagreement(visit, report):
    page = visit(report, tab="images", protocol="cleval", protocol2="iou", order="worst")
    names = page.locator(".images span")
    expect(names).to_have_text(["img_3", "img_2", "img_1"])
    page.get_by_label("Model on the right").select_option("splitter")
    page.get_by_label("Protocol on the right").select_option("iou")
    page.get_by_label("Order of the images").select_option("disagreement")
    expect(names).to_have_text(["img_2", "img_3", "img_1"])


def test_images_are_found_by_id_file_class_and_outcome(visit, objects_report):
    page = visit(objects_report, tab="images", order="name")
    names, find = page.locator(".images span"), page.get_by_label("Find")
    for text, found in {
        "bottle": ["142", "542"],
        "000542.jpg": ["542"],
        "photos/000142.JPG": ["142"],
        "zebra": [],
        "": ["42", "142", "421", "542"],
    }.items():
        find.fill(text)
        expect(names).to_have_text(found)
    page.get_by_role("combobox", name="Class").select_option("bottle")
    for outcome, found in {"missed": ["542"], "duplicate": ["142"], "matched": ["142"]}.items():
        page.get_by_label("Outcome").select_option(outcome)
        expect(names).to_have_text(found)
        expect(page.locator(".panel").first.locator(".picked [data-outcome]")).to_have_text([outcome])


def test_the_exact_id_comes_first(visit, objects_report):
    page = visit(objects_report, tab="images", order="worst", score=0.9, find="421")
    page.get_by_label("Find").fill("42")
    expect(page.locator(".images span")).to_have_count(4)
    expect(page.locator(".image-name")).to_have_text("42 1 of 4")


def test_words_are_found_by_either_text_and_by_outcome(visit, report):
    page = visit(report, tab="images", protocol="cleval-e2e", protocol2="cleval-e2e", order="name")
    for text, found in {
        "market": ["img_2"],
        "harbor": ["img_1"],
        "res_img_3.txt": ["img_3"],
        "": ["img_1", "img_2", "img_3"],
    }.items():
        page.get_by_label("Find").fill(text)
        expect(page.locator(".images span")).to_have_text(found)
    page.get_by_label("Outcome").select_option("misread")
    expect(page.locator(".images span")).to_have_text(["img_1", "img_2"])


def test_find_says_when_an_image_was_left_out(visit, cramped_report):
    page = visit(cramped_report, tab="images", order="name")
    expect(page.locator(".images span").first).to_be_visible()
    held = page.locator(".images span").all_text_contents()
    absent = next(name for name in map(str, range(400)) if name not in held)
    page.get_by_label("Find").fill(absent)
    expect(page.locator(".found")).to_contain_text(
        f"{absent} was scored, but the page had no room for it with tight"
    )


def test_each_protocol_says_what_it_measures(visit, report):
    page = visit(report)
    expect(page.locator(".measures dt")).to_have_text(["iou", "cleval", "cleval-e2e"])
    sentences = page.locator(".measures dd").all_text_contents()
    assert len(set(sentences)) == 3
    assert "IoU" in sentences[0]
