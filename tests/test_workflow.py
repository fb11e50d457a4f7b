"""The workflow as users run it. Most runs stop at the tables, since plots take longer than all the rest."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

import harness
from harness.fetch.catalogue import catalogue
from harness.workflow.shipped import HOME
from harness.workflow.simulate import objects, text

pytestmark = pytest.mark.timeout(400)
HARNESS = [sys.executable, "-m", "harness", "run"]
TABLES = ("--until", "tables")
TWO_MODELS = """
benchmarks:
  signs:
    truth: gt
    protocols: [iou, cleval]
    models: {a: careful, b: splitter}
"""


@pytest.fixture
def project(tmp_path):
    """The simulated files, as a user's own."""
    for prefix, files in (("", text.files()), ("objects/", objects.files())):
        for name, content in files.items():
            (path := tmp_path / f"{prefix}{name}").parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content)
    (tmp_path / "c.yaml").write_text(TWO_MODELS)
    return tmp_path


def run(folder, *arguments, command=HARNESS, status=0, **variables):
    with socket.socket() as dead_end:
        # A download that misses the mirror stops at this port of ours, on which nothing listens.
        dead_end.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{dead_end.getsockname()[1]}"
        offline = {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": "", "NO_PROXY": ""}
        # Without the environment's own folder on the path, as when it has not been activated.
        environment = os.environ | offline | {"PATH": os.defpath} | variables
        done = subprocess.run(
            [*command, *map(str, arguments)], cwd=folder, env=environment, capture_output=True, text=True
        )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def values(results, benchmark="signs", protocol="iou"):
    board = json.loads((results / benchmark / "leaderboard.json").read_bytes())
    return {row["name"]: row["value"] for row in board["results"][protocol]["rows"]}


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def scored(folder):
    return {file.name: file.stat().st_mtime_ns for file in folder.glob(".snakemake/harness/*/score/*.json")}


def test_a_run_follows_its_dumps_and_its_config(project):
    results = project / "results/c"
    said = run(project, "c.yaml")
    assert "results/c/signs/leaderboard.md" in said.stdout
    assert said.stderr == ""
    assert values(results)["b"] == harness.score(project / "gt", project / "splitter", "iou").value
    assert (results / "report.html").exists()
    assert {file.suffix for file in (results / "signs/plots").iterdir()} == {".svg", ".pdf"}
    first, first_scores = contents(results), scored(project)

    (project / "careful/res_img_1.txt").touch()
    snakemake = [sys.executable, "-m", "snakemake", "--snakefile", HOME / "Snakefile", "--cores", "all"]
    assert "Nothing to be done" in run(project, "--configfile", "c.yaml", command=snakemake).stderr

    (results / "signs/leaderboard.md").write_text("edited by hand")
    run(project, "c.yaml", *TABLES)
    assert (results / "signs/leaderboard.md").read_bytes() == first[Path("signs/leaderboard.md")]
    assert scored(project) == first_scores

    (changed := project / "splitter/res_img_1.txt").write_text("")
    os.utime(changed, (0, 0))
    (results / "signs/notes.txt").write_text("mine")
    (project / "c.yaml").write_text(TWO_MODELS.replace("signs", "renamed").replace("a: careful, ", ""))
    run(project, "c.yaml", *TABLES)
    assert values(results, "renamed") == {
        "b": harness.score(project / "gt", project / "splitter", "iou").value
    }
    assert [file.name for file in (results / "signs").iterdir()] == ["notes.txt"]
    assert not (results / "report.html").exists()


def test_a_bad_dump_names_itself_until_mended_and_loses_nothing_else(project):
    results = project / "results/c"
    run(project, "c.yaml", *TABLES)
    good = contents(results)
    bad = project / "splitter/res_img_7.txt"
    sound = bad.read_text()
    bad.write_text(sound + "1,2,oops\n")
    (project / "c.yaml").write_text(TWO_MODELS.replace("}", ", gone: nowhere.zip}"))
    for options in ((), TABLES):
        said = run(project, "c.yaml", *options, status=2)
        assert "b failed: splitter/res_img_7.txt, line" in said.stderr
        assert "gone failed: nowhere.zip: no such file" in said.stderr
        assert list(values(results)) == ["a"]
        assert options or "b: failed" in (results / "report.html").read_text(encoding="utf-8")
    page = (results / "signs/leaderboard.md").read_text(encoding="utf-8")
    assert "b: failed, and has no score: splitter/res_img_7.txt" in page
    assert str(project) not in page

    bad.write_text(sound)
    (project / "c.yaml").write_text(TWO_MODELS)
    run(project, "c.yaml", *TABLES)
    assert contents(results) == good


def test_users_text_stays_text_and_paths_start_from_the_config(project):
    awkward = 'it\'s {a} "b" $(touch ran) `touch ran` é中'
    (project / "careful").rename(project / awkward)
    names = [awkward, "Model", "model", "=1+1", "../up"]
    benchmark = {"truth": "gt", "protocols": ["iou"], "models": dict.fromkeys(names, awkward)}
    other = benchmark | {"models": {"m": "merger"}}
    config = project / f"{awkward}.yaml"
    config.write_text(json.dumps({"benchmarks": {f"../{awkward}": benchmark, "Set": other, "set": other}}))
    (elsewhere := project / f"in {awkward}").mkdir()
    (elsewhere / "random.py").write_text("raise SystemExit('a stray module was imported')")
    run(elsewhere, config, command=[sys.executable, "-P", *HARNESS[1:]])
    boards = sorted((elsewhere / "results" / awkward).glob("*/leaderboard.json"))
    assert len({board.parent.name.lower() for board in boards}) == 3
    assert sorted(json.loads(boards[0].read_bytes())["models"]) == sorted(names)
    cluster = ["--executor", "cluster-generic", "--jobs", "1", "--cluster-generic-submit-cmd", "false"]
    said = run(
        elsewhere, config, "--forceall", *cluster, command=[sys.executable, "-P", *HARNESS[1:]], status=2
    )
    assert "cannot pass to a cluster" in said.stderr
    assert not list(project.rglob("ran"))


def test_a_killed_run_resumes_and_live_runs_are_kept_apart(project):
    # This executor takes its time over a job, so the run is still alive when the second one starts.
    slow = [
        "--executor",
        "cluster-generic",
        "--jobs",
        "1",
        "--cluster-generic-submit-cmd",
        "touch begun; sleep 300; :",
    ]
    first = subprocess.Popen([*HARNESS, "c.yaml", *slow], cwd=project, start_new_session=True)
    try:
        while not (project / "begun").exists():
            assert first.poll() is None
            time.sleep(0.05)
        assert "Another run is making results/c" in run(project, "c.yaml", status=2).stderr
    finally:
        os.killpg(first.pid, signal.SIGKILL)
        first.wait()
    for orders in project.glob(".snakemake/harness/c/score/*.orders"):
        orders.with_suffix(".json").write_text('{"files": {"half')
    run(project, "c.yaml", *TABLES)
    assert values(project / "results/c").keys() == {"a", "b"}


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


def test_shards_on_a_cluster_give_the_same_bytes_even_after_a_job_is_killed(project):
    (project / "words.txt").write_text("\n".join(text.WORDS[::2]))
    (project / "c.yaml").write_text(SHARDED)
    run(project, "c.yaml")
    (project / "results").rename(project / "local")
    shutil.rmtree(project / ".snakemake")

    (project / "c.yaml").write_text(SHARDED.replace("shards: 1", "shards: 2"))
    # The cluster runs a job as it is submitted, but kills the first shard.
    (project / "submit").write_text(
        'if grep -q \'"rule": "match"\' "$1" && mkdir killed; then timeout -s KILL 0.2 sh "$1"; else sh "$1"; fi >&2\n'
        'echo "$? $(grep -o \'"rule": "[a-z]*"\' "$1")" | tee -a submitted\n'
    )
    (project / "status").write_text('case "$1" in 0*) echo success;; *) echo failed;; esac\n')
    cluster = [
        "--executor",
        "cluster-generic",
        "--jobs",
        "4",
        "--retries",
        "1",
        "--seconds-between-status-checks",
        "1",
    ]
    commands = ["--cluster-generic-submit-cmd", "sh submit", "--cluster-generic-status-cmd", "sh status"]
    run(project, "c.yaml", *cluster, *commands)
    submitted = [line.split('"')[3] for line in (project / "submitted").read_text().splitlines()]
    assert sorted(submitted) == ["match"] * 5 + ["score"] * 2 + ["split"] * 2
    assert contents(project / "results") == contents(project / "local")
    assert not list(project.glob(".snakemake/**/*.npz"))


def test_the_public_run_gives_the_committed_tables(tmp_path, public):
    """The text benchmarks; the mirror is a relative path, and the cache starts empty."""
    chosen = ["ic13-quads", "totaltext-tiou", "ctw1500"]
    (tmp_path / "some.yaml").write_text(f"extends: public\nonly: {chosen}\n")
    names = (
        "ic13/gt-quads ic13/mango ic13/lexicon-strong ic13/lexicon-weak totaltext/gt-tiou totaltext/baseline"
    )
    for name in f"{names} totaltext/textperceptron ctw1500/gt ctw1500/example".split():
        (folder := tmp_path / "mirror" / catalogue()[name].mirror_folder).mkdir(parents=True, exist_ok=True)
        shutil.copy(public(name), folder)
    (tmp_path / "deeper").mkdir()
    run(
        tmp_path,
        *TABLES,
        "--directory",
        "deeper",
        "some.yaml",
        HARNESS_MIRROR="mirror",
        HARNESS_CACHE="cache",
    )
    results = tmp_path / "deeper/results/some"
    assert (tmp_path / "cache").is_dir()
    for benchmark in chosen:
        committed = contents(HOME / "results/public" / benchmark)
        assert contents(results / benchmark) == {
            file: each for file, each in committed.items() if len(file.parts) == 1
        }
    claims = json.loads((results / "reproduction.json").read_bytes())["claims"]
    assert [claim["verdict"] for claim in claims] == ["reproduces"] * 7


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
    (tmp_path / "c.yaml").write_text("benchmark: {}")
    assert message in run(tmp_path, *arguments, status=2).stderr
    assert not (tmp_path / "results").exists()
