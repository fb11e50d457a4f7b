"""Total-Text's MATLAB files: `polygt` for the ground truth, and `accuInf` for a detector's outlines."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from harness.arrays import Floats
from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.formats.lines.totaltext import is_illegible
from harness.read.parsing.gathering import Gathering
from harness.read.parsing.matlab import DAMAGE, variables
from harness.read.wording import clipped

EXPECTED = "`polygt`, with x:, xs, y:, ys, text and orientation in each row, or `accuInf`, a cell of outlines"


def recognise(files: Files) -> Fit:
    return Fit.LIKELY if files.names[0].lower().endswith(".mat") else Fit.NO


def read(files: Files) -> Dump:
    found = Gathering("text", str(files.source.path))
    for name in files.names:
        found.image(name)
        try:
            shapes = list(_shapes(variables(files.source.read(name), ("polygt", "accuInf"))))
        except DAMAGE as error:
            raise InputError(
                f"{files.source.place(name)}: damaged, or not a Total-Text file ({clipped(str(error))}). It "
                f"should hold {EXPECTED}, saved by MATLAB with -v7."
            ) from None
        for xy, text, illegible in shapes:
            found.add(xy.ravel().tolist(), text, ignore=illegible and files.side.is_truth)
    return Dump(found.table(), "files", "polygons", relative=False)


def _shapes(found: dict[str, Any]) -> Iterator[tuple[Floats, str | None, bool]]:
    if "polygt" in found:
        for _, xs, _, ys, *texts in found["polygt"]:
            text, orientation = map("".join, texts)
            yield (
                np.column_stack([np.ravel(xs), np.ravel(ys)]).astype(float),
                text,
                is_illegible(text, orientation),
            )
    elif "accuInf" in found:
        for outline in np.ravel(found["accuInf"]):
            if np.shape(outline)[1:] != (2,):
                raise ValueError("an outline is not rows of x and y")
            yield outline.astype(float), None, False
    else:
        raise ValueError("neither variable is there")


FORMAT = Format(
    "totaltext-mat",
    "Total-Text's MATLAB files",
    ("text",),
    (".mat",),
    recognise,
    read,
    "per image",
    options=("order",),
)
