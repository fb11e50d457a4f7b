"""PACKAGE GT PRED: the twelve figures, from pycocotools or a package with its interface."""

import json
import sys
from importlib import import_module

FIGURES = ["AP", "AP50", "AP75", "APs", "APm", "APl", "AR1", "AR10", "AR100", "ARs", "ARm", "ARl"]


def main(package: str, gt: str, pred: str) -> None:
    if package == "pycocotools":
        load, evaluator = (
            import_module("pycocotools.coco").COCO,
            import_module("pycocotools.cocoeval").COCOeval,
        )
    else:
        module = import_module(package)
        load, evaluator = module.COCO, getattr(module, "COCOeval_faster", None) or module.COCOeval
    truth = load(gt)
    evaluation = evaluator(truth, truth.loadRes(pred), "bbox")
    evaluation.evaluate()
    evaluation.accumulate()
    evaluation.summarize()
    print(json.dumps(dict(zip(FIGURES, map(float, evaluation.stats), strict=False))))


if __name__ == "__main__":
    main(*sys.argv[1:])
