"""The reading options as keyword arguments."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields
from typing import Any

from harness.errors import InputError, did_you_mean
from harness.read.options import ReadOptions
from harness.read.subsets import Subset

Classes = Iterable[str] | Mapping[int, str] | Mapping[str, int]
"""Names by position, by number, or numbers by name."""
NAMES = [field.name for field in fields(ReadOptions)]
KEYWORDS = [*NAMES, *(field.name for field in fields(Subset)), "min_score", "classes", "lexicons"]


@dataclass(frozen=True)
class OptionsWithClasses(ReadOptions):
    classes: tuple[tuple[int, str], ...] = ()

    @property
    def class_names(self) -> Mapping[int, str] | None:
        return dict(self.classes) or None


def checked_options(given: Mapping[str, Any], classes: Classes | None = None) -> ReadOptions:
    for name in given.keys() - set(NAMES):
        if name in ("protocol", "protocols"):
            raise InputError(
                "The keyword is protocol= in `score` and `Evaluator`, and protocols= elsewhere. Each takes a list too."
            )
        hint = did_you_mean(name, KEYWORDS) or f" If it is a rule, pass harness.protocol(NAME, {name}=...)."
        raise InputError(f"There is no option {name!r}.{hint}")
    plain = {name: _plain(name, value) for name, value in given.items()}
    return (
        ReadOptions(**plain) if classes is None else OptionsWithClasses(**plain, classes=_numbered(classes))
    )


@contextmanager
def options_as_keywords() -> Iterator[None]:
    """Messages spell an option as the command does. This adds how it is spelt here."""
    try:
        yield
    except InputError as error:
        flags = [
            flag for flag in re.findall(r"--([a-z-]+)", str(error)) if flag.replace("-", "_") in KEYWORDS
        ]
        if flags:
            error.args = (f"{error} In Python, --{flags[0]} is the keyword {flags[0].replace('-', '_')}.",)
        raise


def _plain(name: str, value: Any) -> Any:
    if name == "image_sizes" and isinstance(value, tuple | list) and len(value) == 2:
        return f"{value[0]}x{value[1]}"
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if not isinstance(value, str | int | None):
        hint = " To give names in memory, pass classes=." * name.endswith("classes")
        raise InputError(f"{name} takes a text or a path, not a {type(value).__name__}.{hint}")
    return value


def _numbered(classes: Classes) -> tuple[tuple[int, str], ...]:
    if isinstance(classes, str | os.PathLike | set) or not isinstance(classes, Iterable):
        raise InputError("`classes` is a list of names, or a dict by number. A file goes in gt_classes.")
    if hasattr(classes, "iloc") and list(getattr(classes, "index")) != list(range(len(list(classes)))):  # noqa: B009
        raise InputError(
            "`classes` is a Series. Pass its to_dict() if the index has the numbers, else its tolist()."
        )
    pairs: list[tuple[Any, Any]] = list(
        classes.items() if isinstance(classes, Mapping) else enumerate(classes)
    )
    by_name = all(isinstance(key, str) and isinstance(value, int) for key, value in pairs)
    if by_name or not all(str(number).lstrip("-").isdecimal() for number, _ in pairs):
        pairs = [(number, name) for name, number in pairs]
    try:
        return tuple((int(number), str(name)) for number, name in pairs)
    except (TypeError, ValueError):
        raise InputError("`classes` should map whole numbers to names.") from None
