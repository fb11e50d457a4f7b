"""The main path in Firefox, through Mozilla's own driver."""

import io
import shutil

import pytest
from conftest import unavailable
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from PIL import Image

from .samples import BLUE, RED, reported, write_photos


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("firefox")
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        unavailable("firefox-esr is not on PATH")
    # With port 0 it picks a free one.
    driver = Marionette(
        bin=path, headless=True, port=0, workspace=str(tmp_path), gecko_log=str(tmp_path / "log")
    )
    driver.start_session()
    driver.timeout.implicit = 15
    yield driver
    driver.cleanup()


def test_from_the_leaderboard_to_a_shapes_credit(firefox, report):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def shows(selector, text):
        read = "return document.querySelector(arguments[0])?.textContent ?? ''"
        Wait(firefox, 15).until(
            lambda _: text in firefox.execute_script(read, [selector]), message=f"{selector}: {text}"
        )

    firefox.set_window_rect(width=1300, height=900)
    firefox.navigate(report.as_uri())
    find(".leaderboard th:nth-child(3) button").click()
    shows(".leaderboard tbody th", "splitter")
    find("[data-shows=plots]").click()
    assert find(".plot svg").rect["width"] > 500
    find("[data-shows=audit]").click()
    find("[data-tab=audit] option[value=splitter]").click()
    firefox.find_element(By.LINK_TEXT, "split").click()
    shows(".image-name", "img_2 1 of 1")
    shape = find(".panel:nth-child(2) polygon.gt")
    assert shape.rect["width"] > 100
    firefox.actions.sequence("pointer", "mouse").pointer_move(-40, 5, origin=shape).perform()
    shows(".tooltip", "Earns 5 of 6 characters.")
    firefox.find_element(By.LINK_TEXT, "All images").click()
    shows(".image-name", "img_2 1 of 3")
    find("[name=protocol]").send_keys(Keys.ARROW_RIGHT)
    shows(".image-name", "2 of 3")
    assert find("[name=protocol]").get_property("value") == "iou"
    firefox.go_back()
    shows(".image-name", "img_2 1 of 1")


@pytest.mark.parametrize("image", [42, 142])
def test_a_turned_photograph_lies_as_it_was_labelled(firefox, objects, tmp_path, image):
    path = reported(
        tmp_path / "page.html", objects / "gt.json", objects / "bold.json", "--photos", write_photos(tmp_path)
    )
    firefox.navigate(f"{path.as_uri()}#tab=images&image={image}&hide=gt,pred,labels")
    photo = firefox.find_element(By.CSS_SELECTOR, ".canvas image")
    firefox.execute_script("arguments[0].style.opacity = 1; return arguments[0].decode()", [photo])
    seen = Image.open(io.BytesIO(firefox.screenshot(photo, format="binary"))).convert("RGB")
    corners = [seen.getpixel((x, seen.height - 20)) for x in (20, seen.width - 20)]
    assert corners == [pytest.approx(RED, abs=12), pytest.approx(BLUE, abs=12)]
