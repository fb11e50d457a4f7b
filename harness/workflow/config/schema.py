"""Every key that a config may hold, and the check of one file against them."""

import math
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any

from harness.errors import InputError, did_you_mean
from harness.read.options import ReadOptions
from harness.rules.protocol import SWITCH, Protocol, protocol
from harness.workflow.config.located import Text, text_at

FORMAT = "1"
MOST_SHARDS = 1000
Check = Callable[[Any, Text], Any]
"""From a value, and the key that it stands under, to the checked value."""


def text(value: Any, key: Text) -> Text:
    if not isinstance(value, Text) or not value.strip() or "\0" in value:
        raise key.fault(
            f"{key!r} takes some text. Put quotes round text that holds `: `, brackets or braces."
        )
    return value


def switch(value: Any, key: Text) -> bool:
    if text(value, key).lower() not in SWITCH:
        raise key.fault(f"{key} is true or false, not {value!r}.")
    return SWITCH[value.lower()]


def number(value: Any, key: Text) -> float:
    given = text(value, key)
    try:
        if math.isfinite(float(given)):
            return float(given)
    except ValueError:
        pass
    raise key.fault(f"{key} takes a number such as 0.5, not {value!r}.")


def shard_count(value: Any, key: Text) -> int:
    if number(value, key) not in range(1, MOST_SHARDS + 1):
        raise key.fault(f"{key} takes a whole number from 1 to {MOST_SHARDS:,}, not {value!r}.")
    return int(float(value))


def figure(value: Any, key: Text) -> str:
    """Kept as written, since its last digit says how precise it is."""
    number(text_at(text(value, key).removesuffix("%"), key.file, key.line), key)
    return str(value)


def version(value: Any, key: Text) -> str:
    if value != FORMAT:
        raise key.fault(f"this release reads configs of format {FORMAT}, not {value}. Upgrade harness.")
    return FORMAT


def read_option(value: Any, key: Text) -> Any:
    checked = (switch if isinstance(getattr(ReadOptions, key), bool) else text)(value, key)
    try:
        ReadOptions(**{key: checked})  # type: ignore[arg-type]
    except InputError as error:
        raise key.fault(str(error)) from None
    return checked


def one_protocol(value: Any, key: Text) -> Protocol:
    written = _spelt_out(value, key)
    try:
        return protocol(str(written))
    except InputError as error:
        raise written.fault(str(error)) from None


def _spelt_out(value: Any, key: Text) -> Text:
    """`iou:iou=0.7`, also from what YAML makes of `iou: iou=0.7` and `iou: {iou: 0.7}`."""
    if isinstance(value, dict) and len(value) == 1:
        [(name, rules)] = value.items()
        if isinstance(rules, dict):
            rules = ",".join(f"{rule}={setting}" for rule, setting in rules.items())
        return text_at(f"{name}:{rules or ''}", name.file, name.line)
    return text(value, key)


def protocols(value: Any, key: Text) -> list[Protocol]:
    items: list[Text] = []
    for item in listed(_spelt_out)(value, key):
        # Inside [ ], YAML cuts `iou:iou=0.7,dont_care=0.3` in two at the comma.
        is_rest = items and ":" in items[-1] and "=" in item and ":" not in item
        items.append(text_at(f"{items.pop()},{item}", item.file, item.line) if is_rest else item)
    if not items:
        raise key.fault(f"{key} lists no protocol. `harness protocols` lists them.")
    return [one_protocol(item, key) for item in items]


def pair(value: Any, key: Text) -> tuple[Text, str, str]:
    names = [each.name for each in protocols(value, key)]
    if len(names) != 2 or names[0] == names[1]:
        raise key.fault(f"{key} takes pairs of two different protocols, such as [[iou, cleval]].")
    return key, names[0], names[1]


def listed(check: Check) -> Check:
    """A list, for which a lone item may stand."""
    return lambda value, key: [check(item, key) for item in (value if isinstance(value, list) else [value])]


def named(check: Check) -> Check:
    """Entries under names of the user's choice. An empty one removes what `extends` brought."""

    def checked(value: Any, key: Text) -> dict[Text, Any]:
        if not isinstance(value, dict):
            raise key.fault(f"{key} takes entries of the form `name: value`, each on an indented line.")
        return {name: None if item is None else check(item, name) for name, item in value.items()}

    return checked


@dataclass(frozen=True)
class Keys:
    """A mapping with these keys and no others."""

    what: str
    checks: dict[str, Check]
    shorthand: str | None = None
    """The key that a lone piece of text stands for."""

    def __call__(self, value: Any, key: Text) -> dict[Text, Any]:
        if self.shorthand and isinstance(value, Text):
            value = {text_at(self.shorthand, key.file, key.line): value}
        if not isinstance(value, dict):
            raise key.fault(f"{self.what} takes entries of the form `key: value`. Its keys: {self._known}.")
        for name in value:
            if name not in self.checks:
                raise name.fault(f"{self.what} has no key {name!r}.{self._hint(name)}")
        return {name: None if item is None else self.checks[name](item, name) for name, item in value.items()}

    @property
    def _known(self) -> str:
        return ", ".join(self.checks)

    def _hint(self, name: str) -> str:
        if self is MODEL and name in BENCHMARK.checks:
            return " Set it on the benchmark, since only models that are scored alike can be ranked together."
        if self is CONFIG and name in BENCHMARK.checks:
            return " Put it under one of the `benchmarks`."
        return f"{did_you_mean(name.lower(), self.checks)} Its keys: {self._known}."


READING: dict[str, Check] = {field.name: read_option for field in fields(ReadOptions)}
READING_A_DUMP = {name: READING[name] for name in READING if name.startswith(("pred_", "ignore_"))}
MODEL = Keys(
    "a model", {"predictions": text, "about": text, "shards": shard_count, **READING_A_DUMP}, "predictions"
)
CLAIM = Keys(
    "a claim",
    {"model": text, "protocol": one_protocol, "stated": named(figure), "source": text, "remark": text},
)
BENCHMARK = Keys(
    "a benchmark",
    {
        "title": text,
        "about": listed(text),
        "truth": text,
        "models": named(MODEL),
        "protocols": protocols,
        "audits": listed(pair),
        "claims": listed(CLAIM),
        "perturb": protocols,
        "min_score": number,
        "lexicons": Keys("lexicons", dict.fromkeys(("strong", "weak", "generic"), text)),
        "photos": text,
        "shards": shard_count,
        **READING,
    },
)
CONFIG = Keys(
    "a config",
    {"format": version, "title": text, "extends": text, "only": listed(text), "benchmarks": named(BENCHMARK)},
)
