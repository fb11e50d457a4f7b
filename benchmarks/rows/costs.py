"""What the other features cost beside one score, and how the time grows with the input."""

from benchmarks.commands import Argument, Command, Input, driver, harness, score, sides
from benchmarks.rows.row import TITLES, Row

X1, X20, KOREAN, VOC = "pixellink-x1", "pixellink-x20", "korean-x10", "voc-x1"
DETECTION = "cleval cleval-2020 cleval-2023 iou siou tiou tedeval deteval icdar13 deteval-totaltext"
END_TO_END = "cleval-e2e cleval-2020-e2e cleval-2023-e2e iou-crw iou-ned word-spotting popeval"


def _one(data: str | tuple[str, str], protocol: str) -> Command:
    return score(data, protocol).called(f"one `{protocol}` score")


def _command(name: str, command: str, data: str, unit: str, *arguments: Argument, detail: str = "") -> Row:
    work = f"`{command}`{detail}, {TITLES[data]}"
    return Row(f"{command}-{name}", work, harness(command, *sides(data), *arguments), _one(data, unit))


def _audit(name: str, data: str, a: str, b: str, unit: str) -> Row:
    return _command(name, "audit", data, unit, "-p", a, "-p", b, detail=f" from `{a}` to `{b}`")


def _compare(name: str, data: str, protocol: str = "coco", rival: Argument | None = None) -> Row:
    return _command(
        name, "compare", data, protocol, rival or Input(data, "rival"), "-p", protocol, detail=" of two dumps"
    )


def _report(name: str, data: str) -> Row:
    """Under the usual protocols, with their audits."""
    unit = harness("score", *sides(data)).called("`score` under the same protocols")
    return Row(
        f"report-{name}",
        f"`report`, {TITLES[data]}",
        harness("report", *sides(data), "-o", "page.html"),
        unit,
    )


def of_objects() -> list[Row]:
    at_once = driver("run_arrays.py", "records=coco", *sides("arrays")).called("one `harness.score` call")
    singly = driver("run_arrays.py", "singly=coco", *sides("arrays"))
    return [
        Row(
            "weak",
            "`coco`, a weak model",
            score("weak", "coco"),
            score("coco", "coco").called("a good model"),
        ),
        Row("update", "`Evaluator`, COCO-like, one image at a time", singly, at_once, tolerance=0),
        *(_compare(data, data) for data in ("coco", "one-class", "many-classes")),
        _compare("voc", VOC, "voc07", "voc2007/yolov2"),
        _audit("voc", VOC, "voc07", "coco", unit="voc07"),
        _audit("crowded", "crowded", "voc07", "coco", unit="coco"),
        _command("many-classes", "explain", "many-classes", "coco", "--claim", "AP=41.7"),
        *(_report(data, data) for data in ("coco", "crowded", "many-classes")),
    ]


def of_text() -> list[Row]:
    def together(name: str, data: str, protocols: list[str]) -> Row:
        work = f"{len(protocols)} protocols in one call, {TITLES[data]}"
        return Row(name, work, score(data, *protocols), _one(data, "cleval"))

    mango = "ic13/gt-quads", "ic13/mango"
    corrected = score(mango, "iou-crw", options=("--lexicon", "generic=ic15/lexicon-generic"))
    return [
        together("all-detection", X20, DETECTION.split()),
        together("all-text", KOREAN, f"{DETECTION} {END_TO_END}".split()),
        Row(
            "polygons",
            "`cleval`, Total-Text x20",
            score("totaltext-x20", "cleval"),
            _one("totaltext-x20", "iou"),
        ),
        Row("lexicon", "`iou-crw`, generic lexicon, `ic13/mango`", corrected, _one(mango, "iou-crw")),
        _compare("text", X20, "cleval", Input("textpms-x20", "pred")),
        _audit("text", X20, "iou", "cleval", unit="cleval"),
        _command("text", "explain", X1, "cleval", "--claim", "hmean=82.3"),
        _report("text", X1),
    ]


def _tenfold(name: str, work: str, big: str, small: str, *protocols: str) -> Row:
    return Row(
        f"tenfold-{name}", work, score(big, *protocols), score(small, *protocols).called("a tenth of it")
    )


def growth() -> list[Row]:
    formats = {"csv": "CSV", "yolo": "a data.yaml and `save_txt` files", "per-image": "a text file per image"}
    five = ("cleval-e2e", "iou", "deteval", "tedeval", "popeval")
    return [
        _tenfold("coco", "`coco`, COCO-like x10", "coco-x10", "coco", "coco"),
        *(
            _tenfold(data, f"`coco`, COCO-like as {title}", data, f"{data}-tenth", "coco")
            for data, title in formats.items()
        ),
        _tenfold("voc", f"`voc07`, {TITLES[VOC]} x10", "voc-x10", VOC, "voc07"),
        _tenfold("text", "`cleval`, PixelLink x200", "pixellink-x200", X20, "cleval"),
        _tenfold("page", "5 protocols, one page of 20,000 words", "page-20000", "page-2000", *five),
        _tenfold("pages", "`cer`, 10,000 pages", "pages-10000", "pages-1000", "cer"),
    ]


def large() -> list[Row]:
    return [
        Row("large-objects", "`voc07`, 10.4 million boxes", score("voc-x21", "voc07")),
        Row("large-text", "`cleval`, 500,000 images", score("pixellink-x1000", "cleval")),
        _compare("crowded", "crowded-500"),
        Row("public", "`harness run public`, report included", harness("run", "public")),
    ]
