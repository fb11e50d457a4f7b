"""Validated text turned into values, with the checks that a schema cannot make."""

from typing import Any

from harness.config.located import Text, text_at
from harness.config.schema import READING, TRUE_OR_FALSE
from harness.errors import InputError
from harness.read import ReadOptions
from harness.rules.protocol import SWITCH, Protocol, protocol


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def read_options(settings: dict[str, Any]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for key in sorted(settings.keys() & READING):
        options[key] = SWITCH[settings[key].lower()] if READING[key] == TRUE_OR_FALSE else settings[key]
        try:
            ReadOptions(**{key: options[key]})
        except InputError as error:
            raise settings[key].fault(str(error)) from None
    return options


def protocols(value: Any) -> list[Protocol]:
    """Each once, in the order given."""
    items: list[Text] = []
    for item in map(spelt_out, as_list(value)):
        # Inside [ ], YAML cuts `iou:iou=0.7,dont_care=0.3` in two at the comma.
        is_rest = items and ":" in items[-1] and "=" in item and ":" not in item
        items.append(text_at(f"{items.pop()},{item}", item.file, item.line) if is_rest else item)
    return list({each.name: each for each in map(_protocol, items)}.values())


def spelt_out(value: Any) -> Text:
    """`iou:iou=0.7`, also from what YAML makes of `iou: iou=0.7` and `iou: {iou: 0.7}`."""
    if not isinstance(value, dict):
        return value
    [(name, rules)] = value.items()
    if isinstance(rules, dict):
        rules = ",".join(f"{rule}={setting}" for rule, setting in rules.items())
    return text_at(f"{name}:{rules or ''}", name.file, name.line)


def _protocol(written: Text) -> Protocol:
    try:
        return protocol(str(written))
    except InputError as error:
        raise written.fault(str(error)) from None
