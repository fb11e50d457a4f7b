"""One line of a table, and what the tables call the inputs."""

from dataclasses import dataclass

from benchmarks.commands import Command

TITLES = {
    "coco": "COCO-like",
    "unrounded": "COCO-like, unrounded",
    "weak": "a weak model",
    "many-classes": "many classes",
    "one-class": "one huge class",
    "crowded": "crowded",
    "crowded-500": "crowded, 500 images",
    "masks": "70,000 masks",
    "lvis": "230,000 boxes",
    "dota": "70,000 oriented boxes",
    "voc-x1": "`voc2007/frcnn-style`",
    "pixellink-x1": "PixelLink",
    "pixellink-x20": "PixelLink x20",
    "lisaflyz-x43": "`ic13/lisaflyz` x43",
    "korean-x1": "`korean-docs`",
    "korean-x10": "`korean-docs` x10",
    "totaltext-x20": "Total-Text x20",
    "pages-10000": "10,000 pages",
}


@dataclass(frozen=True)
class Row:
    name: str
    work: str
    ours: Command
    other: Command | None = None
    tolerance: float | None = None
    """How far the scores may differ. None where the two commands do not compute the same thing."""
    checked_on: tuple[Command, Command] | None = None
    """Untimed commands whose scores are compared instead."""
    proviso: str = "once ties are broken"
    """How those differ from the timed ones."""
