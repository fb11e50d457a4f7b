"""WHO GT PRED: a score from arrays in memory, and the seconds that the calls took.

WHO is a peer, or one of our ways and a protocol, as in `columns=coco`. Not timed: imports, loading the arrays,
and putting them in the form that the library takes.
"""

import json
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from types import SimpleNamespace
from typing import Any

import numpy as np

Columns = dict[str, Any]
Call = Callable[[], dict[str, Any]]
BATCH = 16


def by_image(gt: Columns, pred: Columns, convert: Any = np.asarray) -> tuple[list[Columns], list[Columns]]:
    images = np.arange(1 + max(gt["image"].max(), pred["image"].max()))

    def records(side: Columns) -> list[Columns]:
        starts = np.searchsorted(side["image"], images[1:])
        parts = {name: np.split(column, starts) for name, column in side.items() if name != "image"}
        return [{name: convert(part[image]) for name, part in parts.items()} for image in images]

    return records(gt), records(pred)


def harness(way: str, protocol: str, gt: Columns, pred: Columns) -> Call:
    from harness import Evaluator, score  # The peers' environment does not have it.

    truths, dumps = by_image(gt, pred)

    def in_batches(size: int) -> dict[str, Any]:
        evaluator = Evaluator(protocol)
        for start in range(0, len(truths), size):
            evaluator.update(
                *(dict(enumerate(side[start : start + size], start)) for side in (truths, dumps))
            )
        return evaluator.compute().metrics

    score(truths[:BATCH], dumps[:BATCH], protocol).to_dict()  # Some stages are imported on first use.
    ways: dict[str, Call] = {
        "columns": lambda: score(gt, pred, protocol).metrics,
        "records": lambda: score(truths, dumps, protocol).metrics,
        "batches": partial(in_batches, BATCH),
        "singly": partial(in_batches, 1),
    }
    return ways[way]


def like_pycocotools(package: str, gt: Columns, pred: Columns) -> Call:
    """Its ground truth is loaded beforehand, and it gets the dump as one array."""
    module = import_module(package)
    truth, dump = (
        np.hstack([boxes[:, :2], boxes[:, 2:] - boxes[:, :2]]) for boxes in (gt["boxes"], pred["boxes"])
    )
    rows = zip(
        gt["image"].tolist(), gt["labels"].tolist(), truth.tolist(), gt["iscrowd"].tolist(), strict=True
    )
    loaded = module.COCO(
        {
            "images": [{"id": image, "width": 0, "height": 0} for image in range(gt["image"].max() + 1)],
            "categories": [{"id": label, "name": str(label)} for label in range(gt["labels"].max() + 1)],
            "annotations": [
                {"id": row, "image_id": image, "category_id": label, "bbox": box}
                | {"area": box[2] * box[3], "iscrowd": int(crowd)}
                for row, (image, label, box, crowd) in enumerate(rows, 1)
            ],
        }
    )
    results = np.column_stack([pred["image"], dump, pred["scores"], pred["labels"]])
    figures = import_module("run_coco").figures
    return lambda: figures(module.COCOeval(loaded, loaded.loadRes(results), "bbox"))


def torchmetrics(gt: Columns, pred: Columns) -> Call:
    """With the faster of its two back ends."""
    truths, dumps = by_image(gt, pred, import_module("torch").from_numpy)
    metric = import_module("torchmetrics.detection").MeanAveragePrecision(backend="faster_coco_eval")
    # Its own thresholds are in single precision, which moves AP in the fifth decimal.
    metric.iou_thresholds = np.linspace(0.5, 0.95, 10).tolist()
    metric.rec_thresholds = np.linspace(0, 1, 101).tolist()

    def call() -> dict[str, Any]:
        for start in range(0, len(truths), BATCH):
            metric.update(dumps[start : start + BATCH], truths[start : start + BATCH])
        figures = metric.compute()
        return {"AP": float(figures["map"]), "AR100": float(figures["mar_100"])}

    return call


def ultralytics(gt: Columns, pred: Columns, *, double: bool = False) -> Call:
    """What its validator does with each image's boxes, and at the end. It knows no crowds."""
    torch, metrics = import_module("torch"), import_module("ultralytics.utils.metrics")
    box_iou = (import_module("torchvision.ops") if double else metrics).box_iou
    thresholds = SimpleNamespace(iouv=torch.linspace(0.5, 0.95, 10, dtype=torch.double if double else None))
    match = partial(import_module("ultralytics.engine.validator").BaseValidator.match_predictions, thresholds)
    truths, dumps = by_image(
        {name: column[~gt["iscrowd"]] for name, column in gt.items()}, pred, torch.from_numpy
    )

    def hits(truth: Columns, dump: Columns) -> Any:
        if not len(truth["labels"]) or not len(dump["labels"]):
            return np.zeros((len(dump["labels"]), 10), bool)
        return match(dump["labels"], truth["labels"], box_iou(truth["boxes"], dump["boxes"])).numpy()

    def call() -> dict[str, Any]:
        correct = np.concatenate(list(map(hits, truths, dumps)))
        ap = metrics.ap_per_class(correct, pred["scores"], pred["labels"], gt["labels"][~gt["iscrowd"]])[5]
        return {"mAP50-95": ap.mean(), "mAP50": ap[:, 0].mean()}

    return call


def mmeval(gt: Columns, pred: Columns) -> Call:
    truths, dumps = by_image(gt, pred)
    predictions = [{"bboxes": r["boxes"], "scores": r["scores"], "labels": r["labels"]} for r in dumps]
    groundtruths = [
        {
            "bboxes": r["boxes"][~r["difficult"]],
            "labels": r["labels"][~r["difficult"]],
            "bboxes_ignore": r["boxes"][r["difficult"]],
            "labels_ignore": r["labels"][r["difficult"]],
        }
        for r in truths
    ]
    # One process: a pool spends more on sending the arrays than it saves.
    metric = import_module("mmeval").VOCMeanAP(
        num_classes=int(gt["labels"].max()) + 1, eval_mode="11points", use_legacy_coordinate=True, nproc=1
    )
    return lambda: {"mAP": metric(predictions, groundtruths)["mAP"]}


PEERS: dict[str, Callable[[Columns, Columns], Call]] = {
    "ultrafast-pycocotools": partial(like_pycocotools, "ultrafast_pycocotools"),
    "hotcoco": partial(like_pycocotools, "hotcoco"),
    "torchmetrics": torchmetrics,
    "ultralytics": ultralytics,
    "ultralytics-double": partial(ultralytics, double=True),
    "mmeval": mmeval,
}


def main(who: str, *files: str) -> None:
    gt, pred = (dict(np.load(file)) for file in files)
    way, _, protocol = who.partition("=")
    call = harness(way, protocol, gt, pred) if protocol else PEERS[who](gt, pred)
    start = time.perf_counter()
    figures = call()
    print(json.dumps(figures | {"seconds": time.perf_counter() - start}))


if __name__ == "__main__":
    main(*sys.argv[1:])
