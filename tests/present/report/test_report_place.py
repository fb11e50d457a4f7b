"""The page keeps the reader's place: in links, across tabs and in the history."""

from playwright.sync_api import expect

from .samples import HOSTILE_MODEL, choices, tab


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


def test_a_view_is_restored_from_its_address(visit, report):
    page = visit(report, tab="images")
    page.get_by_label("Protocol on the left").select_option("cleval-e2e")
    page.get_by_label("Model on the right").select_option("splitter")
    page.get_by_label("Order of the images").select_option("name")
    expect(page.locator(".image-name")).to_have_text("img_1 1 of 3")
    page.get_by_label("labels").click()
    expect(page.locator(".canvas text").first).to_be_hidden()
    page.keyboard.press("ArrowRight")
    page.wait_for_url("**image=img_2*")

    other = visit(report)
    other.goto(page.url)
    other.reload()
    expect(other.locator(".image-name")).to_have_text("img_2 2 of 3")
    expect(other.get_by_label("labels")).not_to_be_checked()
    # A second model starts under the protocol of the first.
    assert choices(other) == [HOSTILE_MODEL, "cleval-e2e", "splitter", "cleval-e2e"]
    expect(other.locator(".shapes del")).to_have_text(["ET"])


def test_back_lands_where_the_reader_was(visit, wide_report):
    page = visit(wide_report)
    page.get_by_text("Models that swap places").click()
    link = page.locator("[data-images]").nth(40)
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    link.click()
    expect(page.locator(".image-name")).to_be_in_viewport()
    page.go_back()
    expect(link).to_be_in_viewport()
    assert page.evaluate("scrollY") == place > 1000


def test_tabs_keep_the_sort_and_both_sides(visit, report):
    page = visit(report, tab="images", sort="0:-2", model2="splitter", protocol2="cleval-e2e", image="img_2")
    tab(page, "Audit")
    tab(page, "Leaderboard")
    expect(page.locator("[aria-sort=descending]")).to_have_text("cleval")
    tab(page, "Images")
    expect(page.locator(".image-name")).to_contain_text("img_2")
    assert choices(page) == [HOSTILE_MODEL, "iou", "splitter", "cleval-e2e"]


def test_a_link_brings_its_sorted_column_into_view(visit, wide_report):
    page = visit(wide_report, 700, sort="0:-12")
    expect(page.locator("[aria-sort] button")).to_be_in_viewport(ratio=1)


def test_another_model_starts_at_the_top_of_its_list(visit, report):
    page = visit(report, tab="images", order="worst", protocol="cleval")
    expect(page.locator(".image-name")).to_have_text("img_3 1 of 3")
    page.get_by_label("Model on the left").select_option("splitter")
    expect(page.locator(".image-name")).to_have_text("img_2 1 of 3")
    # An image that the reader chose stays in view, ahead of the new order.
    page.keyboard.press("ArrowRight")
    expect(page.locator(".image-name")).to_have_text("img_1 2 of 3")
    page.get_by_label("Model on the left").select_option(HOSTILE_MODEL)
    expect(page.locator(".image-name")).to_have_text("img_1 1 of 3")
    expect(page.locator(".images span")).to_have_text(["img_1", "img_3", "img_2"])


def test_the_arrows_change_the_image_after_a_dropdown(visit, report):
    page = visit(report, tab="images", order="name")
    dropdown = page.get_by_label("Protocol on the left")
    dropdown.focus()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".centres-key")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".image-name")).to_have_text("img_2 2 of 3")
    expect(dropdown).to_have_value("cleval")
