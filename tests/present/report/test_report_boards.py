"""Boards beyond one figure a model: several runs, slices, and figures of which less is better."""

from playwright.sync_api import expect

from .samples import HOSTILE, choices, outcomes, reported, tab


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
    page.get_by_text("Every figure").last.click()
    every = page.get_by_role("group", name="Every figure by light").last
    expect(every.get_by_role("row", name="<night>").locator(".score").last).to_have_text("90.91")
    table.get_by_role("link", name="<night>").click()
    expect(page.locator(".images span")).to_have_text(["img_2"])
    assert choices(page)[:2] == ["splitter", "cleval"]
    page.get_by_label("Group").select_option("light: day")
    expect(page.locator(".images span")).to_have_text(["img_1", "img_3"])


def test_the_commonest_misread_characters_are_listed(visit, report):
    rows = visit(report, tab="audit").locator(".characters tbody tr")
    expect(rows).to_have_text(["Elost1", "Tlost1", "Ulost1"])


def test_less_is_better_for_an_error_rate_in_every_view(visit, words, tmp_path):
    (tmp_path / "plain").mkdir()
    for image, text in enumerate(("HARBOUR", "market", HOSTILE), 1):
        (tmp_path / "plain" / f"img_{image}.txt").write_text(text)
    dumps = [f"{path.name}={path}" for path in (words / "whole", words / "splitter", tmp_path / "plain")]
    page = visit(reported(tmp_path / "page.html", words / "gt", *dumps, "-pcer", "-pcer:case=fold"))
    models = page.locator(".leaderboard tbody th")
    expect(models).to_have_text(["splitter", "whole", "plain"])
    expect(page.locator("[data-tab=leaderboard]")).to_contain_text(
        "Lower is better under cer, cer:case=fold."
    )
    page.locator(".leaderboard").get_by_role("button", name="cer:case=fold").click()
    expect(models).to_have_text(["plain", "splitter", "whole"])

    tab(page, "Audit")
    page.get_by_label("Model", exact=True).select_option("plain")
    cause = page.get_by_role("row", name="letter case")
    expect(cause.locator("td").first).to_have_text("−12.00")
    expect(cause.locator(".gain")).to_be_visible()
    tab(page, "Images")
    page.get_by_label("Order of the images").select_option("worst")
    expect(page.locator(".images a").first.locator("> *")).to_have_text(["img_2", "100", "0"])
    expect(page.locator(".tally")).to_have_text(["cer 100.0", "cer 0.0"])
    assert outcomes(page, 0) == ["misread"]
