"""Seeds, the gate, and tables for a paper."""

import statistics

import numpy as np
import pytest
from scenes import write_icdar

import harness

IMAGES = [f"img_{number}" for number in range(40)]
BOX = {"boxes": [(0, 0, 80, 10)], "texts": ["WORD"]}


@pytest.fixture
def finding(tmp_path):
    """The path of a dump that finds the word in the first so many images. The truth is that of all."""

    def path(count, record=BOX):
        folder = tmp_path / f"first-{count}-{len(record)}"
        return folder if folder.exists() else write_icdar(folder, dict.fromkeys(IMAGES[:count], record))

    return path


def test_the_gate_fails_only_for_a_significant_loss(cli, finding):
    def status(*counts, more=()):
        return cli(
            "compare", finding(40), *map(finding, counts), "-p", "iou", "--fail-if-worse", *more
        ).status

    assert [status(30, 10), status(30, 40, 10), status(30, 10, more=["--json"])] == [1, 1, 1]
    assert [status(30, 29), status(30, 30), status(30, 40), status(10, 40, 20)] == [0, 0, 0, 0]
    assert status(30) == 2
    assert cli("compare", finding(40), finding(30), finding(10)).status == 0


def test_a_dump_that_cannot_be_scored_does_not_pass_the_gate(cli, finding):
    run = cli("compare", finding(40), finding(30), finding(30, {"boxes": BOX["boxes"]}), "--fail-if-worse")
    assert (run.status, "has no score under iou-crw" in run.err) == (2, True)


def test_explain_can_fail(cli, finding):
    def status(figure, *more):
        return cli(
            "explain", finding(40), finding(30), "--claim", f"recall={figure}", "-p", "iou", *more
        ).status

    assert [
        status("75.00", "--fail-if-no-match"),
        status("12.34", "--fail-if-no-match"),
        status("12.34"),
    ] == [0, 1, 0]


def test_an_error_rate_is_best_when_lowest():
    gt = dict.fromkeys(IMAGES, "ab")
    dumps = {"good": gt | {"img_0": "ax"}, "bad": dict.fromkeys(IMAGES, "wrong"), "same": gt | {"img_1": "a"}}
    board = harness.leaderboard(gt, dumps, ["cer", "crw"])
    frame = board.to_frame()
    assert frame["cer rank"].to_dict() == {"good": 1, "same": 1, "bad": 3}
    assert frame.loc["bad", "cer low"] == frame.loc["bad", "cer high"] == 2.5
    assert r"good & \textbf{1.25}" in board.to_latex()
    assert board.to_dict()["agreement"][0]["tau"] == 1
    assert {check["model"] for check in board.gate()["checks"] if check["worse"]} == {"bad"}
    assert board.gate("bad")["passed"]


def test_runs_give_a_mean_and_a_deviation(cli, finding, tmp_path):
    runs = [finding(count) for count in (20, 24, 28)]
    values = [harness.score(finding(40), run, "iou").value for run in runs]
    arguments = "compare", finding(40), f"base={finding(10)}", "-p", "iou"
    board = cli(*arguments, *(f"ours={run}" for run in runs), "--json").json
    ours = board["results"]["iou"]["rows"][0]
    assert (ours["value"], ours["sd"]) == pytest.approx((statistics.mean(values), statistics.stdev(values)))
    assert "For one run they do not cover training" in board["tests_cover"]
    assert cli(*arguments, f"ours={tmp_path}/first-2*", "--json").json == board
    assert "74.67 ± 7.85" in cli(*arguments, f"ours={tmp_path}/first-2*").out
    assert cli(*arguments, f"ours={runs[0]}", f"ours={runs[0]}").status == 2


def test_equal_models_whose_seeds_vary_are_seldom_called_different():
    random = np.random.default_rng(0)
    gt = ["a"] * 150

    def run(skill):
        return ["a" if right else "b" for right in random.random(len(gt)) < skill + random.normal(0, 0.08)]

    def different(skill):
        models = {name: harness.Runs(*map(run, [each] * 3)) for name, each in (("a", 0.7), ("b", skill))}
        return harness.leaderboard(gt, models, "crw").to_dict()["results"]["crw"]["tests"][0]["different"]

    assert np.mean([different(0.7) for _ in range(50)]) <= 0.05 + 3 * (0.05 * 0.95 / 50) ** 0.5
    assert np.mean([different(0.3) for _ in range(10)]) >= 0.8


def test_columns_and_marks(cli, finding):
    def table(*more):
        dumps = f"best={finding(30)}", f"tied={finding(29)}", f"last={finding(10)}"
        return cli("compare", finding(40), *dumps, "-p", "iou", *more)

    latex = table("--columns", "P,R,F", "--format", "tex").out
    assert "model & P & R & F" in latex
    assert r"best & \textbf{100.00} & \textbf{75.00} & \textbf{85.71} \\" in latex
    assert r"tied & \textbf{100.00} & 72.50 & 84.06$^\dagger$ \\" in latex
    assert r"last & \textbf{100.00} & 25.00 & 40.00 \\" in latex
    assert "**85.71 (1)**" in table("--format", "md").out
    assert r"\multicolumn{2}{c}{cleval}" in table("-p", "cleval", "--columns", "r,f1", "--format", "tex").out
    assert "They give: recall, precision, hmean" in table("--columns", "AP50").err


def test_a_wide_table_is_cut_to_the_page(finding):
    protocols = [f"iou:iou=0.{level}" for level in range(10, 30)]
    latex = harness.leaderboard(finding(40), {"one": finding(30)}, protocols).to_latex()
    rows = [line for line in latex.splitlines() if line.startswith("one")]
    assert max(row.count("&") for row in rows) <= 5
    assert latex.count("85.71") == len(protocols)


def test_plots_without_a_config(cli, finding, tmp_path):
    cli("compare", finding(40), finding(30), finding(10), "--plots", tmp_path / "figures")
    assert {"ranks.svg", "ranks.pdf"} <= {file.name for file in (tmp_path / "figures").iterdir()}


def test_an_empty_baseline_brings_no_protocol_that_the_others_cannot_meet():
    box = {"boxes": [[0, 0, 4, 4]], "labels": [1]}
    gt = {"a": box | {"masks": np.ones((1, 4, 4), bool)}}
    board = harness.leaderboard(gt, {"nothing": {}, "boxes": {"a": box | {"scores": [1]}}})
    assert board.gate()["passed"]
    assert "coco-segm" not in board.to_dict()["results"]


def test_the_json_says_how_each_dump_was_read(cli, finding):
    gt, dump = finding(40), finding(30)
    alone = cli("score", gt, dump, "--json").json["read"]
    read = cli("compare", gt, f"a={dump}", f"b={dump}", f"b={finding(10)}", "--json").json["read"]
    assert (read["gt"], read["pred"]["a"]) == (alone["gt"], alone["pred"])
    assert read["pred"]["b: first-10-2"]["shapes"] == 10
    assert harness.leaderboard(gt, {"a": dump, "b": [dump, finding(10)]}).to_dict()["read"] == read
    assert harness.explain(gt, dump, {"recall": "75"}, "iou")["read"] == alone
    audited = cli("audit", gt, dump, "--other-gt", finding(39), "-p", "iou", "--json").json["read"]
    assert (audited["gt"]["shapes"], audited["other_gt"]["shapes"]) == (40, 39)


def test_folders_outside_the_working_one_stay_off_pages_and_plots(cli, finding, tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    roundabout = f"../../{tmp_path.name}/{finding(30).name}"
    assert cli("report", finding(40), roundabout, finding(10), "-p", "iou").status == 0
    assert cli("compare", finding(40), finding(30), finding(10), "--plots", ".").status == 0
    for name in ("report.html", "precision-recall.svg"):
        assert tmp_path.name not in (tmp_path / "here" / name).read_text("utf-8")
