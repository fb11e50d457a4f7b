"""A preset with the user's changes to its rules, and the signature that names both."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import Field, dataclass, field, fields, replace
from typing import Any, Literal, get_args, get_origin

from harness.errors import InputError, did_you_mean
from harness.rules.family import Rules, Settings
from harness.rules.presets import PRESETS
from harness.version import __version__

SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Protocol:
    preset: str
    rules: Rules
    stated: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
    """The rules that the user gave a value, even the preset's own."""

    @property
    def departures(self) -> Settings:
        """The fewest settings that turn the preset into these rules."""
        return self._settings(())

    @property
    def name(self) -> str:
        """Such as `iou` or `iou:iou=0.7`; `protocol` reads it back."""
        return self._spelt(self.departures)

    def key(self, settings: Mapping[str, object]) -> str:
        """The name, keeping a rule that is stated at its preset's value where that has an effect."""
        values = rule_values(self.rules)
        kept = [name for name in self.stated if name in settings or self._moves_others({name: values[name]})]
        return self._spelt(self._settings(kept))

    def _moves_others(self, stated: Settings) -> bool:
        return bool(self.rules.implied(stated).items() & self.departures.items())

    def _settings(self, kept: Collection[str]) -> Settings:
        preset, values = PRESETS[self.preset].rules, rule_values(self.rules)
        changes = differences(preset, self.rules) | {name: values[name] for name in kept}
        unsaid = rule_values(preset) | preset.implied(changes)
        return {name: value for name, value in values.items() if name in kept or value != unsaid[name]}

    def _spelt(self, settings: Settings) -> str:
        changes = ",".join(f"{rule}={spell(value)}" for rule, value in settings.items())
        return f"{self.preset}:{changes}" if changes else self.preset

    def at_least(self, min_score: float | None) -> "Protocol":
        """With this cut-off as its own, unless it has a higher one."""
        highest = max((each for each in (min_score, self.rules.min_score) if each is not None), default=None)
        return replace(self, rules=replace(self.rules, min_score=highest))

    def signature(self, truth_digest: str, min_score: float | None, lexicon_digest: str | None) -> str:
        lexicon = f" lexicon={lexicon_digest}" if lexicon_digest else ""
        name = self._spelt({rule: value for rule, value in self.departures.items() if rule != "min_score"})
        min_score = self.at_least(min_score).rules.min_score
        return f"{name} min-score={spell(min_score)} gt={truth_digest}{lexicon} harness={__version__}"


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
    if not isinstance(base, Protocol):
        raise InputError(f'A protocol is a name, such as "coco", not a {type(base).__name__}.')
    known = {each.name: each for each in fields(base.rules)}
    for name in rules:
        if name not in known:
            raise InputError(
                f"{base.preset} has no rule {name!r}.{did_you_mean(name, known)} Its rules: {', '.join(known)}."
            )
    stated: dict[str, Any] = {name: _value(known[name], value) for name, value in rules.items()}
    implied = {name: value for name, value in base.rules.implied(stated).items() if name not in base.stated}
    changed = replace(base.rules, **(implied | stated))
    changed.check()
    return Protocol(base.preset, changed, base.stated | set(stated))


def with_settings(protocols: list[Protocol], settings: Mapping[str, object]) -> list[Protocol]:
    """Each protocol with the settings that concern it, but what its own name states wins.

    A setting that no protocol has, or that none could take, is an error.
    """
    for name, value in settings.items():
        concerned = [each for each in protocols if each.rules.heeds(name)] or protocols
        if all(name in each.stated or not each.rules.heeds(name) for each in concerned):
            protocol(concerned[0].preset, **{name: value})
    return [
        protocol(
            each,
            **{
                name: value
                for name, value in settings.items()
                if each.rules.heeds(name) and name not in each.stated
            },
        )
        for each in protocols
    ]


def keyed(protocols: list[Protocol], settings: Mapping[str, object]) -> dict[str, Protocol]:
    """`with_settings`, by the names under which results are printed: each protocol's own, before the settings."""
    return dict(
        zip((each.key(settings) for each in protocols), with_settings(protocols, settings), strict=True)
    )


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
    number = "a whole number from 1" if int in (field.type, *get_args(field.type)) else "a number from 0 to 1"
    return f"{number}, or none" if get_args(field.type) else number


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
    elif int in (field.type, *options):
        if text.isdecimal() and len(text) < 10 and int(text) > 0:
            return int(text)
    else:
        try:
            if 0 <= float(text) <= 1:
                return float(text)
        except ValueError:
            pass
    raise InputError(f"The rule {field.name} cannot be {given!r}. It takes: {allowed_values(field)}.")
