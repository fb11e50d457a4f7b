"""The page on a phone, in a narrow window, on paper and by keyboard."""

import pytest
from playwright.sync_api import expect

from .samples import reported, tab, word, write_words

PHONE = {"width": 360, "height": 700, "touch": True}
OVERFLOW = "element => element.scrollWidth - element.clientWidth"


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, *fingers):
    """Moves each finger from its first point to its second, as a touch screen would report it."""
    screen = page.context.new_cdp_session(page)
    for step in range(9):
        points = [
            {"x": x0 + (x1 - x0) * step / 8, "y": y0 + (y1 - y0) * step / 8} for (x0, y0), (x1, y1) in fingers
        ]
        screen.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points}
        )
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def view_of(canvas):
    return [float(number) for number in canvas.get_attribute("viewBox").split()]


def test_nothing_is_wider_than_a_phone(visit, report, objects_report):
    for path, image in ((report, "img_3"), (objects_report, "421")):
        page = visit(path, **PHONE, image=image)
        for name in page.locator(".tabs a").all_text_contents():
            tab(page, name)
            expect(page.locator("[data-tab]:visible :is(td, svg)").first).to_be_visible()
            assert page.evaluate("document.documentElement.scrollWidth") == 360, name


def test_two_fingers_zoom_and_one_scrolls_the_page(visit, report):
    page = visit(report, **PHONE, tab="images", image="img_2")
    canvas = page.locator(".canvas").first
    expect(canvas.locator(".gt")).to_be_visible()
    (x, y), whole = middle(canvas), view_of(canvas)
    swipe(page, ((x - 30, y), (x - 90, y)), ((x + 30, y), (x + 90, y)))
    page.wait_for_function(
        "(width) => document.querySelector('.canvas').viewBox.baseVal.width < width / 2", arg=whole[2]
    )
    assert page.evaluate("visualViewport.scale") == 1
    zoomed = view_of(canvas)
    swipe(page, ((x, y + 50), (x, y - 100)))
    page.wait_for_function("() => scrollY > 100")
    assert view_of(canvas) == zoomed


def test_the_first_tap_after_a_dropdown_explains_a_shape(visit, report):
    page = visit(report, **PHONE, tab="images", image="img_2")
    dropdown = page.get_by_label("Protocol on the left")
    dropdown.focus()
    dropdown.select_option("cleval")
    expect(page.locator(".canvas").first.locator("circle").first).to_be_attached()
    page.touchscreen.tap(*middle(page.locator(".canvas .gt").first))
    expect(page.get_by_role("tooltip")).to_contain_text("of 6 characters")
    expect(page.get_by_role("tooltip")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("width", [360, 700])
def test_long_names_leave_the_credit_in_view(visit, objects_report, width):
    page = visit(objects_report, width, tab="images", image="421", protocol="coco")
    expect(page.locator(".shapes").first).to_contain_text("Parus_major")
    assert [table.evaluate(OVERFLOW) for table in page.locator(".shapes").all()] == [0, 0]


def test_a_label_lies_on_no_other_word(visit, tmp_path):
    lines = [word(10, 200, f"LINE{number}", 20 + 31 * number) for number in range(6)]
    write_words(tmp_path, {"gt": {1: lines}, "found": {1: lines}})
    page = visit(reported(tmp_path / "page.html", tmp_path / "gt", tmp_path / "found", "-piou"), tab="images")
    canvas = page.locator(".canvas").first
    expect(canvas.locator("text")).to_have_count(6)
    heights = [middle(shape)[1] for shape in canvas.locator(".gt").all()]
    for label in canvas.locator("text").all():
        nearest = min(range(6), key=lambda line: abs(heights[line] - middle(label)[1]))
        assert label.text_content() == f"LINE{nearest}"


def test_published_figures_fit_every_width(visit, studies_report):
    page = visit(studies_report, page="reproduction")
    for width in (360, 700, 860, 961, 1024, 1180, 1400):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.locator(".scrolls:visible").evaluate(OVERFLOW) == 0, width


def test_paper_holds_every_column_of_the_leaderboard(visit, wide_report):
    page = visit(wide_report, 680)
    page.pdf()
    page.emulate_media(media="print")
    cells = page.locator(".leaderboard tbody tr").first.locator("td")
    edges = cells.evaluate_all("cells => cells.map(cell => cell.getBoundingClientRect().right)")
    assert (len(edges), max(edges) <= 680) == (12, True)
    assert cells.last.evaluate("cell => getComputedStyle(cell, '::before').content") == '"iou:iou=0.6"'


def test_the_first_column_stays_whole_and_hides_no_focus(visit, wide_report):
    page = visit(wide_report, 500)
    headings = page.locator(".leaderboard thead th")
    headings.last.get_by_role("button").focus()
    for column in reversed(range(1, 12)):
        page.keyboard.press("Shift+Tab")
        first = headings.first.bounding_box()
        assert headings.nth(column).bounding_box()["x"] >= first["x"] + first["width"] - 1

    page.get_by_text("Models that swap places").click()
    swaps = page.get_by_role("group", name="Models that swap places")
    swaps.evaluate("frame => frame.scrollLeft = 150")
    heading, cell = (swaps.locator(f"{part} tr > *").first.bounding_box() for part in ("thead", "tbody"))
    assert heading["x"] == cell["x"] == swaps.bounding_box()["x"]


def test_the_image_list_is_one_stop_for_the_tab_key(visit, cramped_report):
    page = visit(cramped_report, tab="images")
    expect(page.locator(".images a").nth(40)).to_be_attached()
    page.get_by_label("Find").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".images a").nth(1)).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.get_by_label("Previous image")).to_be_focused()
