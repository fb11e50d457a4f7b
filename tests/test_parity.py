"""The public scorers' numbers."""

import json
from pathlib import Path

import pytest

DATA = Path(__file__).parent / "data"
PUBLIC = json.loads((DATA / "public-scores.json").read_text())


def options(protocols):
    return [part for protocol in protocols for part in ("-p", protocol)]


def assert_same_figures(got, want, protocol):
    assert {name: got[name] for name in want} == pytest.approx(want, abs=1e-6), protocol


@pytest.mark.parametrize("shape", ["rect", "quad", "poly"])
def test_made_up_scenes_image_for_image(cli, shape):
    folder = DATA / "made-up" / shape
    expected = json.loads((folder / "expected.json").read_text())
    run = cli("score", folder / "gt.zip", folder / "pred.zip", *options(expected), "--per-image", "--json")
    for protocol, want in expected.items():
        got = run.json["results"][protocol]
        assert_same_figures(got["metrics"], want["metrics"], protocol)
        assert got["per_image"].keys() == want["per_image"].keys()
        for image, counts in want["per_image"].items():
            assert got["per_image"][image] == pytest.approx(counts, abs=1e-6), (protocol, image)


@pytest.mark.parametrize("pair", PUBLIC)
def test_public_dumps(cli, public, pair):
    results = cli("score", *map(public, pair.split()), *options(PUBLIC[pair]), "--json").json["results"]
    for protocol, want in PUBLIC[pair].items():
        assert_same_figures(results[protocol]["metrics"], want, protocol)
