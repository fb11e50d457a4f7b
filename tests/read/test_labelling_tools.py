"""Exports of labelme, CVAT and Label Studio."""

import base64
import io
import json
from itertools import pairwise

import numpy as np
import pytest
from object_writers import cvat_file, label_studio_box, label_studio_result, labelme_file, percentages
from PIL import Image
from pycocotools import mask
from read_samples import HEIGHT, WIDTH, read, rows_of, sides, voc_xml

import harness
from harness import InputError

BOX, OTHER = [10, 20, 110, 120], [200, 30, 260, 200]
NOTHING = {"pred.json": "[]"}
PATCH = np.array([[0, 1, 1], [1, 1, 0]], np.uint8)


def truth_of(folder, contents, **options):
    return read(folder, contents | NOTHING, **options)[0]


def says(table, *phrases):
    return all(phrase in " ".join(table.notices) for phrase in phrases)


def drawn(*shapes):
    keys = "label", "shape_type", "points", "group_id", "mask"
    return {"gt/a.json": labelme_file([dict(zip(keys, shape, strict=False)) for shape in shapes])}


def task(*annotations, image="a.jpg", **more):
    return {"data": {"image": image}, "annotations": list(annotations)} | more


def version(*results, **more):
    return {"result": list(results)} | more


def export(*tasks):
    return {"gt.json": json.dumps(tasks)}


def png(pixels):
    Image.fromarray(pixels).save(file := io.BytesIO(), "PNG")
    return base64.b64encode(file.getvalue()).decode()


def brush(pixels):
    """Label Studio's bit stream, in runs of one value with lengths of 16 bits."""
    flat = np.repeat(pixels.ravel() * 255, 4)
    cuts = sorted({*range(0, len(flat), 2**16), *(np.flatnonzero(np.diff(flat)) + 1), len(flat)})
    runs = "".join(f"100{end - start - 1:016b}{flat[start]:08b}" for start, end in pairwise(cuts))
    bits = f"{len(flat):032b}{7:05b}{'1111' * 4}{runs}"
    return [int(bits[at : at + 8].ljust(8, "0"), 2) for at in range(0, len(bits), 8)]


def canvas():
    pixels = np.zeros((HEIGHT, WIDTH), np.uint8)
    pixels[HEIGHT - 2 :, 5:8] = PATCH
    return pixels


def test_labelme_counts_what_has_no_area_and_joins_a_groups_polygons(tmp_path):
    truth = truth_of(
        tmp_path,
        drawn(
            ("sofa", "polygon", [[0, 0], [10, 0], [10, 10]], 1),
            ("ball", "circle", [[50, 50], [53, 54]]),
            ("sofa", "polygon", [[30, 0], [40, 0], [40, 20]], 1),
            ("sofa", "rectangle", [[9, 9], [1, 1]], 1),
            ("nose", "point", [[5, 5]]),
            ("lane", "linestrip", [[5, 5], [9, 9], [20, 5]]),
            ("__ignore__", "polygon", [[0, 0], [10, 0], [10, 10]]),
        ),
    )
    assert truth.boxes.tolist() == [[0, 0, 40, 20], [45, 45, 55, 55], [1, 1, 9, 9]]
    assert says(truth, "1 point", "1 line", "__ignore__", "2 polygons", "1 circle", "parts of 1 object")


MASKS = {
    "labelme": drawn(("cat", "mask", [[5, HEIGHT - 2], [7, HEIGHT - 1]], None, png(PATCH))),
    "labelme, in two parts": drawn(
        *(
            ("cat", "mask", [[5, HEIGHT - 2 + k], [7, HEIGHT - 2 + k]], 3, png(PATCH[k : k + 1]))
            for k in (0, 1)
        )
    ),
    "cvat": {
        "gt.xml": cvat_file(
            [("a", f'<mask label="cat" rle="1, 4, 1" left="5" top="{HEIGHT - 2}" width="3" height="2"/>')]
        )
    },
    "label-studio": export(
        task(version(label_studio_result("brushlabels", {"rle": brush(canvas()), "brushlabels": ["cat"]})))
    ),
}


@pytest.mark.parametrize("name", MASKS)
def test_masks_are_kept_to_the_pixel(name, tmp_path):
    rle = mask.encode(np.asfortranarray(canvas()))
    found = {"image_id": "a", "category_id": "cat", "bbox": [5, HEIGHT - 2, 3, 2], "score": 1}
    pred = {"pred.json": json.dumps([found | {"segmentation": rle | {"counts": rle["counts"].decode()}}])}
    paths = sides(tmp_path, MASKS[name] | pred)
    assert [harness.score(*paths, protocol).value for protocol in ("coco", "coco-segm")] == pytest.approx(
        [1, 1]
    )


def cvat_coco(**attributes):
    box = {"id": 1, "image_id": 1, "category_id": 1, "segmentation": [], "bbox": [70, 60, 40, 20]}
    return json.dumps(
        {
            "categories": [{"id": 1, "name": "cat"}],
            "images": [{"id": 1, "file_name": "a.jpg", "width": WIDTH, "height": HEIGHT}],
            "annotations": [box | {"attributes": {"occluded": False, **attributes}}],
        }
    )


WRITTEN = {
    "coco": {"gt.json": cvat_coco(rotation=90.0, text="cat")},
    "labelme": drawn(("cat", "polygon", [[80, 50], [100, 50], [100, 90], [80, 90]])),
    "cvat": {
        "gt.xml": cvat_file(
            [
                (
                    "a",
                    '<box label="word" xtl="70" ytl="60" xbr="110" ybr="80" rotation="90">'
                    '<attribute name="text">cat</attribute></box>',
                )
            ]
        )
    },
}


@pytest.mark.parametrize("protocols", [["cer"], ["iou-crw"], ["cer", "iou-crw"]], ids="+".join)
@pytest.mark.parametrize("name", WRITTEN)
def test_drawn_text_serves_every_protocol_for_text(name, protocols, cli, tmp_path):
    paths = sides(tmp_path, WRITTEN[name] | {"pred/a.txt": "80,50,100,50,100,90,80,90,cat"})
    results = cli("score", *paths, *(f"-p{each}" for each in protocols), "--json").json["results"]
    for each in protocols:
        assert results[each]["metrics"].items() & {("cer", 0), ("hmean", 1)}


def test_outlines_of_one_class_against_text_advise_the_task(cli, tmp_path):
    paths = sides(tmp_path, {"gt.json": cvat_coco(), "pred/a.txt": "70,60,110,60,110,80,70,80,cat"})
    assert "--task text" in cli("score", *paths).err
    assert cli("score", *paths, "--task", "text", "--json").json["results"]["iou"]["metrics"]["hmean"] == 1


ROTATED = {
    "labelme": drawn(("cat", "oriented_rectangle", [[100, 50], [100, 90], [80, 90], [80, 50]])),
    "cvat": {
        "gt.xml": cvat_file([("a", '<box label="cat" xtl="70" ytl="60" xbr="110" ybr="80" rotation="90"/>')])
    },
    "cvat as voc": {
        "gt/a.xml": voc_xml([("cat", 70, 60, 110, 80)]).replace(
            "</bndbox>",
            "</bndbox><attributes><attribute><name>rotation</name><value>90.0</value></attribute></attributes>",
        )
    },
    "cvat as coco": {"gt.json": cvat_coco(rotation=90.0)},
    "label-studio": export(
        task(
            version(
                label_studio_result(
                    "rectanglelabels",
                    percentages([100, 50, 140, 70]) | {"rotation": 90, "rectanglelabels": ["cat"]},
                )
            )
        )
    ),
}


@pytest.mark.parametrize("name", ROTATED)
def test_rotated_boxes_turn_as_each_tool_turns_them(name, tmp_path):
    truth = truth_of(tmp_path, ROTATED[name])
    assert truth.oriented and says(truth, "1 rotated box")
    assert truth.xy.ravel() == pytest.approx([100, 50, 100, 90, 80, 90, 80, 50])


def test_a_turned_ellipse_has_its_own_bounds(tmp_path):
    shapes = '<ellipse label="cat" cx="50" cy="60" rx="30" ry="10" rotation="90"/><tag label="day"/>'
    truth = truth_of(tmp_path, {"gt.xml": cvat_file([("a", shapes)])})
    assert truth.boxes[0] == pytest.approx([40, 30, 60, 90]) and says(truth, "1 ellipse", "1 tag")


def test_cvat_tracks_are_read_frame_by_frame(tmp_path):
    box = '<box frame="{}" outside="{}" xtl="1" ytl="2" xbr="30" ybr="40"/>'
    frames = "<start_frame>0</start_frame><stop_frame>4</stop_frame><frame_filter>step=2</frame_filter>"
    meta = f"<meta><task>{frames}</task></meta>"
    text = f'<annotations>{meta}<track id="0" label="car">{box.format(0, 0)}{box.format(2, 1)}</track></annotations>'
    truth = truth_of(tmp_path, {"gt.zip": {"annotations.xml": text}})
    assert truth.images == ["frame_000000", "frame_000002", "frame_000004"]
    assert rows_of(truth) == [("frame_000000", [1, 2, 30, 40], None, "car")] and says(
        truth, "1 shape marked as outside"
    )


@pytest.mark.parametrize(
    "pack", [lambda text: {"gt.xml": text}, lambda text: {"gt.zip": {"annotations.xml": text}}]
)
def test_a_cvat_projects_subsets_are_not_scored_together(pack, tmp_path):
    text = cvat_file([("a", ""), ("b", "")])
    project = pack(
        text.replace('name="a', 'subset="Train" name="a').replace('name="b', 'subset="Validation" name="b')
    )
    with pytest.raises(InputError, match=r"Train, Validation.*--image-set"):
        truth_of(tmp_path, project)
    assert truth_of(tmp_path, project, image_set="val").images == ["b"]


def test_indices_follow_the_order_of_cvats_labels(tmp_path):
    gt = cvat_file([("a", '<box label="ant" xtl="0" ytl="0" xbr="128" ybr="128"/>')], ["zebra", "ant"])
    assert read(tmp_path, {"gt.xml": gt, "pred/a.txt": "1 0.125 0.25 0.25 0.5 0.9\n"})[1].texts == ["ant"]


def test_two_annotators_are_never_merged(tmp_path):
    one, other = (
        version(label_studio_box("cat", None, box), completed_by=k) for k, box in enumerate([BOX, OTHER])
    )
    with pytest.raises(InputError, match=r"2 versions of a\.jpg.*--gt-author: 0, 1"):
        truth_of(tmp_path, export(task(one, other)))
    with pytest.raises(InputError, match="nothing by 7"):
        truth_of(tmp_path, export(task(one, other)), gt_author="7")
    for versions, options in (
        ([one, other], {"gt_author": "1"}),
        ([one, other | {"ground_truth": True}], {}),
        ([one | {"was_cancelled": True}, other], {}),
        ([other, other | {"completed_by": 2}], {}),
    ):
        truth = truth_of(tmp_path, export(task(*versions)), **options)
        assert truth.boxes.tolist() == [OTHER] and says(truth, "left out 1")


def test_one_export_serves_as_both_sides(tmp_path):
    models = [
        version(label_studio_box("cat", 0.5, box), model_version=name)
        for name, box in (("v1", OTHER), ("v2", BOX))
    ]
    tasks = (
        task(version(label_studio_box("cat", None, BOX)), predictions=models),
        task(image="b.jpg", predictions=models),
    )
    (gt := tmp_path / "export.json").write_text(json.dumps(tasks))
    with pytest.raises(InputError, match="--pred-author: v1, v2"):
        harness.score(gt, gt, "voc12")
    assert [harness.score(gt, gt, "voc12", pred_author=name).value for name in ("v1", "v2")] == [0, 1]


def test_a_regions_tags_are_one_shape(tmp_path):
    tags = {"rectangle": {}, "labels": {"labels": ["sign"]}, "textarea": {"text": ["OPEN"]}}
    results = [label_studio_result(kind, percentages(BOX) | value, id="r") for kind, value in tags.items()]
    results += [
        label_studio_result("keypointlabels", {"x": 1, "y": 1, "width": 0.2, "keypointlabels": ["tip"]})
    ]
    gt = export(task(version(*results)))
    assert rows_of(truth := truth_of(tmp_path, gt)) == [("a", BOX, None, "sign")] and says(truth, "1 point")
    assert truth_of(tmp_path, gt, task="text").texts == ["OPEN"]


@pytest.mark.parametrize("name", ["a", "0a1b2c3d-a"])
def test_an_uploaded_picture_is_found_by_either_name(name, tmp_path):
    gt = export(task(version(label_studio_box("cat", None, BOX)), image="/data/upload/3/0a1b2c3d-a.jpg"))
    assert (
        harness.score(*sides(tmp_path, gt | {f"pred/{name}.txt": "cat 0.9 10 20 110 120"}), "voc12").value
        == 1
    )


def test_json_min(tmp_path):
    box = percentages(BOX) | {"rectanglelabels": ["cat"], "original_width": WIDTH, "original_height": HEIGHT}
    truth = truth_of(
        tmp_path,
        export({"image": "a.jpg", "id": 1, "label": [box]}, {"image": "b.jpg", "id": 2, "annotation_id": 5}),
    )
    assert (truth.images, rows_of(truth)) == (["a", "b"], [("a", BOX, None, "cat")])


def test_predictions_without_sizes_take_the_ground_truths(tmp_path):
    result = label_studio_box("cat", None, BOX) | {"original_width": None}
    pred = {"pred.json": json.dumps([task(predictions=[version(result, score=0.7)])])}
    assert rows_of(read(tmp_path, drawn() | pred)[1]) == [("a", BOX, 0.7, "cat")]


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (drawn(("cat", "rectangle", [[1, 2]])), "shape 1: labelme has no rectangle of 1"),
        (drawn(("cat", "mask", [[1, 2], [3, 4]], None, "AAAA")), "not a whole PNG"),
        ({"gt.xml": cvat_file([("a", '<box label="cat" xtl="1"/>')])}, "line 3: .*no ytl"),
        ({"gt.xml": cvat_file([("a", '<polygon label="cat" points="1,2;3,nan;5,5"/>')])}, "finite"),
        ({"gt.xml": MASKS["cvat"]["gt.xml"].replace("1, 4, 1", "1, 4")}, "do not fill"),
        (export(task(version(label_studio_result("brushlabels", {"rle": [0, 8]})))), "cut short"),
        (
            export(task(version(*(label_studio_box("cat", None, BOX) | {"item_index": k} for k in (0, 1))))),
            "several pictures",
        ),
    ],
    ids=range(7),
)
def test_damage_is_named(contents, message, tmp_path):
    with pytest.raises(InputError, match=message):
        truth_of(tmp_path, contents)
