"""Oriented boxes in every format."""

import json

import numpy as np
import pytest
import shapely

import harness

NAMES, SIZE = ["ship", "plane"], 400


def corners(x, y, width, height, angle):
    box = shapely.affinity.rotate(
        shapely.box(-width / 2, -height / 2, width / 2, height / 2), angle, use_radians=True
    )
    return shapely.get_coordinates(box)[:4] + np.array([x, y])


def scene():
    """Rows of image, class, score and rotated box."""
    random = np.random.default_rng(0)
    truth = np.column_stack(
        [random.uniform(80, 320, (30, 2)), random.uniform(20, 90, (30, 2)), random.uniform(0, 3, 30)]
    )
    found = truth + random.normal(size=(30, 5)) * [3, 3, 3, 3, 0.3]
    return (
        [(f"P{n % 4}", n % 3 % 2, random.random(), box) for n, box in enumerate(side)]
        for side in (truth, found)
    )


def write(folder, lines):
    folder.mkdir()
    for name, line in lines:
        with (folder / f"{name}.txt").open("a", newline="") as file:
            file.write(line + "\r\n")
    return folder


def spelt(box, separator=" ", scale=1):
    return separator.join(map(str, corners(*box).ravel() / scale))


def ultralytics_json(path, rows, key):
    shape = {"poly": lambda box: corners(*box).ravel().tolist(), "rbox": list}[key]
    records = [
        {
            "image_id": image,
            "file_name": f"{image}.jpg",
            "category_id": label + 1,
            "score": score,
            key: shape(box),
        }
        for image, label, score, box in rows
    ]
    path.with_suffix(".json").write_text(json.dumps(records))
    return path.with_suffix(".json")


TRUTHS = {
    "labelTxt": lambda path, rows: write(path, [(i, f"{spelt(b)} {NAMES[c]} 0") for i, c, _, b in rows]),
    "no flags": lambda path, rows: write(path, [(i, f"{spelt(b)} {NAMES[c]}") for i, c, _, b in rows]),
    "commas": lambda path, rows: write(path, [(i, f"{spelt(b, ',')},{NAMES[c]},0") for i, c, _, b in rows]),
}
DUMPS = {
    "task 1": lambda path, rows: write(
        path, [(f"Task1_{NAMES[c]}", f"{i} {s} {spelt(b)}") for i, c, s, b in rows]
    ),
    "per class": lambda path, rows: write(path, [(NAMES[c], f"{i} {s} {spelt(b)}") for i, c, s, b in rows]),
    "per image": lambda path, rows: write(path, [(i, f"{spelt(b)} {NAMES[c]} {s}") for i, c, s, b in rows]),
}
YOLO_DUMPS = {
    "save_txt": lambda path, rows: write(
        path, [(i, f"{c} {spelt(b, scale=SIZE)} {s}") for i, c, s, b in rows]
    ),
    "poly": lambda path, rows: ultralytics_json(path, rows, "poly"),
    "rbox": lambda path, rows: ultralytics_json(path, rows, "rbox"),
}


def in_memory(rows, scored):
    return {
        image: {
            "polygons": [corners(*row[3]) for row in rows if row[0] == image],
            "labels": [NAMES[row[1]] for row in rows if row[0] == image],
        }
        | ({"scores": [row[2] for row in rows if row[0] == image]} if scored else {})
        for image in {row[0] for row in rows}
    }


def assert_as_in_memory(run):
    gt, pred = map(in_memory, scene(), (False, True))
    assert list(run.json["results"]) == ["dota", "coco"]
    for name, result in run.json["results"].items():
        assert result["metrics"] == pytest.approx(harness.score(gt, pred, name).metrics)


@pytest.mark.parametrize("truth", TRUTHS)
@pytest.mark.parametrize("dump", DUMPS)
def test_dota_s_files(cli, tmp_path, truth, dump):
    gt, pred = scene()
    assert_as_in_memory(
        cli("score", TRUTHS[truth](tmp_path / "gt", gt), DUMPS[dump](tmp_path / "pred", pred), "--json")
    )


@pytest.mark.parametrize("dump", YOLO_DUMPS)
def test_yolo_s_files(cli, tmp_path, dump):
    gt, pred = scene()
    labels = write(tmp_path / "gt", [(i, f"{c} {spelt(b, scale=SIZE)}") for i, c, _, b in gt])
    found = YOLO_DUMPS[dump](tmp_path / "pred", pred)
    assert_as_in_memory(cli("score", labels, found, "--image-sizes", f"{SIZE}x{SIZE}", "--json"))


def test_the_iou_is_that_of_the_outlines():
    table = harness.score(*map(in_memory, scene(), (False, True)), "dota").per_shape
    assert (table.reason == "too far").any()
    for row in table[table.partner.notna()].itertuples():
        a, b = (
            shapely.Polygon(np.reshape(points, (4, 2))) for points in (row.points, table.points[row.partner])
        )
        assert row.measured == pytest.approx((a & b).area / (a | b).area, abs=2e-3)


def test_upright_boxes_are_not_ranked_beside_oriented_ones():
    gt, turned = map(in_memory, scene(), (False, True))
    upright = {
        image: {"boxes": [[*xy.min(axis=0), *xy.max(axis=0)] for xy in record["polygons"]]}
        | {key: record[key] for key in ("labels", "scores")}
        for image, record in turned.items()
    }

    def ranked(**models):
        board = harness.leaderboard(gt, models, ["coco", "coco:geometry=box"]).to_dict()
        return [len(standings["rows"]) for standings in board["results"].values()], " ".join(board["notices"])

    counts, notices = ranked(turned=turned, upright=upright)
    assert counts == [1, 2] and "upright: Not scored under coco:" in notices
    assert ranked(upright=upright, nothing={})[0] == [2, 2]
