"""Rules, variants and signatures, and the protocols that have no public scorer to be held against."""

import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenes import object_scene, text_scene, words, write_icdar

import harness
from harness.match import engine
from harness.rules.presets import PRESETS
from harness.summarise import cutoffs

TWO_WORDS = words((0, 0, 40, 10, "OPEN"), (100, 0, 140, 10, "SALE"))


def cats(*boxes, **columns):
    return {"a": {"boxes": boxes, "labels": ["cat"] * len(boxes), **columns}}


@pytest.mark.parametrize(
    ("rule", "gt", "pred", "before", "after"),
    [
        ("iou_test=at-least", cats([1, 1, 10, 10]), cats([1, 1, 10, 5], scores=[1]), 0, 1),
        ("pixels=continuous", cats([0, 0, 4, 4]), cats([0, 0, 4, 2], scores=[1]), 1, 0),
        (
            "matching=best-free",
            cats([0, 0, 99, 99], [0, 0, 99, 89]),
            cats(*[[0, 0, 99, 99]] * 2, scores=[2, 1]),
            0.5,
            1,
        ),
        (
            "limit=1",
            cats([0, 0, 9, 9], [20, 0, 29, 9]),
            cats([0, 0, 9, 9], [20, 0, 29, 9], scores=[2, 1]),
            1,
            0.5,
        ),
        (
            "difficult=count",
            cats([0, 0, 9, 9], [20, 0, 29, 9], difficult=[0, 1]),
            cats([0, 0, 9, 9], scores=[1]),
            1,
            0.5,
        ),
        (
            "difficult=absorb-one",
            cats([0, 0, 9, 9], [20, 0, 29, 9], difficult=[0, 1]),
            cats([20, 0, 29, 9], [20, 0, 29, 9], [0, 0, 9, 9], scores=[3, 2, 1]),
            1,
            0.5,
        ),
        (
            "crowd=region",
            cats([0, 0, 9, 9], [20, 0, 99, 99], iscrowd=[0, 1]),
            cats([20, 0, 29, 9], [0, 0, 9, 9], scores=[2, 1]),
            0.5,
            1,
        ),
    ],
)
def test_each_rule_between_voc_and_coco_acts_alone(rule, gt, pred, before, after):
    assert harness.score(gt, pred, "voc12").value == before
    assert harness.score(gt, pred, f"voc12:{rule}").value == after


def test_tied_scores_go_by_file_order_or_by_image(tmp_path):
    (tmp_path / "comp4_det_test_cat.txt").write_text("b 0.5 50 50 60 60\na 0.5 0 0 9 9\n")
    gt = cats([0, 0, 9, 9]) | {"b": {"boxes": [], "labels": []}}
    assert harness.score(gt, tmp_path, "voc12").value == 0.5
    assert harness.score(gt, tmp_path, "voc12:ties=image").value == 1


def test_three_of_voc07s_recall_points_lie_just_above_their_tenths():
    boxes = [[20 * k, 0, 20 * k + 9, 9] for k in range(10)]
    gt, pred = cats(*boxes), cats(*boxes[:6], scores=[1] * 6)
    assert harness.score(gt, pred, "voc07").value == pytest.approx(6 / 11)
    assert harness.score(gt, pred, "voc07-devkit").value == pytest.approx(7 / 11)


def test_a_word_takes_the_first_prediction_by_score_and_not_the_best():
    rows = (0, 0, 40, 10, "OPEN"), (0, 0, 30, 10, "OPE")
    assert harness.score(words(rows[0]), words(*rows), "iou-crw").metrics["recall"] == 1
    assert harness.score(words(rows[0]), words(*rows, scores=[0.5, 0.9]), "iou-crw").metrics["recall"] == 0


def test_iou_ned_gives_partial_credit():
    pred = words((0, 0, 40, 10, "open"), (100, 0, 140, 10, "SOLES"))
    assert harness.score(TWO_WORDS, pred, "iou-ned").value == pytest.approx((1 + 3 / 5) / 2)


def test_cropped_words(cli, tmp_path):
    (tmp_path / "gt.txt").write_text(
        'word_1.png, "Open"\nword_2.png, "SALE"\nword_3.png, "of"\nword_4.png, "to"\n'
    )
    (tmp_path / "pred.txt").write_text('word_1.png, "OPEN"\nword_2.png, "SALE"\nword_4.png, "tool"\n')
    files = tmp_path / "gt.txt", tmp_path / "pred.txt"
    results = cli("score", *files, "--json").json["results"]
    assert results["crw"]["metrics"] == {"crw": 1 / 4}
    assert results["ned"]["metrics"] == {"ned": (1 / 4 + 1 + 0 + 1 / 2) / 4}
    assert harness.score(*files, "crw:case=fold").value == 2 / 4


@pytest.mark.parametrize(("kind", "totals"), [("weak", [1, 2, 1, 1]), ("generic", [2, 2, 2, 2])])
def test_a_lexicon_corrects_and_drops(kind, totals):
    pred = words((0, 0, 40, 10, "0pen"), (100, 0, 140, 10, "5A1E"))
    result = harness.score(TWO_WORDS, pred, f"iou-crw:lexicon={kind}", lexicons={kind: ["open", "SALE"]})
    assert result.image_counts.tolist() == [totals]
    assert any("dropped" in notice for notice in result.notices) == (kind == "weak")


def test_a_lexicon_gives_its_first_nearest_word_and_is_in_the_signature():
    pred = words((100, 0, 140, 10, "SALT"))
    first, second = (
        harness.score(TWO_WORDS, pred, "iou-crw:lexicon=strong", lexicons={"strong": {"a": listed}})
        for listed in (["SALE", "MALT"], ["MALT", "SALE"])
    )
    assert (first.metrics["precision"], second.metrics["precision"]) == (1, 0)
    assert first.signature != second.signature


def test_a_catalogued_ground_truth_brings_its_lexicons(cli, public):
    for name in ("ic13/gt-quads", "ic13/mango", "ic13/lexicon-strong", "ic13/lexicon-weak"):
        public(name)
    command = (
        "score",
        "ic13/gt-quads",
        "ic13/mango",
        "-p",
        "iou",
        "-p",
        "iou-crw",
        "--set",
        "iou=0.1",
        "--json",
    )
    runs = [
        cli(*command, *extra).json["results"]
        for extra in ([], ["--lexicon", "weak"], ["--lexicon", "strong"])
    ]
    none, weak, strong = (run["iou-crw"]["metrics"]["hmean"] for run in runs)
    assert none < weak < strong
    assert runs[0]["iou"] == runs[2]["iou"]


@pytest.mark.parametrize(
    ("protocol", "gt", "pred", "reason"),
    [
        ("popeval", TWO_WORDS, {"a": {"boxes": [[0, 0, 9, 9]]}}, "no text"),
        ("cleval", {"a": {"boxes": [[0, 0, 9, 9]]}}, TWO_WORDS, "no text"),
        ("voc07", cats([0, 0, 9, 9]), cats([0, 0, 9, 9]), "no scores"),
        ("tedeval", *text_scene(0, shape="polygon"), "quadrilaterals"),
        ("cleval", words((0, 0, 40, 10, "CARE"), (50, 0, 90, 10, "###")), TWO_WORDS, "placeholder"),
        ("iou-crw:lexicon=weak", TWO_WORDS, TWO_WORDS, "--lexicon weak=PATH"),
    ],
)
def test_a_protocol_that_cannot_apply_says_why(protocol, gt, pred, reason):
    with pytest.raises(harness.NotApplicableError, match=reason):
        harness.score(gt, pred, protocol)


@pytest.fixture
def files(tmp_path):
    return [
        write_icdar(tmp_path / name, side) for name, side in zip(("gt", "pred"), text_scene(0), strict=True)
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-p clevel", "Did you mean cleval"),
        ("-p voc07", "objects"),
        ("-p iou --set iuo=0.7", "no rule 'iuo'"),
        ("-p iou --set iou=70", "from 0 to 1"),
        ("-p iou --set iou=nan", "from 0 to 1"),
        ("-p iou --set iou", "RULE=VALUE"),
        ("-p cleval --set case=lower", "fold, keep"),
        ("-p deteval --set tp=0", "above 0"),
        ("-p iou --lexicon weak=words.txt", "end-to-end"),
        ("--lexicon words.txt", "which kind"),
        ("--min-score nan", "Give a number"),
    ],
)
def test_bad_options_get_one_message_and_no_number(cli, files, options, message):
    run = cli("score", *files, *options.split())
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_the_signature_names_all_that_bears_on_the_figure(cli, files):
    options = "-p", "iou", "-p", "cleval", "--set", "iou=0.7", "--set", "dont_care=0.5", "--min-score", "0.3"
    results = cli("score", *files, *options, "--json").json["results"]
    assert results["iou"]["signature"].startswith("iou:iou=0.7 min-score=0.3 gt=")
    assert results["cleval"]["signature"].startswith("cleval min-score=0.3 gt=")
    assert results["cleval"]["signature"].endswith(f"harness={harness.__version__}")


def test_the_signature_follows_the_ground_truths_content_and_not_its_format(files):
    gt, pred = text_scene(0)
    signature = harness.score(*files, "iou").signature
    assert harness.score(gt, pred, "iou").signature == signature
    next(record for record in gt.values() if record["texts"])["texts"][0] += "x"
    assert harness.score(gt, pred, "iou").signature != signature


@given(st.floats(0, 1), st.sampled_from(["fold", "keep"]))
def test_a_variants_name_reads_back(iou, case):
    variant = harness.protocol("iou-crw", iou=iou, case=case)
    assert harness.protocol(variant.name) == variant


def test_every_preset_is_listed_with_its_rules(cli):
    assert cli("protocols", "--json").json["protocols"].keys() == PRESETS.keys()
    for run in (cli("protocols"), cli("protocols", *PRESETS), cli("data"), cli("data", "ic15/drrg")):
        assert run.status == 0
        assert max(len(line) for line in run.out.splitlines() if "://" not in line) <= 100


def test_the_best_cut_off_is_labelled_as_tuned_and_can_be_reproduced(cli, files):
    best = cli("score", *files, "-p", "cleval", "--curves", "--json").json["results"]["cleval"]["best_cutoff"]
    assert best["tuned_on"] == "the test set"
    assert harness.score(*files, "cleval", min_score=best["cutoff"]).value == pytest.approx(best["hmean"])
    assert "tuned on the test set" in cli("score", *files, "--curves").out


def test_a_thinned_curve_says_so_and_is_exact_where_it_is_drawn(monkeypatch):
    gt, pred = text_scene(1, images=20)
    for record in pred.values():
        record["scores"] = record["scores"] + np.arange(len(record["scores"])) / 100
    monkeypatch.setattr(cutoffs, "MOST_REMATCHED", 100)
    curve = harness.score(gt, pred, "cleval").curve
    assert curve.thinned
    assert curve.hmean == pytest.approx(
        [harness.score(gt, pred, "cleval", min_score=at).value for at in curve.cutoff]
    )


def test_class_curves_keep_their_score_thresholds():
    gt, pred = object_scene(3)
    curve = harness.score(gt, pred, "voc12").class_curves["2"]
    for cutoff, recall, precision in zip(curve.cutoff, curve.recall, curve.precision, strict=True):
        row = harness.score(gt, pred, "voc12", min_score=cutoff).per_class.loc["2"]
        assert (recall, precision) == (row.hits / row.objects, row.hits / max(row.predictions, 1))


def test_the_program_gives_the_apis_figures_on_a_dump_large_enough_for_two_cores(tmp_path):
    gt, pred = (
        {f"{image}_{copy}": record for image, record in side.items() for copy in range(120)}
        for side in text_scene(0, images=40)
    )
    folders = write_icdar(tmp_path / "gt", gt), write_icdar(tmp_path / "pred", pred)
    result = harness.score(gt, pred, "cleval-e2e")
    assert len(result.scene.gt.xy) + len(result.scene.pred.xy) > engine.VERTICES_PER_PART
    command = [
        sys.executable,
        "-m",
        "harness",
        "score",
        *folders,
        "-p",
        "cleval-e2e",
        "--per-image",
        "--json",
    ]
    assert json.loads(subprocess.check_output(command))["results"]["cleval-e2e"] == result.to_dict(
        per_image=True
    )


def test_score_imports_no_slow_library(files):
    command = [sys.executable, "-X", "importtime", "-m", "harness", "score", *files]
    imported = {
        line.split("|")[-1].strip()
        for line in subprocess.check_output(command, stderr=subprocess.STDOUT, text=True).splitlines()
    }
    assert "numpy" in imported
    assert not imported & {"pandas", "scipy", "matplotlib", "requests", "yaml", "snakemake"}
