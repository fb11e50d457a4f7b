"""Every key that a config may hold, as a JSON Schema. Run as a module, it prints configs/schema.json.

A config is read as text, so numbers and switches may be text too. Messages quote `title` as what a key takes.
"""

import json
from dataclasses import fields
from typing import Any

from harness.api.loading import LEXICON_KINDS
from harness.read import ReadOptions
from harness.rules.protocol import SWITCH

Schema = dict[str, Any]
FORMAT = 1
DECIMAL = r"^\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*"


def kind(title: str, *types: str, **keywords: Any) -> Schema:
    return {"title": title, "type": list(types), **keywords}


def optional(schema: Schema) -> Schema:
    """An empty value removes what `extends` brought."""
    if "else" in schema:
        return schema | {"else": optional(schema["else"])}
    return schema | {"type": [*schema["type"], "null"]}


def listed(item: Schema, **keywords: Any) -> Schema:
    """A list, for which a lone item may stand."""
    return {"if": {"type": "array"}, "then": {"items": item, **keywords}, "else": item}


def named(entry: Schema) -> Schema:
    return kind(
        "entries of the form `name: value`, each on an indented line",
        "object",
        additionalProperties=optional(entry),
    )


def keys(what: str, properties: dict[str, Schema], *other_types: str) -> Schema:
    properties = {name: optional(each) for name, each in properties.items()}
    return kind(what, "object", *other_types, properties=properties, additionalProperties=False)


TEXT = kind(
    "some text. Put quotes round text that holds `: `, brackets or braces",
    "string",
    "number",
    pattern=r"^\s*[^\s\x00][^\x00]*$",
)
NUMBER = kind("a number such as 0.5", "number", "string", pattern=f"{DECIMAL}$")
FIGURE = kind("a number such as 82.3", "number", "string", pattern=f"{DECIMAL}%?$")
ANY_CASE = "|".join("".join(f"[{letter}{letter.upper()}]" for letter in word) for word in SWITCH)
TRUE_OR_FALSE = kind("true or false", "boolean", "string", pattern=f"^({ANY_CASE})$")
SHARDS = kind(
    "a whole number from 1 to 1,000",
    "integer",
    "string",
    minimum=1,
    maximum=1000,
    pattern=r"^\+?0*([1-9]\d{0,2}|1000)(\.0*)?$",
)
# YAML takes `iou: iou=0.7` and `iou: {iou: 0.7}` for mappings.
PROTOCOL = kind(
    "a preset or a variant, such as iou:iou=0.7", "string", "object", minProperties=1, maxProperties=1
)
PROTOCOLS = listed(
    PROTOCOL, minItems=1, title="a list, and lists no protocol. `harness protocols` lists them"
)
PAIR = kind("pairs of two different protocols, such as [[iou, cleval]]", "array", items=PROTOCOL)

READING = {
    each.name: TRUE_OR_FALSE if isinstance(each.default, bool) else TEXT for each in fields(ReadOptions)
}
READING_A_DUMP = {name: each for name, each in READING.items() if name.startswith(("pred_", "ignore_"))}
MODEL = keys(
    "a model",
    {
        "predictions": listed(TEXT, minItems=1, title="a dump, or a list of the model's runs"),
        "about": TEXT,
        "shards": SHARDS,
        **READING_A_DUMP,
    },
    "string",
    "array",
)
MODEL |= {"pattern": TEXT["pattern"], "items": TEXT}
CLAIM = keys(
    "a claim",
    {
        "model": TEXT,
        "protocol": PROTOCOL,
        "stated": named(FIGURE),
        "source": TEXT,
        "remark": TEXT,
        "min_score": NUMBER,
        "tuned": TRUE_OR_FALSE,
    },
)
BENCHMARK = keys(
    "a benchmark",
    {
        "title": TEXT,
        "about": listed(TEXT),
        "truth": TEXT,
        "models": named(MODEL),
        "protocols": PROTOCOLS,
        "tuned": PROTOCOLS,
        "audits": listed(PAIR),
        "claims": listed(CLAIM),
        "perturb": PROTOCOLS,
        "min_score": NUMBER,
        "lexicons": keys("lexicons", dict.fromkeys(LEXICON_KINDS, TEXT)),
        "only_classes": listed(TEXT),
        "only_images": listed(TEXT),
        "slices": listed(TEXT),
        "columns": listed(TEXT),
        "fail_if_worse": TEXT,
        "photos": TEXT,
        "shards": SHARDS,
        **READING,
    },
)
CONFIG = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | keys(
    "a config",
    {
        "format": kind(
            f"{FORMAT} in this release. Upgrade harness to read another",
            "integer",
            "string",
            enum=[FORMAT, str(FORMAT), None],
        ),
        "name": kind(
            "the name of one folder, with no slash and no dot in front",
            "string",
            "number",
            pattern=r"^[^./\\\s\x00][^/\\\x00]*$",
        ),
        "title": TEXT,
        "extends": TEXT,
        "only": listed(TEXT),
        "benchmarks": named(BENCHMARK),
    },
)

if __name__ == "__main__":
    print(json.dumps(CONFIG, indent=1))
