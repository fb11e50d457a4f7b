"""A scene of objects in the formats of labelling tools and data sets: scene in, files out.

Ground truth is rows of (image, class, box) and predictions are rows of (image, class, score, box), with boxes as
left, top, right, bottom in pixels. Every writer also takes the list of classes.
"""

import csv
import io
import json
from xml.sax.saxutils import escape, quoteattr

from read_samples import HEIGHT, WIDTH, grouped, line, xywh, yolo

VISDRONE_CLASSES = "pedestrian people bicycle car van truck tricycle awning-tricycle bus motor".split()  # noqa: SIM905


def scored(rows):
    """By image, with a score of None for ground truth."""
    return grouped(
        [(image, name, *(rest if len(rest) == 2 else [None, *rest])) for image, name, *rest in rows]
    )


def top(rows):
    return "gt" if len(rows[0]) == 3 else "pred"


def labelme_file(shapes, image="a"):
    size = {"imageHeight": HEIGHT, "imageWidth": WIDTH}
    return json.dumps(
        {"version": "5.4.1", "shapes": shapes, "imagePath": f"{image}.jpg", "imageData": None} | size
    )


def labelme(rows, classes):
    def shape(name, score, box):  # Drawn from the bottom right.
        return {"label": name, "points": [box[2:], box[:2]], "shape_type": "rectangle", "score": score}

    return {f"{top(rows)}/{i}.json": labelme_file([shape(*row) for row in own], i) for i, own in scored(rows)}


def cvat_file(images, classes=()):
    labels = "".join(f"<label><name>{escape(name)}</name></label>" for name in classes)
    body = "".join(
        f'<image name="{name}.jpg" width="{WIDTH}" height="{HEIGHT}">\n{shapes}</image>\n'
        for name, shapes in images
    )
    meta = f"<meta><task><labels>{labels}</labels></task></meta>"
    return f"<annotations><version>1.1</version>{meta}\n{body}</annotations>"


def cvat(rows, classes):
    def shape(name, score, box):
        corners = 'xtl="{}" ytl="{}" xbr="{}" ybr="{}"'.format(*box)
        attribute = "" if score is None else f'<attribute name="score">{score}</attribute>'
        return f"<box label={quoteattr(name)} {corners}>{attribute}</box>\n"

    images = [(image, "".join(shape(*row) for row in own)) for image, own in scored(rows)]
    return {f"{top(rows)}.xml": cvat_file(images, classes)}


def label_studio_result(kind, value, **more):
    size = {"original_width": WIDTH, "original_height": HEIGHT}
    return {"type": kind, "from_name": kind, "to_name": "image", "value": value} | size | more


def percentages(box):
    shares = [100 * value / size for value, size in zip(xywh(*box), (WIDTH, HEIGHT) * 2, strict=True)]
    return dict(zip(("x", "y", "width", "height"), shares, strict=True))


def label_studio_box(name, score, box):
    return label_studio_result("rectanglelabels", percentages(box) | {"rectanglelabels": [name]}, score=score)


def label_studio(rows, classes):
    key = "annotations" if top(rows) == "gt" else "predictions"
    tasks = [
        {
            "data": {"image": f"/data/local-files/?d=val/{image}.jpg"},
            key: [{"result": [label_studio_box(*row) for row in own]}],
        }
        for image, own in scored(rows)
    ]
    return {f"{top(rows)}.json": json.dumps(tasks)}


def kitti_line(name, score, box):
    if score is None:
        return line(name, "0.00 0 -1.20", *box, "1.50 1.60 3.90 2.10 1.40 20.50 -1.10")
    return line(name, "-1 -1 -10", *box, "-1 -1 -1 -1000 -1000 -1000 -10", score)


def kitti(rows, classes):
    return {f"{top(rows)}/{i}.txt": "".join(kitti_line(*row) for row in own) for i, own in scored(rows)}


def visdrone(rows, classes):
    """The format fixes its classes' names, so `classes` gives only their numbers."""

    def row(name, score, box):
        flags = (0, 0) if score is None else (-1, -1)
        return line(
            *xywh(*box), 1 if score is None else score, classes.index(name) + 1, *flags, separator=","
        )

    return {f"{top(rows)}/{i}.txt": "".join(row(*each) for each in own) for i, own in scored(rows)}


def darknet(rows, classes):
    def detection(name, score, box):
        place = dict(zip(("center_x", "center_y", "width", "height"), yolo(*box), strict=True))
        return {
            "class_id": classes.index(name),
            "name": name,
            "relative_coordinates": place,
            "confidence": score,
        }

    frames = [
        {"frame_id": number, "filename": f"data/{image}.jpg", "objects": [detection(*row) for row in own]}
        for number, (image, own) in enumerate(scored(rows), 1)
    ]
    return {"pred.json": json.dumps(frames)}


def open_images(rows, classes):
    """It has no sizes, so it needs `image_sizes`."""
    table = csv.writer(text := io.StringIO())
    table.writerow(["ImageID", "LabelName", "Confidence", "XMin", "XMax", "YMin", "YMax", "IsGroupOf"])
    for image, own in scored(rows):
        for name, score, box in own:
            xs, ys = [x / WIDTH for x in box[::2]], [y / HEIGHT for y in box[1::2]]
            table.writerow([image, name, 1 if score is None else score, *xs, *ys, -1])
    return {f"{top(rows)}.csv": text.getvalue()}


def createml(rows, classes):
    def annotation(name, score, box):
        x, y, width, height = xywh(*box)
        place = {"x": x + width / 2, "y": y + height / 2, "width": width, "height": height}
        return {"label": name, "coordinates": place, "confidence": score}

    pictures = [
        {"image": f"{i}.jpg", "annotations": [annotation(*row) for row in own]} for i, own in scored(rows)
    ]
    return {f"{top(rows)}.json": json.dumps(pictures)}


def retinanet(rows, classes):
    csv.writer(text := io.StringIO()).writerows([f"{image}.jpg", *box, name] for image, name, box in rows)
    return {"gt/_annotations.csv": text.getvalue()}


def keras_yolo(rows, classes):
    def boxes(own):
        return [",".join(map(str, [*box, classes.index(name)])) for name, box in own]

    text = "".join(line(f"{image}.jpg", *boxes(own)) for image, own in grouped(rows))
    return {"gt/_annotations.txt": text, "gt/_classes.txt": "\n".join(classes)}


BOTH_SIDES = {
    "labelme": labelme,
    "cvat": cvat,
    "label-studio": label_studio,
    "kitti": kitti,
    "createml": createml,
    "open-images": open_images,
}
TRUTH_WRITERS = BOTH_SIDES | {"retinanet": retinanet, "keras-yolo": keras_yolo}
DUMP_WRITERS = BOTH_SIDES | {"darknet": darknet}
