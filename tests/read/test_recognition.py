"""No format is the default, each is listed, and another package can add one."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from read_samples import read, write

from harness.errors import InputError
from harness.read.formats import every_format, format_named

TRUTH = {"gt/a.txt": "cat 10 10 50 50"}
PLUGIN = (
    (Path(__file__).parents[2] / "docs/formats.md").read_text("utf-8").split("```python")[1].split("```")[0]
)


@pytest.mark.parametrize(
    "stray",
    [{"pred/a.txt": "Epoch 3: loss 0.2\nDone."}, {"pred.json": '{"loss": 0.2}'}, {"pred/a.xml": "<a/>"}],
)
def test_a_file_of_no_format_is_refused_by_name(stray, tmp_path):
    with pytest.raises(InputError, match=f"{next(iter(stray))} fits none of the formats"):
        read(tmp_path, TRUTH | stray)


def test_an_option_that_the_format_does_not_heed_is_refused(tmp_path):
    with pytest.raises(InputError, match="--pred-columns has no effect"):
        read(tmp_path, TRUTH | {"pred/a.txt": "cat 1 10 10 50 50"}, pred_columns="class=x")


def test_each_format_is_listed_under_the_name_that_states_it(cli):
    listed = cli("formats", "--json").json
    assert [format_named(name).name for name in listed] == list(listed)
    assert all(each.about in " ".join(cli("formats").out.split()) for each in every_format())


def test_another_package_adds_a_format(tmp_path):
    info = {
        "METADATA": "Name: bars\nVersion: 1\n",
        "entry_points.txt": "[harness.formats]\nbars = bars:FORMAT\n",
    }
    write(tmp_path, {"site/bars.py": PLUGIN} | {f"site/bars-1.dist-info/{k}": v for k, v in info.items()})
    write(tmp_path, TRUTH | {"pred.zip": {"a.bars": "BARS\ncat|0.9|10|10|50|50"}})
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path / "site"), *sys.path])}
    for stated in ([], ["--pred-format", "bars"]):
        command = [sys.executable, "-m", "harness", "score", "gt", "pred.zip", "-p", "voc12", *stated]
        run = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, check=True)
        assert "100.00" in run.stdout
        assert "predictions as bars (class, score, corners), 1 image, 1 shape" in run.stderr
