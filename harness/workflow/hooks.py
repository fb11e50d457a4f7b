"""The start and the end of a run of the Snakefile: its lock, its last words and its exit status."""

import atexit
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from harness.errors import InputError
from harness.present.terminal import printable
from harness.workflow.job import read_json
from harness.workflow.plan import Plan

_MODULES: dict[Path, "Hooks"] = {}


@contextmanager
def exit_on_bad_input() -> Iterator[None]:
    try:
        yield
    except (InputError, OSError) as error:
        _say(str(error))
        sys.exit(2)


class Hooks:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._work = plan, plan.results.work.absolute()
        # Unlike Snakemake's, this lock ends with the process, so a killed run needs no --unlock.
        self._lock = FileLock(self._work / "lock")
        self._report, self._told = plan.results.path.absolute() / "report.html", self._records()
        if plan.snakemake.is_module and plan.snakemake.plans:
            _MODULES[self._work] = self

    @exit_on_bad_input()
    def start(self) -> None:
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise InputError(
                f"Another run is making {self._plan.results.path} right now. Wait for it, or stop it."
            ) from None
        self._plan.snakemake.check_paths()

    def finish(self) -> None:
        if status := self.tell():
            sys.exit(status)

    def abandon(self) -> None:
        _say(f"the run did not finish, so {self._plan.results.path} is not up to date. Run again to resume.")

    def tell(self) -> int:
        """Shows the new results. Returns 2 if a dump or a claim failed, 1 if a gate did, and otherwise 0."""
        before, self._told = self._told, self._records()
        results = [read_json(file)["result"] for file, date in self._told.items() if date != before.get(file)]
        for each in results:
            if "summary" in each:
                text = each["summary"]  # Its last line names the report, which may not have been asked for.
                with suppress(BrokenPipeError):
                    print(text if self._report.exists() else text.rpartition("\n")[0], flush=True)
        failures, worse = (
            [line for each in results for line in each.get(key, ())] for key in ("failures", "worse")
        )
        for line in (*failures, *worse):
            _say(line)
        return 2 if failures else 1 if worse else 0

    def _records(self) -> dict[Path, int]:
        patterns = ("tables.json", "leaderboard/*.json", "experiment/*.json")
        return {file: file.stat().st_mtime_ns for each in patterns for file in sorted(self._work.glob(each))}


@atexit.register
def _finish_modules() -> None:
    """Snakemake runs no hook of a module, and a job that failed for one bad dump would stop all the others."""
    if status := max([hooks.tell() for hooks in _MODULES.values()], default=0):
        os._exit(status)  # Python ignores sys.exit here.


def _say(message: str) -> None:
    print(f"harness: {printable(message)}", file=sys.stderr, flush=True)
