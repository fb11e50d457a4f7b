"""SCRIPT GT PRED: mAP from `voc_eval.py` or the DOTA kit's version of it. Both score one class a call.

The cache of `voc_eval.py` starts empty, so each XML file is parsed once.
"""

import json
import runpy
import sys
from pathlib import Path
from statistics import fmean
from types import ModuleType


def main(script: str, gt: str, pred: str) -> None:
    sys.path.append(str(Path(script).parent))
    # The DOTA kit imports Matplotlib and draws nothing.
    sys.modules["matplotlib"] = sys.modules["matplotlib.pyplot"] = ModuleType("matplotlib")
    voc_eval = runpy.run_path(script)["voc_eval"]
    truths = list(Path(gt).iterdir())
    Path("images.txt").write_text("\n".join(file.stem for file in truths))
    pattern, cache = f"{gt}/{{}}{truths[0].suffix}", ["cache"] * (truths[0].suffix == ".xml")
    precisions = [
        voc_eval(str(file), pattern, "images.txt", file.stem.split("_")[-1], *cache, use_07_metric=True)[2]
        for file in Path(pred).iterdir()
    ]
    print(json.dumps({"mAP": fmean(precisions)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
