"""What `harness` offers beside `score`, against the commands."""

import numpy as np
import pytest
from scenes import object_scene, text_scene, write_icdar

import harness

MARKUP = "<script>alert(1)</script>"


@pytest.fixture
def text(tmp_path):
    gt, pred = text_scene(0)
    return gt, pred, write_icdar(tmp_path / "gt", gt), write_icdar(tmp_path / "pred", pred)


def test_dir_lists_them():
    assert {"audit", "explain", "leaderboard", "report", "score", "Evaluator"} <= set(dir(harness))
    assert all(hasattr(harness, name) for name in dir(harness))


def test_several_protocols_at_once(text):
    gt, pred, *paths = text
    results = harness.score(gt, pred, ["iou", harness.protocol("iou", iou=0.7), "cleval"])
    assert results.to_frame()["hmean"].to_dict() == {
        name: harness.score(*paths, name).value for name in results
    }
    assert list(harness.score(gt, pred)) == list(harness.score(*paths))


def test_audits(cli, text):
    gt, pred, *paths = text
    printed = cli("audit", *paths, "-p", "iou", "-p", "cleval", "--json").json
    results = harness.score(gt, pred, ["iou", "cleval"]).values()
    for found in (
        harness.audit(*results),
        harness.audit(gt, pred, "iou", "cleval"),
        harness.audit(*paths, ["iou", "cleval"]),
    ):
        assert found.to_frame()["amount"].to_dict() == pytest.approx(
            {each["name"]: each["amount"] for each in printed["causes"]}
        )
        assert found.causes[0].name in repr(found)
    assert harness.audit(gt, pred, "iou", other_gt=gt).gap == 0
    assert "missed" in harness.audit(*object_scene(0), "voc07").to_markdown()
    with pytest.raises(harness.InputError, match="one change"):
        harness.audit(gt, pred)


def test_explanations(text):
    gt, pred, *paths = text
    claim = {"hmean": f"{harness.score(gt, pred, 'deteval').value:.6f}"}
    for found in (harness.explain(gt, pred, claim), harness.explain(*paths, claim, "deteval")):
        assert "deteval" in [match["protocol"] for match in found.matches]
        assert "deteval" in found._repr_html_()


def test_a_leaderboard_is_that_of_the_command(cli, text):
    gt, pred, *paths = text
    board = harness.leaderboard(gt, {"a": pred, "b": paths[0]}, ["iou", "cleval"], title=paths[0].name)
    arguments = "compare", paths[0], f"a={paths[1]}", f"b={paths[0]}", "-p", "iou", "-p", "cleval"
    own = {"notices": 0, "read": 0}
    assert board.to_dict() | own == cli(*arguments, "--json").json | own
    for style, made in (("md", board.to_markdown("P,R")), ("tex", board.to_latex(["P", "R"]))):
        printed = cli(*arguments, "--columns", "P,R", "--format", style).out
        assert next(line for line in made.splitlines() if line[:3] in ("| a", "a &")) in printed
    assert board.to_frame("R").loc["a", "iou R"] == board.results["a"]["iou"].metrics["recall"]


def test_a_report(tmp_path):
    gt, pred = object_scene(0)
    report = harness.report(gt, {MARKUP: pred}, "coco", tmp_path / "page.html")
    assert (tmp_path / "page.html").read_text("utf-8") == report.html
    assert "Confusion matrix" in report.html
    assert MARKUP not in report._repr_html_() + report.leaderboard._repr_html_()
    (tmp_path / "dump.json").write_text("[]")
    with pytest.raises(harness.InputError, match="not a web page"):
        report.save(tmp_path / "dump.json")


def test_batches_without_ids():
    gt, pred = (list(side.values()) for side in object_scene(1, images=12))
    workers = [harness.Evaluator("coco") for _ in range(2)]
    for first in range(0, 12, 3):
        workers[first // 6].update(gt[first : first + 3], pred[first : first + 3])
    merged, whole = workers[0].merge(workers[1]).compute(), harness.score(gt, pred, "coco")
    assert merged.to_dict(per_image=True) == whole.to_dict(per_image=True)


def test_swapped_sides_are_refused():
    gt, pred = object_scene(1)
    for attempt in (
        lambda: harness.Evaluator("coco").update([*pred.values()], [*gt.values()]),
        lambda: harness.score(pred, gt, "coco"),
    ):
        with pytest.raises(harness.InputError, match="swapped"):
            attempt()


def test_hugging_face_targets_are_sized_in_the_original_pixels():
    """Its processor scales `area` to the resized picture, where this small object would be of medium size."""
    target = {
        "class_labels": np.array([1]),
        "boxes": np.array([[0.1, 0.2, 0.1, 0.2]]),
        "area": np.array([400.0 * 16]),
        "orig_size": np.array([100, 200]),
        "size": np.array([400, 800]),
    }
    evaluator = harness.Evaluator("coco")
    evaluator.update([target], [{"boxes": [[10, 10, 30, 30]], "labels": [1], "scores": [0.9]}])
    assert [evaluator.compute().metrics[key] for key in ("AP", "APs", "APm")] == [1, 1, None]


def test_error_rates_take_shapes_or_whole_texts_on_either_side():
    shapes = {"boxes": [[0, 0, 40, 10], [50, 0, 90, 10]], "texts": ["OPEN", "SALE"]}
    misread = shapes | {"texts": ["OPEN", "SAFE"]}
    for gt in (shapes, "OPEN SALE"):
        for pred in (misread, "OPEN  SAFE"):
            evaluator = harness.Evaluator("cer")
            evaluator.update([gt], [pred])
            assert harness.score([gt], [pred], "cer").value == evaluator.compute().value == 1 / 9
    with pytest.raises(harness.NotApplicableError):
        harness.score([shapes], ["OPEN SALE"], "iou")


def test_an_evaluator_and_an_audit_take_several_protocols_as_score_does():
    gt, pred = object_scene(1)
    results, evaluator = harness.score(gt, pred, ["voc07", "coco"]), harness.Evaluator(["voc07", "coco"])
    evaluator.update(gt, pred)
    assert evaluator.compute().to_frame().equals(results.to_frame())
    assert harness.audit(results).gap == pytest.approx(results["coco"].value - results["voc07"].value)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda gt, pred: harness.score(gt, pred, protocols=["coco"]), "protocol= in `score`"),
        (lambda gt, pred: harness.leaderboard(gt, {"a": pred}, protocol="coco"), "protocols= elsewhere"),
        (lambda gt, pred: harness.score(gt, pred, 0.5), "A protocol is a name"),
        (lambda gt, pred: harness.Evaluator([]), "needs a protocol"),
        (lambda gt, pred: harness.leaderboard(gt, {"a": [pred, pred]}, "coco"), "harness.Runs"),
        (lambda gt, pred: harness.audit(harness.score(gt, pred)), "one or two"),
    ],
)
def test_a_likely_slip_is_told_its_cure(call, message):
    with pytest.raises(harness.InputError, match=message):
        call(*object_scene(1))


def test_the_advice_for_centre_boxes_in_fractions_leads_to_the_right_score():
    target = {"labels": [1], "boxes": [[0.5, 0.5, 0.2, 0.4]]}
    pred = [{"labels": [1], "boxes": [[80, 30, 120, 70]], "scores": [0.9]}]
    with pytest.raises(harness.InputError, match="or yolo, if"):
        harness.score([target | {"orig_size": [100, 200]}], pred, "coco")
    with pytest.raises(harness.InputError, match="`orig_size`, as height and width"):
        harness.score([target], pred, "coco", gt_box="yolo")
    assert harness.score([target | {"orig_size": [100, 200]}], pred, "voc12", gt_box="yolo").value == 1
