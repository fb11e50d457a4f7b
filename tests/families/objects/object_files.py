"""Made-up COCO and LVIS files with masks of every kind, crowded with near twins and tied scores."""

import json
import warnings

import numpy as np
from pycocotools import mask

HEIGHT, WIDTH, CLASSES = 150, 170, (1, 2, 3, 7)


def star(random, centre, reach):
    angles = np.sort(random.uniform(0, 2 * np.pi, 7))
    points = centre + reach * random.uniform(0.7, 1, (7, 1)) * np.column_stack(
        [np.cos(angles), np.sin(angles)]
    )
    return points.round(1)


def compressed(polygons):
    rle = mask.merge(mask.frPyObjects(polygons, HEIGHT, WIDTH))
    return rle | {"counts": rle["counts"].decode()}


def uncompressed(polygons):
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # The library's own.
        pixels = mask.decode(compressed(polygons)).ravel("F")
    edges = np.flatnonzero(np.diff(pixels, prepend=0, append=2))
    return {"size": [HEIGHT, WIDTH], "counts": np.diff(edges, prepend=0).tolist()}


def data_set(seed, *, lvis=False, boxes=True, most=14):
    random = np.random.default_rng(seed)
    images, objects, results = [], [], []
    for image in (random.permutation(7) + 1).tolist():
        images.append({"id": image, "file_name": f"{image}.jpg", "height": HEIGHT, "width": WIDTH})
        shapes = []
        for _ in range(random.integers(1, 4)):
            points = star(random, random.uniform(0, 160, 2), random.choice([8, 30, 90]))
            label = int(random.choice(CLASSES[:3]))
            shapes += [(points + random.integers(-2, 3, 2), label) for _ in range(random.integers(1, 3))]
        for points, label in shapes[: len(shapes) * (image != 1)]:
            polygons = [each.ravel().tolist() for each in (points, points / 3)[: random.integers(1, 3)]]
            rle, crowd = compressed(polygons), int(random.random() < 0.15)
            objects.append(
                {
                    "id": len(objects) + 1,
                    "image_id": image,
                    "category_id": label,
                    "segmentation": uncompressed(polygons) if crowd else (polygons, rle)[random.integers(2)],
                    "bbox": mask.toBbox(rle).tolist(),
                    "area": float(mask.area(rle)),
                    "iscrowd": crowd,
                }
            )
        for _ in range(random.integers(most) + 1):
            points, label = shapes[random.integers(len(shapes))]
            rle = compressed(
                [(points + random.normal(size=(7, 2)) * random.choice([0, 1, 4])).ravel().tolist()]
            )
            label = label if random.random() < 0.7 else int(random.choice(CLASSES))
            result = {"image_id": image, "category_id": label, "score": int(random.integers(1, 20)) / 20}
            results.append(
                result | {"segmentation": rle} | ({"bbox": mask.toBbox(rle).tolist()} if boxes else {})
            )
        if lvis:
            there = {label for _, label in shapes}
            images[-1]["neg_category_ids"] = [c for c in CLASSES if c not in there and random.random() < 0.5]
            images[-1]["not_exhaustive_category_ids"] = [c for c in sorted(there) if random.random() < 0.3]
    categories = [
        {"id": c, "name": f"class {c}"} | ({"frequency": "rcf"[c % 3]} if lvis else {}) for c in CLASSES
    ]
    return {"info": {}, "images": images, "categories": categories, "annotations": objects}, results


def written(folder, gt, pred):
    for name, content in (("gt.json", gt), ("pred.json", pred)):
        (folder / name).write_text(json.dumps(content))
    return str(folder / "gt.json"), str(folder / "pred.json")
