"""Boards beyond one figure a model: several runs, slices, and figures of which less is better."""

from playwright.sync_api import expect

from .samples import choices, reported, tab


def test_several_runs_show_as_their_mean_and_spread(visit, words, tmp_path):
    runs = [f"ours={words / name}" for name in ("whole", "splitter")]
    page = visit(reported(tmp_path / "page.html", words / "gt", *runs, "-piou", "-pcleval"))
    # Under iou the runs score 100 and 57.14.
    expect(page.locator(".leaderboard .score").first).to_have_text("78.57 ± 30.30")
    expect(page.locator("[data-tab=leaderboard]")).to_contain_text("mean ± standard deviation")
    page.locator(".protocol summary").first.click()
    expect(page.locator(".protocol").first).to_contain_text("78.57 ± 30.30")
    for name in ("Plots", "Audit", "Images"):
        tab(page, name)
        expect(page.locator("[data-tab]:visible")).to_contain_text("the first of")


def test_a_slice_has_its_figures_and_opens_its_images(visit, words, tmp_path):
    (tmp_path / "groups.csv").write_text("image,light\nimg_1,day\nimg_2,<night>\nimg_3,day\n")
    arguments = words / "gt", words / "splitter", "-piou", "-pcleval", "--slices", tmp_path / "groups.csv"
    page = visit(reported(tmp_path / "page.html", *arguments))
    tab(page, "Slices")
    table = page.get_by_role("group", name="cleval by light")
    expect(table.get_by_role("row", name="day").locator("td").first).to_have_text("2")
    expect(table.get_by_role("row", name="day").locator(".score")).to_have_text("100.00")
    expect(table.get_by_role("row", name="<night>").locator(".score")).to_have_text("90.91")
    table.get_by_role("link", name="<night>").click()
    expect(page.locator(".images span")).to_have_text(["img_2"])
    assert choices(page)[:2] == ["splitter", "cleval"]
    page.get_by_label("Group").select_option("light: day")
    expect(page.locator(".images span")).to_have_text(["img_1", "img_3"])


def test_the_commonest_misread_characters_are_listed(visit, report):
    rows = visit(report, tab="audit").locator(".characters tbody tr")
    expect(rows).to_have_text(["Elost1", "Tlost1", "Ulost1"])
