"""The demo, from a built wheel and away from the checkout."""

import json
import os
import re
import subprocess
import sys
import zipfile

import pytest

from harness.shipped import HOME


@pytest.mark.timeout(400)
def test_the_demo_runs_from_the_wheel(tmp_path, cli):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=HOME, check=True, capture_output=True)
    site = tmp_path / "site {packages}"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    shipped = site / "harness/workflow/shipped-files"
    for file in [HOME / "Snakefile", *HOME.glob("configs/*"), *HOME.glob("profiles/*/*")]:
        assert (shipped / file.relative_to(HOME)).read_bytes() == file.read_bytes()

    (folder := tmp_path / "elsewhere").mkdir()
    environment = os.environ | {"PYTHONPATH": str(site), "HARNESS_CACHE": str(tmp_path / "cache")}
    command = [sys.executable, "-m", "harness", "run", "--printshellcmds"]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert str(site / "harness/workflow/__main__.py") in done.stderr
    assert not (tmp_path / "cache").exists()

    results = folder / "results/demo"
    for benchmark, best in (
        ("text", {"iou": "Clipper", "cleval": "Merger"}),
        ("objects", {"voc07": "Loose", "coco": "Short-sighted"}),
    ):
        board = json.loads((results / benchmark / "leaderboard.json").read_bytes())
        assert all("simulated" in each.lower() for each in (board["title"], *board["models"]))
        for protocol, model in best.items():
            row = board["results"][protocol]["rows"][0]
            assert row["name"] == f"{model} (simulated)"
            files = results / "simulated" / benchmark
            direct = cli("score", files / "gt", files / model.lower(), "-p", protocol, "--json").json
            assert direct["results"][protocol]["metrics"] == row["metrics"]

    models = json.loads((results / "text/audits.json").read_bytes())["models"]
    for model, cause in (("Splitter", "split"), ("Merger", "merged"), ("Clipper", "cut short")):
        audit = models[f"{model} (simulated)"]["audits"][0]
        assert audit["causes"][0]["name"] == cause
        assert sum(each["amount"] for each in audit["causes"]) == pytest.approx(audit["gap"], abs=1e-9)
    for file in (
        "report.html",
        "text/perturbations.md",
        "text/plots/perturbations.pdf",
        "objects/plots/ranks.svg",
    ):
        assert (results / file).stat().st_size > 500

    with (site / "harness/arrays.py").open("a") as code:
        code.write("# changed\n")
    done = subprocess.run(
        [*command, "--dry-run"], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert re.search(r"(?m)^score +10$", done.stdout)
