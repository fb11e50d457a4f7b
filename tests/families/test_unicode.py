import unicodedata

import pytest
from scenes import words

import harness

COMPOSED = "한국café"
APART = unicodedata.normalize("NFD", COMPOSED)


def one(text):
    return words((0, 0, 120, 20, text))


@pytest.mark.parametrize("protocol", ["iou-crw", "iou-ned", "cleval-e2e", "popeval"])
def test_texts_are_compared_in_nfc_and_counted(protocol):
    result = harness.score(one(COMPOSED), one(APART), protocol)
    assert result.value == 1
    assert result.notices == [
        "Predicted texts changed by Unicode NFC: 1. The rule unicode=as-written keeps them."
    ]
    assert harness.score(one(COMPOSED), one(APART), f"{protocol}:unicode=as-written").value < 1


def test_characters_are_counted_in_nfc():
    assert harness.score(one(APART), one(""), "cleval").image_counts[0, 1] == len(COMPOSED)
    assert harness.score(one(APART), one(""), "iou").notices == []


def test_lexicons_are_normalised_too():
    result = harness.score({"a": COMPOSED}, {"a": "한국cafe"}, "crw:lexicon=weak", lexicons={"weak": [APART]})
    assert result.value == 1
    assert result.notices[0].startswith("Lexicon words changed by Unicode NFC: 1.")


def test_nfkc_evens_out_ligatures_and_widths():
    assert [
        harness.score({"a": "fi1"}, {"a": "ﬁ１"}, name).value for name in ("crw", "crw:unicode=nfkc")
    ] == [0, 1]
