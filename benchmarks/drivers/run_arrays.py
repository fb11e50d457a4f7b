"""WAY GT PRED: VOC2007 mAP from arrays in memory, and the seconds that the calls took.

Imports and the loading of the arrays are not timed. mmeval counts an IoU of exactly 0.5 as a hit, so we do too.
"""

import json
import sys
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np

Columns = dict[str, Any]
Call = Callable[[], float | None]


def by_image(gt: Columns, pred: Columns) -> tuple[list[Columns], list[Columns]]:
    images = np.arange(1 + max(gt["image"].max(), pred["image"].max()))

    def records(side: Columns) -> list[Columns]:
        starts = np.searchsorted(side["image"], images[1:])
        parts = {name: np.split(column, starts) for name, column in side.items() if name != "image"}
        return [{name: part[image] for name, part in parts.items()} for image in images]

    return records(gt), records(pred)


def mmeval_call(gt: Columns, pred: Columns) -> Call:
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
    return lambda: metric(predictions, groundtruths)["mAP"]


def harness_call(way: str, gt: Columns, pred: Columns) -> Call:
    from harness import Evaluator, protocol, score  # The peers' environment does not have it.

    rules = protocol("voc07", iou_test="at-least")
    truths, dumps = by_image(gt, pred)

    def update() -> float | None:
        evaluator = Evaluator(rules)
        for image, (truth, dump) in enumerate(zip(truths, dumps, strict=True)):
            evaluator.update({image: truth}, {image: dump})
        return evaluator.compute().value

    return {
        "columns": lambda: score(gt, pred, rules).value,
        "records": lambda: score(truths, dumps, rules).value,
        "update": update,
    }[way]


def main(way: str, *files: str) -> None:
    gt, pred = (dict(np.load(file)) for file in files)
    call = mmeval_call(gt, pred) if way == "mmeval" else harness_call(way, gt, pred)
    start = time.perf_counter()
    value = call()
    print(json.dumps({"mAP": value, "seconds": time.perf_counter() - start}))


if __name__ == "__main__":
    main(*sys.argv[1:])
