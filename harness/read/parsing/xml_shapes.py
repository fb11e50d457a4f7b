"""Numbers in the attributes of an XML or HTML element."""

from collections.abc import Iterator
from contextlib import contextmanager

from harness.errors import InputError
from harness.read.parsing.xml_data import Element
from harness.read.wording import clipped


def elements(root: Element, tag: str, place: str) -> list[Element]:
    """A file without any is of another format than those beside it."""
    if not (found := list(root.iter("{*}" + tag))):
        raise InputError(f"{place} has no <{tag}>. If it is not one of the annotations, move it away.")
    return found


def numbers(text: str) -> list[float]:
    return list(map(float, text.replace(",", " ").split()))


def number(text: str | None) -> float | None:
    return float(text) if text else None


@contextmanager
def reading(element: Element, place: str, expected: str) -> Iterator[None]:
    """Names the element in which a number is missing or misspelt."""
    try:
        yield
    except (ValueError, TypeError) as error:
        cause = f" ({clipped(str(error))})" if "convert" in str(error) else ""
        raise InputError(
            f"{place}, line {element.sourceline}: expected {expected}{cause}. Mend it."
        ) from None
