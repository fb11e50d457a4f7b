"""What each job is told: all of the config that its result depends on, and no more, as plain JSON.

There is one method for each rule of the Snakefile, which takes the rule's wildcards.
"""

from functools import cache
from pathlib import Path
from typing import Any

from harness.api.loading import with_lexicons
from harness.read.groups import is_file
from harness.read.lexicon import pair_files
from harness.read.names import PICTURES
from harness.rules.protocol import Protocol
from harness.workflow.config.loading import Benchmark, Config, Model
from harness.workflow.config.located import text_at
from harness.workflow.digests import code_digest, data_size, digest
from harness.workflow.names import safe_name, short_names
from harness.workflow.results_folder import ResultsFolder
from harness.workflow.sources import Source, beside_config, credit, entry_of, names_a_file, source

BYTES_PER_SHARD = 128 << 20
MOST_AUTOMATIC_SHARDS = 64
Json = dict[str, Any]


class Orders:
    def __init__(self, config: Config, results: ResultsFolder) -> None:
        self._config, self._results = config, results
        self.benchmarks = {safe_name(each.name): each for each in config.benchmarks}
        """By the wildcard `benchmark`."""
        self.models = {
            folder: dict(zip(short_names(map(_label, each.models)), each.models, strict=True))
            for folder, each in self.benchmarks.items()
        }
        """By the wildcards `benchmark` and `model`."""
        self._photos = {folder: _photos(each) for folder, each in self.benchmarks.items()}
        self._size = cache(data_size)

    def fetch(self, entry: str) -> Json:
        return {"entry": entry}

    def simulate(self) -> Json:
        return {"results": self._results.as_json()}

    def score(self, benchmark: str, model: str) -> Json:
        shared, own = self.benchmarks[benchmark], self.models[benchmark][model]
        protocols = [*shared.protocols, *shared.tuned, *(claim["protocol"] for claim in own.claims)]
        orders = self._reading(shared, own.options, protocols)
        orders["sources"]["predictions"] = source(own.predictions, self._results.path)
        return orders | {
            "name": own.name,
            "run": own.run,
            "min_score": shared.min_score,
            "protocols": [each.name for each in shared.protocols],
            "tuned": [each.name for each in shared.tuned],
            "audits": shared.audits,
            "claims": [{"protocol": each["protocol"].name, "stated": each["stated"]} for each in own.claims],
        }

    def split(self, benchmark: str, model: str) -> Json:
        return self.score(benchmark, model) | {"shards": self.shards(benchmark, model)}

    def match(self, benchmark: str, model: str, shard: str) -> Json:
        return {"shard": int(shard)}

    def perturb(self, benchmark: str) -> Json:
        own = self.benchmarks[benchmark]
        return self._reading(own, own.options, own.perturb) | {
            "protocols": [each.name for each in own.perturb],
            "tuned": [],
            "claims": [],
        }

    def leaderboard(self, benchmark: str) -> Json:
        models = [
            {
                "name": each.name,
                "run": each.run,
                "about": " ".join(filter(None, [each.about, credit(source(each.predictions, Path()))])),
                "claims": [claim | {"protocol": claim["protocol"].name} for claim in each.claims],
            }
            for each in self.benchmarks[benchmark].models
        ]
        own = self.benchmarks[benchmark]
        return self.experiment(benchmark) | {
            "models": models,
            "columns": own.columns,
            "baseline": own.baseline,
        }

    def experiment(self, benchmark: str) -> Json:
        own = self.benchmarks[benchmark]
        entry = entry_of(truth := source(own.truth, self._results.path))
        return {
            "results": self._results.as_json(),
            "folder": benchmark,
            "title": own.title or (entry.title if entry else own.name),
            "about": [*own.about, *([f"Ground truth: {credit(truth)}"] if credit(truth) else [])],
        }

    def tables(self) -> Json:
        return {
            "results": self._results.as_json(),
            "name": self._config.name,
            "title": self._config.title,
            "folders": list(self.benchmarks),
        }

    def plots(self) -> Json:
        return self.tables()

    def report(self) -> Json:
        return self.tables() | {"photos": self._photos}

    def size(self, benchmark: str, model: str) -> int:
        dump = source(self.models[benchmark][model].predictions, self._results.path)
        entry = entry_of(dump)
        return sum(file.size for file in entry.files) if entry else self._size(Path(dump["path"]))

    def shards(self, benchmark: str, model: str) -> int:
        shared, own = self.benchmarks[benchmark], self.models[benchmark][model]
        protocols = [*shared.protocols, *shared.tuned, *(claim["protocol"] for claim in own.claims)]
        if shared.min_score is not None and any(each.rules.rounds_scores for each in protocols):
            return 1  # A shard would lack the scores that round up to the cut-off.
        stated = own.shards
        return stated or min(1 + self.size(benchmark, model) // BYTES_PER_SHARD, MOST_AUTOMATIC_SHARDS)

    def _reading(self, benchmark: Benchmark, options: Json, protocols: list[Protocol]) -> Json:
        """Whatever is in `sources` is fetched, is an input of the job, and is watched for changes."""
        truth = benchmark.truth
        entry = entry_of(source(truth, self._results.path))
        known = {
            kind: text_at(name, truth.file, truth.line)
            for kind, name in (entry.lexicons if entry else {}).items()
        }
        lexicons = with_lexicons(known, benchmark.lexicons)
        used = sorted(
            lexicons.keys() & {key for each in protocols for key in getattr(each.rules, "lexicon_keys", ())}
        )
        files = {"truth": truth} | {kind: lexicons[kind] for kind in used}
        files |= {
            f"{kind} {role}": text_at(str(Path(each).with_name(file.name)), each.file, each.line)
            for kind, each in benchmark.lexicons.items()
            if kind in used
            for role, file in pair_files(beside_config(each)).items()
        }
        files |= {key: value for key, value in options.items() if names_a_file(key, value)}
        # Images and slices that name no file are ids and fields.
        files |= {
            f"{key} {at}": each
            for key in ("only_images", "slices")
            for at, each in enumerate(benchmark.subset.get(key, ()))
            if (each.lower().endswith((".txt", ".csv", ".tsv")) or is_file(beside_config(each)))
        }
        sources: dict[str, Source] = {key: source(each, self._results.path) for key, each in files.items()}
        return {
            "sources": sources,
            "lexicons": used,
            "subset": benchmark.subset,
            "options": ({"image_set": entry.image_set} if entry and entry.image_set else {}) | options,
            "families": code_digest(type(each.rules) for each in protocols),
        }


def _label(model: Model) -> str:
    return f"{model.name}\n{model.run}" if model.run else model.name


def _photos(benchmark: Benchmark) -> Json | None:
    if benchmark.photos is None:
        return None
    if not (folder := beside_config(benchmark.photos)).is_dir():
        raise benchmark.photos.fault(f"{folder} is not a folder. Give the folder of the photographs.")
    # No score depends on them, so their sizes and times are enough, and far quicker to get than their content.
    files = {
        str(file): file.stat()
        for file in sorted(folder.rglob("*"))
        if file.name.lower().endswith(PICTURES) and file.is_file()
    }
    return {
        "path": str(folder),
        "digest": digest([(name, s.st_size, s.st_mtime) for name, s in files.items()]),
    }
