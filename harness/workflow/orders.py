"""What each job is told: all of the config that its result depends on, and no more, as plain JSON.

A method has the name of a rule and takes its wildcards. For the other rules, the wildcards say it all.
"""

from pathlib import Path
from typing import Any

from harness.config.loading import Benchmark, Config, Model
from harness.config.sources import credit, entry_of, source, sources_of
from harness.rules.protocol import Protocol
from harness.workflow.digests import code_digest, photos_digest
from harness.workflow.job import Json
from harness.workflow.names import safe_name, short_names


class Orders:
    def __init__(self, config: Config, results: Path) -> None:
        self._config, self._results = config, results
        self.benchmarks = {safe_name(each.name): each for each in config.benchmarks}
        """By the wildcard `benchmark`."""
        self.models = {
            folder: dict(zip(short_names(map(_label, each.models)), each.models, strict=True))
            for folder, each in self.benchmarks.items()
        }
        """By the wildcards `benchmark` and `model`."""

    def score(self, benchmark: str, model: str) -> Json:
        shared, own = self.benchmarks[benchmark], self.models[benchmark][model]
        orders = self._reading(shared, own.options, shared.protocols_for(own))
        orders["sources"]["predictions"] = source(own.predictions, self._results)
        return orders | {
            "name": own.name,
            "run": own.run,
            "min_score": shared.min_score,
            "protocols": [each.name for each in shared.protocols],
            "tuned": [each.name for each in shared.tuned],
            "audits": shared.audits,
            "claims": [{"protocol": each["protocol"].name, "stated": each["stated"]} for each in own.claims],
        }

    split = score

    def perturb(self, benchmark: str) -> Json:
        own = self.benchmarks[benchmark]
        names = [each.name for each in own.perturb]
        return self._reading(own, own.options, own.perturb) | {"protocols": names, "tuned": [], "claims": []}

    def leaderboard(self, benchmark: str) -> Json:
        own = self.benchmarks[benchmark]
        models = [
            {
                "name": each.name,
                "run": each.run,
                "about": " ".join(filter(None, [each.about, credit(source(each.predictions, Path()))])),
                "claims": [claim | {"protocol": claim["protocol"].name} for claim in each.claims],
            }
            for each in own.models
        ]
        return self.experiment(benchmark) | {
            "models": models,
            "columns": own.columns,
            "baseline": own.baseline,
        }

    def experiment(self, benchmark: str) -> Json:
        own = self.benchmarks[benchmark]
        entry = entry_of(truth := source(own.truth, self._results))
        return {
            "folder": benchmark,
            "title": own.title or (entry.title if entry else own.name),
            "about": [*own.about, *([f"Ground truth: {credit(truth)}"] if credit(truth) else [])],
        }

    def tables(self) -> Json:
        return {"name": self._config.name, "title": self._config.title, "folders": list(self.benchmarks)}

    plots = tables

    def report(self) -> Json:
        photos = {
            folder: each.photos and {"path": str(each.photos), "digest": photos_digest(each.photos)}
            for folder, each in self.benchmarks.items()
        }
        return self.tables() | {"photos": photos}

    def _reading(self, benchmark: Benchmark, options: dict[str, Any], protocols: list[Protocol]) -> Json:
        """Whatever is in `sources` is fetched, is an input of the job, and is watched for changes."""
        sources, lexicons = sources_of(benchmark, options, protocols, self._results)
        entry = entry_of(sources["truth"])
        return {
            "sources": sources,
            "lexicons": lexicons,
            "subset": benchmark.subset,
            "options": ({"image_set": entry.image_set} if entry and entry.image_set else {}) | options,
            "families": code_digest(type(each.rules) for each in protocols),
        }


def _label(model: Model) -> str:
    return f"{model.name}\n{model.run}" if model.run else model.name
