"""What is timed, against what, and the targets."""

from dataclasses import dataclass

from benchmarks.commands import Command, Input, Peers, from_arrays, harness, score, sides

DOUBLE = 1e-9  # Sums of doubles, taken in another order.
SINGLE = 2.0**-22  # mmeval keeps each AP, and their mean, in single precision.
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

    x1, x20, x43, korean, script = (
        "pixellink-x1",
        "pixellink-x20",
        "lisaflyz-x43",
        "korean-x1",
        peers.competition,
    )
    return [
        text("cleval", "cleval-2023", x20, "PixelLink x20 (10,000 images)", peers.cleval(x20), 12),
        text(
            "cleval-e2e",
            "cleval-2023-e2e",
            korean,
            "`korean-docs`",
            peers.cleval(korean, end_to_end=True),
            15,
        ),
        text("tedeval", "tedeval", x20, "PixelLink x20", script("tedeval", x20), 8),
        text("iou", "iou", x20, "PixelLink x20", script("iou", x20), 5),
        text("deteval", "deteval", x43, "`ic13/lisaflyz` x43", script("deteval", x43), 4),
        text("small-iou", "iou", x1, "PixelLink (500 images)", script("iou", x1), 1.5),
        Row("small-cleval", "`cleval`, PixelLink", score(x1, "cleval"), script("iou", x1), 1.5, lighter=True),
        Row(
            "voc07",
            "`voc07`, `voc2007/frcnn-style` (495,184 boxes)",
            score("voc-x1", "voc07"),
            peers.voc_eval("voc-x1"),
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
    def one(data: str | tuple[str, str], protocol: str) -> Command:
        return score(data, protocol).called(f"one `{protocol}` score")

    def versus(command: str, data: str, *more: str | Input) -> Command:
        return harness(command, *sides(data), *more)

    x20, korean, voc, mango = "pixellink-x20", "korean-x10", "voc-x1", ("ic13/gt-quads", "ic13/mango")
    text, objects, docs = one(x20, "cleval"), one(voc, "voc07"), one(korean, "cleval")
    textpms, draws = Input("textpms-x20", "pred"), "`compare`, two dumps, 1,000 draws"
    tenth, page = "a tenth of it", ("cleval-e2e", "iou", "deteval", "tedeval", "popeval")

    def lexicon(kind: str, *options: str) -> Row:
        ours = score(mango, "iou-crw", options=options)
        return Row(f"lexicon-{kind}", f"`iou-crw`, {kind} lexicon, `ic13/mango`", ours, one(mango, "iou-crw"))

    return [
        Row("all-detection", "10 detection protocols, PixelLink x20", score(x20, *DETECTION), text, cost=3),
        Row(
            "all-text",
            "17 text protocols, `korean-docs` x10",
            score(korean, *DETECTION, *END_TO_END),
            docs,
            cost=3,
        ),
        Row(
            "audit-text",
            "`audit`, `iou` to `cleval`, PixelLink x20",
            versus("audit", x20, "-p", "iou", "-p", "cleval"),
            text,
            cost=5,
        ),
        Row(
            "audit-cleval",
            "`audit`, `cleval` to `cleval-2023`, PixelLink x20",
            versus("audit", x20, "-p", "cleval", "-p", "cleval-2023"),
            text,
            cost=5,
        ),
        Row(
            "audit-objects",
            "`audit`, `voc07` to `coco`, 495,184 boxes",
            versus("audit", voc, "-p", "voc07", "-p", "coco"),
            objects,
            cost=5,
        ),
        Row(
            "compare-text",
            f"{draws}, PixelLink and TextPMs x20",
            versus("compare", x20, textpms, "-p", "cleval"),
            text,
            cost=5,
        ),
        Row(
            "compare-objects",
            f"{draws}, 495,184 boxes and YOLOv2's",
            versus("compare", voc, "voc2007/yolov2", "-p", "voc07"),
            objects,
            cost=5,
        ),
        Row(
            "tenfold-text",
            "`cleval`, PixelLink x200",
            score("pixellink-x200", "cleval"),
            text.called(tenth),
            cost=12,
        ),
        Row(
            "tenfold-objects",
            "`voc07`, `voc2007/frcnn-style` x10",
            score("voc-x10", "voc07"),
            objects.called(tenth),
            cost=12,
        ),
        # A matrix of words by predictions would take 400 MB, even at one byte a cell.
        Row(
            "page",
            "five protocols, one made-up page of 20,000 words",
            score("page-20000", *page),
            score("page-2000", *page).called(tenth),
            cost=12,
            megabytes=400,
        ),
        Row("polygons-iou", "`iou`, Total-Text x20 (6,000 images)", score("totaltext-x20", "iou")),
        Row("polygons-cleval", "`cleval`, Total-Text x20", score("totaltext-x20", "cleval")),
        Row("popeval", "`popeval`, `korean-docs` x10", score(korean, "popeval"), docs),
        lexicon("strong", "--lexicon=strong"),
        lexicon("generic", "--lexicon=generic=ic15/lexicon-generic"),
        Row(
            "explain",
            "`explain`, PixelLink",
            versus("explain", "pixellink-x1", "--claim", "hmean=83.7"),
            one("pixellink-x1", "cleval"),
        ),
        Row(
            "report-text",
            "`report`, PixelLink",
            versus("report", "pixellink-x1", "-o", "report.html"),
            one("pixellink-x1", "cleval"),
        ),
        Row("report-objects", "`report`, 495,184 boxes", versus("report", voc, "-o", "report.html"), objects),
        Row(
            "update",
            "`Evaluator.update`, 4,952 images one at a time",
            from_arrays("update", "arrays"),
            from_arrays("records", "arrays").called("one `harness.score` call"),
            tolerance=0,
        ),
    ]


def large() -> list[Row]:
    return [
        Row("large-objects", "`voc07`, 10.4 million boxes", score("voc-x21", "voc07"), megabytes=4000),
        Row("large-text", "`cleval`, 500,000 images", score("pixellink-x1000", "cleval"), megabytes=4000),
    ]
