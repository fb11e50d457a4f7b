"""The per-class table and the confusions, against counts made with plain loops."""

from collections import Counter, defaultdict

import numpy as np
import pytest
from scenes import object_scene, text_scene, words

import harness


def iou(a, b):
    """With inclusive pixels, as VOC."""
    shared = max(min(a[2], b[2]) - max(a[0], b[0]) + 1, 0) * max(min(a[3], b[3]) - max(a[1], b[1]) + 1, 0)
    return shared / (sum((box[2] - box[0] + 1) * (box[3] - box[1] + 1) for box in (a, b)) - shared)


def counted_by_hand(scene):
    """The matrix's cells, and each class's predictions as (score, hit), best first."""
    objects = defaultdict(list)
    for image, *rest in zip(
        scene.gt.image, scene.gt.texts, scene.gt.boxes.tolist(), scene.gt.ignore, strict=True
    ):
        objects[image].append(dict(zip(("label", "box", "difficult"), rest, strict=True), taken=False))
    pred = zip(scene.pred.score, scene.pred.image, scene.pred.texts, scene.pred.boxes.tolist(), strict=True)
    cells, ranked, alarms = Counter(), defaultdict(list), []

    def best(box, candidates):
        found = max(candidates, key=lambda each: iou(each["box"], box), default=None)
        return found if found and iou(found["box"], box) > 0.5 else None

    for score, image, label, box in sorted(pred, key=lambda row: -row[0]):
        found = best(box, [each for each in objects[image] if each["label"] == label])
        if found and found["difficult"]:
            continue
        hit = bool(found) and not found["taken"]
        ranked[label].append((score, hit))
        if hit:
            found["taken"] = True
            cells[label, label] += 1
        else:
            alarms.append((image, label, box))
    for image, label, box in alarms:
        free = [
            each
            for each in objects[image]
            if not (each["taken"] or each["difficult"] or each["label"] == label)
        ]
        found = best(box, free) or {"label": "background"}
        found["taken"] = True
        cells[found["label"], label] += 1
    for each in (each for own in objects.values() for each in own):
        cells[each["label"], "background"] += not (each["taken"] or each["difficult"])
    return +cells, ranked


def test_a_real_dump_against_an_independent_count(public):
    result = harness.score(
        public("voc2007/gt"), public("voc2007/yolov2"), "voc12", image_set="test", min_score=0.1
    )
    cells, ranked = counted_by_hand(result.scene)
    assert {pair: count for pair, count in result.confusion.stack().items() if count} == cells
    assert cells["sofa", "chair"] > 0
    for label, row in result.per_class.iterrows():
        objects = sum(count for (truth, _), count in cells.items() if truth == label)
        scores, hits = np.transpose(ranked[label])
        figures = [
            (2 * hits[kept].sum() / (objects + kept.sum()), cutoff, hits[kept].mean())
            for cutoff in set(scores)
            for kept in [scores >= cutoff]
        ]
        assert (row["objects"], row["hits"], row["predictions"]) == (objects, hits.sum(), len(hits))
        assert (row["F1"], row["cutoff"], row["precision"]) == pytest.approx(max(figures))
        assert row["recall"] == pytest.approx(hits[scores >= row["cutoff"]].sum() / objects)


@pytest.mark.parametrize("protocol", ["coco", "voc07", "ultralytics"])
@pytest.mark.parametrize("seed", range(5))
def test_the_matrix_and_the_table_agree(protocol, seed):
    gt, pred = object_scene(seed)
    result = harness.score(gt, pred, protocol)
    table, matrix = result.per_class, result.confusion
    assert list(matrix.index) == list(matrix.columns) == [*table.index, "background"]
    assert np.diag(matrix).tolist() == [*table["hits"], 0]
    assert matrix.sum(axis=1).tolist()[:-1] == table["objects"].tolist()
    assert matrix.sum(axis=0).tolist()[:-1] == table["predictions"].tolist()
    at_cutoff = harness.score(gt, pred, protocol, min_score=0.5).to_dict(confusion=True)["confusion"]
    assert result.confused(0.5).to_dict(list(table.index)) == at_cutoff


def test_ap_at_each_threshold_is_that_of_the_variant():
    gt, pred = object_scene(3, images=20)
    table = harness.score(gt, pred, "coco").per_class
    for column, variant in (("AP50", "coco:iou=0.5"), ("AP75", "coco:iou=0.75")):
        assert table[column].tolist() == pytest.approx(
            harness.score(gt, pred, variant).per_class["AP"].tolist()
        )
    assert harness.score(gt, pred, "voc12").per_class["AP75"].isna().all()


def test_classes_sort_as_numbers_and_one_may_be_called_background():
    labels = ["10", "2", "background", "Cat", "1"]
    gt = [{"boxes": [[20 * at, 0, 20 * at + 10, 10] for at in range(5)], "labels": labels}]
    pred = [{"boxes": gt[0]["boxes"][:2], "labels": ["2", "zebra"], "scores": [0.9, 0.8]}]
    matrix = harness.score(gt, pred, "coco").confusion
    assert list(matrix.index) == ["1", "2", "10", "background", "Cat", "zebra", "(background)"]
    assert matrix.loc["10", "2"] == matrix.loc["2", "zebra"] == matrix.loc["background", "(background)"] == 1


def test_character_confusions():
    gt = {"a": "BOOK", "b": "Lot", "c": "cat", "d": "ox", "e": "fine"}
    pred = {"a": "B00K", "b": "lot", "c": "at", "d": "oxs", "e": "fine"}
    expected = [["O", "0", 2], ["", "s", 1], ["L", "l", 1], ["c", "", 1]]
    assert harness.score(gt, pred, "crw").confusion.to_numpy().tolist() == expected
    assert len(harness.score(gt, pred, "crw:case=fold").confusion) == 3


@pytest.mark.parametrize("protocol", ["iou-crw", "cleval-e2e", "popeval"])
def test_character_confusions_in_pictures(protocol):
    result = harness.score(words((0, 0, 40, 10, "OPEN")), words((0, 0, 40, 10, "0PEN")), protocol)
    assert result.confusion.to_numpy().tolist() == [["O", "0", 1]]


@pytest.mark.parametrize("seed", range(3))
def test_character_confusions_add_up_to_the_edits_of_whole_pages(seed):
    result = harness.score(*text_scene(seed), "cer")
    assert result.confusion["count"].sum() == result.metrics["character_edits"] > 0


def test_characters_that_a_protocol_passes_over_are_not_confused():
    assert harness.score(["Joe's!"], ["j0es"], "crw-36").confusion.to_numpy().tolist() == [["O", "0", 1]]


def test_the_answer_comes_first(cli, tmp_path):
    rows = "".join(f"a,{label},{20 * label},0,{20 * label + 10},10,0.9\n" for label in range(40))
    (tmp_path / "boxes.csv").write_text(f"image,class,xmin,ymin,xmax,ymax,score\n{rows}")
    arguments = "score", tmp_path / "boxes.csv", tmp_path / "boxes.csv", "-p", "voc12"
    brief, full = (cli(*arguments, *more).out.splitlines() for more in ([], ["--per-class", "--confusion"]))
    assert brief[1].split() == full[1].split() == ["voc12", "100.00"]
    assert len(brief) < 10
    assert [line.split()[0] for line in full if line[:1].isdigit()] == list(map(str, range(40)))


def test_an_error_rate_is_given_as_one_by_image_and_by_cutoff():
    gt, pred = text_scene(0)
    result = harness.score(gt, pred, "cer")
    best = result.best_cutoff
    assert list(best) == ["cutoff", "cer"]
    assert (
        best["cer"]
        == result.per_cutoff["cer"].min()
        == harness.score(gt, pred, "cer", min_score=best["cutoff"]).value
    )
    assert "cer" in result.per_image
