"""The benchmark command itself. Nothing here depends on how long anything takes."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks measure memory as Linux does")


@pytest.mark.parametrize(
    ("hmean", "status", "shown"), [(0.822701916080524, 0, "agree"), (0.8227, 1, "**failed**")]
)
def test_a_row_is_timed_only_if_the_scores_agree(public, tmp_path, hmean, status, shown):
    public("ic15/gt"), public("ic15/pixellink")
    made_up_peer = tmp_path / "script.py"
    figures = f'{{"precision": 0.8289345063538612, "recall": 0.8165623495426095, "hmean": {hmean}}}'
    made_up_peer.write_text(f"print('Calculated!{figures}')")
    options = ["--scratch", tmp_path, "--repeats", "1", "--peers", sys.executable, "--iou", made_up_peer]
    command = [sys.executable, "-m", "benchmarks", "small-iou", "tedeval", *options]
    run = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert run.returncode == status, run.stderr
    assert shown in run.stdout
    assert "skipped" in run.stdout
