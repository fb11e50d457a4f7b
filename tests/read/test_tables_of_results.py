"""Predictions as pandas and Ultralytics' `Results` write them."""

import json

import pandas as pd
import pytest
from read_samples import CLASSES, DETECTIONS, OBJECT_TRUTHS, grouped, read, rows_of, sides

import harness
from harness import InputError

TRUTH = OBJECT_TRUTHS["voc"] | {"gt/0.xml": "<annotation/>"}
FRAME = pd.DataFrame(
    [(i, *box, score, CLASSES.index(name), name) for i, name, score, *box in DETECTIONS],
    columns=["image", "xmin", "ymin", "xmax", "ymax", "confidence", "class", "name"],
)
SUMMARIES = {
    image: [
        {
            "name": name,
            "class": CLASSES.index(name),
            "confidence": score,
            "box": dict(zip(("x1", "y1", "x2", "y2"), box, strict=True)),
        }
        for name, score, *box in rows
    ]
    for image, rows in [("0", []), *grouped(DETECTIONS)]
}
EACH = {image: rows.drop(columns="image") for image, rows in FRAME.groupby("image")}
FLAT = pd.json_normalize([{"image": image} | row for image, rows in SUMMARIES.items() for row in rows])
DUMPS = {
    "to_json": {f"pred/{image}.json": json.dumps(rows) for image, rows in SUMMARIES.items()},
    "to_json, indented": {
        f"pred/{image}.json": json.dumps(rows, indent=2) for image, rows in SUMMARIES.items()
    },
    "to_csv": {
        f"pred/{image}.csv": pd.DataFrame(rows).to_csv(index=False)
        for image, rows in SUMMARIES.items()
        if rows
    }
    | {"pred/0.csv": "\n"},
    "a table each": {f"pred/{image}.csv": rows.to_csv() for image, rows in EACH.items()},
    "semicolons": {f"pred/{image}.csv": rows.to_csv(sep=";", decimal=",") for image, rows in EACH.items()},
    "records": {"pred.json": FRAME.to_json(orient="records")},
    "json lines": {"pred.jsonl": FRAME.to_json(orient="records", lines=True)},
    "flattened": {"pred.csv": FLAT.rename(columns={"confidence": "confidence_score"}).to_csv()},
}


@pytest.mark.parametrize("name", DUMPS)
def test_every_way_gives_the_same_rows(name, tmp_path):
    _, pred = read(tmp_path, TRUTH | DUMPS[name])
    assert rows_of(pred) == [(image, box, score, label) for image, label, score, *box in DETECTIONS]


def test_a_fault_is_named_in_its_own_file(tmp_path):
    with pytest.raises(InputError, match=r"b2\.json, record 2: score"):
        read(
            tmp_path, TRUTH | {name: text.replace("0.25", "null") for name, text in DUMPS["to_json"].items()}
        )


def test_segments_are_counted(tmp_path):
    rows = [row | {"segments": {"x": [1, 2, 3], "y": [1, 5, 1]}} for row in SUMMARIES["a1"]]
    assert "segments of 2 boxes" in read(tmp_path, TRUTH | {"pred/a1.json": json.dumps(rows)})[1].notices[0]


def test_an_unknown_column_is_offered_as_the_score(tmp_path):
    files = TRUTH | {"pred.csv": FRAME.rename(columns={"confidence": "certainty"}).to_csv()}
    with pytest.raises(InputError, match="--pred-columns score=NAME"):
        harness.score(*sides(tmp_path, files), "coco")
    assert read(tmp_path, files, pred_columns="score=certainty")[1].score.tolist() == list(FRAME.confidence)


def test_tables_may_spell_their_columns_differently_but_not_lack_them(tmp_path):
    files = TRUTH | DUMPS["a table each"]
    table = files["pred/b2.csv"]
    assert len(read(tmp_path, files | {"pred/b2.csv": table.replace("xmin", "XMin")})[1]) == len(DETECTIONS)
    with pytest.raises(InputError, match=r"b2\.csv, line 2: it has no"):
        read(tmp_path, files | {"pred/b2.csv": "Results,,,,,,,\n" + table})
