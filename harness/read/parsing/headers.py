"""A line of column names at the top of a file of shapes."""

import re

from harness.errors import InputError
from harness.read.options import Side
from harness.read.wording import clipped

X = r"x_?\d*|x_?min|x_?max|left|right"
Y = r"y_?\d*|y_?min|y_?max|top|bottom"
SIZE = r"w|h|width|height"
_WORD = r"""["'<]?[a-z][\w.-]*+[">']?"""
_NAMES_A_COORDINATE = rf"(?=[^\n]{{0,200}}?\b(?:{X}|{SIZE})\b)"
is_header = re.compile(
    rf"(?i)[\s#,;]*+(?=(?:{_WORD}[ \t,;]*+){{4,}}+(?:\n|\Z)){_NAMES_A_COORDINATE}[^\n]*+"
).match


def check_header(header: str, place: str, side: Side) -> None:
    """Skipping a header is safe only if it agrees with how the numbers will be read."""
    words = re.findall(r"\w+", header.lower())
    axes = "".join("x" if re.fullmatch(X, word) else "y" if re.fullmatch(Y, word) else "" for word in words)
    cure = None
    if side.box is None and any(re.fullmatch(SIZE, word) for word in words):
        cure = f"State {side.flag('box')} xywh, cxcywh or yolo."
    elif axes != side.order * (len(axes) // 2):
        cure = f"Write x and y in turn, with {side.flag('order')} yx if y comes first."
    if cure:
        raise InputError(
            f"{place}: the header ({clipped(header.strip())}) names other columns than x,y corners. {cure}"
        )
