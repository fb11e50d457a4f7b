"""SCRATCH NAME...: builds these inputs. One that is there already is whole, since it is renamed into place."""

import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.inputs import objects, pages, scenes
from benchmarks.inputs.public import repeated_text, repeated_voc, voc_arrays

WRITERS: dict[str, Callable[[scenes.Recipe, Path], None]] = {
    "coco": partial(objects.coco, rival=True),
    "csv": objects.table,
    "yolo": objects.yolo,
    "per-image": objects.per_image,
    "arrays": objects.arrays,
}
BUILDERS: dict[str, Callable[[Path], None]] = {
    **{f"pixellink-x{n}": partial(repeated_text, "ic15/gt", "ic15/pixellink", n) for n in (1, 20, 200, 1000)},
    **{f"korean-x{n}": partial(repeated_text, "korean-docs/gt", "korean-docs/ocr", n) for n in (1, 10)},
    **{f"voc-x{n}": partial(repeated_voc, n) for n in (1, 10, 21)},
    "textpms-x20": partial(repeated_text, "ic15/gt", "ic15/textpms", 20),
    "lisaflyz-x43": partial(repeated_text, "ic13/gt", "ic13/lisaflyz", 43),
    "totaltext-x20": partial(repeated_text, "totaltext/gt", "totaltext/textperceptron", 20),
    "voc-untied": partial(repeated_voc, 1, untied=True),
    "voc-arrays": voc_arrays,
    "voc-arrays-untied": partial(voc_arrays, untied=True),
    **{f"page-{n}": partial(pages.crowded_page, n) for n in (2000, 20000)},
    **{f"pages-{n}": partial(pages.plain_pages, n) for n in (1000, 10000)},
    **{name: partial(write, scenes.COCO) for name, write in WRITERS.items()},
    **{f"{name}-tenth": partial(write, scenes.COCO.scaled(0.1)) for name, write in WRITERS.items()},
    "coco-x10": partial(objects.coco, scenes.COCO.scaled(10)),
    "unrounded": partial(objects.coco, scenes.COCO, rounded=False),
    "weak": partial(objects.coco, scenes.WEAK),
    "many-classes": partial(objects.coco, scenes.MANY_CLASSES, rival=True),
    "one-class": partial(objects.coco, scenes.ONE_CLASS, rival=True),
    "crowded": partial(objects.coco, scenes.CROWDED),
    "crowded-500": partial(objects.coco, scenes.CROWDED.scaled(500 / 60), rival=True),
    "masks": partial(objects.masks, scenes.MASKS),
    "lvis": partial(objects.lvis, scenes.LVIS),
    "dota": partial(objects.dota, scenes.AERIAL),
}


def build(name: str, scratch: Path) -> None:
    folder, unfinished = scratch / name, scratch / f"{name}.unfinished"
    if not folder.exists():
        shutil.rmtree(unfinished, ignore_errors=True)
        unfinished.mkdir(parents=True)
        BUILDERS[name](unfinished)
        unfinished.rename(folder)


if __name__ == "__main__":
    for wanted in sys.argv[2:]:
        build(wanted, Path(sys.argv[1]))
