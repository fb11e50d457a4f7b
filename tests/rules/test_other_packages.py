"""The family that docs/families.md shows, installed as another package would install it."""

import re
import sys
from pathlib import Path

import pytest
from scenes import words, write_icdar

import harness
from harness.rules.presets import all_families

EXAMPLE = re.search(
    r"(?s)```python\n(.*?)```", (Path(__file__).parents[2] / "docs/families.md").read_text("utf-8")
)[1]
GT = words((0, 0, 100, 20, "far"), (0, 50, 100, 70, "near"))
PRED = words((0, 0, 75, 20, "far"), (0, 40, 200, 90, "near"))


@pytest.fixture
def install(tmp_path, monkeypatch):
    def package(code):
        (tmp_path / "cover_family.py").write_text(code, encoding="utf-8")
        (info := tmp_path / "cover-1.0.dist-info").mkdir()
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: cover\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text("[harness.families]\ncover = cover_family:FAMILY\n")
        monkeypatch.syspath_prepend(tmp_path)
        all_families.cache_clear()

    yield package
    sys.modules.pop("cover_family", None)
    all_families.cache_clear()


def test_its_presets_work_everywhere(install, cli, tmp_path):
    install(EXAMPLE)
    result = harness.score(GT, PRED, "cover")
    assert result.value == 0.5
    assert result.per_shape.why[1] == "100% of the word is covered, and 90% is enough."
    assert result.per_shape.partner[1] == 3

    files = write_icdar(tmp_path / "gt", GT), write_icdar(tmp_path / "pred", PRED)
    assert "cover" in cli("protocols", "--json").json["protocols"]
    audit = cli("audit", *files, "-p", "cover", "-p", "cover:least=0.7", "--json").json
    assert [(cause["name"], cause["amount"]) for cause in audit["causes"]] == [("share to cover", 0.5)]
    found = cli("explain", *files, "-p", "cover", "--claim", "hmean=100.00", "--json").json
    assert "cover:least=0.7" in [match["name"] for match in found["matches"]]
    board = cli("compare", files[0], *files, "-p", "cover", "--json").json
    assert [row["value"] for row in board["results"]["cover"]["rows"]] == [1, 0.5]


@pytest.mark.parametrize(
    ("code", "message"),
    [("import not_installed", "cannot be loaded"), (EXAMPLE.replace('{"cover":', '{"iou":'), "is taken")],
)
def test_a_broken_one_is_named_and_spoils_no_built_in_preset(install, code, message):
    install(code)
    assert harness.score(GT, GT, "iou").value == 1
    with pytest.raises(harness.InputError, match=f"The family cover .*{message}"):
        harness.protocol("cover")
