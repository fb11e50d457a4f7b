"""The regions of one Label Studio annotation or prediction. Their coordinates are percentages of the picture."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from harness.arrays import Bools
from harness.read.formats.json.label_studio.tasks import Result
from harness.read.parsing import figures

PLACE = ("x", "y", "width", "height", "radiusX", "radiusY", "points", "rle")
LABELS = ("rectanglelabels", "polygonlabels", "ellipselabels", "brushlabels", "labels")


@dataclass(slots=True, eq=False, repr=False)
class Region:
    value: dict[str, Any]
    score: float | None = None
    labels: list[str] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)
    text: str = ""


def has_area(value: dict[str, Any]) -> bool:
    return "height" in value or "radiusX" in value or "points" in value or "rle" in value


def regions_of(results: list[Result]) -> list[Region]:
    """Each tag that describes a region repeats its id and its place. Scripts often give all regions one id."""
    regions: list[Region] = []
    by_id: dict[str | int | None, list[tuple[str, Region]]] = {}
    for result in results:
        value, namesakes = result.value, by_id.setdefault(result.id, [])
        place = list(map(value.get, PLACE))
        same = (
            r for tag, r in namesakes[-3:] if tag != result.type and list(map(r.value.get, PLACE)) == place
        )
        if (region := next(same, None)) is None:
            regions.append(region := Region(value))
            namesakes.append((result.type, region))
        if region.score is None:
            score = value.get("score") if result.score is None else result.score
            region.score = None if score is None else float(score)
        region.labels += [name for key in LABELS if key in value for name in _names(value[key])]
        region.choices += _names(value.get("choices"))
        region.text = region.text or " ".join(_names(value.get("text")))
    return regions


def figure_of(value: dict[str, Any], width: float, height: float) -> figures.Figure | None:
    if "rle" in value:
        return figures.mask(_brushed(bytes(list(value["rle"])), int(width), int(height)), 0, 0, width, height)
    if "points" in value:
        return figures.polygon([v for x, y in value["points"] for v in (x * width / 100, y * height / 100)])
    x, y, degrees = (
        float(value["x"]) * width / 100,
        float(value["y"]) * height / 100,
        float(value.get("rotation") or 0),
    )
    if "radiusX" in value:
        return figures.ellipse(x, y, value["radiusX"] * width / 100, value["radiusY"] * height / 100, degrees)
    corner = x + float(value["width"]) * width / 100, y + float(value["height"]) * height / 100
    # Percentages miss whole pixels in the last bit, which would decide an IoU of exactly a half.
    return figures.box([round(each, 9) for each in (x, y, *corner)], degrees, (x, y))


def _names(given: Any) -> list[str]:
    return list(map(str, given)) if isinstance(given, list) else [] if given is None else [str(given)]


def _brushed(packed: bytes, width: int, height: int) -> Bools:
    """The brush's RGBA bytes are packed as bits: a header, then runs of one value or of several."""
    bits, at = f"{int.from_bytes(packed):0{8 * len(packed)}b}", 0

    def take(count: int) -> int:
        nonlocal at
        at += count
        if at > len(bits):
            raise ValueError("its rle is cut short")
        return int(bits[at - count : at], 2)

    total, word = take(32), take(5) + 1
    length_bits = [take(4) + 1 for _ in range(4)]
    if not total == 4 * width * height <= 4 * figures.MOST_PIXELS:
        raise ValueError("its rle is not of the picture's size")
    values, ends = [], [0]
    while ends[-1] < total:
        repeated, length = take(1), take(length_bits[take(2)]) + 1
        for step in [length] if repeated else [1] * length:
            values.append(take(word))
            ends.append(ends[-1] + step)
    alphas = np.diff(np.minimum(ends, total) // 4)  # Each pixel's last byte.
    return np.repeat(np.array(values) > 0, alphas).reshape(height, width)
