"""What the Snakefile asks of a config: its folders, its jobs' inputs and orders, and their commands."""

import json
import os
import shlex
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from snakemake.io import ancient

from harness.fetch.cache import cache_folder, cached_path
from harness.simulate import SIMULATED
from harness.workflow.config.choosing import chosen_config, is_module
from harness.workflow.config.loading import Config
from harness.workflow.digests import code_digest, data_digest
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
RETRIES = "HARNESS_RETRIES"
"""How a cluster's node learns of --retries: its own Snakemake is told 0."""
WILDCARDS = ("entry", "benchmark", "model", "shard")
Function = Callable[[Any], Any]
"""Of a job's wildcards."""


class Plan:
    def __init__(self, workflow: Any, given: dict[str, Any]) -> None:
        self._workflow = workflow
        config = chosen_config(workflow, given)
        self.results = results_of(config)
        self.orders = Orders(config, self.results)
        self._common = {"code": code_digest(), "in_module": is_module(workflow)}
        self._known: dict[tuple[Any, ...], Json] = {}
        self._data_digest = cache(data_digest)
        self._outdated = self.results.work / "outdated"
        if workflow.is_main_process:
            self.results.check_owner()
            self._outdated.mkdir(parents=True, exist_ok=True)
            os.utime(self._outdated)
            make_folders_absolute()
            os.environ[RETRIES] = "0"

    @property
    def executes(self) -> bool:
        """False for --dag, --summary and the like. Known only once the Snakefile has been read."""
        return self._workflow.execution_settings is not None

    def retries_left(self, wildcards: Any, attempt: int) -> int:
        if self._workflow.is_main_process and self.executes:
            os.environ[RETRIES] = str(self._workflow.execution_settings.retries)
        return int(os.environ[RETRIES]) + 1 - attempt

    def orders_of(self, rule: str) -> Function:
        return lambda wildcards: json.dumps(self._orders(rule, dict(wildcards)))

    def if_outdated(self, rule: str) -> Function:
        """An input that is newer than any output if the job's record is out of date, and counts as old if not.

        It tells Snakemake of what dates cannot show: new content with an old date or deep in a folder, an edited
        result, or a failure. It needs none of Snakemake's metadata, which a copied results folder lacks.
        """
        path = str(self._outdated)
        return lambda wildcards: path if self._is_outdated(rule, dict(wildcards)) else ancient(path)

    def sources(self, rule: str, wildcards: Any) -> list[Any]:
        return list(self._orders(rule, dict(wildcards))["sources"].values())

    def entries(self, rule: str, wildcards: Any) -> list[str]:
        return [each["written"] for each in self.sources(rule, wildcards) if "path" not in each]

    def simulates(self) -> bool:
        return any(each["written"] in SIMULATED for job in self._readers() for each in self.sources(*job))

    def files(self, rule: str, wildcards: Any) -> list[str]:
        """The user's own. One that is missing, and that no rule makes, fails its own dump and no other."""
        found = []
        for each in self.sources(rule, wildcards):
            # Snakemake would take braces for a wildcard.
            if "path" in each and each["written"] not in SIMULATED and "{" not in each["path"]:
                path = Path(each["path"])
                if made := self._made_by_a_rule(path):
                    found.append(made)
                elif path.exists():
                    found.append(ancient(str(path)))  # Its content counts, and not its date.
        return found

    def shards(self, wildcards: Any) -> range:
        """Empty for a dump that is scored whole. The size of one that a rule makes is not known in time."""
        model = self.orders.models[wildcards.benchmark][wildcards.model]
        dump = self.orders.score(wildcards.benchmark, wildcards.model)["sources"]["predictions"]
        if not model.shards and "path" in dump and self._made_by_a_rule(Path(dump["path"])):
            return range(0)
        count = self.orders.shards(wildcards.benchmark, wildcards.model)
        return range(count if count > 1 else 0)

    def _made_by_a_rule(self, path: Path) -> str | None:
        spellings = dict.fromkeys([str(path), os.path.relpath(path), str(path.absolute())])
        return next(
            (each for each in spellings for rule in self._workflow.rules if rule.is_producer(each)), None
        )

    def _orders(self, rule: str, wildcards: dict[str, str]) -> Json:
        if (job := (rule, *sorted(wildcards.items()))) not in self._known:
            self._known[job] = {"rule": rule, **self._common, **getattr(self.orders, rule)(**wildcards)}
        return self._known[job]

    def _readers(self) -> list[tuple[str, dict[str, str]]]:
        """The jobs that read data."""
        models, benchmarks = self.orders.models, self.orders.benchmarks
        return [
            *(("score", {"benchmark": each, "model": model}) for each in models for model in models[each]),
            *(("perturb", {"benchmark": each}) for each in benchmarks if benchmarks[each].perturb),
        ]

    def _is_outdated(self, rule: str, wildcards: dict[str, str]) -> bool:
        if not self._workflow.is_main_process:
            return False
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


def make_folders_absolute() -> None:
    """They were meant from where the command was typed, and jobs may run elsewhere."""
    os.environ["HARNESS_CACHE"] = str(cache_folder())
    if (mirror := os.environ.get("HARNESS_MIRROR", "").strip()) and "://" not in mirror:
        os.environ["HARNESS_MIRROR"] = str(Path(mirror).expanduser().absolute())
