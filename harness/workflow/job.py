"""One job, and the record that it leaves: its `result`, or why it `failed`, with digests of all that it rests on.

A bad dump is thus a result like any other, and its leaderboard can still be built and say what happened.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from harness.errors import InputError
from harness.files import write_whole
from harness.workflow.digests import data_digests, digest, file_digest
from harness.workflow.results_folder import ResultsFolder

Json = dict[str, Any]
RETRIES, RUN = "HARNESS_RETRIES", "HARNESS_RUN"
"""The variables by which a job, even on a cluster's node, learns of --retries and tells one run from the next."""


@dataclass
class Job:
    orders: Json
    input: dict[str, list[str]]
    output: dict[str, str]
    """Both under the names that the Snakefile gives them."""
    results: ResultsFolder
    threads: int = 1
    data: Json = field(default_factory=dict)
    """The digests of what it has read."""
    _published: dict[str, str] = field(default_factory=dict)

    @property
    def log_file(self) -> Path:
        return Path(self.output["record"]).with_suffix(".log")

    def records(self, name: str) -> list[Json]:
        return list(map(read_json, self.input[name]))

    def earlier(self, name: str) -> list[Any]:
        """The results of the jobs behind an input. The failure of one becomes this job's."""
        for record in (records := self.records(name)):
            if "failed" in record:
                raise InputError(record["failed"])
        return [record["result"] for record in records]

    def publish(self, contents: Mapping[Path, str | bytes]) -> None:
        self._published |= self.results.publish(contents)

    def publish_outputs(self, **texts: str) -> None:
        self.publish({Path(self.output[name]): text for name, text in texts.items()})

    def log(self, text: str) -> None:
        with self.log_file.open("a", encoding="utf-8", errors="backslashreplace") as stream:
            print(text, file=stream)

    def succeed(self, result: Any) -> None:
        self._record(result=result, data=self.data, files=self._published)
        self.log("Done.")

    def fail(self, reason: str) -> None:
        for name, path in self.output.items():  # Snakemake waits for them all.
            (Path(path).mkdir if name == "folder" else Path(path).touch)(exist_ok=True)
        self._record(failed=reason)
        self.log(f"Failed: {reason}")

    def _record(self, **content: Any) -> None:
        record = {"orders": _orders_digest(self.orders), **content}
        write_whole(Path(self.output["record"]), json.dumps(record, allow_nan=False))


def read_json(path: str | Path) -> Any:
    return json.loads(Path(path).read_bytes())


def is_current(path: Path, orders: Json, data_digest: Callable[[Path], str | None]) -> bool:
    """Whether the job succeeded on these orders and this data, and its files are still as it wrote them."""
    try:
        record = read_json(path)
        result = record["result"] if isinstance(record["result"], dict) else {}
        return (
            not (result.get("failures") or result.get("worse"))  # Every run must tell of these.
            and record["orders"] == _orders_digest(orders)
            and all(file_digest(Path(file)) == each for file, each in record["files"].items())
            and record["data"] == data_digests(orders, data_digest)
        )
    except (OSError, ValueError, KeyError):
        return False


def _orders_digest(orders: Json) -> str:
    """Whether a fetch is due is for the cache to say, since each fetch has its benchmark scored again."""
    return digest(orders | {"entries": None})
