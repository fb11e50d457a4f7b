"""`harness compare`: ranks, intervals, paired tests, swaps and the four file formats."""

import csv
import io

import numpy as np
import pytest
from scenes import object_scene, scene_for, words, write_icdar

import harness
from harness.compare.leaderboard import leaderboard
from harness.compare.scorecard import scorecard
from harness.summarise.bootstrap import bootstrap, bootstrap_figures, resamples

WORD = (0, 0, 80, 10, "PARKING!")


def board(protocol, gt, **dumps):
    cards = [
        scorecard(name, {protocol: harness.score(gt, pred, protocol)}, {}) for name, pred in dumps.items()
    ]
    return leaderboard("made up", cards, [protocol])["results"][protocol]


def population(random, images, classes=10):
    """Flat tables of made-up images that differ in difficulty, so that their boxes are not independent."""
    image = np.repeat(np.arange(images), random.integers(1, 6, images))
    left = 20.0 * np.arange(len(image))
    boxes = np.column_stack([left, 0 * left, left + 10, 0 * left + 10])
    gt = {"image": image, "boxes": boxes, "labels": random.integers(classes, size=len(image))}
    chance = np.linspace(0.5, 0.9, classes)[gt["labels"]] + random.uniform(-0.3, 0.3, images)[image]

    def dump():
        right = random.random(len(image)) < chance
        return gt | {"boxes": boxes + ~right[:, None] * [0, 50, 0, 50], "scores": random.normal(right, 1)}

    return gt, dump


@pytest.mark.parametrize("protocol", ["iou", "voc07", "voc12"])
def test_intervals_cover_the_true_figure_95_times_in_100(protocol):
    random = np.random.default_rng(0)
    gt, dump = population(random, 100_000)
    truth = harness.score(gt, dump(), protocol).value
    covered = []
    for _ in range(200):
        gt, dump = population(random, 300)
        row = board(protocol, gt, model=dump())["rows"][0]
        covered.append(row["low"] <= truth <= row["high"])
    # Three standard errors of 200 trials, either side of 0.95.
    assert 0.904 <= np.mean(covered) <= 0.996


@pytest.mark.parametrize("protocol", ["voc07", "coco"])
def test_small_classes_get_an_interval_that_holds_or_none(protocol):
    random = np.random.default_rng(3)

    def interval(images):
        gt, dump = population(random, images, 40)
        return harness.score(gt, dump(), protocol).interval

    gt, dump = population(random, 100_000, 40)
    truth = harness.score(gt, dump(), protocol).value
    assert np.mean([low <= truth <= high for low, high in map(interval, [200] * 40)]) >= 0.93
    assert interval(60) is None


def test_draws_of_a_class_too_large_to_follow_at_every_peak():
    gt, dump = population(np.random.default_rng(4), 3000, 1)
    pred = dump()
    result = harness.score(gt, pred, "voc12")
    for weights, drawn in zip(next(resamples(3000, 3)).astype(int), bootstrap([result], 3)[0], strict=True):
        rows = np.repeat(np.arange(len(gt["image"])), weights[gt["image"]])
        sides = (
            {key: column[rows] for key, column in side.items()} | {"image": np.arange(len(rows))}
            for side in (gt, pred)
        )
        assert drawn == pytest.approx(harness.score(*sides, "voc12").value, abs=2e-4)


def test_equal_models_are_seldom_called_different_however_many_pairs_there_are():
    random = np.random.default_rng(1)
    alarms = []
    for _ in range(60):
        gt, dump = population(random, 100)
        alarms.append(
            any(
                test["different"] for test in board("iou", gt, **{name: dump() for name in "abcdef"})["tests"]
            )
        )
    assert np.mean(alarms) <= 0.05 + 3 * (0.05 * 0.95 / 60) ** 0.5


def test_a_real_difference_shows_among_many_rows():
    gt, dump = population(np.random.default_rng(2), 300)
    rows = board("iou", gt, perfect=gt, **{f"model {number}": dump() for number in range(12)})["rows"]
    assert (rows[0]["name"], rows[0]["worst_rank"]) == ("perfect", 1)
    assert rows[1]["best_rank"] == 2 < rows[1]["worst_rank"]


@pytest.mark.parametrize("protocol", ["cleval", "coco", "ned"])
def test_identical_dumps_are_never_different(protocol):
    gt, pred = scene_for(protocol, 1, images=30)
    standings = board(protocol, gt, a=pred, b=pred)
    assert standings["tests"] == [{"a": "a", "b": "b", "p": 1, "different": False}]
    assert [(row["rank"], row["best_rank"], row["worst_rank"]) for row in standings["rows"]] == [
        (1, 1, 2)
    ] * 2


def test_one_image_settles_nothing():
    assert not board("iou", words(WORD), good=words(WORD), bad={})["tests"][0]["different"]


@pytest.mark.parametrize(
    "protocol", ["voc07", "voc12", "coco", "ultralytics", "ultralytics-8.3", "cleval-2023"]
)
def test_an_image_drawn_twice_counts_twice(protocol):
    gt, pred = (
        scene_for(protocol, 1, images=12) if "cleval" in protocol else object_scene(1, images=12, ties=False)
    )
    result = harness.score(gt, pred, protocol)
    by_name = {str(image): image for image in gt}
    for weights, drawn in zip(next(resamples(12, 8)), bootstrap([result], 8)[0], strict=True):
        images = [by_name[name] for name in np.repeat(result.scene.images, weights.astype(int))]
        repeated = harness.score([gt[image] for image in images], [pred[image] for image in images], protocol)
        assert drawn == pytest.approx(repeated.value, abs=1e-6)


@pytest.mark.parametrize("protocol", ["coco", "ultralytics", "iou", "cleval-e2e", "cer", "ned"])
def test_every_figure_is_drawn_as_the_images_drawn_would_score(protocol):
    objects = protocol in ("coco", "ultralytics")
    gt, pred = object_scene(1, images=12, ties=False) if objects else scene_for(protocol, 1, images=12)
    result = harness.score(gt, pred, protocol)
    by_name, drawn = {str(image): image for image in gt}, bootstrap_figures(result, 4)
    assert list(drawn) == [name for name, value in result.metrics.items() if isinstance(value, float)]
    if protocol == "ultralytics":  # Scoring anew would choose another cut-off.
        del drawn["precision"], drawn["recall"]
    for at, weights in enumerate(next(resamples(12, 4))):
        images = [by_name[name] for name in np.repeat(result.scene.images, weights.astype(int))]
        repeated = harness.score([gt[image] for image in images], [pred[image] for image in images], protocol)
        for name, draws in drawn.items():
            assert draws[at] == pytest.approx(repeated.metrics[name] or 0, abs=1e-6), name


def test_a_flawless_sample_does_not_prove_a_flawless_model():
    truth = ["open"] * 50
    assert harness.score(truth, truth, "crw").interval == pytest.approx((50 / (50 + 1.96**2), 1))
    assert harness.score(truth, ["x"] * 50, "crw").interval == pytest.approx((0, 1.96**2 / (50 + 1.96**2)))


@pytest.mark.parametrize(("protocol", "figure"), [("coco", "AR100"), ("coco", "AP75"), ("iou", "recall")])
def test_each_figure_of_a_slice_has_its_interval_in_every_table(protocol, figure):
    gt, dump = population(np.random.default_rng(0), 80, 1)
    pred, groups = dump(), {image: "ab"[image % 2] for image in range(80)}
    result = harness.score(gt, pred, protocol, slices=groups)
    row = result.per_slice.loc["group", "a"]
    low, high = row[f"{figure} low"], row[f"{figure} high"]
    assert low < row[figure] < high
    ranked = harness.leaderboard(gt, {"one": pred}, protocol, slices=groups, columns=figure)
    record = ranked.to_dict()["results"][protocol]["rows"][0]["slices"]["group"]["a"]
    assert record["intervals"] == result.to_dict()["slices"]["group"]["a"]["intervals"]
    assert ranked.to_frame().loc["one", f"{protocol} group:a {figure} low"] == low
    assert f"{100 * row[figure]:.2f} ({100 * low:.1f}-{100 * high:.1f})" in ranked.to_markdown()


def test_rows_with_other_signatures_are_not_ranked_together():
    results = [harness.score(words(WORD), words(WORD), protocol) for protocol in ("iou", "iou:iou=0.7")]
    cards = [scorecard(name, {"iou": result}, {}) for name, result in zip("ab", results, strict=True)]
    with pytest.raises(harness.InputError, match="signatures differ"):
        leaderboard("made up", cards, ["iou"])


@pytest.fixture
def dumps(tmp_path):
    """`splitter` finds every word but in two pieces; `misser` finds only half of them."""
    images = [f"img_{number}" for number in range(20)]
    halves = {"boxes": [(0, 0, 40, 10), (40, 0, 80, 10)]}
    sides = {
        "gt": dict.fromkeys(images, words(WORD)["a"]),
        "splitter": dict.fromkeys(images, halves),
        "misser": dict.fromkeys(images[:10], words(WORD)["a"]),
    }
    return [write_icdar(tmp_path / name, records) for name, records in sides.items()]


def test_a_swap_is_shown_with_its_cause(cli, dumps):
    output = cli("compare", *dumps, "-p", "iou", "-p", "cleval", "--json").json
    assert [[row["name"] for row in each["rows"]] for each in output["results"].values()] == [
        ["misser", "splitter"],
        ["splitter", "misser"],
    ]
    (agreement,) = output["agreement"]
    assert agreement["tau"] == -1
    assert [(swap["ahead"], swap["behind"], "split" in swap["cause"]) for swap in agreement["swaps"]] == [
        ("misser", "splitter", True)
    ]
    assert agreement["swaps"][0]["supported"] == (
        "iou to cleval: misser" in cli("compare", *dumps, "-p", "iou", "-p", "cleval").out
    )


def test_a_dump_that_a_protocol_cannot_score_gets_a_reason_and_no_number(cli, dumps):
    run = cli("compare", *dumps)
    assert "n/a" in next(line for line in run.out.splitlines() if line.startswith("splitter"))
    assert "splitter: Not scored under iou-crw, cleval-e2e" in run.err
    assert cli("compare", *dumps, "-p", "voc07").status == 2


def test_dumps_of_one_name_stay_apart(cli, dumps):
    assert cli("compare", dumps[0], dumps[1], dumps[1], "--json").json["models"] == [
        "splitter",
        "splitter (2)",
    ]


def test_model_names_stay_text(cli, dumps):
    def table(name, style):
        return cli("compare", dumps[0], f"{name}={dumps[2]}", "-p", "iou", "--format", style).out

    assert r"| a\|b \<img\> \[x\](y) \*z\* net_v2 |" in table("a|b <img> [x](y) *z* net_v2", "md")
    assert r"{}[1] 50\% \& \textbackslash{}input\{x\} \$\_" in table(r"[1] 50% & \input{x} $_", "tex")
    rows = list(csv.DictReader(io.StringIO(table('+SUM(A1), "x"', "csv"))))
    assert [(row["model"], row["iou rank"]) for row in rows] == [('\'+SUM(A1), "x"', "1")]
    terminal = cli("compare", dumps[0], f"\x1b[2J{'한' * 80}={dumps[2]}")
    assert "\x1b" not in terminal.out + terminal.err
    assert max(map(len, terminal.out.splitlines())) <= 100
