"""GT PRED: the box figures of the LVIS API. Only its viewer needs OpenCV and Matplotlib, so that is left out."""

import json
import sys
from importlib import import_module
from types import ModuleType

import numpy as np


def main(gt: str, pred: str) -> None:
    stub = sys.modules["lvis.vis"] = ModuleType("lvis.vis")
    vars(stub)["LVISVis"] = None
    vars(np)["float"] = float  # It predates NumPy 1.24.
    evaluation = import_module("lvis").LVISEval(gt, pred, "bbox")
    evaluation.run()
    print(json.dumps({name: value for name, value in evaluation.results.items() if name.startswith("AP")}))


if __name__ == "__main__":
    main(*sys.argv[1:])
