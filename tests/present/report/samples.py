"""Made-up words and boxes, and pages of them."""

import json

import numpy as np
from PIL import Image

from harness.cli import main
from harness.present.report import render_report

HOSTILE = "</script><img onerror=alert(1) src=x>"
HOSTILE_MODEL = "</script><img onerror>"


def word(left, right, text, top=20):
    return f"{left},{top},{right},{top},{right},{top + 30},{left},{top + 30},{text}"


WORDS = {
    "gt": {
        1: [word(10, 130, "HARBOUR"), word(10, 90, "###", 100)],
        2: [word(10, 130, "MARKET")],
        3: [word(10, 390, HOSTILE)],
    },
    # Under iou the first is ahead, and under cleval the second.
    "whole": {1: [word(10, 90, "HARBOR")], 2: [word(10, 90, "MARK")], 3: [word(10, 260, HOSTILE)]},
    "splitter": {
        1: [word(10, 130, "HARBOUR")],
        2: [word(10, 70, "MAR"), word(70, 130, "KET")],
        3: [word(10, 390, HOSTILE)],
    },
}

LONG_CLASS = "Parus_major_" * 8
CLASSES = ["bottle", "cat", "dog", LONG_CLASS]
# By image: the class and the left edge of each box, and a prediction's score.
OBJECTS = {
    42: [("cat", 10), ("cat", 110), ("dog", 210)],
    142: [("bottle", 10)],
    421: [("dog", 10), (LONG_CLASS, 110)],
    542: [("cat", 10), ("bottle", 110)],
}
FOUND = {
    42: [
        ("cat", 10, 0.2),
        ("cat", 110, 0.15),
        ("cat", 210, 0.9),
        *(("dog", left, 0.3) for left in (310, 320, 330, 340)),
    ],
    142: [("bottle", 10, 0.9), ("bottle", 12, 0.85), ("cat", 310, 0.3)],
    421: [("dog", 10, 0.8), (LONG_CLASS, 110, 0.8)],
    542: [("cat", 10, 0.7)],
}


def write_words(folder, sides):
    for name, images in sides.items():
        (folder / name).mkdir()
        for image, lines in images.items():
            (folder / name / f"{'gt' if name == 'gt' else 'res'}_img_{image}.txt").write_text(
                "\n".join(lines)
            )
    return folder


def write_objects(folder):
    """gt.json; bold.json; and shy.json, with the same boxes at half the scores."""

    def box(image, name, left):
        return {"image_id": image, "category_id": CLASSES.index(name) + 1, "bbox": [left, 40, 80, 80]}

    boxes = [box(image, *each) for image, objects in OBJECTS.items() for each in objects]
    truth = {
        "images": [
            {"id": image, "file_name": f"{image:06}.jpg", "width": 500, "height": 250} for image in OBJECTS
        ],
        "categories": [{"id": number, "name": name} for number, name in enumerate(CLASSES, 1)],
        "annotations": [each | {"id": number} for number, each in enumerate(boxes, 1)],
    }
    (folder / "gt.json").write_text(json.dumps(truth))
    for model, boldness in (("bold", 1), ("shy", 0.5)):
        dump = [
            box(image, *each) | {"score": boldness * score}
            for image in FOUND
            for *each, score in FOUND[image]
        ]
        (folder / f"{model}.json").write_text(json.dumps(dump))
    return folder


ORIENTATION, ARTIST = 0x0112, 0x013B
RED, BLUE, GREY, WHITE = (255, 0, 0), (0, 0, 255), (128, 128, 128), (255, 255, 255)


def notes(**tags):
    camera = Image.Exif()
    camera.update(
        {{"orientation": ORIENTATION, "artist": ARTIST}[name]: value for name, value in tags.items()}
    )
    return camera


def write_photos(folder):
    """Of the made-up objects, whose images are stated to be 500 by 250."""
    halves = Image.new("RGB", (500, 250), RED)
    halves.paste(BLUE, (250, 0, 500, 250))
    # The first was labelled as stored, and the second as a viewer turns it.
    halves.save(folder / "000042.jpg", exif=notes(orientation=6))
    halves.transpose(Image.Transpose.ROTATE_90).save(folder / "000142.jpg", exif=notes(orientation=6))
    deep = np.full((250, 500), 2**15, np.uint16)
    deep[:, 250:] = 2**16 - 1
    Image.fromarray(deep).save(folder / "000421.png")
    clear = halves.convert("RGBA")
    clear.paste((0, 0, 0, 0), (250, 0, 500, 250))
    clear.save(folder / "000542.png")
    return folder


def reported(output, *arguments):
    assert main(["report", *map(str, arguments), "-o", str(output)]) == 0
    return output


def words_report(words, output, *more):
    dumps = [f"{HOSTILE_MODEL}={words / 'whole'}", words / "splitter"]
    return reported(output, words / "gt", *dumps, "-piou", "-pcleval", "-pcleval-e2e", *more)


def page_file(folder, board, models, *studies):
    section = {"board": board, "models": models, "photos": None, "plots": {}}
    (folder / "page.html").write_text(render_report("Made up", [section], *studies), "utf-8")
    return folder / "page.html"


def outcomes(page, side):
    shapes = page.locator(".canvas").nth(side).locator("[data-outcome]")
    return shapes.evaluate_all("shapes => shapes.map(shape => shape.dataset.outcome)")


def choices(page):
    return [select.input_value() for select in page.locator(".panel select").all()]


def tab(page, name):
    page.locator(".tabs:visible").get_by_role("link", name=name).click()
    page.locator(f"[data-tab={name.lower()}]:visible").wait_for()
