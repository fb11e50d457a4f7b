"""The start and the end of a run of the Snakefile: its lock, its last words and its exit status."""

import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from harness.errors import InputError
from harness.fetch.cache import cache_folder
from harness.present.terminal import printable
from harness.workflow.records import read_json
from harness.workflow.results_folder import ResultsFolder


@contextmanager
def exit_on_bad_input() -> Iterator[None]:
    try:
        yield
    except (InputError, OSError) as error:
        print(f"harness: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)


class Hooks:
    def __init__(self, results: ResultsFolder) -> None:
        self._results = results
        # Unlike Snakemake's, this lock ends with the process, so a killed run needs no --unlock.
        self._lock = FileLock(results.work / "lock")
        self._before = self._records()

    @exit_on_bad_input()
    def start(self, workflow: Any) -> None:
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise InputError(
                f"Another run is making {self._results.path} right now. Wait for it, or stop it."
            ) from None
        # Snakemake's cluster executors put these paths in a shell command, where some characters would act.
        paths = [Path.cwd(), workflow.main_snakefile, cache_folder(), *workflow.configfiles]
        for path in () if workflow.local_exec else paths:
            if found := re.search(r"""[$`"'\\]""", str(path)):
                raise InputError(
                    f"{path} holds {found[0]}, which Snakemake cannot pass to a cluster. Rename it."
                )

    def finish(self) -> None:
        """Shows the results of this run, and exits with 2 if a dump or a claim failed, or with 1 if a gate did."""
        written = [file for file, date in self._records().items() if date != self._before.get(file)]
        results = [read_json(file)["result"] for file in written]
        for each in results:
            if "summary" in each:
                print(each["summary"], flush=True)
                self._remove_shards()
        failures, worse = (
            [line for each in results for line in each.get(key, ())] for key in ("failures", "worse")
        )
        for line in (*failures, *worse):
            print(f"harness: {printable(line)}", file=sys.stderr)
        if failures or worse:
            sys.exit(2 if failures else 1)

    def abandon(self) -> None:
        results = printable(str(self._results.path))
        print(
            f"harness: the run did not finish, so {results} is not up to date. Run again to resume.",
            file=sys.stderr,
        )

    def _remove_shards(self) -> None:
        """Snakemake keeps temporary files while a checkpoint is pending, as one is after --until tables."""
        for folder in self._results.work.glob("split/*/*.shards"):
            shutil.rmtree(folder)
        for file in self._results.work.glob("match/*/*/*.ledgers"):
            file.unlink()

    def _records(self) -> dict[Path, int]:
        patterns = ("tables.json", "leaderboard/*.json", "experiment/*.json")
        files = [file for pattern in patterns for file in sorted(self._results.work.glob(pattern))]
        return {file: file.stat().st_mtime_ns for file in files}
