"""One made-up scene with awkward names and texts, written in every format: the same score, or a refusal."""

import csv
import io
import json
import random

import pandas as pd
import pytest
from object_writers import DUMP_WRITERS, TRUTH_WRITERS
from read_samples import HEIGHT, WIDTH, grouped, line, points, quoted, sides, voc_xml, xywh, yolo

import harness

SIZES = {"image_sizes": f"{WIDTH}x{HEIGHT}"}
IMAGES = ["7", "10", "2", "img_1", "a.b", "2020-01-05", "cat", "0", "1"]
CLASSES = ["cat", "k", "K", "30", "50", "1", "0", "fire door", "limit 30", "a,b", 'x"y', "no"]
TEXTS = ["2019", "7", "1", "0.98", "12.50", "12,50", "7,250", "1,000,000", "May 1, 2020", "12,05,2020"]
TEXTS += [
    "$5,50",
    '"ECO',
    'BEST"',
    '"SALE"',
    "OPEN",
    "a b",
    "3,5 kg",
    "No. 5, 6",
    "0,5",
    ",",
    "1,2,3",
    "10 20",
]


def boxes(rng, images):
    for image in images:
        for cell in rng.sample(range(16), rng.randint(1, 4)):
            left, top = cell % 4 * 128 + rng.randrange(20), cell // 4 * 64 + rng.randrange(10)
            yield image, [left, top, left + rng.randrange(40, 100), top + rng.randrange(20, 50)]


def scene(seed, labels):
    """Few labels in a scene, so that a whole file can be of digits or dates. Scores are often tied."""
    rng = random.Random(seed)
    labels = rng.sample(labels, rng.randint(1, 3))
    truth = [
        (image, rng.choice(labels), box) for image, box in boxes(rng, rng.sample(IMAGES, rng.randint(1, 4)))
    ]
    pred = [
        (
            image,
            label if rng.random() < 0.8 else rng.choice(labels),
            rng.choice([0.5, 0.5, 0.75, 0.98, 1.0]),
            box,
        )
        for image, label, box in truth
        if rng.random() < 0.9
    ]
    pred += [(image, rng.choice(labels), 0.5, [440, 200, 500, 250]) for image, *_ in truth[:1]]
    return labels, truth, sorted(pred, key=lambda row: row[0], reverse=True)


def per_image(name, rows, write):
    return {name.format(image): "".join(write(*row) for row in own) for image, own in grouped(rows)}


def table(header, rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header.split(), *rows])
    return text.getvalue()


def records(rows, key):
    names = [key, "scores", "boxes"] if len(rows[0]) == 4 else [key, "boxes"]
    return {
        image: dict(zip(names, map(list, zip(*own, strict=True)), strict=True))
        for image, own in grouped(rows)
    }


def outcomes(folder, truths, dumps, protocol):
    """The figure for each pair of ways to write the two sides; None for a refusal."""
    found = {}
    for gt_name, gt in truths.items():
        for pred_name, pred in dumps.items():
            paths = sides(folder / gt_name / pred_name, gt | pred)
            try:
                found[gt_name, pred_name] = harness.score(*paths, protocol, **SIZES).value
            except harness.InputError:
                found[gt_name, pred_name] = None
    return found


def assert_same_or_refused(found, expected):
    assert {
        ways: value for ways, value in found.items() if value not in (None, pytest.approx(expected))
    } == {}
    assert set(found.values()) != {None}


@pytest.mark.parametrize("seed", range(25))
def test_objects(seed, tmp_path):
    classes, truth, pred = scene(seed, CLASSES)
    index, names = classes.index, "\n".join(classes)
    # COCO ranks tied scores by id, so the ids go in the names' order.
    images = [row[0] for row in harness.score(records(truth, "labels"), {}, "voc12").per_image.itertuples()]
    data_set = {
        "images": [{"id": k + 1, "file_name": f"val/{image}.jpg"} for k, image in enumerate(images)],
        "categories": [{"id": k + 1, "name": name} for k, name in enumerate(classes)],
        "annotations": [
            {"image_id": images.index(i) + 1, "category_id": index(c) + 1, "bbox": xywh(*b)}
            for i, c, b in truth
        ],
    }
    truths = {
        "voc": {f"gt/{i}.xml": voc_xml([(c, *b) for c, b in own]) for i, own in grouped(truth)},
        "lines": per_image("gt/{}.txt", truth, lambda c, b: line(c, *b)),
        "yolo": per_image("gt/{}.txt", truth, lambda c, b: line(index(c), *yolo(*b)))
        | {"gt/classes.txt": names},
        "coco": {"gt.json": json.dumps(data_set)},
        "csv": {
            "gt.csv": table("image class xmin ymin xmax ymax", [(f"{i}.jpg", c, *b) for i, c, b in truth])
        },
    }
    results = [
        {"image_id": int(i) if i.isdecimal() else i, "file_name": f"{i}.jpg"}
        | {"category_id": index(c) + 1, "bbox": xywh(*b), "score": s}
        for i, c, s, b in pred
    ]
    rows = [(f"{i}.jpg", *b, s, index(c), c) for i, c, s, b in pred]
    listed = {"pred/classes.txt": names}
    dumps = {
        "lines": per_image("pred/{}.txt", pred, lambda c, s, b: line(c, s, *b)),
        "score last": per_image("pred/{}.txt", pred, lambda c, s, b: line(c, *b, s)),
        "fractions": per_image("pred/{}.txt", pred, lambda c, s, b: line(index(c), s, *yolo(*b))) | listed,
        "save_txt": per_image("pred/{}.txt", pred, lambda c, s, b: line(index(c), *yolo(*b), s)) | listed,
        "ultralytics": {"pred/predictions.json": json.dumps(results)} | listed,
        "csv": {"pred.csv": table("image xmin ymin xmax ymax confidence class name", rows)},
        "tsv": {"pred.tsv": table("image xmin ymin xmax ymax confidence class name", rows, delimiter="\t")},
    }
    expected = harness.score(records(truth, "labels"), records(pred, "labels"), "voc12").value
    found = outcomes(tmp_path, truths, dumps, "voc12")
    for more in (
        ({name: write(truth, classes) for name, write in TRUTH_WRITERS.items()}, {"csv": dumps["csv"]}),
        ({"voc": truths["voc"]}, {name: write(pred, classes) for name, write in DUMP_WRITERS.items()}),
    ):
        found |= outcomes(tmp_path, *more, "voc12")
    frame = pd.DataFrame(rows, columns="image xmin ymin xmax ymax confidence class name".split())  # noqa: SIM905
    found["memory"] = harness.score(data_set, frame, "voc12").value
    assert_same_or_refused(found, expected)
    assert None not in [found[gt, pred] for gt in ("voc", "coco", "csv") for pred in ("csv", "save_txt")]


@pytest.mark.parametrize("seed", range(60))
def test_text(seed, tmp_path):
    _, truth, pred = scene(seed, TEXTS)
    if {text for _, text, _ in truth} in ({"1"}, {","}):  # Those would be taken for placeholders.
        truth.append(("z", "OPEN", [0, 0, 40, 10]))

    def quad(box):
        return [box[k] for k in (0, 1, 2, 1, 2, 3, 0, 3)]

    def polygon(box):
        middle = (box[0] + box[2]) // 2
        return [*box[:2], middle, box[1], *quad(box)[2:6], middle, box[3], *quad(box)[6:]]

    def icdar(text):
        return quoted(text) if text.startswith('"') else text

    def lines(name, rows, fields, separator=","):
        return per_image(name, rows, lambda *row: line(*fields(*row), separator=separator))

    truths = {
        "quads": lines("gt/gt_{}.txt", truth, lambda t, b: [*quad(b), icdar(t)]),
        "rectangles": lines("gt/gt_{}.txt", truth, lambda t, b: [*b, icdar(t)]),
        "polygons": lines("gt/gt_{}.txt", truth, lambda t, b: [*polygon(b), icdar(t)]),
    }
    rows = [(f"{i}.jpg", *b, s, t) for i, t, s, b in pred]
    shapes = [(i, {"transcription": t, "points": points(quad(b)), "score": s}) for i, t, s, b in pred]
    dumps = {
        "text": lines("pred/res_{}.txt", pred, lambda t, s, b: [*quad(b), icdar(t)]),
        "score first": lines("pred/res_{}.txt", pred, lambda t, s, b: [*quad(b), s, icdar(t)]),
        "score last": lines("pred/res_{}.txt", pred, lambda t, s, b: [*quad(b), icdar(t), s]),
        "rectangles": lines("pred/{}.txt", pred, lambda t, s, b: [*b, icdar(t)]),
        "scored rectangles": lines("pred/{}.txt", pred, lambda t, s, b: [*b, s, icdar(t)]),
        "polygons": lines("pred/{}.txt", pred, lambda t, s, b: [*polygon(b), icdar(t)]),
        "scored polygons": lines("pred/{}.txt", pred, lambda t, s, b: [*polygon(b), s, icdar(t)]),
        "polygons, score last": lines("pred/{}.txt", pred, lambda t, s, b: [*polygon(b), icdar(t), s]),
        "spaces": lines("pred/{}.txt", pred, lambda t, s, b: [*quad(b), icdar(t)], " "),
        "csv": {"pred.csv": table("image x1 y1 x2 y2 score text", rows)},
        "tsv": {"pred.tsv": table("image x1 y1 x2 y2 score text", rows, delimiter="\t")},
        "raw tsv": {
            "pred.tsv": "".join(
                line(*r, separator="\t")
                for r in [(["image", "x1", "y1", "x2", "y2", "score", "text"]), *rows]
            )
        },
        "paddleocr": {
            "pred.txt": "".join(f"{i}.jpg\t{json.dumps([s for (s,) in own])}\n" for i, own in grouped(shapes))
        },
    }
    expected = harness.score(records(truth, "texts"), records(pred, "texts"), "iou-crw").value
    assert_same_or_refused(outcomes(tmp_path, truths, dumps, "iou-crw"), expected)
