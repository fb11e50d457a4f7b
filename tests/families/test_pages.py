"""cer, word-bag and word accuracy on a character set."""

import jiwer
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenes import words, write_icdar

import harness

TEXT = st.text("abAé \n\t", max_size=12)
IMAGES = st.lists(st.tuples(st.lists(TEXT, max_size=3), st.lists(TEXT, max_size=3)), min_size=1, max_size=4)


def in_a_row(texts, **columns):
    return {"boxes": [[10 * at, 0, 10 * at + 9, 9] for at in range(len(texts))], "texts": texts, **columns}


def pages(folder, **texts):
    folder.mkdir()
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    return folder


@given(IMAGES, st.booleans())
def test_error_rates_are_jiwers_on_pages_and_on_shapes(images, as_shapes):
    images = [*images, (["ab a", "b"], ["a"])]
    joined = [[" ".join(" ".join(image[side]).split()) for image in images] for side in (0, 1)]
    sides = (
        {
            f"p{at}": in_a_row(image[side]) if as_shapes else " ".join(image[side])
            for at, image in enumerate(images)
        }
        for side in (0, 1)
    )
    metrics = harness.score(*sides, "cer").metrics
    assert (metrics["cer"], metrics["wer"]) == pytest.approx((jiwer.cer(*joined), jiwer.wer(*joined)))


def test_shapes_are_joined_in_file_order_whatever_their_scores(cli, tmp_path):
    gt = pages(tmp_path / "gt", a="total  due\n12.50\n", b="thank you")
    read = {
        "a": in_a_row(["total", "due", "1250"], scores=[0.2, 0.9, 0.5]),
        "b": in_a_row(["thank you"], scores=[0.5]),
    }
    pred = write_icdar(tmp_path / "pred", read)
    results = cli("score", gt, pred, "--json").json["results"]
    assert list(results) == ["cer", "word-bag"]
    assert (results["cer"]["metrics"]["cer"], results["cer"]["metrics"]["wer"]) == (1 / 24, 1 / 5)
    assert harness.score(gt, pred, "cer").character_confusions == [(".", "", 1)]
    boxes = write_icdar(tmp_path / "boxes", {"a": in_a_row(["total"]), "b": in_a_row(["thank"])})
    assert "the predictions are plain text" in cli("score", boxes, gt, "-p", "iou").err


def test_an_edit_falls_on_the_shape_that_causes_it():
    gt = words((0, 0, 40, 10, "OPEN"), (50, 0, 90, 10, "SALE"), (0, 50, 40, 60, "###"))
    pred = words((0, 0, 40, 10, "OPEN"), (50, 0, 90, 10, "SOLE"), (0, 50, 40, 60, "noise"))
    result = harness.score(gt, pred, "cer")
    assert result.value == 1 / 9
    assert result.per_shape.outcome.tolist() == ["matched", "misread", "ignored"] * 2


def test_a_bag_counts_each_word_as_often_as_it_stands_anywhere():
    metrics = harness.score({"a": "to be or not to be"}, {"a": "be\nnot to be be Or x"}, "word-bag").metrics
    assert (metrics["recall"], metrics["precision"]) == (4 / 6, 4 / 7)


def test_a_lower_error_rate_ranks_first_and_an_audit_splits_a_rate_above_one(cli, tmp_path):
    gt = pages(tmp_path / "gt", a="total due", b="thank you")
    good = pages(tmp_path / "good", a="total due", b="thank yon")
    bad = pages(tmp_path / "bad", a="TOTAL due and much more", b="THANK you very much")
    rows = cli("compare", gt, bad, good, "-p", "cer", "--json").json["results"]["cer"]["rows"]
    assert [(row["name"], row["value"]) for row in rows] == [("good", 1 / 18), ("bad", 34 / 18)]
    [cause] = cli("audit", gt, bad, "-p", "cer", "-p", "cer:case=fold", "--json").json["causes"]
    assert (cause["name"], cause["amount"]) == ("letter case", pytest.approx(-10 / 18))
    assert "count different things" in cli("audit", gt, bad, "-p", "cer", "-p", "word-bag").err


@pytest.mark.parametrize(
    ("protocol", "right"),
    [
        ("crw", ""),
        ("crw-36", "abc"),
        ("crw:charset=36", "abc"),
        ("crw-36:charset=62", "bc"),
        ("crw-36:charset=94", "c"),
        ("crw-36:unicode=nfkc", "abcd"),
        ("crw-36:unicode=nfkd", "abcde"),
    ],
)
def test_character_sets(protocol, right):
    gt = {"a": "JOE'S", "b": "Exit.", "c": "No.7", "d": "\uff21\uff22c", "e": "café"}
    pred = {"a": "joes", "b": "Exit", "c": "No. 7", "d": "abc", "e": "cafe"}
    recall = harness.score(gt, pred, protocol).per_image.recall
    assert "".join(recall[recall == 1].index) == right


def test_words_outside_the_character_set_are_not_read_correctly_for_free():
    gt, pred = {"a": "출구", "b": "Exit"}, {"a": "입구", "b": "Exil"}
    result = harness.score(gt, pred, "crw-36")
    assert result.value == 0
    assert "Words left out for having no character of the set of 36: 1." in result.notices
    assert harness.score(gt, pred, "crw-36:emptied=counted").value == 0.5
