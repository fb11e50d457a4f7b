"""Whole runs: failures, awkward names, kills, shards and clusters."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest
from running import HALF, TABLES, contents, project, run, scored, values, write

from harness.fetch.catalogue import catalogue
from harness.shipped import HOME
from harness.simulate import objects, text

pytestmark = pytest.mark.timeout(400)


def test_a_bad_dump_names_itself_until_mended_and_loses_nothing_else(tmp_path):
    far = "ic15/pixellink"
    models = f"models: {{good: good, half: half, gone: ic15/pixelink, far: {far}}}"
    results = project(tmp_path, models) / "results/c"
    write(tmp_path, {"half/deep/img_1.txt": HALF + "1,2,oops\n"})
    for options in ((), ["results/c/b/leaderboard.md"]):
        said = run(tmp_path, "c.yaml", *options, status=2, HARNESS_MIRROR="", HARNESS_CACHE="cache")
        assert "half failed: half/deep/img_1.txt, line 2" in said.err
        assert "gone failed: ic15/pixelink: no such file, folder or catalogue name. Did you mean" in said.err
        assert f"far failed: Cannot fetch {far}" in said.err
        assert values(results / "b") == {"good": 1}
        assert options or "half: failed" in (results / "report.html").read_text(encoding="utf-8")
    page = (results / "b/leaderboard.md").read_text(encoding="utf-8")
    assert "half: failed, and has no score: half/deep" in page
    assert str(tmp_path) not in page

    first = scored(tmp_path)
    run(project(tmp_path), "c.yaml", "results/c/b/leaderboard.md")
    assert values(results / "b") == {"good": 1, "half": 0.667}
    assert scored(tmp_path)["good"] == first["good"]


def test_claims_and_perturbations(tmp_path):
    stated = [("iou", "hmean: 100.0"), ("iou", "hmean: 0.500"), ("iou", "hmaen: 1"), ("coco", "AP: 1")]
    claims = ", ".join(
        f"{{model: m, protocol: {name}, stated: {{{each}}}, source: s}}" for name, each in stated
    )
    config = "protocols: cleval, perturb: [iou, iou-crw, cleval, cleval-e2e], models: {m: good}, shards: 3"
    said = run(project(tmp_path, f"{config}, claims: [{claims}]"), "c.yaml", *TABLES, status=2)
    assert said.out.endswith("results/c/README.md\n")
    results = tmp_path / "results/c"
    verdicts = [
        each["verdict"] for each in json.loads((results / "reproduction.json").read_bytes())["claims"]
    ]
    assert verdicts == ["reproduces", "does not reproduce", "not checked", "not checked"]
    assert said.err.count("cannot be checked") == 2
    assert values(results / "b", "cleval") == {"m": 1}

    def hmean(recall, precision):
        return 2 * recall * precision / (recall + precision)

    experiment = json.loads((results / "b/perturbations.json").read_bytes())
    costs = {each["name"]: each["values"] for each in experiment["perturbations"]}
    assert costs["crop"]["iou"] == [1, 1, 1, 0]
    assert costs["crop"]["cleval"] == pytest.approx([hmean(left, 1) for left in (1, 0.8, 0.6, 0.4)])
    assert costs["split"]["iou"] == [1, 0, 0, 0]
    assert costs["split"]["cleval-e2e"] == pytest.approx([hmean(1 - cuts / 10, 1) for cuts in range(4)])
    assert costs["overlap"]["iou"] == pytest.approx([1, 2 / 3, 2 / 3, 2 / 3])
    assert costs["insert"]["cleval-e2e"] == pytest.approx([hmean(1, 10 / (10 + n)) for n in range(4)])
    assert costs["delete"]["cleval-e2e"] == pytest.approx([hmean(1 - n / 10, 1) for n in range(4)])
    assert costs["replace"]["cleval-e2e"] == pytest.approx([1, 0.9, 0.8, 0.7])
    assert costs["replace"]["iou-crw"] == [1, 0, 0, 0]
    assert "no match with its table is claimed" in (results / "b/perturbations.md").read_text()


def test_users_text_stays_text_and_paths_start_from_the_config(tmp_path):
    awkward = 'it\'s {a} "b" $(touch ran) `touch ran` é中'
    (project(tmp_path) / "good").rename(tmp_path / awkward)
    names = [awkward, "../Model", "model"]
    benchmark = {"truth": "gt", "protocols": ["iou"], "models": dict.fromkeys(names, awkward)}
    other = benchmark | {"models": {"=1+1": "half"}}
    config = tmp_path / f"{awkward}.yaml"
    config.write_text(json.dumps({"benchmarks": {f"../{awkward}": benchmark, awkward: other}}))
    elsewhere = write(tmp_path / f"in {awkward}", {"random.py": "raise SystemExit('a stray module')"})
    run(elsewhere, config)
    boards = sorted((elsewhere / "results" / awkward).glob("*/leaderboard.json"))
    assert len({board.parent.name.lower() for board in boards}) == 2
    assert dict.fromkeys(names, 1) in [values(board.parent) for board in boards]
    cluster = ["--executor", "cluster-generic", "--jobs", "1", "--cluster-generic-submit-cmd", "false"]
    assert "cannot pass to a cluster" in run(elsewhere, config, "--forceall", *cluster, status=2).err
    assert not list(tmp_path.rglob("ran"))


def test_a_killed_run_resumes_and_live_runs_are_kept_apart(tmp_path):
    # This executor takes its time over a job, so the run is still alive when the second one starts.
    slow = [
        "--executor=cluster-generic",
        "--jobs=1",
        "--cluster-generic-submit-cmd=touch begun; sleep 300; :",
    ]
    command = [sys.executable, "-m", "harness", "run", "c.yaml", *slow]
    first = subprocess.Popen(command, cwd=project(tmp_path), start_new_session=True)
    try:
        while not (tmp_path / "begun").exists():
            assert first.poll() is None
            time.sleep(0.05)
        assert "Another run is making results/c" in run(tmp_path, "c.yaml", status=2).err
    finally:
        os.killpg(first.pid, signal.SIGKILL)
        first.wait()
    cut_short = [f".snakemake/harness/c/score/b/good.{ending}" for ending in ("json", "view")]
    write(tmp_path, dict.fromkeys([*cut_short, "results/c/b/.leaderboard.md.1.harness-partial"], '{"half'))
    run(tmp_path, "c.yaml", *TABLES)
    assert values(tmp_path / "results/c/b") == {"good": 1, "half": 0.667}
    assert not list(tmp_path.rglob("*-partial"))


SHARDED = """
benchmarks:
  signs:
    truth: gt
    protocols: [iou, cleval, cleval-2023-e2e, "iou-crw:lexicon=weak", voc07]
    lexicons: {weak: words.txt}
    models: {m: merger}
    shards: 1
  streets:
    truth: objects/gt
    min_score: 0.2
    models: {d: objects/duplicator}
    claims: [{model: d, protocol: "voc12:iou=0.6", stated: {mAP: 50.0}, source: Made up}]
    shards: 1
"""


def test_shards_give_the_same_bytes_and_leave_nothing_behind(tmp_path):
    write(tmp_path / "objects", objects.files())
    write(tmp_path, text.files() | {"words.txt": "\n".join(text.WORDS[::2])})
    made = []
    for shards in "12":
        write(tmp_path, {"c.yaml": SHARDED.replace("shards: 1", f"shards: {shards}")})
        run(tmp_path, "c.yaml", *TABLES)
        views = sorted(tmp_path.glob(".snakemake/harness/c/score/*/*.view"))  # For the plots and the report.
        made.append((contents(tmp_path / "results"), [view.read_bytes() for view in views]))
    assert len(list(tmp_path.glob(".snakemake/harness/c/match/*/*/*.json"))) == 4
    assert made[0] == made[1]
    assert not [*tmp_path.rglob("*.shards"), *tmp_path.rglob("*.ledgers")]
    assert "Nothing to be done" in run(tmp_path, "c.yaml", *TABLES).err


def test_a_cluster_gets_the_scoring_and_a_killed_job_again(tmp_path):
    # The cluster runs a job as it is submitted, with none of our environment, but kills the first.
    submit = (
        'if grep -q \'"rule": "score"\' "$1" && mkdir killed; then status=137\n'
        'else env -u HARNESS_RETRIES -u HARNESS_RUN -u HARNESS_CACHE sh "$1"; status=$?; fi >&2\n'
        'echo "$status $(grep -o \'"rule": "[a-z]*"\' "$1")" | tee -a submitted\n'
    )
    status = 'case "$1" in 0*) echo success;; *) echo failed;; esac\n'
    write(project(tmp_path, "models: {half: half}"), {"submit": submit, "status": status})
    cluster = ["--executor=cluster-generic", "--jobs=4", "--retries=1", "--seconds-between-status-checks=1"]
    commands = ["--cluster-generic-submit-cmd=sh submit", "--cluster-generic-status-cmd=sh status"]
    run(tmp_path, "c.yaml", *TABLES, *cluster, *commands)
    assert (tmp_path / "submitted").read_text() == '137 "rule": "score"\n0 "rule": "score"\n'
    assert values(tmp_path / "results/c/b") == {"half": 0.667}


def mirror(tmp_path, public, names):
    for name in names.split():
        (folder := tmp_path / "mirror" / catalogue()[name].mirror_folder).mkdir(parents=True, exist_ok=True)
        shutil.copy(public(name), folder)


def test_a_catalogued_model_that_joins_or_leaves_a_board_shows_there(tmp_path, public):
    mirror(tmp_path, public, "ic15/gt ic15/pixellink ic15/textpms")
    times = []
    for models in (["pixellink"], ["pixellink", "textpms"], ["textpms"]):
        benchmark = {"truth": "ic15/gt", "protocols": "iou", "models": {m: f"ic15/{m}" for m in models}}
        write(tmp_path, {"c.yaml": json.dumps({"benchmarks": {"b": benchmark}})})
        run(
            tmp_path,
            "c.yaml",
            "results/c/b/leaderboard.md",
            HARNESS_MIRROR="mirror",
            HARNESS_CACHE="cache",
        )
        assert sorted(values(tmp_path / "results/c/b")) == models
        times.append(scored(tmp_path))
    assert times[1] == times[2]


def test_the_public_run_gives_the_committed_tables(tmp_path, public):
    """Some text benchmarks; the mirror is a relative path, and the cache starts empty."""
    chosen = ["ic13-quads", "ctw1500"]
    write(tmp_path, {"some.yaml": f"extends: public\nonly: {chosen}\n"})
    names = "ic13/gt-quads ic13/mango ic13/lexicon-strong ic13/lexicon-weak ctw1500/gt ctw1500/example"
    mirror(tmp_path, public, names)
    (tmp_path / "deeper").mkdir()
    arguments = (*TABLES, "--directory", "deeper", "some.yaml")
    run(tmp_path, *arguments, HARNESS_MIRROR="mirror", HARNESS_CACHE="cache")
    results = tmp_path / "deeper/results/some"
    claims = json.loads((results / "reproduction.json").read_bytes())["claims"]
    assert [claim["verdict"] for claim in claims] == ["reproduces"] * 4
    shutil.rmtree(tmp_path / "cache")
    assert "Nothing to be done" in run(tmp_path, *arguments, HARNESS_MIRROR="", HARNESS_CACHE="cache").err
    for benchmark in chosen:
        committed = contents(HOME / "results/public" / benchmark)
        assert contents(results / benchmark) == {
            file: committed[file] for file in committed if "/" not in file
        }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pubic"], "Did you mean public?"),
        (["demo", "public"], "Give one config"),
        (["--corse", "2"], "unrecognized arguments: --corse"),
        (["--config", "a=1"], "no --config"),
        (["c.yaml"], "c.yaml, line 1: a config has no key 'benchmark'"),
    ],
)
def test_a_wrong_command_or_config_exits_with_2(tmp_path, arguments, message):
    assert message in run(write(tmp_path, {"c.yaml": "benchmark: {}"}), *arguments, status=2).err
    assert not (tmp_path / "results").exists()
