"""Small awkward inputs of the kinds that people report against other scorers, each with its right outcome."""

import json
from pathlib import Path

import pytest
from read_samples import write

CASES = json.loads((Path(__file__).parent / "data/inputs.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", CASES)
def test_awkward_input(name, cli, tmp_path, monkeypatch):
    case = CASES[name]
    write(tmp_path, case["files"])
    monkeypatch.chdir(tmp_path)
    run = cli("score", *case["args"].split(), "--json")
    if "error" in case:
        assert run.status == 2
        said = run.err
    else:
        (result,) = run.json["results"].values()
        assert {key: result["metrics"][key] for key in case["metrics"]} == pytest.approx(case["metrics"])
        said = " ".join(run.json["notices"])
    for word in case.get("error", case.get("notice", [])):
        assert word.lower() in said.lower()
