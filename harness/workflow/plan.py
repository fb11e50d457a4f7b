"""What the Snakefile asks of a config: its folders, its jobs' inputs and orders, and their commands."""

import json
import os
import shlex
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from harness.errors import InputError
from harness.fetch.cache import cached_path
from harness.simulate import SIMULATED
from harness.workflow.config.loading import Config
from harness.workflow.digests import code_digest, data_digest
from harness.workflow.invocation import Invocation
from harness.workflow.names import safe_name
from harness.workflow.orders import Json, Orders
from harness.workflow.records import is_current
from harness.workflow.results_folder import ResultsFolder

# The Python that runs Snakemake, so that no environment need be active. -P keeps stray modules out.
_PYTHON = shlex.join([sys.executable, "-P", str(Path(__file__).with_name("__main__.py"))])
# glibc otherwise hands each large array back to the system, and a job spends a tenth of its time on page faults.
_KEEP_FREED_MEMORY = f"MALLOC_TRIM_THRESHOLD_={256 << 20} MALLOC_MMAP_THRESHOLD_={32 << 20}"
_START = f"{_KEEP_FREED_MEMORY} {_PYTHON}".replace("{", "{{").replace("}", "}}")
JOB = _START + " {params.files:q} {threads} <<< {params.orders:q}"
JOB_THAT_MAY_DIE = f'job() {{{{ {JOB} "$@"; }}}}; job || job $? {{resources.retries_left}}'
"""As one does when memory runs out."""
WILDCARDS = ("entry", "benchmark", "model", "shard")
Function = Callable[[Any], Any]
"""Of a job's wildcards."""
_CONFIGS: dict[tuple[int, str], tuple[Any, Json]] = {}
"""Those that each workflow has given its modules, by name."""


class Plan:
    def __init__(self, workflow: Any, given: dict[str, Any], ancient: Callable[[str], str]) -> None:
        self.snakemake = Invocation(workflow)
        config = self.snakemake.config(given)
        self.results = results_of(config)
        self.orders = Orders(config, self.results)
        # Snakemake reads a module again for each `use rule`.
        if _CONFIGS.setdefault((id(workflow), config.name), (workflow, given))[1] != given:
            raise InputError(f"Two modules would share {self.results.path}. Give each a `name` of its own.")
        self._ancient, self._code = ancient, code_digest()
        self._known: dict[tuple[Any, ...], Json] = {}
        self._data_digest = cache(data_digest)
        self._outdated = self.results.work / "outdated"
        if self.snakemake.plans:
            self.results.check_owner()
            self._outdated.mkdir(parents=True, exist_ok=True)
            os.utime(self._outdated)

    def guard(self, results: list[str]) -> None:
        """--delete-all-output would take these files even if they are not as we wrote them."""
        if self.snakemake.deletes:
            self.results.make_way(results)

    def orders_of(self, rule: str) -> Function:
        return lambda wildcards: json.dumps(self._orders(rule, dict(wildcards)))

    def if_outdated(self, rule: str) -> Function:
        """An input that is newer than any output if the job's record is out of date, and counts as old if not.

        It tells Snakemake of what dates cannot show: new content with an old date or deep in a folder, an edited
        result, or a failure. It needs none of Snakemake's metadata, which a copied results folder lacks.
        """
        path = str(self._outdated)
        return lambda wildcards: path if self._is_outdated(rule, dict(wildcards)) else self._ancient(path)

    def sources(self, rule: str, wildcards: Any) -> list[Any]:
        return list(self._orders(rule, dict(wildcards))["sources"].values())

    def entries(self, rule: str, wildcards: Any) -> list[str]:
        return [each["written"] for each in self.sources(rule, wildcards) if "path" not in each]

    def is_simulated(self, rule: str, wildcards: Any) -> bool:
        return any(each["written"] in SIMULATED for each in self.sources(rule, wildcards))

    def simulates(self) -> bool:
        return any(self.is_simulated(*job) for job in self._readers())

    def files(self, rule: str, wildcards: Any) -> list[str]:
        """The user's own. One that is missing, and that no rule makes, fails its own dump and no other."""
        found = []
        for each in self.sources(rule, wildcards):
            # Snakemake would take braces for a wildcard.
            if "path" in each and each["written"] not in SIMULATED and "{" not in each["path"]:
                path = Path(each["path"])
                if made := self.snakemake.output_of_a_rule(path):
                    found.append(made)
                elif path.exists():
                    found.append(self._ancient(str(path)))  # Its content counts, and not its date.
        return found

    def shards(self, wildcards: Any) -> range:
        """Empty for a dump that is scored whole. The size of one that a rule makes is not known in time."""
        model = self.orders.models[wildcards.benchmark][wildcards.model]
        dump = self.orders.score(wildcards.benchmark, wildcards.model)["sources"]["predictions"]
        if not model.shards and "path" in dump and self.snakemake.output_of_a_rule(Path(dump["path"])):
            return range(0)
        count = self.orders.shards(wildcards.benchmark, wildcards.model)
        return range(count if count > 1 else 0)

    def _orders(self, rule: str, wildcards: dict[str, str]) -> Json:
        if (job := (rule, *sorted(wildcards.items()))) not in self._known:
            self._known[job] = {"rule": rule, "code": self._code, **getattr(self.orders, rule)(**wildcards)}
        return self._known[job]

    def _readers(self) -> list[tuple[str, dict[str, str]]]:
        """The jobs that read data."""
        models, benchmarks = self.orders.models, self.orders.benchmarks
        return [
            *(("score", {"benchmark": each, "model": model}) for each in models for model in models[each]),
            *(("perturb", {"benchmark": each}) for each in benchmarks if benchmarks[each].perturb),
        ]

    def _is_outdated(self, rule: str, wildcards: dict[str, str]) -> bool:
        if not self.snakemake.plans:
            return False
        if self.snakemake.deletes and rule == "tables":
            self.results.withdraw(lambda _: True)  # Also what no job names: plots and simulated data.
        place = "/".join([rule, *(wildcards[name] for name in WILDCARDS if name in wildcards)])
        if not is_current(
            self.results.work / f"{place}.json", self._orders(rule, wildcards), self._data_digest
        ):
            return True
        # An entry that has left the cache is fetched again only if a job is about to read it.
        return (
            rule == "fetch"
            and not cached_path(wildcards["entry"]).exists()
            and any(
                wildcards["entry"] in self.entries(*job) and self._is_outdated(*job)
                for job in self._readers()
            )
        )


def results_of(config: Config) -> ResultsFolder:
    path, work = Path("results", config.name), Path(".snakemake/harness", safe_name(config.name))
    if "{" in config.name:  # Snakemake would take it for a wildcard, so it is shown a link.
        for folder in (path, work):
            folder.mkdir(parents=True, exist_ok=True)
        if not (link := work / "results").is_symlink():
            link.symlink_to(os.path.relpath(path.resolve(), work.resolve()))
        path = link
    return ResultsFolder(path, work, config.file)


def named_files(wildcards: Any, input: Any, output: Any) -> str:
    """A job's files, under the names that its rule gives them."""
    inputs = {name: [each] if isinstance(each, str) else list(each) for name, each in input.items()}
    log_file = str(Path(output.record).with_suffix(".log"))
    return json.dumps({"input": inputs, "output": dict(output.items()), "log_file": log_file})
