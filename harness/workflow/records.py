"""Each job's record: its `result`, or why it `failed`, with digests of its `orders`, `data` and `files`.

A bad dump is thus a result like any other, and its leaderboard can still be built and say what happened.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from harness.workflow.digests import data_digest, digest, file_digest


def read_json(path: str | Path) -> Any:
    return json.loads(Path(path).read_bytes())


def data_digests(orders: dict[str, Any], of: Callable[[Path], str | None] = data_digest) -> dict[str, Any]:
    """By source. The catalogue's entries need none, since their checksums are part of the code."""
    paths = {key: Path(each["path"]) for key, each in orders.get("sources", {}).items() if "path" in each}
    return {key: list(map(of, [path, *_behind(key, path, orders)])) for key, path in paths.items()}


def _behind(key: str, path: Path, orders: dict[str, Any]) -> list[Path]:
    """What else is read for a source, such as the folders that a data.yaml names."""
    from harness.read import ReadOptions, files_behind  # Here, since jobs that read no data need no NumPy.

    return files_behind(path, ReadOptions(**orders["options"]) if key == "truth" else ReadOptions())


def is_current(path: Path, orders: dict[str, Any], of: Callable[[Path], str | None]) -> bool:
    """Whether the job succeeded on these orders and this data, and its files are still as it wrote them."""
    try:
        record = read_json(path)
        return (
            "failed" not in record
            and not _has_bad_news(record["result"])
            and record["orders"] == digest(orders)
            and all(file_digest(Path(file)) == each for file, each in record["files"].items())
            and record["data"] == data_digests(orders, of)
        )
    except (OSError, ValueError, KeyError):
        return False


def _has_bad_news(result: Any) -> bool:
    """A claim that cannot be checked, or a failed gate: every run must say so, and not only the first."""
    return isinstance(result, dict) and bool(result.get("failures") or result.get("worse"))
