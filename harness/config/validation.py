"""One file held against the schema, with a message that names the line and the cure."""

from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from harness.config.located import Text
from harness.config.schema import BENCHMARK, CONFIG, MODEL
from harness.errors import did_you_mean

BENCHMARK_KEY_MISPLACED = {
    MODEL[
        "title"
    ]: " Set it on the benchmark, since only models that are scored alike can be ranked together.",
    CONFIG["title"]: " Put it under one of the `benchmarks`.",
}


def validate(settings: Any, top: Text) -> None:
    """`top` stands for the whole config, where a fault has no key."""
    faults = [_fault(error, settings, top) for error in Draft202012Validator(CONFIG).iter_errors(settings)]
    if faults:
        key, message = min(faults, key=lambda fault: fault[0].line)
        raise key.fault(message)


def _fault(error: ValidationError, value: Any, key: Text) -> tuple[Text, str]:
    for step in error.absolute_path:
        key = next(each for each in value if each == step) if isinstance(value, dict) else key
        value = value[step]
    schema: Any = error.schema
    title, known = schema["title"], schema.get("properties")
    if not known:
        return key, f"{key} takes {title}." + (f" It has {value!r}." if isinstance(value, str) else "")
    listing = f" Its keys: {', '.join(known)}."
    if not isinstance(value, dict):
        return key, f"{title} takes entries of the form `key: value`.{listing}"
    key = next(each for each in value if each not in known)
    misplaced = key in BENCHMARK["properties"] and BENCHMARK_KEY_MISPLACED.get(title)
    return key, f"{title} has no key {key!r}.{misplaced or did_you_mean(key.lower(), known) + listing}"
