"""One module for each rule of the Snakefile, with `run(job)`. Each imports only what its own job needs."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from harness.errors import InputError
from harness.files import write_whole
from harness.workflow.digests import digest
from harness.workflow.records import read_json

if TYPE_CHECKING:
    from harness.workflow.results_folder import ResultsFolder


@dataclass
class Job:
    orders: dict[str, Any]
    input: dict[str, list[str]]
    output: dict[str, str]
    """Both under the names that the Snakefile gives them."""
    log_file: str
    threads: int
    data: dict[str, Any] = field(default_factory=dict)
    """The digests of what it has read."""
    _published: dict[str, str] = field(default_factory=dict)

    @property
    def results(self) -> "ResultsFolder":
        from harness.workflow.results_folder import ResultsFolder

        return ResultsFolder(*map(Path, self.orders["results"]))

    def records(self, name: str) -> list[dict[str, Any]]:
        return list(map(read_json, self.input[name]))

    def earlier(self, name: str) -> list[Any]:
        """The results of the jobs behind an input. The failure of one becomes this job's."""
        for record in (records := self.records(name)):
            if "failed" in record:
                raise InputError(record["failed"])
        return [record["result"] for record in records]

    def publish(self, contents: Mapping[Path, str | bytes]) -> None:
        self._published |= self.results.publish(contents)

    def log(self, text: str) -> None:
        with Path(self.log_file).open("a", encoding="utf-8", errors="backslashreplace") as stream:
            print(text, file=stream)

    def succeed(self, result: Any) -> None:
        self._record(result=result, data=self.data, files=self._published)
        self.log("Done.")

    def fail(self, reason: str) -> None:
        for name, path in self.output.items():  # Snakemake waits for them all.
            if name == "folder":
                Path(path).mkdir(exist_ok=True)
            else:
                Path(path).touch()
        self._record(failed=reason)
        self.log(f"Failed: {reason}")

    def _record(self, **content: Any) -> None:
        record = {"orders": digest(self.orders), **content}
        write_whole(Path(self.output["record"]), json.dumps(record, allow_nan=False))
