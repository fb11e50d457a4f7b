"""A config with what it extends, as benchmarks whose parts fit together."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from harness.compare.columns import figure_names
from harness.config.located import Text, as_text, read_yaml, text_at
from harness.config.schema import PAIR
from harness.config.validation import validate
from harness.config.values import as_list, protocols, read_options, spelt_out
from harness.errors import InputError, did_you_mean
from harness.read.subsets import Subset
from harness.rules.protocol import SWITCH, Protocol
from harness.shipped import built_in_configs

NAMED = ("benchmarks", "models")
"""The keys under which the user chooses the names."""
LISTS = ("protocols", "tuned", "perturb", "claims")
"""The keys under which a lone mapping stands for a list of one."""
UNNAMED = "harness"


@dataclass(frozen=True)
class Model:
    name: str
    run: str
    """Empty unless the model has several, each of which is a `Model`."""
    predictions: Text
    about: str | None
    options: dict[str, Any]
    """The benchmark's reading options, with the model's own on top."""
    shards: int
    """0 to go by the dump's size."""
    claims: list[dict[str, Any]]


@dataclass(frozen=True)
class Benchmark:
    name: str
    title: str | None
    about: list[str]
    truth: Text
    options: dict[str, Any]
    models: list[Model]
    protocols: list[Protocol]
    """Empty for the usual ones."""
    tuned: list[Protocol]
    """Further columns, whose cut-off was chosen on the test set: their own, or else each model's best."""
    audits: list[tuple[str, str]]
    perturb: list[Protocol]
    min_score: float | None
    lexicons: dict[str, Text]
    photos: Path | None
    subset: dict[str, list[Text]]
    """By the fields of `Subset`."""
    columns: list[str]
    baseline: str | None
    """The model than which no other may be worse."""

    def protocols_for(self, model: Model) -> list[Protocol]:
        return [*self.protocols, *self.tuned, *(claim["protocol"] for claim in model.claims)]


@dataclass(frozen=True)
class Config:
    file: Path
    """The YAML file, or the Snakefile that holds the config."""
    name: str
    title: str
    benchmarks: list[Benchmark]


def find_config(given: str, folder: Path) -> Path:
    """A file in the folder, or else the built-in config of that name."""
    file = folder / os.path.expanduser(given)  # noqa: PTH111 (Path raises on an unknown ~name)
    if file.is_file():
        return file.absolute()
    if given not in (built_in := built_in_configs()):
        raise InputError(
            f"There is no config {given!r}.{did_you_mean(given, built_in)} "
            f"Give a YAML file, or one of: {', '.join(built_in)}."
        )
    return built_in[given]


def load_config(file: Path) -> Config:
    return _config(read_yaml(file), text_at("config", file, 1), file.stem)


def config_from(values: Mapping[str, Any], snakefile: Path) -> Config:
    """Its paths start from the working folder, as those of the Snakefile's own rules do."""
    place = Path(snakefile.name)
    return replace(_config(as_text(values, place), text_at("config", place, 0), UNNAMED), file=snakefile)


def _config(own: Any, top: Text, default_name: str) -> Config:
    file, settings = top.file, _with_ancestors(own, top, [])
    benchmarks = settings.get("benchmarks", {})
    for name in (only := as_list(settings.get("only", list(benchmarks)))):
        if name not in benchmarks:
            raise name.fault(f"there is no benchmark {name!r}. There are: {', '.join(benchmarks)}.")
    chosen = [_benchmark(name, each, file) for name, each in benchmarks.items() if name in only]
    if not chosen:
        raise InputError(
            f"{file} has no `benchmarks`. Give one a `truth` and `models`, or write `extends: public`."
        )
    # Not inherited: a config would take over the results of the one that it extends.
    if (name := own.get("name") or default_name).startswith("."):
        raise InputError(f"The results would be in a hidden folder, {name}. Give {file} a `name`.")
    return Config(file, name, settings.get("title", name), chosen)


def _with_ancestors(own: Any, top: Text, heirs: list[Path]) -> dict[str, Any]:
    file, own = top.file, own or {}
    validate(own, top)
    if not (parent := own.get("extends")):
        return _merged({}, own)
    try:
        parent_file = find_config(parent, file.parent)
    except InputError as error:
        raise parent.fault(str(error)) from None
    if parent_file.resolve() in (heirs := [*heirs, file.resolve()]):
        raise parent.fault(f"{parent} leads back to this file. A config cannot extend itself.")
    return _merged(_with_ancestors(read_yaml(parent_file), text_at(top, parent_file, 1), heirs), own)


def _merged(base: dict[str, Any], changes: dict[Any, Any], within: str = "") -> dict[str, Any]:
    """Mappings merge, claims add up, an empty value removes, and anything else replaces."""
    merged = dict(base)
    for key, value in changes.items():
        if within == "models" and isinstance(value, Text | list):
            value = {"predictions": value}
        elif within not in NAMED and key in LISTS and value is not None:
            value = as_list(value)
        if value is None:
            if key not in base and within in NAMED:
                raise key.fault(f"{key!r} is empty, and there is nothing of that name to remove. Fill it in.")
            merged.pop(key, None)
        elif isinstance(value, dict):
            merged[key] = _merged(base.get(key, {}), value, "" if within in NAMED else key)
        else:
            merged[key] = [*base.get(key, []), *value] if key == "claims" else value
    return merged


def _benchmark(name: Text, settings: dict[str, Any], file: Path) -> Benchmark:
    if "truth" not in settings:
        raise name.fault(f"the benchmark {name!r} has no `truth`. Give one, or check the benchmark's name.")
    models = settings.get("models", {})
    if not models and "perturb" not in settings:
        raise name.fault(f"the benchmark {name!r} has no `models`. Add lines of the form `name: path`.")
    columns = protocols(settings.get("protocols"))
    audits = []
    for written in settings.get("audits", []):
        place = spelt_out(written[0]) if written else name
        if len(pair := [each.name for each in protocols(written)]) != 2:
            raise place.fault(f"audits takes {PAIR['title']}.")
        if {each.name for each in columns} >= set(pair):
            audits.append((pair[0], pair[1]))
        elif place.file == file:  # An inherited audit goes when its protocol does.
            raise place.fault(f"to audit {pair[0]} against {pair[1]}, list both under `protocols`.")
    claims = [_claim(claim, name, models, file) for claim in settings.get("claims", [])]
    tuned, shared = protocols(settings.get("tuned")), settings.get("min_score")
    for each in [*columns, *tuned, *(claim["protocol"] for claim in claims)]:
        if shared and each.rules.min_score is not None and each.rules.min_score < float(shared):
            raise shared.fault(
                f"this cut-off drops what {each.name} would keep. Give the cut-off to the columns that need it."
            )
    if (baseline := settings.get("fail_if_worse")) and (baseline not in models or len(models) < 2):
        raise baseline.fault(
            f"fail_if_worse takes the baseline, one of two or more models. There are: {', '.join(models)}."
        )
    if (photos := settings.get("photos")) and not photos.path.is_dir():
        raise photos.fault(f"{photos.path} is not a folder. Give the folder of the photographs.")
    return Benchmark(
        name=name,
        title=settings.get("title"),
        about=as_list(settings.get("about")),
        truth=settings["truth"],
        options=read_options(settings),
        models=[run for model, each in models.items() for run in _runs(model, each, settings, claims)],
        protocols=columns,
        tuned=tuned,
        audits=audits,
        perturb=protocols(settings.get("perturb")),
        min_score=float(settings["min_score"]) if "min_score" in settings else None,
        lexicons=settings.get("lexicons", {}),
        photos=photos and photos.path,
        subset={key.name: as_list(settings[key.name]) for key in fields(Subset) if key.name in settings},
        columns=figure_names(",".join(as_list(settings.get("columns")))),
        baseline=baseline,
    )


def _runs(
    name: Text, own: dict[str, Any], shared: dict[str, Any], claims: list[dict[str, Any]]
) -> list[Model]:
    if not (dumps := as_list(own.get("predictions"))):
        raise name.fault(
            f"the model {name!r} has no `predictions`. Give a file, a folder or a catalogue name."
        )
    claims = [claim for claim in claims if claim["model"] == name]
    if len(set(dumps)) < len(dumps):
        raise name.fault(f"the model {name!r} has one dump twice. Give each of its runs once.")
    if claims and len(dumps) > 1:
        raise claims[0]["model"].fault(f"a claim is of one dump, and {name!r} has several runs.")
    return [
        Model(
            name=name,
            run=dump if len(dumps) > 1 else "",
            predictions=dump,
            about=own.get("about"),
            options=read_options(shared | own),
            shards=int(float((shared | own).get("shards", 0))),
            claims=claims,
        )
        for dump in dumps
    ]


def _claim(claim: dict[str, Any], benchmark: Text, models: dict[str, Any], file: Path) -> dict[str, Any]:
    place: Any = next(iter(claim), benchmark)
    for key in ("model", "protocol", "stated", "source"):
        if not claim.get(key) or (key == "stated" and None in claim[key].values()):
            raise place.fault(
                f"a claim needs `{key}`, as in {{model: M, protocol: iou, stated: {{hmean: 82.3}}, source: S}}."
            )
    if claim["model"] not in models and place.file == file:  # An inherited claim goes when its model does.
        raise claim["model"].fault(
            f"{benchmark} has no model {claim['model']!r}. It has: {', '.join(models)}."
        )
    written = spelt_out(claim["protocol"])
    if cutoff := claim.get("min_score"):
        written = text_at(
            f"{written}{',' if ':' in written else ':'}min_score={cutoff}", cutoff.file, cutoff.line
        )
    return claim | {"protocol": protocols(written)[0], "tuned": SWITCH[(claim.get("tuned") or "no").lower()]}
