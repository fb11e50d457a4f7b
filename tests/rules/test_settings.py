import pytest
from scenes import object_scene

import harness
from harness.rules.protocol import keyed, with_settings


def test_a_stated_iou_is_one_threshold():
    gt, pred = object_scene(1, images=20)
    figures = harness.score(gt, pred, "coco").metrics
    assert harness.score(gt, pred, "coco:iou=0.75").value == pytest.approx(figures["AP75"])
    assert harness.score(gt, pred, harness.protocol("coco", iou=0.5)).value == pytest.approx(figures["AP50"])


@pytest.mark.parametrize(
    ("given", "name", "iou_to"),
    [
        ("coco:iou=0.75", "coco:iou=0.75", None),
        ("coco:iou=0.75,iou_to=none", "coco:iou=0.75", None),
        ("coco:iou=0.75,iou_to=0.95", "coco:iou=0.75,iou_to=0.95", 0.95),
        ("coco:iou=0.5", "coco:iou_to=none", None),
        ("coco:iou=0.5,iou_to=0.95", "coco", 0.95),
        ("voc12:iou_to=0.9", "voc12:iou_to=0.9", 0.9),
    ],
)
def test_names_read_back(given, name, iou_to):
    chosen = harness.protocol(given)
    assert (chosen.name, chosen.rules.iou_to) == (name, iou_to)
    assert harness.protocol(name) == harness.protocol(chosen.preset, **chosen.departures) == chosen
    assert harness.protocol(chosen.key({})) == chosen


def test_what_a_name_states_wins_over_a_setting():
    named = ["iou-crw", "iou-crw:lexicon=none", "iou-crw:lexicon=generic", "iou"]
    rows = keyed([harness.protocol(name) for name in named], {"lexicon": "weak"})
    assert list(rows) == named
    assert [each.rules.lexicon for each in rows.values()] == ["weak", "none", "generic", "none"]
    [ranged] = with_settings([harness.protocol("coco:iou_to=0.9")], {"iou": "0.6"})
    assert ranged.name == "coco:iou=0.6,iou_to=0.9"
    with pytest.raises(harness.InputError, match="cannot be"):
        with_settings([harness.protocol("iou:iou=0.6")], {"iou": "high"})
