"""What is timed, against what, and the targets."""

from dataclasses import dataclass, replace

from benchmarks.commands import Command, Input, Peers, from_arrays, harness, score, sides

DOUBLE = 1e-9  # Sums of doubles, taken in another order.
SINGLE = 2.0**-22  # mmeval keeps each AP, and their mean, in single precision.
X1, X20, KOREAN, VOC = "pixellink-x1", "pixellink-x20", "korean-x10", "voc-x1"
DETECTION = (
    "cleval",
    "cleval-2020",
    "cleval-2023",
    "iou",
    "siou",
    "tiou",
    "tedeval",
    "deteval",
    "icdar13",
    "deteval-totaltext",
)
END_TO_END = (
    "cleval-e2e",
    "cleval-2020-e2e",
    "cleval-2023-e2e",
    "iou-crw",
    "iou-ned",
    "word-spotting",
    "popeval",
)


@dataclass(frozen=True)
class Row:
    name: str
    work: str
    ours: Command
    other: Command | None = None
    faster: float | None = None
    """The other's time over ours must be this or more."""
    cost: float | None = None
    """Our time over the other's must be this or less."""
    megabytes: float | None = None
    lighter: bool = False
    """Our peak memory must be under the other's."""
    tolerance: float | None = None
    """How far the scores may differ. None where the two commands do not compute the same thing."""
    checked_on: tuple[Command, Command] | None = None
    """Untimed commands whose scores are compared instead."""


def against_peers(peers: Peers) -> list[Row]:
    def row(name: str, work: str, ours: Command, peer: Command, faster: float, lighter: bool = True) -> Row:
        return Row(name, work, ours, peer, faster, lighter=lighter, tolerance=DOUBLE)

    def text(name: str, protocol: str, data: str, title: str, peer: Command, faster: float) -> Row:
        return row(name, f"`{protocol}`, {title}", score(data, protocol), peer, faster)

    def coco(package: str, faster: float, lighter: bool) -> Row:
        work = "`coco`, the same boxes as COCO JSON"
        return row(package, work, score("coco", "coco"), peers.coco(package), faster, lighter)

    # voc_eval.py and mmeval leave tied scores to an unstable sort, so their mAP on this dump is not defined.
    # They are timed on it as it is, and checked on a copy whose scores are ranks.
    def arrays(way: str, form: str) -> Row:
        untied = from_arrays(way, "arrays-untied"), peers.mmeval("arrays-untied")
        work, ours = f"the same from {form}, the API call alone", from_arrays(way, "arrays")
        return Row(
            way, work, ours, peers.mmeval("arrays"), 25, lighter=True, tolerance=SINGLE, checked_on=untied
        )

    x43, korean, script = "lisaflyz-x43", "korean-x1", peers.competition
    return [
        text("cleval", "cleval-2023", X20, "PixelLink x20 (10,000 images)", peers.cleval(X20), 12),
        text(
            "cleval-e2e",
            "cleval-2023-e2e",
            korean,
            "`korean-docs`",
            peers.cleval(korean, end_to_end=True),
            15,
        ),
        text("tedeval", "tedeval", X20, "PixelLink x20", script("tedeval", X20), 8),
        text("iou", "iou", X20, "PixelLink x20", script("iou", X20), 5),
        text("deteval", "deteval", x43, "`ic13/lisaflyz` x43", script("deteval", x43), 4),
        text("small-iou", "iou", X1, "PixelLink (500 images)", script("iou", X1), 1.5),
        Row("small-cleval", "`cleval`, PixelLink", score(X1, "cleval"), script("iou", X1), 1.5, lighter=True),
        Row(
            "voc07",
            "`voc07`, `voc2007/frcnn-style` (495,184 boxes)",
            score(VOC, "voc07"),
            peers.voc_eval(VOC),
            5,
            lighter=True,
            tolerance=DOUBLE,
            checked_on=(score("voc-untied", "voc07"), peers.voc_eval("voc-untied")),
        ),
        arrays("records", "arrays per image"),
        arrays("columns", "one array per column"),
        coco("faster-coco-eval", 6, lighter=True),
        coco("ultrafast-pycocotools", 0.5, lighter=False),
        coco("hotcoco", 0.5, lighter=False),
        Row(
            "public",
            "`harness run public`, report included",
            harness("run", "public"),
            peers.coco("pycocotools"),
            1,
        ),
    ]


def costs() -> list[Row]:
    return [*_multiples_of_a_score(), *_growth(), *_without_targets()]


def _one(data: str | tuple[str, str], protocol: str) -> Command:
    return score(data, protocol).called(f"one `{protocol}` score")


def _multiples_of_a_score() -> list[Row]:
    titles = {X20: "PixelLink x20", KOREAN: "`korean-docs` x10", VOC: "`voc2007/frcnn-style`"}

    def together(name: str, data: str, *protocols: str) -> Row:
        work = f"{len(protocols)} protocols in one call, {titles[data]}"
        return Row(name, work, score(data, *protocols), _one(data, "cleval"), cost=3)

    def audit(name: str, data: str, a: str, b: str, unit: str) -> Row:
        ours = harness("audit", *sides(data), "-p", a, "-p", b)
        return Row(name, f"`audit`, `{a}` to `{b}`, {titles[data]}", ours, _one(data, unit), cost=5)

    def compare(name: str, data: str, rival: str | Input, protocol: str) -> Row:
        ours = harness("compare", *sides(data), rival, "-p", protocol)
        work = f"`compare`, 1,000 draws, {titles[data]} and a second dump"
        return Row(name, work, ours, _one(data, protocol), cost=5)

    return [
        together("all-detection", X20, *DETECTION),
        together("all-text", KOREAN, *DETECTION, *END_TO_END),
        audit("audit-text", X20, "iou", "cleval", unit="cleval"),
        audit("audit-cleval", X20, "cleval", "cleval-2023", unit="cleval"),
        audit("audit-objects", VOC, "voc07", "coco", unit="voc07"),
        compare("compare-text", X20, Input("textpms-x20", "pred"), "cleval"),
        compare("compare-objects", VOC, "voc2007/yolov2", "voc07"),
    ]


def _growth() -> list[Row]:
    def tenfold(name: str, work: str, big: str, small: str, *protocols: str) -> Row:
        return Row(
            name, work, score(big, *protocols), score(small, *protocols).called("a tenth of it"), cost=12
        )

    five = ("cleval-e2e", "iou", "deteval", "tedeval", "popeval")
    page = tenfold("page", "5 protocols, a made-up page of 20,000 words", "page-20000", "page-2000", *five)
    return [
        tenfold("tenfold-text", "`cleval`, PixelLink x200", "pixellink-x200", X20, "cleval"),
        tenfold("tenfold-objects", "`voc07`, `voc2007/frcnn-style` x10", "voc-x10", VOC, "voc07"),
        replace(page, megabytes=400),  # What a matrix of words by predictions takes, at one byte a cell.
    ]


def _without_targets() -> list[Row]:
    def lexicon(kind: str, option: str) -> Row:
        mango, work = ("ic13/gt-quads", "ic13/mango"), f"`iou-crw`, {kind} lexicon, `ic13/mango`"
        ours = score(mango, "iou-crw", options=("--lexicon", option))
        return Row(f"lexicon-{kind}", work, ours, _one(mango, "iou-crw"))

    def report(name: str, title: str, data: str, unit: str) -> Row:
        return Row(
            name, f"`report`, {title}", harness("report", *sides(data), "-o", "page.html"), _one(data, unit)
        )

    explain = harness("explain", *sides(X1), "--claim", "hmean=82.3")
    at_once = from_arrays("records", "arrays").called("one `harness.score` call")
    singly = from_arrays("update", "arrays")
    return [
        Row("polygons-iou", "`iou`, Total-Text x20 (6,000 images)", score("totaltext-x20", "iou")),
        Row("polygons-cleval", "`cleval`, Total-Text x20", score("totaltext-x20", "cleval")),
        Row("popeval", "`popeval`, `korean-docs` x10", score(KOREAN, "popeval"), _one(KOREAN, "cleval")),
        lexicon("strong", "strong"),
        lexicon("generic", "generic=ic15/lexicon-generic"),
        Row("explain", "`explain`, PixelLink", explain, _one(X1, "cleval")),
        report("report-text", "PixelLink", X1, "cleval"),
        report("report-objects", "`voc2007/frcnn-style`", VOC, "voc07"),
        Row("update", "`Evaluator.update`, 4,952 images one at a time", singly, at_once, tolerance=0),
    ]


def large() -> list[Row]:
    return [
        Row("large-objects", "`voc07`, 10.4 million boxes", score("voc-x21", "voc07"), megabytes=4000),
        Row("large-text", "`cleval`, 500,000 images", score("pixellink-x1000", "cleval"), megabytes=4000),
    ]
