"""What an audit finds: causes, each with its amount and the images and shapes behind it."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from harness.arrays import Floats, Ints, sum_by
from harness.match.ledger import Entries, Outcome
from harness.shapes import Shapes
from harness.summarise.result import Result

# Sums that cancel leave about 1e-17. A single character in the largest input is worth far more than this.
NOISE = 1e-14


@dataclass(frozen=True, eq=False)
class Culprits:
    """The rows of one table that are behind a cause."""

    table: Shapes
    rows: Ints
    amounts: Floats
    entries: dict[str, Entries]
    """What became of the table's shapes, under "a", "b" or both."""

    def by_image(self, wanted: set[str]) -> dict[str, list[int]]:
        """Largest first."""
        listed = np.array([image in wanted for image in self.table.images], bool)[self.table.image[self.rows]]
        rows = self.rows[listed][np.argsort(-np.abs(self.amounts[listed]), kind="stable")]
        grouped = defaultdict(list)
        for image, row in zip(self.table.image[rows].tolist(), rows.tolist(), strict=True):
            grouped[self.table.images[image]].append(row)
        return grouped

    def describe(self, row: int) -> dict[str, Any]:
        table = self.table
        return {
            "label": None if table.label is None else table.labels[table.label[row]],
            "score": None if table.score is None else float(table.score[row]),
            "points": table.xy[table.start[row] : table.start[row + 1]].ravel().tolist(),
            **{
                name: {
                    "outcome": Outcome(side.outcome[row]).label,
                    "credit": float(side.credit[row]),
                    "weight": float(side.weight[row]),
                }
                for name, side in self.entries.items()
            },
        }


@dataclass(frozen=True, eq=False)
class Cause:
    name: str
    about: str
    amount: float
    images: dict[str, float]
    """Each image's part of the amount, largest first. Under mAP the parts are estimates."""
    shapes: dict[str, Culprits]
    """By side: "gt" and "pred"; with two ground truths, also "gt_b" and "pred_b" for rows of B's scene."""
    details: dict[str, Any] = field(default_factory=dict)
    """Where they apply: "recall" and "precision", "rules" (each with both values) and "classes"."""

    @property
    def shape_count(self) -> int:
        return sum(len(side.rows) for side in self.shapes.values())

    @property
    def has_effect(self) -> bool:
        # Where recall is 0, precision can change while hmean does not.
        parts = self.amount, *(self.details.get(side, 0) for side in ("recall", "precision"))
        return bool(self.images) or max(map(abs, parts)) > NOISE

    def to_dict(self, most_images: int | None = None, *, describe: bool = False) -> dict[str, Any]:
        shown = list(self.images.items())[:most_images]
        rows = {name: side.by_image({image for image, _ in shown}) for name, side in self.shapes.items()}
        images = []
        for image, amount in shown:
            own = {name: grouped.get(image, []) for name, grouped in rows.items()}
            record: dict[str, Any] = {"image": image, "amount": amount, "gt": [], "pred": [], **own}
            if describe:
                record["shapes"] = [
                    {"side": name, "row": row, **self.shapes[name].describe(row)}
                    for name in own
                    for row in own[name]
                ]
            images.append(record)
        return {
            "name": self.name,
            "about": self.about,
            "amount": self.amount,
            **self.details,
            "shape_count": self.shape_count,
            "image_count": len(self.images),
            "images": images,
        }


@dataclass(frozen=True, eq=False)
class Audit:
    """Why B's headline figure is not A's. The causes, largest first, add up to the gap."""

    a: Result
    b: Result
    method: str
    causes: list[Cause]
    without_effect: list[str]
    """The names of what differs and changes nothing on this data."""

    @property
    def headline(self) -> str:
        names = {result.protocol.rules.headline for result in (self.a, self.b)}
        return names.pop() if len(names) == 1 else "mAP" if self.a.ranking else "score"

    @property
    def gap(self) -> float:
        return (self.b.value or 0.0) - (self.a.value or 0.0)

    def to_dict(self, most_images: int | None = None, *, describe: bool = False) -> dict[str, Any]:
        """As `harness audit --json` prints it. `describe` spells out each listed shape."""
        a, b = self.a, self.b
        record: dict[str, Any] = {
            "a": a.signature,
            "b": b.signature,
            "headline": self.headline,
            "lower_is_better": a.protocol.rules.lower_is_better,
            "value_a": a.value,
            "value_b": b.value,
            "gap": self.gap,
        }
        has_sides = a.scene.kind == "text" and "recall" in a.metrics and "recall" in b.metrics
        for name in ("recall", "precision") if has_sides else ():
            before, after = a.metrics[name] or 0.0, b.metrics[name] or 0.0
            record |= {f"{name}_a": before, f"{name}_b": after, f"{name}_gap": after - before}
        return record | {
            "method": self.method,
            "causes": [cause.to_dict(most_images, describe=describe) for cause in self.causes],
            "without_effect": self.without_effect,
        }


def culprits(side: str, rows: Ints, amounts: Floats, **results: Result) -> Culprits:
    """Rows of the "gt" or the "pred" table, which the named results share."""
    table = getattr(next(iter(results.values())).scene, side)
    return Culprits(
        table, rows, amounts, {name: getattr(each.ledger, side) for name, each in results.items()}
    )


def largest_first(names: list[str], amounts: Floats, listed: Ints | None = None) -> dict[str, float]:
    """The names that have an amount, and the `listed` ones even if theirs cancels out."""
    kept = np.abs(amounts) > NOISE
    if listed is not None:
        kept[listed] = True
    rows = np.flatnonzero(kept)
    rows = rows[np.argsort(-np.abs(amounts[rows]).round(14), kind="stable")]
    return {names[row]: amount for row, amount in zip(rows.tolist(), amounts[rows].tolist(), strict=True)}


def images_behind(shapes: dict[str, Culprits], unowned: Floats | float = 0.0) -> dict[str, float]:
    """Adds up shapes of one scene by image. `unowned` is what each image holds beyond its shapes."""
    names = shapes["gt"].table.images
    image = np.concatenate([side.table.image[side.rows] for side in shapes.values()])
    amounts = np.concatenate([side.amounts for side in shapes.values()])
    return largest_first(names, sum_by(image, amounts, len(names)) + unowned, image)


def by_size(causes: list[Cause]) -> list[Cause]:
    return sorted(causes, key=lambda cause: -round(abs(cause.amount), 14))
