"""A preset with the user's changes to its rules, and the signature that names both."""

from collections.abc import Iterable, Mapping
from dataclasses import Field, dataclass, fields, replace
from typing import Any, Literal, get_args, get_origin

from harness.errors import InputError, did_you_mean
from harness.rules.families import MapRules, Rules
from harness.rules.presets import PRESETS
from harness.version import __version__

SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Protocol:
    preset: str
    rules: Rules

    @property
    def departures(self) -> dict[str, object]:
        """The rules whose values are not the preset's."""
        return differences(PRESETS[self.preset].rules, self.rules)

    @property
    def name(self) -> str:
        """Such as `iou` or `iou:iou=0.7`; `protocol` reads it back."""
        changes = ",".join(f"{rule}={spell(value)}" for rule, value in self.departures.items())
        return f"{self.preset}:{changes}" if changes else self.preset

    def signature(self, truth_digest: str, min_score: float | None, lexicon_digest: str | None) -> str:
        lexicon = f" lexicon={lexicon_digest}" if lexicon_digest else ""
        return f"{self.name} min-score={spell(min_score)} gt={truth_digest}{lexicon} harness={__version__}"


def protocol(base: str | Protocol, /, **rules: object) -> Protocol:
    """A preset, or a variant of it: `protocol("iou", iou=0.7)` and `protocol("iou:iou=0.7")` are the same."""
    if isinstance(base, str):
        name, _, changes = base.partition(":")
        name = name.strip().lower().replace("_", "-")
        if name not in PRESETS:
            raise InputError(
                f"There is no protocol {name!r}.{did_you_mean(name, PRESETS)} `harness protocols` lists them."
            )
        base = Protocol(name, PRESETS[name].rules)
        rules = {**parse_settings(filter(str.strip, changes.split(","))), **rules}
    known = {field.name: field for field in fields(base.rules)}
    for name in rules:
        if name not in known:
            raise InputError(
                f"{base.preset} has no rule {name!r}.{did_you_mean(name, known)} Its rules: {', '.join(known)}."
            )
    changed = replace(base.rules, **{name: _value(known[name], value) for name, value in rules.items()})
    _check_together(changed)
    return Protocol(base.preset, changed)


def with_settings(protocols: list[Protocol], settings: Mapping[str, object]) -> list[Protocol]:
    """Each protocol with the settings that concern it. A setting that concerns none is an error."""
    for name, value in settings.items():
        if not any(_concerns(name, each.rules) for each in protocols):
            protocol(protocols[0], **{name: value})
    return [
        protocol(each, **{name: value for name, value in settings.items() if _concerns(name, each.rules)})
        for each in protocols
    ]


def parse_settings(settings: Iterable[str]) -> dict[str, object]:
    parsed: dict[str, object] = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise InputError(f"{setting!r} is not a setting. Write RULE=VALUE, such as iou=0.7.")
        parsed[name.strip().lower().replace("-", "_")] = value
    return parsed


def rule_values(rules: Rules) -> dict[str, object]:
    return {field.name: getattr(rules, field.name) for field in fields(rules)}


def differences(before: Rules, after: Rules) -> dict[str, object]:
    """The values of `after` that differ from those of `before`, which is of the same family."""
    return {name: value for name, value in rule_values(after).items() if value != getattr(before, name)}


def spell(value: object) -> str:
    return str(value).lower()


def allowed_values(field: Field[Any]) -> str:
    if get_origin(field.type) is Literal:
        return ", ".join(get_args(field.type))
    if field.type is bool:
        return "true, false"
    number = "a whole number from 1" if int in get_args(field.type) else "a number from 0 to 1"
    return f"{number}, or none" if get_args(field.type) else number


def _concerns(name: str, rules: Rules) -> bool:
    return name in rule_values(rules) and (name != "lexicon" or rules.reads_text)


def _value(field: Field[Any], given: object) -> object:
    """The value that a rule takes from Python, YAML or the command line."""
    text = spell(given).strip()
    options = get_args(field.type)
    if get_origin(field.type) is Literal:
        if text in options:
            return text
    elif field.type is bool:
        if text in SWITCH:
            return SWITCH[text]
    elif text == "none" and options:
        return None
    elif int in options:
        if text.isdecimal() and len(text) < 10 and int(text) > 0:
            return int(text)
    else:
        try:
            if 0 <= float(text) <= 1:
                return float(text)
        except ValueError:
            pass
    raise InputError(f"The rule {field.name} cannot be {given!r}. It takes: {allowed_values(field)}.")


def _check_together(rules: Rules) -> None:
    if isinstance(rules, MapRules) and rules.iou_to is not None and rules.iou_to < rules.iou:
        raise InputError(
            f"iou_to ({rules.iou_to}) is below iou ({rules.iou}). Set iou_to=none for one threshold."
        )
    if getattr(rules, "lexicon", "none") != "none" and not rules.reads_text:
        raise InputError(
            "A lexicon corrects predicted texts, so it needs an end-to-end protocol such as iou-crw."
        )
    # Shapes that do not touch are never paired, so "at least 0" cannot be honoured.
    zero_pairs_all = [
        "tr",
        "tp",
        "threshold",
        *(["iou"] if getattr(rules, "iou_test", "") == "at-least" else []),
    ]
    for name in zero_pairs_all:
        if getattr(rules, name, None) == 0:
            raise InputError(f"With {name}=0, shapes that do not touch would match. Give a value above 0.")
