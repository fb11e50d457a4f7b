"""A job's files. Its record, `<job>.json`, is written last, and is the output that Snakemake waits for.

A record holds `files`, the digest of each file that the job wrote, or else `failed`, the reason. A bad dump
is thus a result like any other, and the leaderboard can still be built and say what happened.
"""

from pathlib import Path
from typing import Any

from harness.errors import InputError
from harness.workflow.files import file_digest, read_json

Orders = dict[str, Any]
"""All that a job needs to know, as JSON."""


def beside(record: str | Path, ending: str) -> Path:
    """Another file of the same job."""
    return Path(record).with_suffix(f".{ending}")


def failure(record: str | Path) -> str | None:
    return read_json(record).get("failed")


def require(*records: str) -> None:
    """Passes on the failure of an earlier job."""
    for record in records:
        if reason := failure(record):
            raise InputError(reason)


def is_sound(record: Path) -> bool:
    """Whether the job succeeded, and its files are still as it wrote them."""
    try:
        return all(file_digest(Path(file)) == digest for file, digest in read_json(record)["files"].items())
    except (OSError, ValueError, KeyError):
        return False
