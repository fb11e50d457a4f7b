import json
import math
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import harness
from harness.compare.audit import audit, losses
from harness.present.audits import audit_text
from harness.rules.presets import PRESETS
from harness.summarise.result import evaluate

TEXT_PRESETS = [name for name, preset in PRESETS.items() if preset.rules.kind == "text"]
PLAIN_WORDS = ["cat", "house", "elephant", "door", "street", "lamp", "of", "harbour"]


def at(left, right, text="market", top=0, bottom=20):
    return [left, top, right, bottom], text


WORD = at(0, 120)


def page(shapes):
    return {"boxes": [box for box, _ in shapes], "texts": [text for _, text in shapes]}


def plain_page():
    return page(
        [at(0, 20 * len(word), word, 40 * row, 40 * row + 20) for row, word in enumerate(PLAIN_WORDS)]
    )


def text_result(words, predictions, protocol, **options):
    """A page that is found and read perfectly, and the odd one."""
    gt, pred = ({"plain": plain_page(), "odd": page(side)} for side in (words, predictions))
    return harness.score(gt, pred, protocol, **options)


def checked(a, b):
    """The audit's JSON, once its sums hold and swapping A and B has only changed its signs."""
    record, swapped = audit(a, b).to_dict(describe=True), audit(b, a).to_dict()
    json.dumps(record, allow_nan=False)
    assert record["gap"] == b.value - a.value
    for part, gap in (("amount", "gap"), ("recall", "recall_gap"), ("precision", "precision_gap")):
        if gap in record:
            assert math.fsum(cause[part] for cause in record["causes"]) == pytest.approx(
                record[gap], abs=1e-12
            )
    assert amounts(record) == pytest.approx(
        {name: -part for name, part in amounts(swapped).items()}, abs=1e-12
    )
    for cause in record["causes"] if a.scene.kind != "objects" else ():
        assert sum(image["amount"] for image in cause["images"]) == pytest.approx(cause["amount"], abs=1e-10)
    return record


def amounts(record):
    return {cause["name"]: cause["amount"] for cause in record["causes"]}


def sole_cause(a, b):
    (cause,) = checked(a, b)["causes"]
    assert abs(cause["amount"]) > 1e-4
    return cause


SPLIT = [WORD], [at(0, 60, "mar"), at(60, 120, "ket")]
MERGED = [at(0, 60, "mar"), at(70, 130, "ket")], [at(0, 130)]
DONT_CARES = [at(0, 40, "###"), at(40, 80, "###"), at(80, 120, "###")]


@pytest.mark.parametrize(
    ("cause", "words", "predictions", "a", "b"),
    [
        *(("split", *SPLIT, "iou", b) for b in ("cleval", "cleval-2023", "deteval", "tedeval", "popeval")),
        ("split", *SPLIT, "iou-crw", "cleval-e2e"),
        ("split", *SPLIT, "deteval", "cleval"),
        ("split", [WORD], [at(0, 80), at(80, 120)], "iou", "cleval"),
        ("split", [WORD], [at(0, 72), at(48, 120)], "iou", "cleval"),
        *(("merged", *MERGED, "iou", b) for b in ("cleval", "deteval", "tedeval", "deteval-totaltext")),
        ("merged", *MERGED, "iou-crw", "cleval-e2e"),
        ("merged", [at(0, 100), at(105, 135, "to")], [at(0, 135)], "iou", "cleval"),
        ("split and merged", [WORD, at(120, 160, "to")], [at(0, 60), at(60, 160)], "iou", "cleval"),
        *(("cut short", [WORD], [at(0, 80)], "iou", b) for b in ("cleval", "deteval", "tedeval")),
        ("cut short", [WORD], [at(0, 40)], "iou", "cleval"),
        ("cut short", [WORD], [at(0, 80)], "deteval", "cleval"),
        ("cut short", [WORD], [at(0, 90, bottom=29)], "iou", "deteval"),
        *(
            ("loose", [WORD], [at(0, 120, bottom=45)], "iou", b)
            for b in ("cleval-2023", "deteval", "tedeval")
        ),
        ("loose", [WORD], [at(0, 120, bottom=30)], "siou", "cleval"),
        *(("duplicated", [WORD], [WORD, at(2, 120)], "iou", b) for b in ("cleval", "deteval", "tedeval")),
        ("near a don't-care", DONT_CARES, [WORD], "iou", "cleval"),
        ("near a don't-care", [at(0, 54, "###")], [WORD], "iou", "deteval"),
        ("near a don't-care", [at(0, 120), at(120, 200, "###")], [at(0, 250)], "iou", "tedeval"),
        ("partly misread", [WORD], [at(0, 120, "marker")], "iou-crw", "cleval-e2e"),
        ("partly misread", [WORD], [at(0, 120, "marker")], "iou-crw", "popeval"),
        ("misread", [WORD], [at(0, 120, "zzzzzz")], "iou", "cleval-e2e"),
        ("misread", [WORD], [at(0, 120, "zzzzzz")], "cleval", "popeval"),
        ("letter case", [WORD], [at(0, 120, "MARKET")], "iou-crw", "cleval-2023-e2e"),
        ("punctuation", [at(0, 120, "market!")], [WORD], "iou-crw", "cleval-e2e"),
        *(("false alarm", [], [at(0, 200)], "iou", b) for b in ("cleval", "cleval-2023", "cleval-e2e")),
        ("word length weighting", [at(0, 400, "incomprehensibility")], [], "iou", "cleval"),
        ("word length weighting", [at(0, 20, "a")], [], "iou-crw", "cleval-e2e"),
    ],
)
def test_across_families_a_scene_with_one_cause_names_it(cause, words, predictions, a, b):
    found = sole_cause(*(text_result(words, predictions, protocol) for protocol in (a, b)))
    assert found["name"] == cause
    assert [image["image"] for image in found["images"]] == ["odd"]
    assert found["shape_count"] == len(found["images"][0]["shapes"]) > 0


def test_word_spotting_and_lexicons_are_named():
    spotted = sole_cause(
        *(text_result([at(0, 120, "no. 42")], [], name) for name in ("word-spotting", "cleval-e2e"))
    )
    assert spotted["name"] == "not a dictionary word"
    lexicons = {"weak": [*PLAIN_WORDS, "market"]}
    for reading in ("marker", "zzzzzz"):
        a, b = (
            text_result([WORD], [at(0, 120, reading)], name, lexicons=lexicons)
            for name in ("iou-crw:lexicon=weak", "cleval-e2e")
        )
        assert sole_cause(a, b)["name"] == "lexicon"


def test_a_floor_is_a_cause_of_its_own():
    scene = [at(0, 120, "a")], [WORD] * 4
    record = checked(*(text_result(*scene, name) for name in ("iou", "cleval")))
    floor = next(cause for cause in record["causes"] if cause["name"] == "floor at zero")
    assert floor["recall"] > 0
    assert [shape["b"]["credit"] for shape in floor["images"][0]["shapes"]] == [-2]
    assert (
        sole_cause(*(text_result(*scene, name) for name in ("cleval", "cleval:floor=sum")))["name"]
        == "floor at zero"
    )


def test_the_parts_of_a_split_are_those_worked_out_by_hand():
    # Eight plain words hold 39 characters. The split word earns 5 of its 6; each piece earns its 3.
    cause = sole_cause(*(text_result(*SPLIT, name) for name in ("iou", "cleval")))
    assert cause["recall"] == pytest.approx(44 / 45 - 8 / 9)
    assert cause["precision"] == pytest.approx(1 - 8 / 10)
    assert [
        (shape["side"], shape["label"], shape["points"][0]) for shape in cause["images"][0]["shapes"]
    ] == [
        ("gt", "market", 0),
        ("pred", "mar", 0),
        ("pred", "ket", 60),
    ]


@pytest.mark.parametrize(
    ("cause", "words", "predictions", "a", "b"),
    [
        ("area precision threshold", [WORD], [at(0, 120, bottom=50)], "cleval", "cleval-2023"),
        ("false alarm and don't-care length", [], [at(0, 200)], "cleval", "cleval-2023"),
        ("letter case", [WORD], [at(0, 120, "MARKET")], "cleval-e2e", "cleval-2023-e2e"),
        ("misread text", [WORD], [at(0, 120, "marker")], "cleval", "cleval-e2e"),
        ("IoU threshold", [WORD], [at(0, 80)], "iou", "iou:iou=0.7"),
        ("credit for tightness", [WORD], [at(0, 80)], "iou", "tiou"),
    ],
)
def test_within_a_text_family_the_rule_is_the_cause(cause, words, predictions, a, b):
    found = sole_cause(*(text_result(words, predictions, protocol) for protocol in (a, b)))
    assert found["name"] == cause
    assert found["images"][0]["image"] == "odd"


def test_equal_protocols_have_no_gap_and_no_cause():
    result = text_result(*SPLIT, "cleval")
    for other in (result, text_result(*SPLIT, "cleval")):
        record = checked(result, other)
        assert (record["gap"], record["causes"]) == (0, [])


def test_cropped_words_are_audited_too():
    gt, pred = {"1": "Cat", "2": "dog", "3": "bird"}, {"1": "cat", "2": "dog"}
    cause = sole_cause(*(harness.score(gt, pred, name) for name in ("crw", "crw:case=fold")))
    assert (cause["name"], cause["images"][0]["image"]) == ("letter case", "1")
    respelt = sole_cause(*(harness.score(each, pred, "crw") for each in (gt, gt | {"1": "cat"})))
    assert (respelt["name"], respelt["amount"]) == ("transcriptions", pytest.approx(1 / 3))


spans = st.tuples(st.integers(0, 8), st.integers(0, 6), st.integers(0, 2), st.integers(1, 2))
texts = st.sampled_from(["a", "Ab", "abc", "abd", "abcdef", "bad!", "ß", ""])


def pages(labels):
    shapes = st.builds(
        lambda span, text: at(
            10 * span[0], 10 * (span[0] + span[1]), text, 8 * span[2], 8 * (span[2] + span[3])
        ),
        spans,
        labels,
    )
    return st.fixed_dictionaries(dict.fromkeys("xy", st.lists(shapes, max_size=4).map(page)))


def applicable(gt, pred):
    scene = harness.score(gt, pred, "iou").scene
    for name in TEXT_PRESETS:
        try:
            yield from evaluate(scene, [harness.protocol(name)])
        except harness.NotApplicableError:
            continue


def test_a_floor_that_moves_only_precision_is_still_a_cause():
    gt = {"y": page([([0, 0, 0, 8], "a"), ([0, 0, 0, 8], "###"), ([0, 0, 10, 8], "a")])}
    pred = {"y": page([([0, 0, 0, 8], "a"), ([0, 0, 10, 16], "Ab")])}
    assert "floor at zero" in amounts(checked(*harness.score(gt, pred, ["iou", "cleval-2023-e2e"]).values()))


@settings(max_examples=30)
@given(pages(texts | st.just("###")), pages(texts), st.randoms(use_true_random=False))
def test_any_two_text_protocols_add_up_on_crowded_pages(gt, pred, random):
    pairs = list(combinations(applicable(gt, pred), 2))
    for a, b in random.sample(pairs, 6):
        checked(a, b)


@settings(max_examples=30)
@given(pages(texts | st.just("###")), pages(texts | st.just("###")), pages(texts), st.integers(0, 99))
def test_any_two_ground_truths_add_up(gt, other, pred, choice):
    first, second = ({each.protocol: each for each in applicable(truth, pred)} for truth in (gt, other))
    common = [protocol for protocol in first if protocol in second]
    protocol = common[choice % len(common)]
    checked(first[protocol], second[protocol])


BOX, FAR = [0, 0, 100, 100], [500, 500, 600, 600]


def object_result(objects, boxes, protocol, **columns):
    """One object that is found perfectly, and the odd image. `boxes` come by falling score."""
    gt = {"plain": {"boxes": [BOX], "labels": ["cat"]}}
    gt["odd"] = {"boxes": [box for box, _ in objects], "labels": [label for _, label in objects], **columns}
    pred = {"plain": {"boxes": [BOX], "labels": ["cat"], "scores": [0.0]}}
    pred["odd"] = {
        "boxes": [box for box, _ in boxes],
        "labels": [label for _, label in boxes],
        "scores": np.linspace(0.9, 0.1, len(boxes)),
    }
    return harness.score(gt, pred, protocol)


def cats(*boxes):
    return [(box, "cat") for box in boxes]


@pytest.mark.parametrize(
    ("cause", "objects", "boxes", "columns", "a", "b"),
    [
        ("AP interpolation", cats(BOX, FAR), cats(BOX), {}, "voc07", "voc12"),
        ("IoU threshold", cats(BOX), cats([0, 0, 100, 72]), {}, "voc12", "coco"),
        ("IoU equal to the threshold", cats([0, 0, 9, 9]), cats([0, 0, 9, 4]), {}, "voc12", "voc12-devkit"),
        ("+1 pixel", cats([0, 0, 10, 10]), cats([0, 0, 10, 4.9]), {}, "voc12", "voc12:pixels=continuous"),
        ("difficult objects", cats(BOX), cats(BOX, BOX), {"difficult": [True]}, "voc12", "coco"),
        ("crowd regions", cats(BOX), cats([0, 0, 20, 20]), {"iscrowd": [True]}, "voc12", "coco"),
        (
            "matching to a free object",
            cats(BOX, BOX),
            cats(BOX, BOX),
            {},
            "voc12",
            "voc12:matching=best-free",
        ),
        ("limit on predictions", cats(BOX), cats(FAR, BOX), {}, "voc12", "voc12:limit=1"),
    ],
)
def test_within_the_map_family_the_rule_is_the_cause(cause, objects, boxes, columns, a, b):
    found = sole_cause(*(object_result(objects, boxes, protocol, **columns) for protocol in (a, b)))
    assert found["name"] == cause
    assert found["classes"] == {"cat": pytest.approx(found["amount"])}
    assert [image["image"] for image in found["images"]] == ([] if cause == "AP interpolation" else ["odd"])
    assert all(values["a"] != values["b"] for values in found["rules"].values())


@pytest.mark.parametrize(
    ("error", "objects", "boxes"),
    [
        ("wrong class", [(BOX, "dog")], cats(BOX)),
        ("wrong class", cats(BOX), [(BOX, "unheard of")]),
        ("poor location", cats(BOX), cats([0, 0, 100, 30], [0, 0, 30, 100])),
        ("wrong class and location", [(BOX, "dog")], [(BOX, "dog"), ([0, 0, 100, 30], "cat")]),
        ("duplicate", cats(BOX), cats(BOX, BOX)),
        ("background", [], cats(FAR)),
        ("missed", cats(BOX), []),
        ("missed", [(BOX, "dog")], []),
    ],
)
@pytest.mark.parametrize("protocol", ["voc07", "voc12", "coco"])
def test_repairing_the_only_error_gives_everything_back(error, objects, boxes, protocol):
    result = object_result(objects, boxes, protocol)
    record = losses(result).to_dict()
    assert record["value"] == pytest.approx(result.metrics.get("AP50", result.value))
    assert amounts(record) == pytest.approx(dict.fromkeys(amounts(record), 0) | {error: 1 - record["value"]})
    assert record["causes"][0]["name"] == error
    assert [image["image"] for image in record["causes"][0]["images"]] == ["odd"]


def random_objects(rng, count, **columns):
    corners = rng.integers(0, 4, (count, 2)) * 15
    boxes = np.column_stack([corners, corners + rng.integers(15, 30, (count, 2))])
    return {
        "image": rng.integers(0, 4, count),
        "boxes": boxes,
        "labels": rng.integers(0, 3, count),
        **columns,
    }


@pytest.mark.parametrize("seed", range(5))
def test_random_objects_add_up_and_repairs_equal_scoring_a_repaired_dump(seed):
    rng = np.random.default_rng(seed)
    gt, other = (random_objects(rng, 40, difficult=rng.random(40) < 0.2) for _ in range(2))
    pred = random_objects(rng, 300, scores=rng.random(300).round(2))
    results = evaluate(
        harness.score(gt, pred, "voc07").scene, list(map(harness.protocol, ("voc07", "voc12", "coco")))
    )
    for a, b in combinations(results, 2):
        checked(a, b)
    for result in results:
        checked(result, harness.score(other, pred, result.protocol))

    result = results[1]
    scene = result.scene
    for cause in losses(result).causes:
        if cause.name in ("background", "duplicate", "wrong class and location"):
            kept = np.setdiff1d(np.arange(len(scene.pred)), cause.shapes["pred"].rows)
            repaired = evaluate(scene.part(np.arange(len(scene.gt)), kept).scene, [result.protocol])[0]
            assert cause.amount == pytest.approx(repaired.value - result.value, abs=1e-12)


@pytest.mark.parametrize(
    ("cause", "edited", "protocol"),
    [
        ("words added or removed", [WORD, at(200, 300)], "iou"),
        ("don't-cares added or removed", [WORD, at(400, 500, "###")], "iou"),
        ("don't-care marks", [at(0, 120, "###")], "cleval"),
        ("transcriptions", [at(0, 120, "marker")], "iou-crw"),
        ("outlines moved", [at(0, 300, "marker")], "iou"),
        ("words split or merged", [at(0, 55, "mar"), at(65, 120, "ket")], "deteval-totaltext"),
    ],
)
def test_two_ground_truths_with_one_edit(cause, edited, protocol):
    found = sole_cause(*(text_result(words, [WORD, at(400, 500)], protocol) for words in ([WORD], edited)))
    assert found["name"] == cause
    (image,) = found["images"]
    assert image["image"] == "odd"
    assert image["gt_b"]


def test_ground_truths_with_other_images_classes_or_difficult_objects():
    pred = {"plain": plain_page(), "odd": page([WORD])}
    truths = {"plain": plain_page()}, {"plain": plain_page(), "odd": page([])}
    added = sole_cause(*(harness.score(gt, pred, "iou", ignore_unknown_images=True) for gt in truths))
    assert (added["name"], added["images"][0]["pred_b"]) == ("images added or removed", [0])

    before = object_result(cats(BOX, FAR), cats(BOX), "voc12")
    renamed = object_result([(BOX, "dog"), (FAR, "cat")], cats(BOX), "voc12")
    excused = object_result(cats(BOX, FAR), cats(BOX), "voc12", difficult=[False, True])
    assert sole_cause(before, renamed)["name"] == "classes"
    assert sole_cause(before, excused)["name"] == "difficult marks"


def test_only_one_change_to_one_dump_is_audited():
    a = text_result(*SPLIT, "iou")
    with pytest.raises(harness.InputError, match="one dump"):
        audit(a, text_result([WORD], [WORD], "cleval"))
    with pytest.raises(harness.InputError, match="one change at a time"):
        audit(a, text_result([], SPLIT[1], "cleval"))


def test_markdown_and_terminal_keep_transcriptions_as_text():
    hostile = "<b>|*\x1b[2J"
    results = (text_result([at(0, 120, hostile)], SPLIT[1], name) for name in ("iou", "cleval"))
    record = audit(*results).to_dict(describe=True)
    assert '"<b>|*\\x1b[2J"' in audit_text(record)
    assert r'"\<b\>\|\*\\x1b\[2J"' in audit_text(record, markdown=True)


@pytest.fixture
def files(tmp_path):
    sides = {
        "gt": ["0,0,120,0,120,20,0,20,market"],
        "pred": ["0,0,60,0,60,20,0,20", "60,0,120,0,120,20,60,20"],
    }
    for side, lines in sides.items():
        (tmp_path / side).mkdir()
        for image in range(3):
            (tmp_path / side / f"img_{image}.txt").write_text("\n".join(lines))
    return tmp_path / "gt", tmp_path / "pred"


def test_the_command_lists_images_and_shapes(cli, files):
    command = ("audit", *files, "-p", "iou", "-p", "cleval")
    (cause,) = cli(*command, "--json", "--images", 1).json["causes"]
    assert (cause["name"], cause["image_count"], len(cause["images"])) == ("split", 3, 1)
    assert len(cli(*command, "--json", "--images", "all").json["causes"][0]["images"]) == 3
    assert 'truth "market" at 0,0: missed in A, split (5 of 6) in B' in cli(*command).out
    assert cli("audit", *files, "-p", "iou", "-p", "iou", "--json").json["gap"] == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-p iou", "two protocols"),
        ("-p iou -p cleval -p deteval", "one change"),
        ("-p iou -p cleval --other-gt elsewhere", "one change"),
        ("-p iou -p voc07", "does not apply"),
        ("-p iou -p cleval --images few", "whole number"),
    ],
)
def test_the_command_refuses_what_is_no_audit(cli, files, options, message):
    run = cli("audit", *files, *options.split())
    assert run.status == 2
    assert message in run.err


@pytest.mark.parametrize("other", ["cleval", "deteval", "tedeval"])
def test_pixellink(cli, public, other):
    command = ("audit", public("ic15/gt"), public("ic15/pixellink"), "-p", "iou", "-p", other)
    record = cli(*command, "--json").json
    assert sum(amounts(record).values()) == pytest.approx(record["gap"], abs=1e-9)
    assert min(amounts(record)[name] for name in ("split", "merged", "near a don't-care")) > 0
    assert max(map(len, cli(*command).out.splitlines())) <= 100


def test_the_two_icdar_2013_ground_truths_differ_in_dont_cares(cli, public):
    paths = public("ic13/gt"), public("ic13/lisaflyz"), "--other-gt", public("ic13/gt-cleval")
    record = cli("audit", *paths, "-p", "deteval", "--json").json
    assert amounts(record) == {"don't-cares added or removed": pytest.approx(record["gap"], abs=1e-9)}


def test_voc_against_coco_and_the_losses(cli, public):
    paths = public("coco100/gt"), public("coco100/fakebbox")
    record = cli("audit", *paths, "-p", "voc07", "-p", "coco", "--json").json
    assert sum(amounts(record).values()) == pytest.approx(record["gap"], abs=1e-9)
    assert record["causes"][0]["name"] == "IoU threshold"
    assert record["losses"]["value"] == pytest.approx(record["value_a"])
    assert cli("audit", *paths, "-p", "voc07", "--json").json["losses"] == record["losses"]
