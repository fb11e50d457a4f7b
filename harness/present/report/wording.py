"""A reason's wording in the form that scripts/reasons.js fills in."""

import re
from string import Formatter
from typing import Any

FIXED = re.compile(r"\.(\d)([f%])")
OTHERWISE = 3


def page_wording(name: str, wording: str) -> dict[str, Any]:
    """`parts` are texts and slots. The page holds `measured` as a whole number of `steps` to the unit."""
    parts: list[str | dict[str, Any]] = []
    digits = []
    for text, slot, style, _ in Formatter().parse(wording):
        parts.append(text)
        if slot == "measured":
            fixed = FIXED.search(style or "")
            decimals, percent = (int(fixed[1]), fixed[2] == "%") if fixed else (OTHERWISE, False)
            parts.append({"slot": slot, "decimals": decimals, "padded": bool(fixed), "percent": percent})
            digits.append(decimals + 2 * percent)
        elif slot:
            parts.append({"slot": slot})
    return {"name": name, "parts": parts, "steps": 10 ** max(digits) if digits else 0}
