"""Values as Python prints them."""

import json
import re
import warnings

STRING = r"""u?(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")"""


def unescaped(literal: str) -> str | None:
    """None if an escape is broken."""
    inner = literal.removeprefix("u")[1:-1]
    if "\\" not in inner:
        return inner
    try:
        with warnings.catch_warnings(action="ignore"):
            text = inner.encode("latin-1", "backslashreplace").decode("unicode_escape")
        return text.encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeError:
        return None


def as_json(printed: str) -> str:
    """Of lists, tuples, dicts, strings and numbers, NumPy's too. Lines stay lines, and faults stay faults."""

    def translated(token: re.Match[str]) -> str:
        if token[1]:
            return token[0][0] if (text := unescaped(token[1])) is None else json.dumps(text)
        return token[2] or {"(": "[", ")": "]", "None": "null"}[token[0]]

    return re.sub(rf"({STRING})|np\.(?:u?int|float)\d++\(([^()\n]++)\)|[()]|None", translated, printed)
