"""A score near zero names the mistake that would lift it, and stays as it is."""

import numpy as np
import pytest

import harness


def scene(images=40):
    random = np.random.default_rng(0)
    low = random.integers(0, 900, (images, 3, 2))
    boxes = np.concatenate([low, low + random.integers(40, 90, low.shape)], axis=2).astype(float)
    return [{"boxes": each, "labels": np.arange(3), "texts": ["Open", "Sale", "Exit"]} for each in boxes]


def notice(protocol, gt=None, pred=None, **changes):
    pred = [
        record | {"scores": [0.9, 0.8, 0.7]} | {key: change(record[key]) for key, change in changes.items()}
        for record in pred or scene()
    ]
    result = harness.score(gt or scene(), dict(enumerate(pred)), protocol)
    assert result.value < 0.1
    return result.notices[-1]


@pytest.mark.parametrize("protocol", ["voc12", "coco", "iou", "cleval"])
def test_y_before_x(protocol):
    assert "y,x order, it would be 100.00" in notice(protocol, boxes=lambda boxes: boxes[:, [1, 0, 3, 2]])


def test_width_and_height_that_pass_for_corners():
    gt = [record | {"boxes": record["boxes"] / 20 + [0, 0, 50, 50]} for record in scene()]
    said = notice("voc12:iou=0.9", gt, gt, boxes=lambda boxes: boxes @ (np.eye(4) - np.eye(4, k=2)))
    assert "width and height, it would be 100.00: pass --pred-box xywh" in said


@pytest.mark.parametrize("protocol", ["voc12", "iou"])
def test_resized_pictures(protocol):
    said = notice(protocol, boxes=lambda boxes: boxes * [0.5, 0.25, 0.5, 0.25])
    assert "resized to about 0.50 of their width and 0.25 of their height, it would be 100.00" in said


def test_pictures_stretched_to_one_size():
    sizes = np.random.default_rng(1).integers(1000, 3000, (40, 2))
    gt = [record | {"orig_size": size[::-1]} for record, size in zip(scene(), sizes, strict=True)]
    pred = [
        record | {"boxes": record["boxes"] * np.tile(640 / size, 2)}
        for record, size in zip(scene(), sizes, strict=True)
    ]
    assert "every picture was resized to about 640x640, it would be 100.00" in notice("voc12", gt, pred)


@pytest.mark.parametrize("protocol", ["voc12", "coco", "iou"])
def test_a_merely_weak_model_is_accused_of_nothing(protocol):
    random = np.random.default_rng(2)

    def shaken(boxes):
        centre, size = (boxes[:, :2] + boxes[:, 2:]) / 2, boxes[:, 2:] - boxes[:, :2]
        centre, size = (
            centre + size * random.normal(0, 0.5, size.shape),
            size * random.lognormal(0, 0.4, size.shape),
        )
        return np.hstack([centre - size / 2, centre + size / 2])

    assert notice(protocol, boxes=shaken).endswith("None of the usual mistakes explains it.")


def test_classes_guessed_at_random_are_no_other_list():
    random = np.random.default_rng(3)
    gt = [record | {"labels": random.integers(100, size=3)} for record in scene()]
    said = notice(
        "voc12",
        gt,
        gt,
        labels=lambda labels: random.choice(np.concatenate([each["labels"] for each in gt]), 3),
    )
    assert "class ids" not in said


def test_cropped_words_have_no_pictures_to_blame():
    notices = harness.score({"a": "OPEN", "b": "SALE"}, {"a": "OPFN", "b": "SAIE"}, "crw").notices
    assert notices == ["crw is only 0.00. None of the usual mistakes explains it."]


@pytest.mark.parametrize("shift", [1, -1])
def test_class_ids_off_by_one(shift):
    said = notice("voc07", labels=lambda labels: labels + shift)
    assert "off by one" in said
    assert "100.00" in said


def test_a_dump_of_a_smaller_split():
    assert "another split, with only 1 of these 40 images, it would be 100.00" in notice(
        "iou", pred=scene()[:1]
    )


def test_another_split_with_the_same_ids():
    assert "another split with the same image ids" in notice("iou", pred=scene()[::-1])


def test_thin_boxes():
    said = notice("iou", boxes=lambda boxes: boxes + (boxes[:, 3:] - boxes[:, 1:2]) * [0, 0.4, 0, -0.4])
    assert "thin" in said
    assert "iou:iou=0.1 gives 100.00" in said


def test_texts():
    assert "letter case" in notice("popeval", texts=lambda texts: [text.swapcase() for text in texts])
    assert "which field" not in notice("iou-crw", texts=lambda texts: [text[1:] for text in texts])
    assert "which field is the text" in notice("iou-crw", texts=lambda texts: ["0.9"] * 3)


def test_a_sound_score_gets_no_diagnosis():
    assert harness.score(scene(), scene(), "iou").notices == []
