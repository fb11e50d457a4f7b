"""PACKAGE GEOMETRY GT PRED: the twelve figures, from pycocotools or a package with its interface."""

import json
import sys
from importlib import import_module
from typing import Any

FIGURES = ["AP", "AP50", "AP75", "APs", "APm", "APl", "AR1", "AR10", "AR100", "ARs", "ARm", "ARl"]


def figures(evaluation: Any) -> dict[str, float]:
    """Without the undefined ones, which these packages give as -1."""
    evaluation.evaluate()
    evaluation.accumulate()
    evaluation.summarize()
    return {name: float(value) for name, value in zip(FIGURES, evaluation.stats, strict=False) if value >= 0}


def main(package: str, geometry: str, gt: str, pred: str) -> None:
    if package == "pycocotools":
        load, evaluator = (
            import_module("pycocotools.coco").COCO,
            import_module("pycocotools.cocoeval").COCOeval,
        )
    else:
        module = import_module(package)
        load, evaluator = module.COCO, getattr(module, "COCOeval_faster", None) or module.COCOeval
    truth = load(gt)
    print(json.dumps(figures(evaluator(truth, truth.loadRes(pred), geometry))))


if __name__ == "__main__":
    main(*sys.argv[1:])
