"""The cells of a CSV table, turned into columns."""

from collections.abc import Callable
from typing import Any

import numpy as np

from harness.arrays import Bools, Floats
from harness.errors import InputError
from harness.read.dump import check_numbers
from harness.read.formats.lines.csv.records import Cells
from harness.read.options import Side
from harness.read.parsing.numbers import first_refused, parse_numbers
from harness.read.wording import clipped
from harness.shapes import Kind

FLAGS = {"": 0, "0": 0, "0.0": 0, "false": 0, "no": 0, "1": 1, "1.0": 1, "true": 1, "yes": 1}
FLAGS |= {"-1": 0, "-1.0": 0}  # Open Images: not known.


class Batch:
    """Some rows of the table, each with its line number."""

    def __init__(self, rows: Cells, roles: dict[str, int], place: str, delimiter: str) -> None:
        self._lines = rows.lines
        self.cells = {role: list(rows.columns[column]) for role, column in roles.items()}
        self._place, self._decimal_comma = place, delimiter == ";"

    def place(self, row: int) -> str:
        line = self._lines[row]
        return line if isinstance(line, str) else f"{self._place}, line {line}"

    def require(self, roles: list[str]) -> None:
        for role in roles:
            cells = self.cells[role] = list(map(str.strip, self.cells[role]))
            if "" in cells:
                raise InputError(f"{self.place(cells.index(''))}: the {role} is empty. Fill it in.")

    def numbers(self, *roles: str) -> Floats:
        return np.hstack([self._column(role, self._parse, "a number with a decimal point") for role in roles])

    def details(self, kind: Kind, side: Side) -> dict[str, Any]:
        """The optional columns of Shapes."""
        if not side.is_truth:
            return {"score": self.numbers("score").ravel()} if "score" in self.cells else {}
        details: dict[str, Any] = {"ignore": self._flags("difficult") | self._flags("crowd")}
        if kind == "objects" and "crowd" in self.cells:
            details["crowd"] = self._flags("crowd")
        if kind == "objects" and "area" in self.cells:
            details["stated_area"] = self.numbers("area").ravel()
        return details

    def image_sizes(self, boxes: Floats, coordinates: list[str]) -> Floats | None:
        """Beside corners, width and height are the image's, unless they are plainly the box's own."""
        if self.cells.keys() >= {"image_w", "image_h"}:
            return self.numbers("image_w", "image_h")
        if "w" in coordinates or not self.cells.keys() >= {"w", "h"}:
            return None
        sizes = self.numbers("w", "h")
        return None if np.allclose(sizes, boxes[:, 2:4] - boxes[:, :2], atol=1) else sizes

    def _flags(self, role: str) -> Bools:
        if role not in self.cells:
            return np.zeros(len(self._lines), bool)
        return self._column(role, _parse_flags, "0 or 1").astype(bool)

    def _parse(self, cells: list[str]) -> Floats:
        if self._decimal_comma:
            cells = [cell.replace(",", ".") for cell in cells]
        elif "," in "".join(cells):  # After a lone 0, a comma cannot be one between thousands.
            cells = ["0." + cell[2:] if cell.startswith("0,") else cell for cell in cells]
        return parse_numbers(cells, ";", 1)

    def _column(self, role: str, parse: Callable[[list[str]], Floats], expected: str) -> Floats:
        try:
            values = parse(self.cells[role])
        except ValueError:
            row = first_refused(self.cells[role], parse)
            found = clipped(self.cells[role][row])
            raise InputError(f"{self.place(row)}: {role} is {found!r}. It should be {expected}.") from None
        check_numbers(values, self.place)
        return values


def _parse_flags(cells: list[str]) -> Floats:
    try:
        return np.array([FLAGS[cell.strip().lower()] for cell in cells], float)
    except KeyError:
        raise ValueError("not a flag") from None
