"""What the Snakefile asks of a config: its folders, its jobs' inputs and orders, and their commands."""

import json
import os
import shlex
import sys
from collections.abc import Callable
from dataclasses import astuple
from functools import cache
from pathlib import Path
from typing import Any

from harness.config.loading import Config
from harness.config.sources import data_size
from harness.errors import InputError
from harness.fetch.cache import cached_path
from harness.simulate import SIMULATED
from harness.workflow.digests import code_digest, data_digest
from harness.workflow.invocation import Invocation
from harness.workflow.job import Json, is_current
from harness.workflow.names import safe_name
from harness.workflow.orders import Orders
from harness.workflow.results_folder import ResultsFolder

# The Python that runs Snakemake, so that no environment need be active. -P keeps stray modules out.
_PYTHON = shlex.join([sys.executable, "-P", str(Path(__file__).with_name("__main__.py"))])
# glibc otherwise hands each large array back to the system, and a job spends a tenth of its time on page faults.
_KEEP_FREED_MEMORY = f"MALLOC_TRIM_THRESHOLD_={256 << 20} MALLOC_MMAP_THRESHOLD_={32 << 20}"
_START = f"{_KEEP_FREED_MEMORY} {_PYTHON}".replace("{", "{{").replace("}", "}}")
JOB = _START + " {params.files:q} {threads} <<< {params.orders:q}"
JOB_THAT_MAY_DIE = f'job() {{{{ {JOB} "$@" 2>&3; }}}}; exec 3>&2; job 2>>{{log:q}} || job $?'
"""As one does when memory runs out. The shell then repeats the whole command, which is for the log."""
BYTES_PER_SHARD = 128 << 20
MOST_AUTOMATIC_SHARDS = 64
_CONFIGS: dict[tuple[int, str], tuple[Any, Json]] = {}
"""Those that each workflow has given its modules, by name."""


class Plan:
    def __init__(self, workflow: Any, given: Json, ancient: Callable[[str], str]) -> None:
        self.snakemake = Invocation(workflow)
        config = self.snakemake.config(given)
        self.results = results_of(config)
        # Snakemake reads a module again for each `use rule`.
        if _CONFIGS.setdefault((id(workflow), config.name), (workflow, given))[1] != given:
            raise InputError(f"Two modules would share {self.results.path}. Give each a `name` of its own.")
        self._all = Orders(config, self.results.path)
        self.benchmarks, self.models = self._all.benchmarks, self._all.models
        self._ancient, self._outdated = ancient, self.results.work / "outdated"
        self._orders, self._digest, self._size = cache(self._orders_for), cache(data_digest), cache(data_size)
        if self.snakemake.plans:
            self.results.check_owner()
            self._outdated.mkdir(parents=True, exist_ok=True)
            os.utime(self._outdated)

    def guard(self, results: list[str]) -> None:
        """--delete-all-output would take these files even if they are not as we wrote them."""
        if self.snakemake.deletes:
            self.results.make_way(results)

    def params(self, rule: str) -> Json:
        """A job's orders, and its files under the names that its rule gives them."""

        def files(wildcards: Any, input: Any, output: Any) -> str:
            inputs = {name: [each] if isinstance(each, str) else list(each) for name, each in input.items()}
            return json.dumps([inputs, dict(output.items()), list(map(str, astuple(self.results)))])

        # Snakemake loads pandas to track any param that does not take `input`. The record tracks these.
        return {
            "orders": lambda wildcards, input: json.dumps(self._orders(rule, **wildcards)),
            "files": files,
        }

    def if_outdated(self, rule: str) -> Callable[[Any], str]:
        """An input that is newer than any output if the job's record is out of date, and counts as old if not.

        It tells Snakemake of what dates cannot show: new content with an old date or deep in a folder, an edited
        result, or a failure. It needs none of Snakemake's metadata, which a copied results folder lacks.
        """
        path = str(self._outdated)
        return lambda wildcards: path if self._is_outdated(rule, dict(wildcards)) else self._ancient(path)

    def data(self, rule: str, wildcards: Any) -> dict[str, list[str]]:
        """A file that is missing, and that no rule makes, is left out: it fails its own dump and no other."""
        inputs: dict[str, list[str]] = {"files": [], "fetched": [], "simulated": []}
        for each in self._orders(rule, **wildcards)["sources"].values():
            if each["written"] in SIMULATED:
                inputs["simulated"] = [f"{self.results.work}/simulate.json"]
            elif "path" not in each:
                # Never `ancient`: Snakemake examines no job behind one that must run, and relies on this edge.
                inputs["fetched"] = [f"{self.results.work}/fetch/{wildcards['benchmark']}.json"]
            elif "{" not in each["path"]:  # Snakemake would take braces for a wildcard.
                if made := self.snakemake.output_of_a_rule(path := Path(each["path"])):
                    inputs["files"].append(made)
                elif path.exists():
                    inputs["files"].append(self._ancient(str(path)))  # Its content counts, and not its date.
        return inputs

    def simulates(self) -> bool:
        return any(self.data(*job)["simulated"] for each in self.benchmarks for job in self._readers(each))

    def size(self, wildcards: Any) -> int:
        return self._size(**self._orders("score", **wildcards)["sources"]["predictions"])

    def shards(self, wildcards: Any) -> range:
        """Empty for a dump that is scored whole. The size of one that a rule makes is not known in time."""
        shared = self.benchmarks[wildcards["benchmark"]]
        own = self.models[wildcards["benchmark"]][wildcards["model"]]
        count = own.shards or min(1 + self.size(wildcards) // BYTES_PER_SHARD, MOST_AUTOMATIC_SHARDS)
        if count == 1 or (not own.shards and self.snakemake.output_of_a_rule(own.predictions.path)):
            return range(0)
        if shared.min_score is not None and any(
            each.rules.rounds_scores for each in shared.protocols_for(own)
        ):
            return range(0)  # A shard would lack the scores that round up to the cut-off.
        return range(count)

    def _readers(self, benchmark: str) -> list[tuple[str, dict[str, str]]]:
        jobs = [("score", {"benchmark": benchmark, "model": model}) for model in self.models[benchmark]]
        return jobs + [("perturb", {"benchmark": benchmark})] * bool(self.benchmarks[benchmark].perturb)

    def _orders_for(self, rule: str, **wildcards: str) -> Json:
        own: Json = getattr(self._all, rule, dict)(**wildcards)
        if rule == "split":
            own["shards"] = len(self.shards(wildcards))
        elif rule == "fetch":
            read = [self._orders(reader, **each)["sources"] for reader, each in self._readers(**wildcards)]
            own["entries"] = sorted({s["written"] for each in read for s in each.values() if "path" not in s})
        return {"rule": rule, "code": code_digest(), **own}

    def _is_outdated(self, rule: str, wildcards: dict[str, str]) -> bool:
        if not self.snakemake.plans:
            return False
        self.snakemake.pass_on_retries()
        if self.snakemake.deletes and rule == "tables":
            self.results.withdraw(lambda _: True)  # Also what no job names: plots and simulated data.
        steps = [wildcards[name] for name in ("benchmark", "model", "shard") if name in wildcards]
        orders = self._orders(rule, **wildcards)
        if not is_current(self.results.work / f"{'/'.join([rule, *steps])}.json", orders, self._digest):
            return True
        # What is not in the cache is fetched only if a job of the benchmark is about to run.
        is_gone = not all(cached_path(entry).exists() for entry in orders.get("entries", ()))
        return is_gone and any(self._is_outdated(*job) for job in self._readers(**wildcards))


def results_of(config: Config) -> ResultsFolder:
    path, work = Path("results", config.name), Path(".snakemake/harness", safe_name(config.name))
    if "{" in config.name:  # Snakemake would take it for a wildcard, so it is shown a link.
        for folder in (path, work):
            folder.mkdir(parents=True, exist_ok=True)
        if not (link := work / "results").is_symlink():
            link.symlink_to(os.path.relpath(path.resolve(), work.resolve()))
        path = link
    return ResultsFolder(path, work, config.file)
