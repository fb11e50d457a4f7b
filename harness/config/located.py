"""YAML read as plain text that remembers its file and line.

Nothing is guessed to be a number or a switch: a claimed 0.810 keeps its last digit, and a model may be
called `no` or `1.10`.
"""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from harness.errors import InputError

NULL, MERGE = "tag:yaml.org,2002:null", "tag:yaml.org,2002:merge"


class Text(str):
    file: Path
    line: int
    """0 for what a Snakefile gave as Python values."""

    @property
    def path(self) -> Path:
        """From the config's folder. Relative to the working folder if it is in there, so that a project can move."""
        path = self.file.parent / os.path.expanduser(self)  # noqa: PTH111 (Path raises on an unknown ~name)
        return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path

    def fault(self, message: str) -> InputError:
        place = f"line {self.line}" if self.line else "in the config for harness"
        return InputError(f"{self.file}, {place}: {message}")


def text_at(value: str, file: Path, line: int) -> Text:
    text = Text(value)
    text.file, text.line = file, line
    return text


def as_text(value: Any, file: Path) -> Any:
    """Python values, as `read_yaml` would give them."""
    if isinstance(value, Mapping):
        return {text_at(str(key), file, 0): as_text(item, file) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_text(item, file) for item in value]
    return None if value is None else text_at(str(value), file, 0)


def read_yaml(file: Path) -> Any:
    """Nested dicts and lists of `Text`, with None for what is left empty."""
    try:
        content = file.read_bytes()
        root = yaml.compose(content, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        return root and _value(root, file, {})
    except yaml.MarkedYAMLError as error:
        line = (error.problem_mark.line if error.problem_mark else 0) + 1
        raise InputError(
            f"{file}, line {line}: this is not valid YAML ({error.problem}). Indent with spaces, and put "
            "quotes round text that holds `: `, brackets or braces."
        ) from None
    except yaml.YAMLError:
        raise InputError(f"{file} is not UTF-8 text. Save the config as UTF-8.") from None
    except RecursionError:
        raise InputError(f"{file} is nested too deeply, or an anchor refers to itself.") from None


def _value(node: yaml.Node, file: Path, done: dict[yaml.Node, Any]) -> Any:
    if isinstance(node, yaml.ScalarNode):
        return None if node.tag == NULL else text_at(node.value, file, node.start_mark.line + 1)
    if node not in done:  # An anchor is read once, however often it is used.
        is_list = isinstance(node, yaml.SequenceNode)
        done[node] = (
            [_value(item, file, done) for item in node.value] if is_list else _mapping(node, file, done)
        )
    return done[node]


def _mapping(node: yaml.Node, file: Path, done: dict[yaml.Node, Any]) -> dict[Text, Any]:
    merged: dict[Text, Any] = {}
    own: dict[Text, Any] = {}
    for key_node, value_node in node.value:
        is_text = isinstance(key_node, yaml.ScalarNode)
        key = text_at(key_node.value.strip() if is_text else "", file, key_node.start_mark.line + 1)
        value = _value(value_node, file, done)
        parts = value if isinstance(value, list) else [value]
        if not key:
            raise key.fault("a key must be some text. Put quotes round one that holds brackets or braces.")
        if key_node.tag == MERGE and all(isinstance(part, dict) for part in parts):
            for part in parts:
                merged = part | merged
        elif key in own:
            first = next(other for other in own if other == key)
            raise key.fault(f"{key!r} is already given on line {first.line}. Keep one, or rename one.")
        else:
            own[key] = value
    return merged | own
