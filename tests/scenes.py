"""Made-up scenes for the tests, as the records that `harness.score` takes."""

import numpy as np

WORDS = ["OPEN", "Sale", "(new)", "café", "B2", "of", "parking", "STOP!", "Joe's", "###", "###"]


def words(*rows, scores=None):
    """One image, from rows of left, top, right, bottom and text."""
    record = {"boxes": [row[:4] for row in rows], "texts": [row[4] for row in rows]}
    return {"a": record if scores is None else record | {"scores": scores}}


def text_scene(seed, images=6, shape="quad"):
    """Crowded lines of words, read with splits, merges, duplicates and typos. Scores are often tied."""
    random = np.random.default_rng(seed)

    def outline(left, top, right, bottom):
        points = [(left, top), (right, top), (right, bottom), (left, bottom)]
        if shape == "polygon":
            middle = (left + right) // 2
            points = [points[0], (middle, top + 3), *points[1:3], (middle, bottom + 3), points[3]]
        return np.array(points) + (0 if shape == "rect" else random.integers(-2, 3, (len(points), 2)))

    gt, pred = {}, {}
    for image in range(images):
        truth, found, left = [], [], 0
        for text in random.choice(WORDS, random.integers(0, 7)).tolist():
            right, top = left + 12 * len(text), int(random.integers(0, 8))
            truth.append((outline(left, top, right, top + 20), text))
            cut = left + 12 * (len(text) // 2)
            readings = [
                [],
                [(left, right, text)],
                [(left, right, text.lower())],
                [(left, cut, text[: len(text) // 2]), (cut, right, text[len(text) // 2 :])],
                [(left, right + 50, text + " of")],
                [(left, right, text), (left + 2, right, text[1:] + "x")],
            ][random.integers(6)]
            found += [(outline(a, top, b, top + 20), read) for a, b, read in readings]
            left = right + int(random.integers(-6, 12))
        for side, rows in ((gt, truth), (pred, found)):
            side[f"img_{image}"] = {"polygons": [row[0] for row in rows], "texts": [row[1] for row in rows]}
        pred[f"img_{image}"]["scores"] = random.integers(1, 10, len(found)) / 10
    return gt, pred


def object_scene(seed, images=6, most=12, ties=True):
    """Boxes on a coarse grid, so that IoUs and sizes land exactly on thresholds; with crowds and empty images."""
    random = np.random.default_rng(seed)

    def boxes(count):
        low = random.integers(0, 5, (count, 2)) * 16
        return np.hstack([low, low + random.choice([16, 32, 48, 96, 128], (count, 2))]).astype(float)

    gt, pred = {}, {}
    for image in random.permutation(images).tolist():
        truth = boxes(random.integers(0, 7))
        labels = random.integers(1, 4, len(truth))
        gt[image + 1] = {"boxes": truth, "labels": labels, "iscrowd": random.random(len(truth)) < 0.15}
        copied = random.integers(0, max(len(truth), 1), random.integers(0, most) * bool(len(truth)))
        strays = random.integers(0, 4)
        found = np.vstack(
            [truth[copied] + random.choice([0, 0, 0, 4, -4, 1.5], (len(copied), 4)), boxes(strays)]
        )
        pred[image + 1] = {
            "boxes": found,
            "labels": np.concatenate([labels[copied], random.integers(1, 4, strays)]),
            "scores": random.integers(1, 10, len(found)) / 10 if ties else random.random(len(found)),
        }
    return gt, pred


def dressed(gt, pred, *, masks=False, lvis=False, oriented=False):
    """An object scene with a diamond in each box as its mask or in place of it, or with LVIS's lists."""
    for image, record in (*gt.items(), *pred.items()):
        left, top, right, bottom = record["boxes"].T
        x, y = (left + right) / 2, (top + bottom) / 2
        if masks or oriented:
            record["polygons"] = np.column_stack([x, top, right, y, x, bottom, left, y]).reshape(-1, 4, 2)
        if oriented:
            del record["boxes"]
        if lvis and "scores" not in record:
            record |= {"neg_category_ids": [image % 4], "not_exhaustive_category_ids": [image % 5]}
    return gt, pred


def cropped_scene(seed, images=6):
    random = np.random.default_rng(seed)
    gt = {f"word_{image}": str(random.choice(WORDS[:-2])) for image in range(images)}
    return gt, {image: text[random.integers(2) :] for image, text in gt.items()}


def scene_for(protocol, seed, **options):
    import harness

    rules = harness.protocol(protocol).rules
    if rules.kind == "text":
        shapes = ["rect", "quad"] if rules.family == "tedeval" else ["rect", "quad", "polygon"]
        return text_scene(seed, shape=shapes[seed % len(shapes)], **options)
    if rules.kind == "objects":
        masks, oriented = rules.geometry == "mask", protocol == "dota"
        return dressed(*object_scene(seed, **options), masks=masks, lvis=rules.federated, oriented=oriented)
    return cropped_scene(seed, **options)


def write_icdar(folder, records):
    folder.mkdir(parents=True)
    for image, record in records.items():
        shapes = record.get("polygons", record.get("boxes"))
        columns = [record[key] for key in ("scores", "texts") if key in record]
        lines = [
            ",".join(map(str, [*np.ravel(shape), *rest]))
            for shape, *rest in zip(shapes, *columns, strict=True)
        ]
        (folder / f"{image}.txt").write_text("\n".join(lines), encoding="utf-8")
    return folder
