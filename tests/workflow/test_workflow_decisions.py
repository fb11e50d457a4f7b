"""Runs, subsets, slices, columns and the gate in a config, against the same from Python."""

import json

from running import HALF, WORDS, run, write

import harness

BOARD = "results/c/b/leaderboard.md"
CONFIG = """
benchmarks:
  b:
    truth: gt
    protocols: [iou]
    only_images: some.txt
    slices: light.csv
    columns: [P, R, F]
    fail_if_worse: old
    models: {old: good, new: [%s]}
"""


def test_a_config_decides_as_python_does(tmp_path):
    images = [f"img_{number}" for number in range(14)]
    sides = {"gt": WORDS, "good": WORDS, "half": HALF, "again": HALF, "same": WORDS}
    files = {f"{side}/{image}.txt": text for side, text in sides.items() for image in images}
    files["some.txt"] = "\n".join(images[:12])
    files["light.csv"] = "image,light\n" + "\n".join(
        f"{image},{'dn'[at % 2]}" for at, image in enumerate(images)
    )
    write(tmp_path, files | {"c.yaml": CONFIG % "half, again"})
    for _ in range(2):  # A failed gate stays failed.
        assert "significantly worse than old" in run(tmp_path, "c.yaml", BOARD, status=1).err

    stored = json.loads((tmp_path / BOARD).with_suffix(".json").read_bytes())
    board = harness.leaderboard(
        tmp_path / "gt",
        {"old": tmp_path / "good", "new": [tmp_path / "half", tmp_path / "again"]},
        "iou",
        only_images=tmp_path / "some.txt",
        slices=tmp_path / "light.csv",
    )
    rows = [each["results"]["iou"]["rows"] for each in (stored, board.to_dict())]
    assert [list(each[1].pop("runs").values()) for each in rows] == [[2 / 3] * 2] * 2
    assert [row["slices"]["light"]["d"]["value"] for row in rows[0]] == [1, 2 / 3]
    assert [row | {"slices": 0} for row in rows[0]] == [row | {"slices": 0} for row in rows[1]]
    assert stored["gate"] == board.gate()
    assert "| 50.00 ± 0.00 |" in (tmp_path / BOARD).read_text("utf-8")

    write(tmp_path, {"c.yaml": CONFIG % "good, same"})
    run(tmp_path, "c.yaml", BOARD)
