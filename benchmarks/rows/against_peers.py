"""The same work by `harness` and by another tool."""

from dataclasses import replace

from benchmarks.commands import Command, driver, score, sides
from benchmarks.peers import Peers
from benchmarks.rows.row import TITLES, Row

DOUBLE = 1e-9  # Sums of doubles, taken in another order.
SINGLE = 2.0**-22  # mmeval and torchmetrics give their figures in single precision.
RUST = {"ultrafast": "ultrafast-pycocotools", "hotcoco": "hotcoco"}
OTHERS = {"faster": "faster-coco-eval", "pycocotools": "pycocotools"}


def _from_files(name: str, protocol: str, data: str, peer: Command) -> Row:
    return Row(name, f"`{protocol}`, {TITLES[data]}", score(data, protocol), peer, DOUBLE)


def objects(peers: Peers) -> list[Row]:
    def coco(
        data: str, packages: dict[str, str], protocol: str = "coco", geometry: str = "bbox"
    ) -> list[Row]:
        return [
            _from_files(f"{data}-{short}", protocol, data, peers.coco(package, data, geometry))
            for short, package in packages.items()
        ]

    # voc_eval.py leaves tied scores to an unstable sort, so its mAP on this dump is not defined.
    untied = score("voc-untied", "voc07"), peers.per_class("voc-eval", "voc-untied")
    return [
        *coco("coco", RUST | OTHERS),
        *(row for data in ("unrounded", "weak", "many-classes", "one-class") for row in coco(data, RUST)),
        *coco("masks", RUST | OTHERS, "coco-segm", "segm"),
        _from_files("lvis", "lvis", "lvis", peers.package("lvis", "run_lvis.py", *sides("lvis"))),
        _from_files("dota", "dota", "dota", peers.per_class("dota-kit", "dota")),
        replace(
            _from_files("voc07", "voc07", "voc-x1", peers.per_class("voc-eval", "voc-x1")), checked_on=untied
        ),
    ]


def in_memory(peers: Peers) -> list[Row]:
    def pair(protocol: str, way: str, package: str, data: str) -> tuple[Command, Command]:
        ours = driver("run_arrays.py", f"{way}={protocol}", *sides(data))
        return ours, peers.package(package, "run_arrays.py", package, *sides(data))

    ultralytics = pair("ultralytics", "records", "ultralytics", "arrays")
    voc = "voc07:iou_test=at-least"  # As mmeval, which also leaves tied scores to an unstable sort.
    return [
        *(
            Row(
                f"arrays-{short}",
                "`coco`, an array per column",
                *pair("coco", "columns", package, "arrays"),
                DOUBLE,
            )
            for short, package in RUST.items()
        ),
        Row(
            "evaluator",
            "`coco`, `Evaluator` in batches of 16",
            *pair("coco", "batches", "torchmetrics", "arrays"),
            SINGLE,
        ),
        Row(
            "ultralytics",
            "`ultralytics`, arrays per image",
            *ultralytics,
            DOUBLE,
            (
                ultralytics[0],
                peers.package("ultralytics", "run_arrays.py", "ultralytics-double", *sides("arrays")),
            ),
            "with its IoU in double precision",
        ),
        Row(
            "mmeval",
            f"`voc07`, {TITLES['voc-x1']}, arrays per image",
            *pair(voc, "records", "mmeval", "voc-arrays"),
            SINGLE,
            pair(voc, "records", "mmeval", "voc-arrays-untied"),
        ),
    ]


def text(peers: Peers) -> list[Row]:
    def script(name: str, protocol: str, data: str) -> Row:
        return _from_files(name, protocol, data, peers.competition(protocol, data))

    return [
        script("iou", "iou", "pixellink-x20"),
        script("small-iou", "iou", "pixellink-x1"),
        script("deteval", "deteval", "lisaflyz-x43"),
        script("tedeval", "tedeval", "pixellink-x20"),
        _from_files("cleval", "cleval-2023", "pixellink-x20", peers.cleval("pixellink-x20")),
        _from_files("cleval-e2e", "cleval-2023-e2e", "korean-x1", peers.cleval("korean-x1", end_to_end=True)),
        _from_files(
            "cer", "cer", "pages-10000", peers.package("jiwer", "run_jiwer.py", *sides("pages-10000"))
        ),
    ]
