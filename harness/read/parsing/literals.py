"""Strings as Python prints them."""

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
