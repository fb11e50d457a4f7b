"""Lines against words."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenes import words, write_icdar

import harness


def pieces(line, *spans):
    return words(*((10 * start, 0, 10 * end, 20, line[start:end]) for start, end in spans))


def whole(line):
    return pieces(line, (0, len(line)))


def in_words(line):
    return pieces(line, *(word.span() for word in re.finditer(r"\S+", line)))


@pytest.mark.parametrize("preset", ["cleval", "cleval-e2e", "cleval-2023-e2e", "popeval"])
@given(st.lists(st.text("ab1", min_size=2, max_size=5), min_size=2, max_size=5).map(" ".join))
def test_the_truth_cut_or_joined_at_its_spaces_is_perfect(preset, line):
    for sides in ((whole(line), in_words(line)), (in_words(line), whole(line))):
        assert harness.score(*sides, preset).value < 1
        assert harness.score(*sides, f"{preset}:spaces=free").value == 1


@pytest.mark.parametrize("preset", ["cleval", "cleval-e2e"])
def test_a_split_inside_a_word_still_costs(preset):
    line = "TOTAL DUE"
    result = harness.score(whole(line), pieces(line, (0, 2), (2, 9)), f"{preset}:spaces=free")
    assert (result.metrics["recall"], result.metrics["splits"]) == (7 / 8, 1)


def test_end_to_end_the_texts_say_where_a_cut_is():
    line, free = "TOTAL DUE", "cleval-e2e:spaces=free"
    misread = words((0, 0, 38, 20, "TOTA"), (42, 0, 90, 20, "DUE"))
    assert harness.score(whole(line), misread, free).metrics["recall"] == 7 / 8
    run_together = words((0, 0, 90, 20, "TOTALDUE"))
    assert harness.score(in_words(line), run_together, free).metrics["precision"] == 7 / 8


def test_it_is_shown_unasked_only_where_the_levels_differ_and_the_audit_names_it(cli, tmp_path):
    lines, parts = (write_icdar(tmp_path / cut.__name__, cut("TOTAL DUE NOW")) for cut in (whole, in_words))
    free = "cleval-e2e:spaces=free"
    for gt, pred in ((lines, parts), (parts, lines), (lines, lines), (parts, parts)):
        assert (free in cli("score", gt, pred, "--json").json["results"]) == (gt != pred)
    [cause] = cli("audit", lines, parts, "-p", "cleval-e2e", "-p", free, "--json").json["causes"]
    assert cause["name"] == "spaces between words"
