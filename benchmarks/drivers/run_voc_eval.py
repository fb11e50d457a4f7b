"""SCRIPT GT PRED: mAP from `voc_eval.py`, which scores one class a call and has no command.

Its cache starts empty, so each XML file is parsed once.
"""

import json
import runpy
import sys
from pathlib import Path
from statistics import fmean


def main(script: str, gt: str, pred: str) -> None:
    voc_eval = runpy.run_path(script)["voc_eval"]
    Path("images.txt").write_text("\n".join(file.stem for file in Path(gt).iterdir()))
    precisions = [
        voc_eval(
            str(file), gt + "/{}.xml", "images.txt", file.stem.split("_")[-1], "cache", use_07_metric=True
        )[2]
        for file in Path(pred).iterdir()
    ]
    print(json.dumps({"mAP": fmean(precisions)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
