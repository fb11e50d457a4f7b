"""From a config to its jobs, each named by a digest of everything that its result depends on."""

from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from harness.read.names import PICTURES
from harness.rules.presets import PRESETS, USUAL
from harness.rules.protocol import Protocol, protocol
from harness.workflow.config.loading import Benchmark, Config, Model
from harness.workflow.config.located import text_at
from harness.workflow.digests import code_digest, digest
from harness.workflow.files import safe_name, slug
from harness.workflow.orders import Orders
from harness.workflow.sources import Source, beside_config, names_a_file, source

BYTES_PER_SHARD = 128 << 20
MOST_AUTOMATIC_SHARDS = 64
SCORING_LIBRARIES = ("numpy", "shapely", "rapidfuzz")
ANY_USUAL = [protocol(name) for names in USUAL.values() for name in names]
# What each job loads by name, which following its imports would not find.
ALSO_RUNS = {
    "split": ["read/formats/*.py"],
    "score": ["read/formats/*.py"],
    "perturb": ["read/formats/*.py"],
    "plots": ["present/plots/*.*"],
    "report": ["present/report/templates/**/*", "present/report/styles/**/*", "present/report/scripts/**/*"],
}


@dataclass(frozen=True)
class Job:
    rule: str
    orders: Orders
    needs: list[str]
    """The records of the jobs that come first."""
    entries: list[str]
    """The catalogue entries that it reads."""
    size: int = 0
    """The bytes that it reads."""


class Plan:
    def __init__(self, config: Config, work: Path, results: Path) -> None:
        self.work, self.results = work, results
        self.jobs: dict[str, Job] = {}
        """By record, each after those that it needs."""
        self._libraries = {name: version(name) for name in SCORING_LIBRARIES}
        benchmarks = [self._benchmark(each) for each in config.benchmarks]
        scores = [model["record"] for each in benchmarks for model in each["models"]]
        experiments = [each["experiment"] for each in benchmarks if each["experiment"]]
        shared = {"title": config.title, "results": str(results), "benchmarks": benchmarks}
        self.tables = self._add("tables", shared, [*scores, *experiments])
        shared = shared | {"tables": self.tables}
        plots = self._add("plots", shared, [self.tables])
        photos = {safe_name(each.name): _photos(each) for each in config.benchmarks}
        self.report = self._add("report", shared | {"plots": plots, "photos": photos}, [plots])

    def _add(
        self,
        rule: str,
        orders: Orders,
        needs: Iterable[str] = (),
        protocols: Iterable[Protocol] = (),
        reads: Iterable[Source] = (),
        label: str = "all",
    ) -> str:
        """Returns the job's record. The label is only there to make a log easy to read."""
        reads = list(reads)
        needs = list(dict.fromkeys(needs))
        if any(each.simulated for each in reads):
            needs.append(self._add("simulate", {"results": str(self.results)}))
        used, never_run = _matchers(list(protocols))
        code = code_digest(f"workflow/jobs/{rule}.py", *ALSO_RUNS.get(rule, ()), *used, never_run=never_run)
        name = f"{slug(label)}-{digest([orders, needs, code, self._libraries])}".lstrip("-")
        record = (self.work / rule / f"{name}.json").as_posix()
        entries = [each.entry.name for each in reads if each.entry]
        self.jobs[record] = Job(rule, orders, needs, entries, sum(each.size for each in reads))
        return record

    def _benchmark(self, benchmark: Benchmark) -> Orders:
        truth = source(benchmark.truth, self.results)
        about = [*benchmark.about, *([f"Ground truth: {truth.about}"] if truth.about else [])]
        experiment = None
        if benchmark.perturb:
            orders, reads = self._reading(benchmark, truth, benchmark.options, benchmark.perturb)
            orders["protocols"] = [each.name for each in benchmark.perturb]
            experiment = self._add("perturb", orders, [], benchmark.perturb, reads, benchmark.name)
        return {
            "folder": safe_name(benchmark.name),
            "title": benchmark.title or (truth.entry.title if truth.entry else benchmark.name),
            "about": about,
            "models": [self._model(benchmark, truth, model) for model in benchmark.models],
            "experiment": experiment,
        }

    def _model(self, benchmark: Benchmark, truth: Source, model: Model) -> Orders:
        dump = source(model.predictions, self.results)
        protocols = [*(benchmark.protocols or ANY_USUAL), *(claim["protocol"] for claim in model.claims)]
        orders, reads = self._reading(benchmark, truth, model.options, protocols)
        reads.append(dump)
        orders |= {
            "predictions": dump.orders,
            "min_score": benchmark.min_score,
            "protocols": [each.name for each in benchmark.protocols],
            "claims": [
                {"protocol": each["protocol"].name, "stated": each["stated"]} for each in model.claims
            ],
        }
        needs, label = [], f"{benchmark.name} {model.name}"
        count = model.shards or min(1 + dump.size // BYTES_PER_SHARD, MOST_AUTOMATIC_SHARDS)
        if count > 1:
            split = self._add("split", orders | {"count": count}, [], [], reads, label)
            parts = [
                self._add("match", {"split": split, "shard": n}, [split], protocols, [], label)
                for n in range(count)
            ]
            orders |= {"split": split, "parts": parts}
            needs, reads = [split, *parts], []
        orders |= {"name": model.name, "audits": benchmark.audits}
        return {
            "name": model.name,
            "about": " ".join(filter(None, [model.about, dump.about])),
            "record": self._add("score", orders, needs, protocols, reads, label),
            "claims": [each | {"protocol": each["protocol"].name} for each in model.claims],
        }

    def _reading(
        self, benchmark: Benchmark, truth: Source, options: dict[str, Any], protocols: list[Protocol]
    ) -> tuple[Orders, list[Source]]:
        """The orders for reading the ground truth, with the lexicons that the protocols use and no others."""
        written, known = benchmark.truth, truth.entry.lexicons if truth.entry else {}
        given = {kind: text_at(name, written.file, written.line) for kind, name in known.items()}
        used = {getattr(each.rules, "lexicon", None) for each in protocols}
        lexicons = {
            kind: source(each, self.results)
            for kind, each in (given | benchmark.lexicons).items()
            if kind in used
        }
        files = {
            key: source(value, self.results) for key, value in options.items() if names_a_file(key, value)
        }
        if truth.entry and truth.entry.image_set:
            options = {"image_set": truth.entry.image_set} | options
        orders = {
            "truth": truth.orders,
            "options": dict(sorted(options.items())),
            "option_files": {key: files[key].orders for key in sorted(files)},
            "lexicons": {kind: lexicons[kind].orders for kind in sorted(lexicons)},
        }
        return orders, [truth, *lexicons.values(), *files.values()]


def _matchers(protocols: list[Protocol]) -> tuple[tuple[str, ...], ...]:
    """The modules that match under these protocols, and those for other kinds of data, which cannot run."""
    kinds = {each.rules.kind for each in protocols}
    # The notice on a text score near zero quotes iou and cleval.
    used = {each.rules.family for each in protocols} | ({"iou", "cleval"} if "text" in kinds else set())
    foreign = {each.rules.family for each in PRESETS.values() if kinds and each.rules.kind not in kinds}
    return tuple(
        tuple(f"families/{family}/match.py" for family in sorted(families)) for families in (used, foreign)
    )


def _photos(benchmark: Benchmark) -> Orders | None:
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
