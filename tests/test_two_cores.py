"""What large inputs do on a second core, forced on small ones. Reading has its own such test."""

import subprocess
import sys
from pathlib import Path

import pytest

from harness.cli import main

DATA = Path(__file__).parent / "data/made-up"
EAGERLY = """
import sys
from harness import forking, masks, threads
from harness.cli import main
from harness.summarise import bootstrap

forking.allowed = True
masks.WORTH_A_FORK, bootstrap.WORTH_A_FORK, threads.WORTH_A_THREAD = 8, 0, 0
sys.exit(main(sys.argv[1:]))
"""


@pytest.mark.parametrize(("data", "protocol"), [("boxes", "coco"), ("masks", "coco-segm")])
def test_a_second_core_changes_no_figure_and_no_interval(data, protocol, capsys):
    arguments = [
        "compare",
        str(DATA / data / "gt.json"),
        str(DATA / data / "pred.json"),
        "-p",
        protocol,
        "--json",
    ]
    assert main(arguments) == 0
    shared = subprocess.run(
        [sys.executable, "-c", EAGERLY, *arguments], capture_output=True, text=True, check=True
    )
    assert shared.stdout == capsys.readouterr().out
