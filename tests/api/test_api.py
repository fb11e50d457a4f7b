"""The forms that the Python API takes and gives, and what it refuses."""

import numpy as np
import pandas as pd
import pytest
from scenes import object_scene, words

import harness

BOX = {"boxes": [[0, 0, 9, 9]], "labels": [1]}
FOUND = BOX | {"scores": [0.9]}


class Tensor:
    """Offers only what a framework's tensor offers NumPy."""

    def __init__(self, values):
        self.values = np.asarray(values, np.float32)

    def __array__(self, dtype=None, copy=None):
        return self.values


def flat(records):
    columns = {
        key: np.concatenate([record[key] for record in records.values()])
        for key in next(iter(records.values()))
    }
    return columns | {
        "image": np.repeat(list(records), [len(record["boxes"]) for record in records.values()])
    }


def test_every_form_gives_the_same_figures():
    gt, pred = object_scene(2)
    want = harness.score(gt, pred, "coco").metrics
    lists = [[side[image] for image in sorted(gt)] for side in (gt, pred)]
    tensors = [[{key: Tensor(values) for key, values in record.items()} for record in side] for side in lists]
    with_ids = [record | {"image_id": np.array([image])} for image, record in gt.items()]
    frame = pd.DataFrame(flat(pred) | {"boxes": flat(pred)["boxes"].tolist()})
    sized = {
        image: record | {"boxes": record["boxes"] @ (np.eye(4) - np.eye(4, k=2))}
        for image, record in pred.items()
    }
    for form in (lists, tensors, (with_ids, list(pred.values())), (gt, flat(pred)), (gt, frame)):
        assert harness.score(*form, "coco").metrics == want
    assert harness.score(gt, sized, "coco", pred_box="xywh").metrics == want


def test_class_numbers_meet_class_names():
    named = {"a": BOX | {"labels": ["dog"]}}
    assert harness.score(named, {"a": FOUND}, "voc12", classes=["cat", "dog"]).value == 1
    with pytest.raises(harness.InputError, match="classes="):
        harness.score(named, {"a": FOUND}, "voc12")


def test_the_tables():
    gt = words((0, 0, 40, 10, "OPEN"), (50, 0, 90, 10, "###"), (0, 50, 40, 60, "SALE"))
    result = harness.score(
        gt, words((0, 0, 20, 10, "OP"), (20, 0, 40, 10, "EN"), (0, 90, 10, 100, "x")), "cleval"
    )
    shapes = result.per_shape
    assert shapes.outcome.tolist() == ["split", "ignored", "missed", "split", "split", "false alarm"]
    assert shapes.matches.tolist() == [[3, 4], [], [], [0], [0], []]
    assert shapes.credit.tolist() == [3, 0, 0, 2, 2, 0]
    assert result.per_image.loc["a", "recall"] == result.metrics["recall"] == 3 / 8
    assert result.per_class.empty

    result = harness.score(*object_scene(2), "voc07")
    assert result.per_class.AP.mean() == pytest.approx(result.value)
    assert result.per_cutoff[result.per_cutoff["class"].isna()].hmean.max() == result.best_cutoff["hmean"]


@pytest.mark.parametrize(
    ("pred", "message"),
    [
        ([FOUND, FOUND], "differ in length"),
        ({"b": FOUND}, "lacks"),
        ([FOUND | {"scores": [0.9, 0.8]}], "`scores` has the shape"),
        ([FOUND | {"scores": [np.nan]}], "finite"),
        ([FOUND | {"boxes": [[0, 0, 9]]}], "4 numbers"),
        ([FOUND | {"boxes": [["a", 0, 9, 9]]}], "does not convert"),
        ([FOUND | {"labels": [0.5]}], "whole number"),
        ([{"boxes": [[0, 0, 9, 9]], "kinds": [1], "scores": [1]}], "`kinds` may hold the classes"),
        ([{"labels": [1]}], "no `boxes`"),
        ([[0, 0, 9, 9]], "a record is a dict"),
        (None, "give a path"),
    ],
)
def test_bad_records_are_named(pred, message):
    with pytest.raises(harness.InputError, match=message):
        harness.score([BOX], pred, "voc12")


def test_a_rule_given_as_an_option_points_to_the_variant():
    with pytest.raises(harness.InputError, match=r"harness\.protocol"):
        harness.score([BOX], [FOUND], "voc12", iou=0.7)


def test_an_evaluator_copies_its_batches():
    evaluator, buffer = harness.Evaluator("voc12"), np.array([[0.0, 0, 9, 9]])
    evaluator.update({"a": BOX}, {"a": FOUND | {"boxes": buffer}})
    buffer += 100
    assert evaluator.compute().value == 1


def test_an_evaluator_refuses_repeats_and_other_settings_and_stays_whole():
    def evaluator(image, *protocol, **options):
        made = harness.Evaluator(*protocol or ["voc12"], **options)
        made.update({image: BOX}, {image: FOUND})
        return made

    main = evaluator("a")
    refused = {
        "twice": lambda: main.update({"b": BOX, "a": BOX}, {}),
        "some have none": lambda: main.update([BOX], [FOUND]),
        "comes twice": lambda: main.merge(evaluator("b"), evaluator("a")),
        "An evaluator comes twice": lambda: main.merge(main),
        "protocol": lambda: main.merge(evaluator("b", "voc12:iou=0.7")),
        "min_score": lambda: main.merge(evaluator("b", min_score=0.5)),
    }
    for message, attempt in refused.items():
        with pytest.raises(harness.InputError, match=message):
            attempt()
    assert main.compute().scene.images == ["a"]
    main.reset()
    with pytest.raises(harness.InputError, match="no images"):
        main.compute()
