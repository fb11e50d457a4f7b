"""GT PRED: jiwer's character and word error rates, over two folders with a text file for each page."""

import json
import sys
from importlib import import_module
from pathlib import Path


def main(*folders: str) -> None:
    jiwer = import_module("jiwer")
    gt, pred = ([file.read_text() for file in sorted(Path(folder).iterdir())] for folder in folders)
    print(json.dumps({"cer": jiwer.cer(gt, pred), "wer": jiwer.wer(gt, pred)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
