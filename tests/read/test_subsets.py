"""Chosen classes and images, and groups of images, against files that hold only those."""

import json

import pandas as pd
import pytest
from scenes import object_scene, scene_for

import harness

PROTOCOLS = ["coco", "voc07", "ultralytics", "iou", "cleval-e2e", "tedeval", "popeval", "ned"]


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_slice_and_a_subset_score_as_their_images_alone(protocol):
    gt, pred = scene_for(protocol, 1, images=16)
    groups = {image: "night" if at % 3 else "day" for at, image in enumerate(gt)}
    whole = harness.score(gt, pred, protocol, slices={"light": groups})
    assert whole.signature == harness.score(gt, pred, protocol).signature
    for group, result in whole.slices["light"].items():
        images = [image for image in gt if groups[image] == group]
        alone = harness.score(*({image: side[image] for image in images} for side in (gt, pred)), protocol)
        chosen = harness.score(gt, pred, protocol, only_images=images)
        assert result.metrics == chosen.metrics == alone.metrics
        assert result.interval == chosen.interval == alone.interval
        assert result.intervals == alone.intervals
        assert result.intervals[result.protocol.rules.headline] == result.interval
        assert f" slice=light:{group} " in result.signature
        assert f" images={len(images)} " in chosen.signature
        assert whole.per_slice.loc[("light", group), "value"] == alone.value


@pytest.mark.parametrize("seed", range(3))
def test_chosen_classes_keep_their_own_ap(seed):
    gt, pred = object_scene(seed, images=12)
    names = {1: "cat", 2: "traffic light", 3: "dog"}
    whole = harness.score(gt, pred, "coco", classes=names).per_class
    chosen = harness.score(gt, pred, "coco", classes=names, only_classes="Traffic Light, cat")
    pd.testing.assert_frame_equal(chosen.per_class, whole.drop("dog"))
    assert chosen.value == pytest.approx(whole["AP"].drop("dog").mean())
    assert list(chosen.confusion) == ["cat", "traffic light", "background"]
    assert " classes=cat,traffic%20light " in chosen.signature


@pytest.fixture
def coco(tmp_path):
    """Four images. The dump finds the object by day, and misses it by night."""
    images = [
        {"id": 10 + at, "file_name": f"cam/p{at}.jpg", "light": ["day", "night"][at // 2]} for at in range(4)
    ]
    boxes = [{"image_id": image["id"], "category_id": 7, "bbox": [0, 0, 50, 50]} for image in images]
    annotations = [box | {"id": at + 1} for at, box in enumerate(boxes)]
    truth = {"images": images, "annotations": annotations, "categories": [{"id": 7, "name": "cat"}]}
    for name, content in (("gt", truth), ("pred", [box | {"score": 0.9} for box in boxes[:2]])):
        (tmp_path / f"{name}.json").write_text(json.dumps(content))
    return [tmp_path / "gt.json", tmp_path / "pred.json", "-p", "voc12", "--json"]


def by_light(run):
    groups = run.json["results"]["voc12"]["slices"]["light"]
    return {group: (each["images"], each["value"]) for group, each in groups.items()}


@pytest.mark.parametrize(
    "text",
    [
        "image,light\n10,day\n11,day\n12,night\n13,night\n",
        "10,day\n11,day\n12,night\n13,night",
        "99,day\n10,day\n11,day\n12,night\n13,night",
        "\ufefflight;File Name\r\n\r\nday;p0.jpg\r\nday; p1.jpg\r\n;\r\nnight;p2.jpg\r\nnight;p3.jpg\r\n",
        "photo\tlight\tcamera\ncam/p0.jpg\tday\ta\ncam/p1.jpg\tday\tb\ncam/p2.jpg\tnight\ncam/p3.jpg\tnight\ta\n",
        "p0 day\np1 day\np2  night\np3 night\n",
        ",image_id,light\n0,10,day\n1,11,day\n2,12,night\n3,13,night\n",
    ],
)
def test_a_table_of_groups_as_people_save_it(cli, coco, tmp_path, text):
    (tmp_path / "light.csv").write_bytes(text.encode())
    assert by_light(cli("score", *coco, "--slices", tmp_path / "light.csv")) == {
        "day": (2, 1),
        "night": (2, 0),
    }


def test_groups_from_a_field_of_coco_and_from_memory(cli, coco):
    assert by_light(cli("score", *coco, "--slices", "light")) == {"day": (2, 1), "night": (2, 0)}
    truth = json.loads(coco[0].read_text())
    table = pd.DataFrame(truth["images"])
    for slices in ("light", table, table.set_index("id")["light"]):
        assert harness.score(truth, coco[1], "voc12", slices=slices).per_slice["value"].tolist() == [1, 0]


def test_images_without_a_group_are_counted(coco):
    result = harness.score(*coco[:2], "voc12", slices={10: "day", 99: "day"})
    assert result.per_slice["images"].to_dict() == {("group", "(none)"): 3, ("group", "day"): 1}
    assert "1 unknown image (99)" in " ".join(result.notices)
    assert "3 images without a group" in " ".join(result.notices)


def test_a_list_of_images(cli, coco, tmp_path):
    (tmp_path / "some.txt").write_bytes(b"\xef\xbb\xbfimage\r\np1.jpg\r\n\r\np2.jpg\r\np1.jpg\r\n")
    runs = [cli("score", *coco, "--only-images", given).json for given in (tmp_path / "some.txt", "11,12")]
    assert runs[0] == runs[1]
    assert runs[0]["results"]["voc12"]["metrics"] == {"mAP": 0.5}


@pytest.mark.parametrize(
    ("option", "given", "message"),
    [
        ("--only-classes", "cta", "Did you mean cat?"),
        ("--only-classes", ",", "names nothing"),
        ("--only-images", "11,99", "lacks 1 image (99)"),
        ("--only-images", "missing.txt", "Nor is there such a file"),
        ("--slices", "ligth", "Did you mean light?"),
        ("--slices", b"10,day\n10,night\n", "in two groups"),
        ("--slices", b"10\n11\n", "an image and its group"),
        ("--slices", b"image,light\na,day\n", "none of these images"),
        ("--slices", b"image,light\n10,day,wet\n", "more cells"),
    ],
)
def test_refusals(cli, coco, tmp_path, option, given, message):
    if isinstance(given, bytes):
        (tmp_path / "table.csv").write_bytes(given)
        given = tmp_path / "table.csv"
    run = cli("score", *coco, option, given)
    assert (run.status, message in run.err) == (2, True), run.err


def test_the_command_that_explain_prints_keeps_the_subset(cli, coco):
    claim = ["--claim", "mAP=100.0", "--only-images", "10,11", "--only-classes", "7"]
    (match, *_) = cli("explain", *coco, *claim).json["matches"]
    assert (
        cli(*match["command"].split()[1:], "--json").json["results"]["voc12"]["signature"]
        == match["signature"]
    )
