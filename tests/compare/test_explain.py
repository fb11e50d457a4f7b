import shlex

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenes import object_scene

import harness
from harness.compare.claims import VERDICTS, Figure, check_claim, inconsistency, parse_figures
from harness.compare.explain import explain

REPRODUCES, OFF_BY_ONE, DOES_NOT = VERDICTS
COUNTED = ("recall", "precision", "hmean")
WORDS = ["Market", "street", "DOOR", "lamp", "harbour"]


def made_up(kind, seed=0):
    """Ground truth on a grid; predictions that stray from it, the further the lower they score."""
    rng = np.random.default_rng(seed)
    count = 400
    image, left = np.divmod(np.arange(count), 10)
    boxes = np.column_stack([200 * left, 0 * left, 200 * left + 90, 0 * left + 30])
    rows = rng.integers(0, count, 2 * count)
    scores = rng.random(len(rows)).round(3)
    strayed = (
        boxes[rows] + (rng.normal(0, 1, (len(rows), 4)) * [15, 5, 15, 5] * (1.2 - scores[:, None])).round()
    )
    labels = rng.choice(WORDS, count)
    column = "texts" if kind == "text" else "labels"
    read = labels[rows].tolist()
    if kind == "text":
        read = [rng.choice([word, word, word.lower(), word[:-1], word[:-2]]).item() for word in read]
    hidden = {"ignore" if kind == "text" else "difficult": rng.random(count) < 0.1}
    gt = {"image": image, "boxes": boxes, column: labels.tolist(), **hidden}
    return gt, {"image": image[rows], "boxes": strayed, column: read, "scores": scores}


@pytest.fixture(scope="module")
def four_of_six():
    boxes = [[100 * index, 0, 100 * index + 50, 20] for index in range(6)]
    return harness.score([{"boxes": boxes}], [{"boxes": boxes[:4]}], "iou")


@pytest.mark.parametrize(
    ("stated", "verdict"),
    [
        *((printed, REPRODUCES) for printed in ("0.667", ".67", "66.7", "66,67", " 66.7 %", "67", 0.6667)),
        ("0.66666666666666663", REPRODUCES),
        *((printed, OFF_BY_ONE) for printed in ("66.6", "0.668", "66.66")),
        *((printed, DOES_NOT) for printed in ("66.70", "0.6700", "0.667%", "66.5")),
    ],
)
def test_a_figure_is_judged_at_its_printed_precision(four_of_six, stated, verdict):
    record = check_claim(four_of_six, {"Recall": stated, "F-measure": "80.0"})
    assert record["verdict"] == record["figures"]["Recall"]["verdict"] == verdict
    assert record["figures"]["Recall"]["measured"] == 4 / 6
    assert record["figures"]["F-measure"]["verdict"] == REPRODUCES


@pytest.mark.parametrize(
    ("stated", "message"),
    [
        *(
            ({"hmean": printed}, "not a figure")
            for printed in ("", "high", "-3", "101", "nan", "1e-3", "8.1.0", ".")
        ),
        ({"hmaen": "80"}, "Did you mean hmean"),
        ({"hmean": "80", "f1": "80"}, "same figure"),
        ({"mAP": "80"}, "iou gives no mAP"),
        ({}, "no figure"),
    ],
)
def test_a_claim_that_cannot_be_checked_says_why(four_of_six, stated, message):
    with pytest.raises(harness.InputError, match=message):
        check_claim(four_of_six, stated)


def test_classes_and_the_spellings_of_map():
    result = harness.score(*made_up("objects"), "voc12")
    door = result.per_class.loc["DOOR", "AP"]
    stated = {"door": f"{door:.4f}", "mAP@0.5": f"{result.value:.1%}", "AP": f"{result.value:.3f}"}
    assert check_claim(result, stated)["verdict"] == REPRODUCES
    with pytest.raises(harness.InputError, match="gives no AP75"):
        check_claim(result, {"AP75": "50"})


@given(st.floats(0.02, 1), st.floats(0.02, 1), st.lists(st.integers(1, 6), min_size=3, max_size=3))
def test_honest_rounding_is_never_called_inconsistent(recall, precision, decimals):
    values = recall, precision, 2 * recall * precision / (recall + precision)
    stated = {
        name: f"{value:.{places}f}" for name, value, places in zip(COUNTED, values, decimals, strict=True)
    }
    assert inconsistency(parse_figures(stated, [])) is None
    assert not Figure.parse("recall", stated["recall"]).units_off(recall)


def test_an_hmean_that_rounding_cannot_excuse_is_remarked_on():
    figures = parse_figures({"recall": "80.0", "precision": "80.0", "hmean": "80.2"}, [])
    assert "harmonic mean of the stated recall and precision, which is 80.0" in inconsistency(figures)


@pytest.mark.parametrize(
    ("kind", "variant", "min_score", "names"),
    [
        ("text", "siou", None, COUNTED),
        ("text", "iou:iou=0.7", None, COUNTED),
        ("text", "iou-crw:iou=0.6,case=keep", None, COUNTED),
        ("text", "iou-crw:lexicon=weak", None, COUNTED),
        ("text", "deteval:tr=0.7,tp=0.6", None, COUNTED),
        ("text", "iou:iou=0.6", 0.3, COUNTED),
        ("text", "cleval", 0.375, COUNTED),
        ("objects", "voc07:iou=0.7", None, ("mAP", "lamp")),
        ("objects", "voc12:pixels=continuous,difficult=count", None, ("mAP", "lamp")),
        ("objects", "voc07:ap=101-point", None, ("mAP", "lamp")),
        ("objects", "voc12", 0.5, ("mAP", "lamp")),
        ("objects", "coco", 0.25, ("AP", "AP50", "AP75")),
        ("objects", "coco:pixels=inclusive", None, ("AP", "APm", "AR10")),
    ],
)
def test_a_planted_variant_is_found_first(kind, variant, min_score, names):
    data, lexicons = made_up(kind), {"weak": WORDS} if kind == "text" else None
    planted = harness.score(*data, variant, min_score=min_score, lexicons=lexicons)
    figures = planted.metrics | planted.to_dict().get("per_class", {})
    preset = planted.protocol.preset
    bases = [harness.protocol(name) for name in dict.fromkeys(["iou", preset])] if kind == "text" else None
    scene = harness.score(*data, preset, lexicons=lexicons).scene
    record = explain(scene, {name: f"{figures[name]:.5f}" for name in names}, bases)
    first = record["matches"][0]
    assert first["signature"] == planted.signature
    assert not first["could_be_chance"]
    assert {match["verdict"] for match in record["matches"]} == {REPRODUCES}


def test_chance_is_how_often_unrelated_claims_match():
    scene, bases = (
        harness.score(*made_up("text"), "iou").scene,
        [harness.protocol("iou-crw:iou=0.5,case=fold")],
    )
    curve = harness.score(*made_up("text"), "iou-crw").curve
    hmean = float(np.median(curve.hmean))
    coarse = explain(scene, {"hmean": f"{hmean:.3f}"}, bases)
    assert coarse["tried"] > len(curve.cutoff)
    assert all(match["could_be_chance"] for match in coarse["matches"])
    assert coarse["matches"][-1]["chance"] > 0.5
    fine = explain(scene, {"hmean": f"{curve.hmean[100]:.9f}"}, bases)
    assert fine["matches"][0]["chance"] == pytest.approx(1 / 41)


def test_every_claimed_figure_must_match():
    result = harness.score(*made_up("objects"), "voc12:iou=0.3")
    record = explain(result.scene, {"mAP": f"{result.value:.5f}", "lamp": "0.00001"})
    assert record["matches"] == []
    assert record["nearest"]["verdict"] == DOES_NOT


def claims(*figures):
    return [
        word
        for name, printed in zip(COUNTED, figures, strict=True)
        for word in ("--claim", f"{name}={printed}")
    ]


@pytest.mark.parametrize(
    ("gt", "pred", "figures", "protocol", "rules"),
    [
        ("ic15/gt", "ic15/pixellink", (".552", ".618", ".583"), "tiou", {}),
        (
            "ic13/gt-quads",
            "ic13/mango",
            ("0.9269", "0.9626", "0.9444"),
            "iou",
            {"iou": 0.1, "dont_care": 0.1},
        ),
        (
            "ic13/gt-quads",
            "ic13/mango",
            ("79.5", "82.56", "81.00"),
            "iou-crw",
            {"iou": 0.1, "dont_care": 0.1},
        ),
        (
            "totaltext/gt-tiou",
            "totaltext/textperceptron",
            ("82.34", "86.32", "84.28"),
            "iou",
            {"crossing": "scorer"},
        ),
    ],
)
def test_published_figures_are_traced_and_the_command_gives_them(
    cli, public, gt, pred, figures, protocol, rules
):
    first = cli("explain", public(gt), public(pred), *claims(*figures), "--json").json["matches"][0]
    assert (first["protocol"], first["rules"], first["could_be_chance"]) == (protocol, rules, False)
    (scored,) = cli(*shlex.split(first["command"])[1:], "--json").json["results"].values()
    assert scored["signature"] == first["signature"]
    assert scored["metrics"]["hmean"] == first["figures"]["hmean"]["measured"]


def test_figures_that_nothing_gives(cli, public, public_file):
    paths = public("ic15/gt"), public_file("ic15/east-resnet50/submit.zip")
    text = " ".join(cli("explain", *paths, *claims("80.48", "85.31", "82.12")).out.split())
    assert "is not the harmonic mean of the stated recall and precision, which is 82.82" in text
    assert "No variant gives this" in text
    assert "The nearest is" in text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--claim 81.0", "NAME=FIGURE"),
        ("--claim hmean=81 --claim hmean=82", "twice"),
        ("--claim mAP=81", "gives mAP"),
        ("--claim hmean=81 -p voc07", "does not apply"),
        ("--claim hmean=81 --lexicon weak", "No weak lexicon"),
    ],
)
def test_the_command_refuses_what_it_cannot_search_for(cli, tmp_path, options, message):
    (tmp_path / "gt_img_1.txt").write_text("0,0,120,0,120,20,0,20,market")
    (tmp_path / "res_img_1.txt").write_text("0,0,120,0,120,20,0,20")
    run = cli("explain", tmp_path / "gt_img_1.txt", tmp_path / "res_img_1.txt", *options.split())
    assert run.status == 2
    assert message in run.err


@pytest.mark.parametrize(
    "preset", ["voc07", "voc12-devkit", "voc12:matching=best-free", "coco", "ultralytics-8.3"]
)
def test_the_search_sees_the_figures_that_scoring_gives(preset):
    gt, pred = object_scene(0, images=20)
    scene, cutoffs = harness.score(gt, pred, preset).scene, np.array([0.2, 0.5, 0.7])
    for variant in (
        harness.protocol(preset, **changes) for changes in ({}, {"iou": 0.6}, {"iou": 0.25}, {"iou": 0.75})
    ):
        scored = [harness.score(gt, pred, variant, min_score=cutoff).value for cutoff in (None, *cutoffs)]
        assert variant.rules.at_cutoffs(scene, {"mAP": 0}, cutoffs)[:, 0] == pytest.approx(scored, abs=1e-12)
