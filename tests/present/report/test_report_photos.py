"""Photographs under the shapes: put into the page, or read from the reader's folder."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from .samples import BLUE, GREY, RED, WHITE, notes, reported, words_report, write_photos


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    return write_photos(tmp_path_factory.mktemp("photos"))


def colours_at_the_sides(page):
    """As the screen shows them, near the bottom corners of the left photograph."""
    photo = page.locator(".canvas image").first
    photo.evaluate("photo => { photo.style.opacity = 1; return photo.decode() }")
    pixels = np.array(Image.open(io.BytesIO(photo.screenshot())).convert("RGB"))
    return [pixels[-20, column].tolist() for column in (20, -20)]


@pytest.mark.parametrize("embedded", [True, False])
def test_photographs_look_as_they_did_to_the_labeller(
    visit, objects, objects_report, photos, tmp_path, embedded
):
    path = objects_report
    if embedded:
        path = reported(
            tmp_path / "page.html", objects / "gt.json", objects / "bold.json", "--photos", photos
        )
    page = visit(path, tab="images", order="name")
    if not embedded:
        page.locator("[name=photos]").set_input_files(photos)
        expect(page.locator(".photo-note")).to_have_text("The folder has a photograph for 4 of 4 images.")
    for name, colours in {
        "42": (RED, BLUE),
        "142": (RED, BLUE),
        "421": (GREY, WHITE),
        "542": (RED, WHITE),
    }.items():
        page.locator(".images").get_by_title(name, exact=True).click()
        expect(page.locator(".images [aria-current] span")).to_have_text(name)
        assert np.abs(np.subtract(colours_at_the_sides(page), colours)).max() < 12, name
        expect(page.locator(".photo-note")).not_to_contain_text("stretched")


def test_photographs_go_into_the_page_without_their_folder_or_notes(visit, words, tmp_path):
    folder = tmp_path / "private-photos"
    folder.mkdir()
    Image.new("RGB", (2000, 1000), "teal").save(folder / "IMG_1.JPG", exif=notes(artist="the photographer"))
    (folder / "img_2.png").write_text("not a picture")
    report = words_report(words, tmp_path / "photos.html", "--photos", folder)
    assert "private-" not in report.read_text("utf-8")
    page = visit(report, tab="images", image="img_1")
    photo = page.locator(".canvas image").first
    expect(photo).to_have_attribute("width", "2000")
    assert "photographer" not in page.evaluate(
        "href => atob(href.split(',')[1])", photo.get_attribute("href")
    )
    expect(page.locator(".left-out")).to_contain_text(
        "with several: 1.Photographs that could not be read: 1."
    )


def test_a_folder_that_fits_no_image_is_said_to(visit, report, photos):
    page = visit(report, tab="images")
    page.locator("[name=photos]").set_input_files(photos)
    expect(page.locator(".photo-note")).to_contain_text("No photograph in the folder fits an image")
    expect(page.locator(".photo-note")).to_contain_text("such as “img_1”")
