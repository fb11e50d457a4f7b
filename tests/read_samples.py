"""Made-up scenes, written in every format."""

import json
import zipfile
from pathlib import Path

from harness.read import ReadOptions, read_pair

WIDTH, HEIGHT = 512, 256  # Powers of two, so that relative coordinates are exact.
CLASSES = ["cat", "fire door", "hot_dog"]
OBJECTS = [
    ("a1", "cat", 10, 20, 110, 120),
    ("a1", "fire door", 200, 30, 260, 200),
    ("b2", "cat", 300, 100, 400, 180),
    ("b2", "hot_dog", 16, 16, 80, 48),
]
DETECTIONS = [
    ("a1", "cat", 0.9, 12, 22, 108, 118),
    ("a1", "fire door", 0.8, 200, 40, 262, 200),
    ("b2", "cat", 0.95, 20, 150, 90, 250),
    ("b2", "cat", 0.25, 301, 100, 400, 181),
    ("b2", "hot_dog", 0.5, 60, 16, 120, 48),
]
WORDS = [
    ("img_1", [10, 10, 90, 10, 90, 30, 10, 30], "Café"),
    ("img_1", [100, 10, 180, 10, 180, 30, 100, 30], "7,250"),
    ("img_1", [10, 50, 90, 50, 90, 70, 10, 70], "###"),
    ("img_2", [10, 10, 90, 10, 90, 30, 10, 30], "2048"),
    ("img_2", [100, 10, 180, 10, 180, 30, 100, 30], 'no "way" out'),
]
READINGS = [
    ("img_1", [11, 10, 90, 10, 90, 31, 11, 31], 0.9, "Café"),
    ("img_1", [100, 10, 180, 10, 180, 30, 100, 30], 0.5, "7,25"),
    ("img_2", [10, 10, 88, 10, 88, 30, 10, 30], 0.75, "2048"),
    ("img_2", [100, 12, 180, 12, 180, 30, 100, 30], 0.25, 'no "way" out'),
]


def line(*fields, separator=" "):
    return separator.join(map(str, fields)) + "\n"


def files(name, rows, write):
    """A file for each distinct first field."""
    return {name.format(key): "".join(write(*r[1:]) for r in rows if r[0] == key) for key, *_ in rows}


def grouped(rows):
    return {key: [row[1:] for row in rows if row[0] == key] for key, *_ in rows}.items()


def xywh(left, top, right, bottom):
    return [left, top, right - left, bottom - top]


def yolo(left, top, right, bottom):
    x, y, w, h = xywh(left, top, right, bottom)
    return [(x + w / 2) / WIDTH, (y + h / 2) / HEIGHT, w / WIDTH, h / HEIGHT]


def voc_xml(objects):
    tags = ("xmin", "ymin", "xmax", "ymax")
    text = f"<annotation>\n<size><width>{WIDTH}</width><height>{HEIGHT}</height></size>\n"
    for name, *box in objects:
        corners = "".join(f"<{tag}>{value}</{tag}>" for tag, value in zip(tags, box, strict=True))
        text += f"<object><name>{name}</name><difficult>0</difficult><bndbox>{corners}</bndbox></object>\n"
    return text + "</annotation>\n"


def points(xy):
    return list(zip(xy[::2], xy[1::2], strict=True))


def quoted(text):
    return '"' + text.replace('"', '\\"') + '"'


def cell(text):
    return '"' + text.replace('"', '""') + '"'


def paddle(rows, shape):
    return "".join(f"test/{i}.jpg\t{json.dumps([shape(*r) for r in own])}\n" for i, own in grouped(rows))


def coco_record(image, name, *box, **more):
    return {"image_id": image, "category_id": CLASSES.index(name) + 1, "bbox": xywh(*box), **more}


CLASS_LIST = "\n".join(CLASSES) + "\n"
OBJECT_TRUTHS = {
    "voc": {f"gt/{image}.xml": voc_xml(rows) for image, rows in grouped(OBJECTS)},
    "lines": files("gt/{}.txt", OBJECTS, line),
    "yolo": files("gt/labels/{}.txt", OBJECTS, lambda name, *box: line(CLASSES.index(name), *yolo(*box)))
    | {"gt/data.yaml": f"nc: 3\nnames: {CLASSES}\n"},
    "coco": {
        "gt.json": json.dumps(
            {
                "images": [
                    {"id": i, "file_name": f"val/{i}.jpg", "width": WIDTH, "height": HEIGHT}
                    for i in ("b2", "a1")
                ],
                "categories": [{"id": k + 1, "name": name} for k, name in enumerate(CLASSES)],
                "annotations": [coco_record(*row) for row in OBJECTS],
            },
            indent=1,
        )
    },
    "csv": {
        "gt.csv": "filename,width,height,class,xmin,ymin,xmax,ymax\n"
        + "".join(line(f"{i}.jpg", WIDTH, HEIGHT, *rest, separator=",") for i, *rest in OBJECTS)
    },
}
OBJECT_DUMPS = {
    "lines": files("pred/{}.txt", DETECTIONS, line),
    "score last": files("pred/{}.txt", DETECTIONS, lambda name, score, *box: line(name, *box, score)),
    "per class": files("pred/comp4_det_test_{}.txt", [(c, i, *rest) for i, c, *rest in DETECTIONS], line),
    "yolo": files("pred/{}.txt", DETECTIONS, lambda c, s, *box: line(CLASSES.index(c), *yolo(*box), s))
    | {"pred/classes.txt": CLASS_LIST},
    "yolo, score second": files(
        "pred/{}.txt", DETECTIONS, lambda c, s, *box: line(CLASSES.index(c), s, *yolo(*box))
    )
    | {"pred/obj.names": CLASS_LIST},
    "coco": {
        "pred/results.json": json.dumps([coco_record(i, c, *box, score=s) for i, c, s, *box in DETECTIONS]),
        "pred/classes.txt": CLASS_LIST,
    },
    "csv": {
        "pred.csv": "image,label,confidence,x,y,w,h\n"
        + "".join(line(i, c, s, *xywh(*box), separator=",") for i, c, s, *box in DETECTIONS)
    },
}
TEXT_TRUTHS = {
    "quads": files("gt/gt_{}.txt", WORDS, lambda xy, text: line(*xy, text, separator=",")),
    "rectangles": files(
        "gt/gt_{}.txt", WORDS, lambda xy, text: line(*xy[:2], *xy[4:6], quoted(text), separator=", ")
    ),
    "marked": files("gt/{}.txt", WORDS, lambda xy, text: line(*xy, "####" + text, separator=",")),
    "scripts": files("gt/gt_{}.txt", WORDS, lambda xy, text: line(*xy, "Latin", text, separator=",")),
    "paddleocr": {"gt.txt": paddle(WORDS, lambda xy, text: {"transcription": text, "points": points(xy)})},
    "mmocr": {
        "gt.json": json.dumps(
            {
                "metainfo": {"task_name": "textspotting"},
                "data_list": [
                    {
                        "instances": [{"polygon": xy, "text": t, "ignore": t == "###"} for xy, t in rows],
                        "img_path": f"imgs/{image}.jpg",
                    }
                    for image, rows in grouped(WORDS)
                ],
            },
            indent=1,
        )
    },
}
TEXT_DUMPS = {
    "quads": files("pred/res_{}.txt", READINGS, lambda xy, *rest: line(*xy, *rest, separator=",")),
    "score last": files("pred/{}.txt", READINGS, lambda xy, s, text: line(*xy, text, s, separator=",")),
    "paddleocr": {
        "pred.txt": paddle(READINGS, lambda xy, s, t: {"transcription": t, "points": points(xy), "score": s})
    },
    "mmocr": {
        f"pred/{image}.json": json.dumps(
            dict(zip(("det_polygons", "det_scores", "rec_texts"), zip(*rows, strict=True), strict=True))
        )
        for image, rows in grouped(READINGS)
    },
    "adelaidet": {
        "pred.json": json.dumps(
            [
                {"image_id": i, "category_id": 1, "polys": points(xy), "rec": t, "score": s}
                for i, xy, s, t in READINGS
            ]
        )
    },
    "csv": {
        "pred.csv": "image,x1,y1,x2,y2,x3,y3,x4,y4,score,text\n"
        + "".join(line(i, *xy, s, cell(text), separator=",") for i, xy, s, text in READINGS)
    },
}
CROPS = [(f"word_{k}.png", row[2]) for k, row in enumerate(WORDS)]
CROP_READINGS = [(name, text.replace("250", "25")) for name, text in CROPS]
WORD_TRUTHS = {
    "icdar": {"gt.txt": "".join(f"{name}, {quoted(text)}\n" for name, text in CROPS)},
    "tabs": {"gt.txt": "".join(f"test/{name}\t{text}\n" for name, text in CROPS)},
    "mmocr": {
        "gt.json": json.dumps({"data_list": [{"instances": [{"text": t}], "img_path": n} for n, t in CROPS]})
    },
}
WORD_DUMPS = {
    "icdar": {"pred.txt": "".join(f"{name},{quoted(text)}\n" for name, text in CROP_READINGS)},
    "paddleocr": {"pred.txt": "".join(f"a/{name}\t{text}\t0.93\n" for name, text in CROP_READINGS)},
    "csv": {"pred.csv": "filename,words\n" + "".join(f"{n},{cell(text)}\n" for n, text in CROP_READINGS)},
}
KINDS = {
    "objects": (OBJECT_TRUTHS, OBJECT_DUMPS),
    "text": (TEXT_TRUTHS, TEXT_DUMPS),
    "words": (WORD_TRUTHS, WORD_DUMPS),
}


def each_format():
    """Every format once, beside the first format of the other side: (id, kind, its files, the other's)."""
    for kind, (truths, dumps) in KINDS.items():
        for side, own, other in (("gt", truths, dumps), ("pred", dumps, truths)):
            for name, sample in own.items():
                yield f"{kind} {side} {name}", kind, sample, next(iter(other.values()))


def write(folder, contents):
    """A text is a file, a dict is a zip of texts, and a list is a JSON file that holds its one element."""
    for name, content in contents.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for member, text in content.items():
                    archive.writestr(member, text)
        else:
            content = json.dumps(content[0]) if isinstance(content, list) else content
            path.write_bytes(content.encode() if isinstance(content, str) else content)


def sides(folder, contents):
    """Writes the files, and gives the paths of the ground truth and the predictions."""
    write(folder, contents)
    tops = {name.split("/")[0] for name in contents}
    return [Path(folder, next(top for top in tops if top.startswith(side))) for side in ("gt", "pred")]


def read(folder, contents, **options):
    return read_pair(*sides(folder, contents), ReadOptions(**options))


def rows_of(table):
    """Each shape as (image, coordinates, score, class or text)."""
    scores = [None] * len(table) if table.score is None else table.score.tolist()
    texts = [None] * len(table) if table.label is None else table.texts
    ends = zip(table.start[:-1], table.start[1:], strict=True)
    coordinates = [table.xy[start:end].ravel().tolist() for start, end in ends]
    return list(zip([table.images[i] for i in table.image], coordinates, scores, texts, strict=True))
