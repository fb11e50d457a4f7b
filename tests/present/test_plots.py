import json
import re
import subprocess
import sys
import warnings

import numpy as np
import pytest
from lxml import etree
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from harness.api.loading import load_truth
from harness.compare.audit import audit
from harness.compare.ranked_models import rank_models
from harness.compare.swaps import audit_pairs
from harness.present.plots import benchmark_plots, perturbation_plot, save_plot, svg_text
from harness.present.report import model_view
from harness.read import ReadOptions
from harness.rules.protocol import protocol

AWKWARD = ["고양이", r"$5 \frac{ $", "</text><script>&", "_under", "bell\x07"]
EXPERIMENT = {
    "title": "Made-up $ experiment",
    "protocols": ["iou", "cleval"],
    "perturbations": [
        {
            "name": "crop",
            "about": "Per cent cut",
            "levels": [0, 20],
            "values": {"iou": [1, 0], "cleval": [1, 0.8]},
        },
        {"name": "insert", "about": "Letters", "levels": [1], "values": {"iou": [None], "cleval": [0.5]}},
    ],
}


def scored(folder, models, classes, protocols=("voc07", "voc12")):
    """A board and its views, from made-up boxes of which each model misplaces more than the one before."""
    rng = np.random.default_rng(0)
    boxes = [
        {"image_id": image, "category_id": label, "bbox": [50 * label, 10, 40, 40]}
        for image in range(4)
        for label in range(len(classes))
    ]
    truth = {
        "images": [{"id": image} for image in range(4)],
        "categories": [{"id": label, "name": name} for label, name in enumerate(classes)],
        "annotations": [box | {"id": number} for number, box in enumerate(boxes, 1)],
    }
    (folder / "gt.json").write_text(json.dumps(truth))
    gt, scenes = load_truth(folder / "gt.json", ReadOptions()), {}
    for place, name in enumerate(models, 1):
        stray = rng.random(len(boxes)) < place / (len(models) + 1)
        dump = [
            box | {"score": rng.random()} | ({"bbox": [0, 200, 40, 40]} if off else {})
            for box, off in zip(boxes, stray, strict=True)
        ]
        (folder / "dump.json").write_text(json.dumps(dump))
        scenes[name] = gt.read_scene(folder / "dump.json", ReadOptions())
    chosen = {name: protocol(name) for name in protocols}
    ranked = rank_models("Made-up boxes", scenes, chosen)
    views = [
        model_view(name, each, {(a, b): audit(each[a], each[b]) for a, b in audit_pairs(chosen)}, 50_000)
        for name, each in ranked.results.items()
    ]
    return ranked.board, json.loads(json.dumps(views))


def texts(figure):
    return [each.text for each in etree.fromstring(svg_text(figure).encode()).iter("{*}text")]


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    return scored(tmp_path_factory.mktemp("boxes"), AWKWARD, AWKWARD[:4])


def test_a_board_gets_the_figures_that_make_sense_for_it(awkward, tmp_path):
    curves = {"precision-recall", "precision-recall-per-class", "ap-per-class", "confusion"}
    assert benchmark_plots(*awkward).keys() == curves | {"ranks", "audit"}
    assert benchmark_plots(*scored(tmp_path, ["one"], ["cat"], ["voc07"])).keys() == curves
    assert benchmark_plots(awkward[0], []).keys() == {"ranks", "ap-per-class"}
    assert benchmark_plots(awkward[0] | {"results": {}}, []) == {}


def test_names_stay_text_and_raise_no_warning(awkward, tmp_path, caplog):
    with warnings.catch_warnings(action="error"):
        figures = benchmark_plots(*awkward)
        for name, figure in figures.items():
            save_plot(figure, tmp_path / name)
    assert not [record for record in caplog.records if record.levelname == "WARNING"]
    for name in ("ranks", "precision-recall", "precision-recall-per-class", "ap-per-class"):
        assert {*AWKWARD[:4], r"bell\x07"} <= set(texts(figures[name]))


def test_the_waterfall_runs_from_one_figure_to_the_other(awkward):
    board, views = awkward
    said = texts(benchmark_plots(board, views)["audit"])
    before, after = (
        100
        * next(row["value"] for row in board["results"][name]["rows"] if row["name"] == board["models"][0])
        for name in ("voc07", "voc12")
    )
    change = f"{after - before:+.2f}".replace("-", "−")
    assert said[-6:] == ["voc07", f"{before:.2f}", "AP interpolation", change, "voc12", f"{after:.2f}"]


def test_thinned_curves_keep_their_area(awkward):
    board, views = awkward
    rows = {row["name"]: row for row in board["results"]["voc12"]["rows"]}
    for view in views:
        for label, curve in view["class_curves"]["curves"].items():
            recall, precision = np.array(curve or [[0], [0]]) / 1000
            assert np.diff(recall) @ precision[1:] == pytest.approx(
                rows[view["name"]]["per_class"][label], abs=1e-3
            )


def test_files_are_the_same_bytes_in_every_process(tmp_path):
    program = (
        "import pathlib, sys; from harness.present.plots import *;"
        f"save_plot(perturbation_plot({EXPERIMENT!r}), pathlib.Path(sys.argv[1]))"
    )
    subprocess.run([sys.executable, "-c", program, tmp_path / "there"], check=True)
    figure = perturbation_plot(EXPERIMENT)
    svg = save_plot(figure, tmp_path / "v1.2")
    assert svg == svg_text(figure) == (tmp_path / "v1.2.svg").read_text("utf-8")
    for ending in ("svg", "pdf"):
        assert (tmp_path / f"v1.2.{ending}").read_bytes() == (tmp_path / f"there.{ending}").read_bytes()
    assert not re.search(rb"Date|/Type3", (tmp_path / "v1.2.pdf").read_bytes())
    assert {"iou", "cleval", "crop", "Per cent cut", "intact", "hmean (%)"} <= set(texts(figure))


@pytest.mark.parametrize(("models", "classes"), [(1, 1), (30, 2), (2, 83)])
def test_labels_stay_on_the_sheet_and_clear_of_each_other(tmp_path, models, classes):
    names = [f"a-long-name-for-an-experiment-with-seed-{number}" for number in range(models)]
    board, views = scored(tmp_path, names, [f"potted plant {number}" for number in range(classes)])
    for name, figure in (
        benchmark_plots(board, views) | {"perturbations": perturbation_plot(EXPERIMENT)}
    ).items():
        figure.set_dpi(288)
        renderer = FigureCanvasAgg(figure).get_renderer()
        labels = [text for text in figure.findobj(Text) if text.get_text()]
        boxes = [text.get_window_extent(renderer).padded(-3) for text in labels]
        level = [box for text, box in zip(labels, boxes, strict=True) if text.get_rotation() % 90 == 0]
        assert all(figure.bbox.contains(*box.p0) and figure.bbox.contains(*box.p1) for box in boxes), name
        assert all(box.count_overlaps(level) == 1 for box in level), name


def test_names_that_differ_only_in_the_middle_are_told_apart(tmp_path):
    names = [
        f"checkpoints/2026-resnet-fifty-dilated/{rate}/with-augmentation-and-warm-up/seed-{seed}/best-by-validation-loss.json"
        for rate in ("lr-0.1", "lr-0.01")
        for seed in (1, 2)
    ]
    figures = benchmark_plots(*scored(tmp_path, names, ["cat"]))
    for figure in ("ranks", "precision-recall", "ap-per-class"):
        cut = {text.removeprefix("= ") for text in texts(figures[figure]) if "…" in text}
        assert len(cut) == 4, figure


def test_no_waterfall_is_spent_on_nothing(awkward):
    board, views = awkward
    trifle = views[0]["audits"][0] | {"causes": [{"name": "+1 pixel", "amount": -1e-6}]}
    assert "audit" not in benchmark_plots(board, [view | {"audits": [trifle]} for view in views])
    trifle["causes"].append({"name": "AP interpolation", "amount": 0.02})
    assert "0.00" in texts(benchmark_plots(board, [view | {"audits": [trifle]} for view in views])["audit"])
