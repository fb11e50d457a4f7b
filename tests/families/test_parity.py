"""The public scorers' numbers."""

import json
from pathlib import Path

import pytest

DATA = Path(__file__).parents[1] / "data"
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


# Made-up images on which a plain reading of the rules departs from the scorer, with the scorer's four numbers.
KNIFE_EDGES = {
    "IoU of exactly one half": ("iou", "12,10,30,10,28,16,14,16,a", "14,12,34,12,34,16,14,16", [0, 1, 0, 1]),
    "a share of exactly 0.3": (
        "cleval-2023",
        "52,6,56,6,54,11,52,16,abc",
        "52,10,56,10,56,16,52,16",
        [1, 3, 1, 1],
    ),
    "the same on a cut don't-care": (
        "cleval-2023",
        "2,1,4,-1,5,4,3,6,abc\n1,3,6,3,6,8,1,8,###",
        "2,5,2,3,4,3,4,5",
        [0, 3, 0, 0],
    ),
    "shares that sum to 0.3, but not in single precision": (
        "cleval-2023",
        "1004,1006,1006,1006,1006,1009,1005,1008,(abc)\n1005,1006,1007,1006,1006,1007,1005,1009,baab",
        "1002,1005,1007,1005,1007,1009,1002,1009",
        [0, 9, 0, 1],
    ),
    "a fourth vertex that makes a bow-tie": (
        "cleval",
        "20,-13,22,-6,14,-3,abab\n50,0,60,0,70,0,70,9,60,9,50,9,###",
        "14,-4,17,-4,19,-6,19,-5,17,-3,15,-3",
        [0, 4, 0, 3],
    ),
    "merged words in the order of a Python set": (
        "cleval-2023-e2e",
        "\n".join(
            [
                "0,90,9,90,9,99,0,99,###",
                "0,0,20,0,20,10,0,10,ab",
                *["0,90,9,90,9,99,0,99,###"] * 6,
                "20,0,40,0,40,10,20,10,ba",
            ]
        ),
        "0,0,40,0,40,10,0,10,abb",
        [2, 4, 1, 3],
    ),
    "a predicted ###": ("cleval-e2e", "0,0,90,0,90,20,0,20,ab", "0,0,90,0,90,20,0,20,###", [0, 2, 0, 5]),
    "a crossed neighbour": (
        "tiou:crossing=scorer",
        "18,6,38,6,38,14,18,14,a\n20,4,40,4,20,12,40,12,###",
        "18,6,38,6,38,14,18,14",
        [1, 1, 1, 1],
    ),
}


@pytest.mark.parametrize("case", KNIFE_EDGES)
def test_knife_edges(cli, tmp_path, case):
    protocol, gt, pred, counts = KNIFE_EDGES[case]
    for name, text in (("gt", gt), ("pred", pred)):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.txt").write_text(text)
    run = cli("score", tmp_path / "gt", tmp_path / "pred", "-p", protocol, "--per-image", "--json")
    assert run.json["results"][protocol]["per_image"] == {"a": counts}
