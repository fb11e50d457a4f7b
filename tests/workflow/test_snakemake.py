"""What a user of Snakemake tries."""

import json
import os
import re
import shutil
import zipfile

import pytest
from running import HALF, WORDS, contents, project, run, scored, snakemake, values, write

import harness
from harness.shipped import HOME

OURS = ("--snakefile", harness.SNAKEFILE, "--configfile", "c.yaml")


def test_targets_dry_runs_summaries_graphs_reports_and_deleting(tmp_path):
    results = project(tmp_path, "protocols: [iou, cleval], models: {Half done: half}") / "results/c"
    snakemake(tmp_path, "results/c/b/leaderboard.md", *OURS)
    assert values(results / "b") == {"Half done": 0.667}
    first = scored(tmp_path)
    said = run(tmp_path, "c.yaml")
    assert (said.err, scored(tmp_path)) == ("", first)
    assert "results/c/b/leaderboard.md" in said.out
    made = contents(results)
    run(tmp_path, "c.yaml", "--cores", "1", results / "b/plots/precision-recall.pdf")
    assert (contents(results), scored(tmp_path)) == (made, first)

    assert re.search(
        r"(?m)^results/c/b/leaderboard.md\t.*\tok\tno update", run(tmp_path, "c.yaml", "--summary").out
    )
    assert r"score\nbenchmark: b\nmodel: half-done" in snakemake(tmp_path, *OURS, "--dag").out
    assert "Report created" in run(tmp_path, "c.yaml", "--report", "all.zip").err
    with zipfile.ZipFile(tmp_path / "all.zip") as report:
        assert {"leaderboard.md", "precision-recall.svg"} <= {
            name.rpartition("/")[2] for name in report.namelist()
        }

    before = contents(tmp_path)
    write(tmp_path, {"half/deep/img_1.txt": WORDS})
    assert re.search(r"(?m)^score +1$", run(tmp_path, "c.yaml", "--dry-run").out)
    write(tmp_path, {"half/deep/img_1.txt": HALF})
    assert contents(tmp_path).items() >= before.items()

    snakemake(tmp_path, *OURS, "--delete-all-output")
    assert not contents(results)


def test_the_module_in_the_docs_goes_from_checkpoint_to_leaderboard(tmp_path):
    [example] = re.findall(r"(?ms)^```snakemake\n(.*?)^```", (HOME / "docs/workflow.md").read_text("utf-8"))
    example = re.sub(r'shell: ".*"', 'shell: "cp {input} {output}"', example)
    write(project(tmp_path), {"Snakefile": example})
    for text, value in ((HALF, 0.667), (WORDS, 1)):
        with zipfile.ZipFile(tmp_path / "model.pt", "w") as dump:
            dump.writestr("res_img_1.txt", text)
        snakemake(tmp_path, "results/mine/b/leaderboard.md")
        assert values(tmp_path / "results/mine/b") == {"Mine": value}
    assert "Nothing to be done" in snakemake(tmp_path, "results/mine/b/leaderboard.md").err
    assert not (tmp_path / "results/demo").exists()


def test_two_modules_beside_a_rule_all_and_a_dump_that_nothing_makes(tmp_path):
    text = "import harness\nconfigfile: 'sub/c.yaml'\n"
    text += "rule all:\n    input: expand('results/{n}/b/audits.md', n=['c', 'd'])\n"
    stated = {
        "name": "d",
        "benchmarks": {"b": {"truth": "sub/gt", "min_score": 0.5, "models": {"m": "no.zip"}}},
    }
    for name, config in (("one", "config"), ("two", repr(stated))):
        text += f"module {name}:\n    snakefile: harness.SNAKEFILE\n    config: {config}\n"
        text += f"use rule * from {name}{' as two_*' * (name == 'two')}\n"
    project(write(tmp_path, {"Snakefile": text}) / "sub", "models: {m: half}")
    for _ in range(2):
        assert snakemake(tmp_path, status=2).err.count("m failed: no.zip: no such file") == 1
    assert values(tmp_path / "results/c/b") == {"m": 0.667}
    assert re.search(r"(?m)^two_report +1$", snakemake(tmp_path, "two_all", "--dry-run").out)

    write(tmp_path, {"Snakefile": text.replace("'name': 'd'", "'name': 'c'")})
    assert "results/c" in snakemake(tmp_path, status=2).err
    write(tmp_path, {"Snakefile": text.replace("config: config", "config: {**config, 'name': 'd'}")})
    assert "Two modules would share results/d" in snakemake(tmp_path, status=2).err

    write(tmp_path, {"Snakefile": text.replace("min_score", "min_scor")})
    said = snakemake(tmp_path, status=2)
    assert "Snakefile, in the config for harness: a benchmark has no key 'min_scor'" in said.err


def test_a_rule_of_the_module_takes_other_resources(tmp_path):
    text = (
        "import harness\nmodule bench:\n    snakefile: harness.SNAKEFILE\n    config: {'extends': 'c.yaml'}\n"
    )
    text += "use rule * from bench\nuse rule score from bench with:\n    resources: mem_mb=100\n"
    write(project(tmp_path, "models: {m: half}"), {"Snakefile": text})
    assert "mem_mb=100" in snakemake(tmp_path, "results/harness/b/leaderboard.md").err
    assert values(tmp_path / "results/harness/b") == {"m": 0.667}


def test_no_number_goes_stale(tmp_path):
    target = ("c.yaml", "results/c/b/leaderboard.md")
    board = project(tmp_path) / "results/c/b"
    run(tmp_path, *target)
    first = scored(tmp_path)

    for file in [*tmp_path.glob("g*/**/*"), tmp_path / "gt"]:
        os.utime(file)
    write(tmp_path, {"good/.DS_Store": "litter", "half/deep/img_1.txt": HALF.replace("200", "020")})
    for old in ("half/deep/img_1.txt", "half/deep", "half"):
        os.utime(tmp_path / old, (0, 0))
    run(tmp_path, *target, "--rerun-triggers", "mtime")
    assert values(board) == {"good": 1, "half": 0}
    assert scored(tmp_path)["good"] == first["good"]

    # A copy of the project has the results, with nothing of Snakemake's.
    shutil.rmtree(tmp_path / ".snakemake")
    write(
        tmp_path, {"c.yaml": "benchmarks: {b: {truth: gt, protocols: 'iou:iou=0.05', models: {half: half}}}"}
    )
    run(tmp_path, *target)
    assert values(board, "iou:iou=0.05") == {"half": 0.667}
    assert not (board.parent / "_kept").exists()


KILLER = """
import json, os, sys
if len(sys.orig_argv) == 5 and "/score/b/half." in json.loads(sys.orig_argv[3])[1]["record"]:
    with open("attempts", "a") as attempts:
        print(file=attempts)
    if os.path.getsize("attempts") <= int(os.environ["KILLS"]):
        os.kill(os.getpid(), 9)
"""


CLUSTER = (
    "--executor=cluster-generic",
    "--jobs=2",
    "--seconds-between-status-checks=1",
    "--cluster-generic-submit-cmd=sh submit",
    "--cluster-generic-status-cmd=echo",
)
SUBMIT = 'env -u HARNESS_RETRIES -u HARNESS_RUN sh "$1" >&2 && echo success || echo failed\n'


@pytest.mark.parametrize(
    ("kills", "status", "ranked", "where"),
    [("2", 0, ["good", "half"], ()), ("9", 2, ["good"], ()), ("9", 2, ["good"], CLUSTER)],
)
def test_a_killed_score_job_is_tried_again_and_then_fails_alone(tmp_path, kills, status, ranked, where):
    write(project(tmp_path), {"site/sitecustomize.py": KILLER, "submit": SUBMIT})
    path = os.pathsep.join([str(tmp_path / "site"), str(HOME)])
    arguments = ("c.yaml", "results/c/b/leaderboard.md", "--retries", "2", *where)
    said = run(tmp_path, *arguments, status=status, KILLS=kills, PYTHONPATH=path)
    assert (tmp_path / "attempts").read_text() == "\n" * 3
    assert list(values(tmp_path / "results/c/b")) == ranked
    assert where or "Killed" not in said.err
    notices = json.loads((tmp_path / "results/c/b/leaderboard.json").read_bytes())["notices"]
    assert ("lack of memory" in said.err) == ("lack of memory" in str(notices)) == bool(status)
