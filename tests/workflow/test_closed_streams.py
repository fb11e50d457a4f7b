"""The command, when nobody reads what it prints."""

import os
import shlex
import subprocess
import sys

import pytest
from running import project, values

HARNESS = f"{shlex.quote(sys.executable)} -m harness"


def unread(folder, command):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        f"{HARNESS} {command}", shell=True, cwd=folder, stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert b"Error" not in done.stderr
    return done.returncode


@pytest.mark.parametrize(
    ("ending", "status"), [("", 141), (">&-", 0), (">&- 2>&- <&-", 0), (">/dev/full", 2)]
)
def test_a_score(tmp_path, ending, status):
    assert unread(project(tmp_path), f"score gt half -p iou {ending}") == status


def test_a_run_still_ends(tmp_path):
    assert unread(project(tmp_path, "models: {m: half}"), "run c.yaml --until tables") == 0
    assert values(tmp_path / "results/c/b") == {"m": 0.667}
