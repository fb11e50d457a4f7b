"""AdelaiDet's scorer, pair lists, cut-offs of a protocol's own, and MSRA-TD500."""

import math

import pytest
from scenes import object_scene, text_scene, words

import harness
from harness.fetch.catalogue import catalogue

WORD = words((0, 0, 40, 10, "Joe's"))


def read_as(text, score=0.9):
    return words((0, 0, 40, 10, text), scores=[score])


# What clovaai/units' own scorer gives, in percent.
@pytest.mark.parametrize(
    ("dump", "protocol", "cutoff", "hmean"),
    [
        ("ic15/units", "units-e2e:lexicon=strong", 0.8, 88.99),
        ("ic15/units", "units-e2e:lexicon=generic", 0.91, 80.27),
        ("ic15/units", "units-e2e", 0.96, 78.73),
        ("ic15/units-shared", "units-spotting:lexicon=weak", 0.87, 84.84),
        ("totaltext/units-shared", "units-spotting:lexicon=full", 0.87, 87.05),
        ("totaltext/units", "units-e2e", 0.96, 78.70),
        ("ctw1500/units", "units", 0.8, 88.60),
        ("ctw1500/units", "units-e2e:lexicon=full", 0.8, 82.27),
    ],
)
def test_the_figures_of_units(public, dump, protocol, cutoff, hmean):
    [truth] = catalogue()[dump].truths
    for name in (truth, dump, *catalogue()[truth].lexicons.values()):
        public(name)
    assert 100 * harness.score(truth, dump, protocol, min_score=cutoff).value == pytest.approx(
        hmean, abs=0.005
    )


@pytest.mark.parametrize(("dump", "hmean"), [("td500/textpms", 0.8893), ("td500/textbpn-pp", 0.8959)])
def test_td500_leads_on_its_own_data(cli, public, dump, hmean):
    name, result = next(
        iter(cli("score", public("td500/gt"), public(dump), "--json").json["results"].items())
    )
    assert (name, round(result["metrics"]["hmean"], 4)) == ("td500", hmean)


@pytest.mark.parametrize(("degrees", "td500"), [(22, 1), (23, 0), (-22, 1)])
def test_td500_takes_the_angle_of_any_outline(degrees, td500):
    turn = complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
    corners = [corner * turn + 200 + 200j for corner in (100 + 5j, -100 + 5j, -100 - 5j, 100 - 5j)]
    gt, pred = (
        {"a": {"boxes": [[100, 195, 300, 205]]}},
        {"a": {"polygons": [[(c.real, c.imag) for c in corners]]}},
    )
    assert (harness.score(gt, pred, "td500").value, harness.score(gt, pred, "iou").value) == (td500, 0)


@pytest.mark.parametrize("text", [" joe's ", '"Joe\'s"', "Joe's: open"])
def test_readings_are_trimmed(text):
    assert [harness.score(WORD, read_as(text), each).value for each in ("iou-crw", "adelaidet-e2e")] == [0, 1]


def test_which_predictions_go_and_which_comes_first():
    bow_tie = {"a": {"polygons": [[(50, 0), (90, 10), (90, 0), (50, 10)]], "texts": ["x"], "scores": [0.9]}}
    for pred, reason in ((bow_tie, "invalid"), (read_as("Joe's", 0.1), "under floor")):
        assert harness.score(WORD, pred, "adelaidet").per_shape.reason[1] == reason
    assert harness.score(WORD, bow_tie, "units").per_shape.outcome[1] == "false alarm"
    twice = words((0, 0, 40, 10, "Joe's"), (0, 0, 40, 10, "Jim's"), scores=[0.5, 0.9])
    assert [harness.score(WORD, twice, each).metrics["recall"] for each in ("iou-crw", "adelaidet-e2e")] == [
        0,
        1,
    ]


def test_a_score_that_rounds_up_to_the_cut_off_counts_for_that_scorer_alone():
    results = harness.score(WORD, read_as("Joe's", 0.7996), ["iou", "adelaidet"], min_score=0.8)
    assert [result.value for result in results.values()] == [0, 1]
    assert results["iou"].signature.startswith("iou min-score=0.8 ")


def test_a_pair_list_gives_the_word_that_a_spelling_stands_for(tmp_path):
    (tmp_path / "voc.txt").write_text("JOES\nTOES\n")
    (tmp_path / "voc_pair_list.txt").write_text("TOES toes\nJOES Joe's\n")
    for lexicon in (tmp_path, tmp_path / "voc_pair_list.txt", tmp_path / "voc.txt"):
        result = harness.score(
            WORD, read_as("hoes"), "adelaidet-e2e:lexicon=full", lexicons={"full": lexicon}
        )
        assert result.value == 1
    plain = harness.score(WORD, read_as("hoes"), "iou-crw:lexicon=full", lexicons={"full": lexicon})
    assert "“Joe's” and “JOES” differ, with the full lexicon applied" in plain.per_shape.why[0]


@pytest.mark.parametrize("preset", ["iou-crw", "cleval-e2e", "deteval", "coco", "voc07"])
def test_a_protocols_own_cut_off_gives_what_the_option_gives(preset):
    gt, pred = (object_scene if harness.protocol(preset).rules.kind == "objects" else text_scene)(2)
    own, shared = (
        harness.score(gt, pred, f"{preset}:min_score=0.5"),
        harness.score(gt, pred, preset, min_score=0.5),
    )
    assert (own.metrics, own.signature) == (shared.metrics, shared.signature)
    shapes = own.per_shape
    assert set(shapes.reason[shapes.score < 0.5]) == {"under cutoff"}
