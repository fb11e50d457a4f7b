"""Total-Text's MATLAB files: `polygt` for the ground truth, and `accuInf` for a detector's outlines."""

import io
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.format import Files, Fit, Format
from harness.read.formats.lines.totaltext import is_illegible
from harness.read.parsing.gathering import Gathering
from harness.read.wording import clipped

EXPECTED = "`polygt`, with x:, xs, y:, ys, text and orientation in each row, or `accuInf`, a cell of outlines"


def recognise(files: Files) -> Fit:
    return Fit.LIKELY if files.names[0].lower().endswith(".mat") else Fit.NO


def read(files: Files) -> Dump:
    from scipy.io import loadmat

    found = Gathering("text", str(files.source.path))
    for name in files.names:
        found.image(name)
        data: Any = io.BytesIO(files.source.read(name))
        try:
            shapes = list(_shapes(loadmat(data, variable_names=("polygt", "accuInf"))))
        except Exception as error:  # SciPy raises a dozen kinds for a damaged file.
            raise InputError(
                f"{files.source.place(name)}: not a Total-Text file ({clipped(str(error))}). It should hold "
                f"{EXPECTED}, saved whole by MATLAB with -v7."
            ) from None
        for xy, text, illegible in shapes:
            found.add(xy.ravel().tolist(), text, ignore=illegible and files.side.is_truth)
    return Dump(found.table(), "files", "polygons", relative=False)


def _shapes(variables: Mapping[str, Any]) -> Iterator[tuple[Any, str | None, bool]]:
    if "polygt" in variables:
        for _, xs, _, ys, *texts in variables["polygt"]:
            text, orientation = ("".join(cell.ravel().tolist()) for cell in texts)
            yield (
                np.column_stack([xs.ravel(), ys.ravel()]).astype(float),
                text,
                is_illegible(text, orientation),
            )
    elif "accuInf" in variables:
        for outline in variables["accuInf"].ravel():
            if outline.shape[1:] != (2,):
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
