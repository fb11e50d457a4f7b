"""Small awkward inputs of the kinds that people report against other scorers, each with its right outcome."""

import json
from pathlib import Path

import pytest
from read_samples import write

CASES = json.loads((Path(__file__).parents[1] / "data/inputs.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", CASES)
def test_awkward_input(name, cli, tmp_path, monkeypatch):
    case = CASES[name]
    write(tmp_path, case["files"])
    monkeypatch.chdir(tmp_path)
    run = cli("score", *case["args"].split(), "--json")
    if run.status == 2 and "or_error" in case:  # An ambiguous input may be refused, in these words.
        case = {"error": case["or_error"]}
    if "error" in case:
        assert run.status == 2
        said = run.err
    else:
        result = next(iter(run.json["results"].values()))
        assert case.get("per_class", {}).items() <= result.get("per_class", {}).items()
        assert {key: result["metrics"][key] for key in case["metrics"]} == pytest.approx(case["metrics"])
        said = " ".join(run.json["notices"])
    for word in case.get("error", case.get("notice", [])):
        assert word.lower() in said.lower()
