"""One run of the Snakefile, from taking the lock to saying what came of it."""

import os
import re
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from filelock import FileLock, Timeout

from harness.errors import InputError
from harness.fetch.cache import cache_folder
from harness.present.terminal import printable
from harness.workflow.chatter import Chatter
from harness.workflow.config.loading import find_config, load_config
from harness.workflow.files import read_json, remove_others, safe_name, write_json
from harness.workflow.orders import beside, is_sound
from harness.workflow.plan import Job, Plan
from harness.workflow.shipped import CONFIG_VARIABLE

WORK = ".snakemake/harness/{run}/"
# The Python that runs Snakemake, so that no environment need be active. -P keeps stray modules out.
_PYTHON = shlex.join([sys.executable, "-P", str(Path(__file__).with_name("__main__.py"))])
_RUN = _PYTHON.replace("{", "{{").replace("}", "}}") + " {output:q} {threads}"
JOB = f"{_RUN} || {_RUN} $?"
"""Every rule's command. Its second half records a job that died, as one does when memory runs out."""
# glibc otherwise hands each large array back to the system, and a job spends a tenth of its time on page faults.
KEEP_FREED_MEMORY = {"MALLOC_TRIM_THRESHOLD_": str(256 << 20), "MALLOC_MMAP_THRESHOLD_": str(32 << 20)}
ONE_CONFIG = "Give one config file and no --config. To change a config, write one that `extends` it."
TEMPORARY = ("fetch", "split", "match")


def inputs(rule: str) -> Callable[[Any], list[str]]:
    """Looks a job's inputs up in its orders, so that a cluster's nodes need not plan the run again."""
    return lambda wildcards: _orders(rule, wildcards)["needs"]


def size(rule: str) -> Callable[[Any], int]:
    return lambda wildcards: _orders(rule, wildcards)["size"]


def _orders(rule: str, wildcards: Any) -> Any:
    return read_json(f"{WORK}{rule}/{{job}}.orders".format(**wildcards))


class Session:
    def __init__(self) -> None:
        self.targets: list[str] = []

    @staticmethod
    def open(workflow: Any) -> "Session":
        session = Session()
        if workflow.is_main_process:
            try:
                session._begin(workflow)
            except (InputError, OSError) as error:
                _fail([str(error)])
        return session

    def _begin(self, workflow: Any) -> None:
        make_folders_absolute()
        for name, value in KEEP_FREED_MEMORY.items():
            os.environ.setdefault(name, value)
        config = load_config(_config_file(workflow))
        work, results = Path(WORK.format(run=safe_name(config.name))), Path("results", config.name)
        if config.name.startswith("."):
            raise InputError(
                f"The results are named after the config, so rename {config.name!r} without its dot."
            )
        work.mkdir(parents=True, exist_ok=True)
        self._lock = FileLock(work / "lock")
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise InputError(f"Another run is making {results} right now. Wait for it, or stop it.") from None
        self._plan = Plan(config, work, results)
        self._discard_unsound()
        self._write_orders()
        self._chatter = Chatter(workflow, f"The results are in {printable(str(results))}.")
        self.targets = [self._plan.report]

    def _discard_unsound(self) -> None:
        """A job that failed, or whose files were changed or lost, runs again, and so do those after it."""
        discarded: set[str] = set()
        for record, job in self._plan.jobs.items():
            if discarded.intersection(job.needs) or (Path(record).exists() and not is_sound(Path(record))):
                discarded.add(record)
                Path(record).unlink(missing_ok=True)

    def _write_orders(self) -> None:
        """One fetch job gets what the jobs still to run will read, and only those wait for it."""
        jobs, wanted = self._plan.jobs, {self._plan.report}
        pending: set[str] = set()
        for record in reversed(jobs):
            if record in wanted:
                is_done = Path(record).exists()
                pending.update(() if is_done else [record])
                wanted.update(
                    each for each in jobs[record].needs if not (is_done and jobs[each].rule in TEMPORARY)
                )
        fetch = (self._plan.work / "fetch" / "all.json").as_posix()
        Path(fetch).unlink(missing_ok=True)
        entries = dict.fromkeys(name for record in jobs if record in pending for name in jobs[record].entries)
        for record, job in {fetch: Job("fetch", {"entries": list(entries)}, [], []), **jobs}.items():
            fetched = [fetch] if job.entries and record in pending else []
            extra = {
                "needs": [*job.needs, *fetched],
                "fetched": fetched,
                "size": job.size,
                "cache": str(cache_folder()),
            }
            write_json(beside(record, "orders"), job.orders | extra)

    def check_executor(self, workflow: Any) -> None:
        """Snakemake's cluster executors put these paths in a shell command, where some characters would act."""
        paths = [Path.cwd(), workflow.main_snakefile, *workflow.config_settings.configfiles]
        for path in () if workflow.local_exec else paths:
            if found := re.search(r"""[$`"'\\]""", str(path)):
                self._chatter.close()
                _fail([f"{path} holds {found[0]}, which Snakemake cannot pass to a cluster. Rename it."])

    def finish(self) -> None:
        """Shows the results, clears away what older configs left, and exits with 2 if a dump failed."""
        self._chatter.close()
        plan = self._plan
        if not Path(plan.tables).exists():  # Snakemake was asked for only a part.
            return
        outcome = read_json(beside(plan.tables, "outcome"))
        kept = {Path(record).stem for record, job in plan.jobs.items() if job.rule not in TEMPORARY}
        remove_others(plan.work, ["*/*"], (f for f in plan.work.glob("*/*") if f.name.split(".")[0] in kept))
        remove_others(plan.results, ["**/.*.partial"], [])
        print(outcome["summary"], flush=True)
        if outcome["failures"]:
            beside(
                plan.tables, "outcome"
            ).unlink()  # Makes the job unsound, so the next run says all this again.
            _fail(outcome["failures"])

    def abandon(self) -> None:
        self._chatter.close()
        results = printable(str(self._plan.results))
        print(
            f"harness: the run did not finish, so {results} is not up to date. Run again to resume.",
            file=sys.stderr,
        )


def _config_file(workflow: Any) -> Path:
    given = [str(file) for file in workflow.config_settings.configfiles]
    given += filter(None, [os.environ.get(CONFIG_VARIABLE)])
    if len(given) > 1 or workflow.config_settings.config:
        raise InputError(ONE_CONFIG)
    return find_config(given[0] if given else "demo", Path())


def make_folders_absolute() -> None:
    """They were meant from where the command was typed, and jobs may run elsewhere."""
    for variable in ("HARNESS_MIRROR", "HARNESS_CACHE"):
        if (value := os.environ.get(variable, "").strip()) and "://" not in value:
            os.environ[variable] = str(Path(value).expanduser().absolute())


def _fail(messages: list[str]) -> NoReturn:
    for message in messages:
        print(f"harness: {printable(message)}", file=sys.stderr)
    sys.exit(2)
