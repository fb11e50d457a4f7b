"""Which jobs a change concerns. A job runs again when its orders or its data are not those in its record."""

import json
import os
import pickle
import re
import shutil

import pytest
from running import project, run, write

from harness.config.loading import load_config
from harness.errors import InputError
from harness.workflow import digests
from harness.workflow.digests import data_digests
from harness.workflow.job import Job
from harness.workflow.jobs import reading, stored
from harness.workflow.orders import Orders
from harness.workflow.plan import BYTES_PER_SHARD, results_of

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
FILES = "gt/1.txt a/deep/1.txt b.txt weak.txt unused.txt classes.txt objects.json c.json d.json"


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path, dict.fromkeys(FILES.split(), "before") | {"c.yaml": CONFIG})


def orders_in(folder):
    config = load_config(folder / "c.yaml")
    return Orders(config, results_of(config).path)


def score_jobs(folder):
    orders = orders_in(folder)
    jobs = {model: orders.score(each, model) for each, models in orders.models.items() for model in models}
    return {model: (job, data_digests(job)) for model, job in jobs.items()}


def rescored(before, after):
    return "".join(name for name in after if after[name] != before.get(name))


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
def test_new_content_of_the_same_size_and_age_rescores_what_reads_it(folder, file, models):
    before, status = score_jobs(folder), (folder / file).stat()
    (folder / file).write_text("after!")
    os.utime(folder / file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert rescored(before, score_jobs(folder)) == models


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
def test_a_change_of_config_rescores_only_what_it_concerns(folder, old, new, models):
    before = score_jobs(folder)
    (folder / "c.yaml").write_text(CONFIG.replace(old, new))
    assert rescored(before, score_jobs(folder)) == models


def test_the_labels_that_a_data_yaml_names_are_watched(tmp_path):
    config = "benchmarks: {b: {truth: data.yaml, models: {m: dump}}}"
    files = {"data.yaml": "val: set/images/val\nnames: [cat]\n", "set/images/val/1.png": "", "c.yaml": config}
    before = score_jobs(write(tmp_path, files | {"set/labels/val/1.txt": "0 0.5 0.5 0.2 0.2\n"}))
    write(tmp_path, {"set/labels/val/1.txt": "0 0.5 0.5 0.2 0.3\n"})
    assert rescored(before, score_jobs(tmp_path)) == "m"


def test_any_change_of_code_counts(folder, monkeypatch):
    found = []
    for number, changed in enumerate(["__pycache__/x.pyc", "__pycache__/y.pyc", "files.py", "present/x.css"]):
        package = write(folder / f"code{number}", {"files.py": "", changed: "changed"})
        monkeypatch.setattr(digests, "PACKAGE", package)
        found.append(digests.code_digest())
    assert found[0] == found[1]
    assert len(set(found)) == 3
    assert digests.code_digest([json.JSONDecoder]) != found[-1]


def test_a_large_dump_is_sharded_unasked(folder):
    os.truncate(folder / "d.json", 2 * BYTES_PER_SHARD)
    planned = run(folder, "c.yaml", "--dry-run").out
    assert re.findall(r"(?m)^(split|match) +(\d)$", planned)[:2] == [("split", "1"), ("match", "3")]


def test_a_dump_that_changes_while_it_is_read_gets_no_score(tmp_path):
    job = Job(orders_in(project(tmp_path)).score("b", "good"), {"fetched": []}, {}, None)
    with pytest.raises(InputError, match="good changed during the run"), reading.sources(job):
        write(tmp_path, {"good/img_1.txt": ""})


def test_a_shard_cannot_run_code(tmp_path):
    (tmp_path / "shard").write_bytes(pickle.dumps(shutil.which))
    with pytest.raises(InputError, match="not plain data"):
        stored.load(tmp_path / "shard")
