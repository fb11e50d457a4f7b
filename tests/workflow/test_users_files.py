"""A run replaces or removes only what it wrote and nobody has changed."""

import shutil
from pathlib import Path

import pytest
from running import HALF, TABLES, WORDS, contents, project, run, snakemake, values, write

import harness

RELEASED = Path(__file__).with_name("released")
"""What release 0.1 wrote for a made-up project: its results, and its job records less this machine's paths."""


def test_files_in_among_the_results_outlive_every_kind_of_run(tmp_path):
    results = project(tmp_path, "models: {m: half}") / "results/c"
    names = ["paper/plots/fig.pdf", "b/plots/mine.svg", "b_backup/leaderboard.csv", "link/plots/thesis.pdf"]
    (tmp_path / "outside").mkdir()
    results.mkdir(parents=True)
    (results / "link").symlink_to(tmp_path / "outside")
    write(results, dict.fromkeys([*names, "README.md"], "mine"))
    assert "_kept/README.md" in run(tmp_path, "c.yaml").err
    first = contents(results)

    write(results, {"b/leaderboard.md": "edited"})
    run(tmp_path, "c.yaml", "results/c/b/leaderboard.md")
    assert contents(results)["b/leaderboard.md"] == first["b/leaderboard.md"]
    assert not (results / "report.html").exists()

    write(results, {"b/leaderboard.tex": "edited"})
    (tmp_path / "c.yaml").write_text((tmp_path / "c.yaml").read_text().replace("{b:", "{renamed:"))
    run(tmp_path, "c.yaml", *TABLES)
    assert contents(results / "b").keys() == {"leaderboard.tex", "plots/mine.svg"}

    write(results, {"renamed/audits.md": "edited"})
    run(tmp_path, "c.yaml", "--delete-all-output")
    edited = ["b/leaderboard.tex", "_kept/b/leaderboard.md", "_kept/renamed/audits.md"]
    assert contents(results) | contents(tmp_path / "outside") == dict.fromkeys(
        edited, b"edited"
    ) | dict.fromkeys([*names[:3], "plots/thesis.pdf", "_kept/README.md"], b"mine")


@pytest.mark.parametrize(
    ("command", "config"),
    [(run, ["c.yaml"]), (snakemake, ["-s", harness.SNAKEFILE, "--configfile", "c.yaml"])],
)
def test_deleting_all_output_takes_only_what_we_wrote(tmp_path, command, config):
    results = project(tmp_path, "models: {m: half}") / "results/c"
    run(tmp_path, "c.yaml", "results/c/b/leaderboard.md")
    mine = {"README.md": "never ours", "b/leaderboard.md": "edited"}
    before = contents(write(results, mine))
    command(tmp_path, *config, "--delete-all-output", "-np")
    assert contents(results) == before
    command(tmp_path, *config, "--delete-all-output")
    assert contents(results) == {f"_kept/{name}": text.encode() for name, text in mine.items()}


def test_nothing_is_written_through_a_link_in_a_results_place(tmp_path):
    page = project(tmp_path, "models: {m: half}") / "results/c/b/leaderboard.md"
    run(tmp_path, "c.yaml", page)
    copy, first = page.rename(tmp_path / "for the paper.md"), (tmp_path / "for the paper.md").read_text()
    page.symlink_to(copy)
    run(write(tmp_path, {"half/deep/img_1.txt": WORDS}), "c.yaml", page)
    assert copy.read_text() == first != page.read_text()


def test_a_config_cannot_take_over_the_folder_of_another(tmp_path):
    project(tmp_path / "exp1", "models: {m: good}")
    project(tmp_path / "exp2", "models: {m: half}")
    run(tmp_path, "exp1/c.yaml", "results/c/b/leaderboard.md")
    first = contents(tmp_path / "results/c")
    said = run(tmp_path, "exp2/c.yaml", status=2)
    assert "results/c holds the results of another config, exp1/c.yaml" in said.err
    assert "`name" in said.err

    with (tmp_path / "exp2/c.yaml").open("a") as config:
        config.write("name: Second try\n")
    run(tmp_path, "exp2/c.yaml", "results/Second try/b/leaderboard.md")
    assert values(tmp_path / "results/Second try/b") == {"m": 0.667}
    assert contents(tmp_path / "results/c") == first


def released(folder):
    shutil.copytree(RELEASED, folder, dirs_exist_ok=True)
    for name, content in contents(RELEASED / "records").items():
        write(folder / ".snakemake/harness/c", {name: content.decode().replace("<project>", str(folder))})
    return folder / "results/c"


def test_a_folder_of_the_first_release_is_carried_on(tmp_path):
    results = released(tmp_path)
    write(results, {"kept/audits.md": "edited", "dropped/notes.txt": "mine"})
    write(
        tmp_path,
        {
            "dump/img_1.txt": (RELEASED / "gt/img_1.txt").read_text(),
            "c.yaml": (RELEASED / "c.yaml").read_text().split("  dropped")[0],
        },
    )
    run(tmp_path, "c.yaml", *TABLES)
    assert values(results / "kept") == {"m": 1}
    assert contents(results / "_kept") == {"kept/audits.md": b"edited"}
    assert contents(results / "dropped") == {"notes.txt": b"mine"}


def test_another_config_loses_nothing_of_a_folder_of_the_first_release(tmp_path):
    before = contents(results := released(tmp_path))
    other = "benchmarks: {kept: {truth: gt, protocols: iou, models: {new: dump}}}"
    write(tmp_path / "other", {"c.yaml": other, "gt/img_1.txt": WORDS, "dump/img_1.txt": HALF})
    run(tmp_path, "other/c.yaml", *TABLES)
    assert values(results / "kept") == {"new": 0.667}
    assert (contents(results) | contents(results / "_kept")).items() >= before.items()


def test_a_report_that_fails_leaves_the_last_one(tmp_path, cli, monkeypatch):
    def full_disk(path, content):
        with path.open("wb") as stream:
            stream.write(content[:9])
        raise OSError(28, "No space left on device")

    write(project(tmp_path), {"report.html": "the last"})
    before = contents(tmp_path)
    monkeypatch.setattr(Path, "write_bytes", full_disk)
    done = cli("report", tmp_path / "gt", tmp_path / "half", "-p", "iou", "-o", tmp_path / "report.html")
    assert (done.status, contents(tmp_path)) == (2, before)
    assert "No space left" in done.err
