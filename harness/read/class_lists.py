"""Files that name class numbers: one name a line, or a YAML file with `names`."""

import re
from pathlib import Path
from typing import Any

from harness.errors import InputError
from harness.read.dump import distinct_names
from harness.read.names import base_name
from harness.read.options import Side
from harness.read.recognise import is_class_list
from harness.read.source import Source, open_source
from harness.read.wording import clipped, listed


def listed_classes(source: Source, side: Side) -> dict[int, str] | None:
    """From the stated file, else from those among the source's own files."""
    if side.classes:
        source = open_source(Path(side.classes), side.encoding)
    elif source.is_file:
        return None
    names = source.names if source.is_file else filter(is_class_list, source.names)
    lists = {name: classes for name in names if (classes := _read_class_list(source, name))}
    if side.classes and not lists:
        raise InputError(f"{source.path} names no classes. Write one a line, or `names:` in a YAML file.")
    first = next(iter(lists.values()), None)
    if any(classes != first for classes in lists.values()):
        raise InputError(
            f"{source.path}: {listed(lists)} list different classes. Choose with {side.flag('classes')}."
        )
    return first and distinct_names(first)


def yaml_mapping(source: Source, name: str) -> dict[str, Any]:
    """Its values are all strings, so that a class `no` stays a word. Empty if the file is no mapping."""
    import yaml

    try:
        content = yaml.load(source.text(name), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(
            f"{source.place(name)}: broken YAML ({clipped(str(error), 200)}). Mend it."
        ) from None
    return content if isinstance(content, dict) else {}


def named_classes(content: dict[str, Any], place: str) -> dict[int, str]:
    names = content.get("names") or {}
    if isinstance(names, list):
        names = {str(index): name for index, name in enumerate(names)}
    if not isinstance(names, dict) or not all(
        re.fullmatch(r"\d{1,9}", k) and isinstance(v, str) for k, v in names.items()
    ):
        raise InputError(f"{place}: `names` should be a list of classes, or map numbers to them.")
    return {int(number): name for number, name in names.items()}


def _read_class_list(source: Source, name: str) -> dict[int, str]:
    if base_name(name).lower().endswith((".yaml", ".yml")):
        return named_classes(yaml_mapping(source, name), source.place(name))
    return dict(enumerate(line.strip() for line in source.text(name).split("\n") if line.strip()))
