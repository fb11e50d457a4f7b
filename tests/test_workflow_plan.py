"""Configs, and which jobs a change reruns. A job's name is its identity, so a new name is a rerun."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from harness.errors import InputError
from harness.fetch.catalogue import catalogue
from harness.workflow import digests, sources
from harness.workflow.config.loading import find_config, load_config
from harness.workflow.plan import Plan
from harness.workflow.shipped import PACKAGE

CONFIG = """
benchmarks:
  signs:
    truth: gt
    protocols: [iou, popeval, "iou-crw:lexicon=weak"]
    lexicons: {weak: weak.txt, generic: unused.txt}
    models: {a: a, b: b.txt}
  streets:
    truth: objects.json
    protocols: [voc07]
    models:
      c: {predictions: c.json, pred_classes: classes.txt}
      d: d.json
"""
MINIMAL = "benchmarks:\n  b:\n    truth: gt\n    models: {m: dump}\n"


@pytest.fixture
def project(tmp_path):
    for name in (
        "gt/1.txt",
        "a/deep/1.txt",
        "b.txt",
        "weak.txt",
        "unused.txt",
        "classes.txt",
        "objects.json",
        "c.json",
        "d.json",
    ):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("before")
    (tmp_path / "c.yaml").write_text(CONFIG)
    return tmp_path


def jobs(project):
    """Each job's record, by its model or else its rule, as a new process would plan them."""
    for module in (digests, sources):
        for value in vars(module).values():
            getattr(value, "cache_clear", lambda: None)()
    plan = Plan(load_config(project / "c.yaml"), Path("work"), Path("results"))
    return {job.orders.get("name", job.rule): record for record, job in plan.jobs.items()}


def rerun(before, after):
    return {name for name in after if after[name] != before.get(name)}


def loaded(tmp_path, text):
    (tmp_path / "c.yaml").write_text(text, encoding="utf-8")
    return load_config(tmp_path / "c.yaml")


@pytest.mark.parametrize(
    ("file", "models"),
    [
        ("a/deep/1.txt", "a"),
        ("b.txt", "b"),
        ("gt/1.txt", "ab"),
        ("weak.txt", "ab"),
        ("classes.txt", "c"),
        ("unused.txt", ""),
    ],
)
def test_new_content_of_the_same_size_and_age_reruns_what_reads_it(project, file, models):
    before, status = jobs(project), (project / file).stat()
    (project / file).write_text("after!")
    os.utime(project / file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert rerun(before, jobs(project)) == ({*models, "tables", "plots", "report"} if models else set())


def test_touching_files_and_desktop_litter_rerun_nothing(project):
    before = jobs(project)
    for file in project.rglob("*"):
        os.utime(file, (2e9, 2e9))
    (project / "a/.DS_Store").write_text("litter")
    assert jobs(project) == before


@pytest.mark.parametrize(
    ("old", "new", "models"),
    [
        ("[voc07]", '["voc07:iou=0.6"]', "cd"),
        ("truth: gt", "truth: gt\n    min_score: 0.3", "ab"),
        ("b: b.txt", "b: {predictions: b.txt, pred_order: yx}", "b"),
        ("b: b.txt", "b: b.txt, e: a", "e"),
        (", b: b.txt", "", ""),
        ("truth: gt", "truth: gt\n    title: Signs\n    about: New words.", ""),
    ],
)
def test_a_change_of_config_rescores_only_what_it_concerns(project, old, new, models):
    before = jobs(project)
    (project / "c.yaml").write_text(CONFIG.replace(old, new))
    assert rerun(before, jobs(project)) == {*models, "tables", "plots", "report"}


def test_a_change_of_code_reruns_the_jobs_that_run_it(project, tmp_path_factory, monkeypatch):
    package = shutil.copytree(
        PACKAGE, tmp_path_factory.mktemp("code") / "harness", ignore=lambda *_: ["__pycache__"]
    )
    monkeypatch.setattr(digests, "PACKAGE", package)
    after_scores = {"tables", "plots", "report"}
    expected = {
        "families/popeval/match.py": {*"ab", *after_scores},
        "families/cleval/reading.py": {*"ab", *after_scores},
        "overlap/scene.py": {*"abcd", *after_scores},
        "read/formats/voc.py": {*"abcd", *after_scores},
        "summarise/bootstrap.py": {*"abcd", *after_scores},
        "present/leaderboard_files.py": after_scores,
        "present/plots/ranks.py": {"plots", "report"},
        "present/report/styles/page.css": {"report"},
        "families/objects/match.py": {*"cd", *after_scores},
        "families/deteval/match.py": set(),
        "cli/score.py": set(),
    }
    before = jobs(project)
    for file, rerun_jobs in expected.items():
        (package / file).write_bytes((package / file).read_bytes() + b"\n")
        assert rerun(before, before := jobs(project)) == rerun_jobs, file
    monkeypatch.undo()
    jobs(project)  # Leaves no digest of the copy in a cache.


def test_a_large_dump_is_sharded_unasked(project, monkeypatch):
    monkeypatch.setattr("harness.workflow.plan.BYTES_PER_SHARD", 100)
    (project / "d.json").write_text("x" * 250)
    jobs(project)
    plan = Plan(load_config(project / "c.yaml"), Path("work"), Path("results"))
    assert [job.rule for job in plan.jobs.values()].count("match") == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            MINIMAL + "    protocol: [iou]\n",
            "line 5: a benchmark has no key 'protocol'. Did you mean protocols",
        ),
        (MINIMAL + "    truth: other\n", "line 5: 'truth' is already given on line 3"),
        (MINIMAL.replace("m: dump", "m: a, m: b"), "line 4: 'm' is already given"),
        (MINIMAL + "    protocols: [clevel]\n", "line 5: There is no protocol 'clevel'. Did you mean cleval"),
        (MINIMAL + "    protocols: ['iou:iou=7']\n", "line 5: The rule iou cannot be '7'"),
        (MINIMAL + "    protocols: []\n", "lists no protocol"),
        (MINIMAL + "    min_score: high\n", "min_score takes a number"),
        (MINIMAL + "    min_score: nan\n", "min_score takes a number"),
        (MINIMAL + "    shards: 0\n", "whole number from 1"),
        (MINIMAL + "    pred_box: ltrb\n", "pred_box cannot be 'ltrb'"),
        (MINIMAL + "    audits: [[iou, cleval]]\n", "list both under `protocols`"),
        (MINIMAL + "    lexicons: {full: a}\n", "lexicons has no key 'full'"),
        (MINIMAL + "    claims: [{model: m, protocol: iou}]\n", "a claim needs `stated`"),
        (
            MINIMAL + "    claims: [{model: x, protocol: iou, stated: {hmean: 1}, source: s}]\n",
            "no model 'x'",
        ),
        (MINIMAL.replace("dump", "{predictions: d, min_score: 0.5}"), "Set it on the benchmark"),
        (MINIMAL.replace("dump", "[a, b]"), "a model takes entries"),
        (MINIMAL.replace("dump}", "dump, new: }"), "line 4: 'new' is empty"),
        (MINIMAL.replace("{m: dump}", "[dump]"), "models takes entries"),
        (MINIMAL.replace("    truth: gt\n", ""), "has no `truth`"),
        (MINIMAL.replace("    truth", "\ttruth"), "line 3: this is not valid YAML"),
        (MINIMAL + "format: 2\n", "Upgrade harness"),
        (MINIMAL + "only: [x]\n", "there is no benchmark 'x'"),
        ("models: {a: b}\n", "Put it under one of the `benchmarks`"),
        ("extends: pubic\n", "Did you mean public"),
        ("extends: c.yaml\n", "cannot extend itself"),
        ("- a\n", "a config takes entries"),
        ("&a [*a]\n", "refers to itself"),
        ("", "has no `benchmarks`"),
    ],
)
def test_a_faulty_config_names_the_line_and_the_cure(tmp_path, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        loaded(tmp_path, text)


@pytest.mark.parametrize(
    "written",
    [
        "[iou:iou=0.7,dont_care=0.3]",
        "['iou:iou=0.7, dont_care=0.3']",
        "[iou: iou=0.7, dont_care=0.3]",
        "[{iou: {iou: 0.7, dont_care: 0.3}}]",
        "\n      - iou: iou=0.7,dont_care=0.3",
        "IOU:iou=0.7,dont_care=0.3",
    ],
)
def test_a_variant_is_the_same_however_yaml_takes_it(tmp_path, written):
    [benchmark] = loaded(tmp_path, f"{MINIMAL}    protocols: {written}\n").benchmarks
    assert [each.name for each in benchmark.protocols] == ["iou:iou=0.7,dont_care=0.3"]


def test_names_and_figures_stay_as_typed(tmp_path):
    text = MINIMAL.replace("m: dump", "no: a, 1.10: b, 1.1: c")
    text += "    claims: [{model: no, protocol: iou, stated: {hmean: 0.810}, source: s}]\n"
    [benchmark] = loaded(tmp_path, "\ufeff" + text.replace("\n", "\r\n")).benchmarks
    assert [model.name for model in benchmark.models] == ["no", "1.10", "1.1"]
    assert benchmark.models[0].claims[0]["stated"] == {"hmean": "0.810"}


def test_two_lines_add_a_model_to_the_public_boards(tmp_path):
    config = loaded(tmp_path, "extends: public\nbenchmarks: {ic15: {models: {Mine: runs/submit.zip}}}\n")
    public = load_config(find_config("public", tmp_path))
    assert config.benchmarks[1:] == public.benchmarks[1:]
    *inherited, mine = config.benchmarks[0].models
    assert inherited == public.benchmarks[0].models
    assert sources.beside_config(mine.predictions) == tmp_path / "runs/submit.zip"


def test_a_config_can_drop_what_it_extends(tmp_path):
    text = "extends: public\nonly: ic15\nbenchmarks: {ic15: {protocols: [tiou], models: {PixelLink: null}}}\n"
    [benchmark] = loaded(tmp_path, text).benchmarks
    assert len(benchmark.models) == 6
    assert not benchmark.audits
    assert not any(model.claims for model in benchmark.models)


def test_the_public_config_has_every_dump_on_each_of_its_truths(tmp_path):
    config = load_config(find_config("public", tmp_path))
    pairs = {(each.truth, model.predictions) for each in config.benchmarks for model in each.models}
    assert pairs == {(truth, name) for name, entry in catalogue().items() for truth in entry.truths}


def test_the_committed_results_name_no_folder_and_no_shape():
    files = list((PACKAGE.parent / "results/public").rglob("*.json"))
    assert len(files) > 20
    for file in files:
        text = file.read_text(encoding="utf-8")
        assert json.loads(text)["format"] == 1
        assert not re.search(r"""["' ]/\w+/|"points"|"label\"""", text), file
