"""A Label Studio export as tasks, and the one version of each that is read."""

from collections import defaultdict
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

import msgspec

from harness.errors import InputError
from harness.read.format import Files
from harness.read.names import PICTURES
from harness.read.parsing.json_data import decode, json_bytes
from harness.read.wording import clipped, listed

EXPECTED = "Label Studio's tasks, each with data and with annotations or predictions"


class Result(msgspec.Struct, gc=False):
    """One tag's part of a region: its figure, its labels or its text."""

    type: str = ""
    value: dict[str, Any] = {}
    id: str | int | None = None
    to_name: str | None = None
    item_index: int | None = None
    original_width: float | None = None
    original_height: float | None = None
    score: float | None = None


class Version(msgspec.Struct, gc=False):
    """An annotation or a prediction."""

    result: list[Result] = []
    was_cancelled: bool = False
    skipped: bool = False
    ground_truth: bool = False
    completed_by: Any = None
    model_version: Any = None
    score: float | None = None

    @property
    def author(self) -> str:
        who = self.completed_by.get("id") if isinstance(self.completed_by, dict) else self.completed_by
        return str(self.model_version or "" if who is None else who)

    @property
    def is_cancelled(self) -> bool:
        return self.was_cancelled or self.skipped


class Task(msgspec.Struct, gc=False):
    data: dict[str, Any]
    annotations: list[Version] = []
    completions: list[Version] = []
    """What annotations were called before version 1."""
    predictions: list[Version | int] = []


def tasks_of(files: Files) -> list[Task]:
    """An export is one list. A cloud storage gets a file for each task."""
    tasks: list[Task] = []
    for name in files.names:
        data, place = json_bytes(files.source, name), files.source.place(name)
        if not files.keys & {"annotations", "completions", "predictions"}:
            tasks += _from_json_min(decode(data, list[dict[str, Any]], place, EXPECTED), place)
        elif data.lstrip().startswith(b"["):
            tasks += decode(data, list[Task], place, EXPECTED)
        else:
            tasks.append(decode(data, Task, place, EXPECTED))
    return tasks


def picture_of(task: Task, place: str) -> str:
    """The labelling config, which the export lacks, says which of the task's data is the picture."""
    paths = {key: _path(value) for key, value in task.data.items() if isinstance(value, str)}
    pictures = {path for path in paths.values() if path.lower().endswith(PICTURES)}
    if found := paths.get("image") or paths.get("img") or (len(pictures) == 1 and pictures.pop()):
        return found
    raise InputError(
        f"{place}: a task's data ({listed(task.data)}) does not name one picture. Put its path under `image`."
    )


def one_version(versions: list[Version], picture: str, files: Files) -> Version | None:
    """Two people's boxes, or two models', are never put together."""
    if (author := files.side.author) is not None:
        versions = [each for each in versions if each.author == author]
    versions = [each for each in versions if each.ground_truth] or versions
    if all(_content(each) == _content(versions[0]) for each in versions[1:]):
        return next(iter(versions), None)
    authors = list(dict.fromkeys(each.author for each in versions))
    cure = f"Choose whose to read with {files.side.flag('author')}: {listed(authors)}."
    if len(authors) < len(versions) or "" in authors:
        cure = "Delete all but one, or set `ground_truth` to true on the one to read."
    raise InputError(f"{files.place} has {len(versions)} versions of {clipped(picture)} that differ. {cure}")


def _content(version: Version) -> list[dict[str, Any]]:
    return [result.value for result in version.result]


def _path(address: str) -> str:
    if "://" not in address and not address.startswith("/data/"):
        return address
    try:
        url = urlsplit(address)
    except ValueError:
        return address
    return parse_qs(url.query).get("d", [unquote(url.path)])[0]  # Local files are served as ?d=PATH.


def _from_json_min(records: list[dict[str, Any]], place: str) -> list[Task]:
    """JSON-MIN has a flat record for each annotation, with a list of values under each tag's name."""
    versions, data = defaultdict(list), {}
    for number, record in enumerate(records):
        key = str(record.get("id", number))
        data[key] = {name: value for name, value in record.items() if isinstance(value, str)}
        results = [
            {"value": value} | {size: value.get(size) for size in ("original_width", "original_height")}
            for values in record.values()
            if isinstance(values, list)
            for value in values
            if isinstance(value, dict)
        ]
        if results or record.get("annotation_id"):
            versions[key].append({"result": results, "completed_by": record.get("annotator")})
    tasks = [{"data": data[key], "annotations": versions[key]} for key in data]
    return decode(msgspec.json.encode(tasks), list[Task], place, EXPECTED)
