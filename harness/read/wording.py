"""The phrases that notices and errors share."""

from collections.abc import Collection, Mapping
from itertools import islice


def counted(number: int, noun: str) -> str:
    plural = "es" if noun.endswith(("s", "x")) else "s"
    return f"{number:,} {noun}{'' if number == 1 else plural}"


def clipped(text: str, length: int = 80) -> str:
    """A user's text, safe to print on one line."""
    shown = text[:length]
    if not shown.isprintable():
        shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in shown)
    return shown + "..." * (len(text) > length)


def listed(names: Collection[str], most: int = 5) -> str:
    shown = ", ".join(map(clipped, islice(names, most)))
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown


def described(reading: Mapping[str, str | int]) -> str:
    """How a side was read, as in `voc (corners), 2 images, 5 shapes`."""
    layout = f" ({reading['layout']})" if reading["layout"] else ""
    counts = counted(int(reading["images"]), "image"), counted(int(reading["shapes"]), "shape")
    return f"{reading['format']}{layout}, {', '.join(counts)}"
