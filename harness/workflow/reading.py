"""Reads the files that a job's orders name."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness.api.loading import Truth, truth_of
from harness.errors import InputError
from harness.fetch.cache import fetch
from harness.overlap.scene import Scene
from harness.read import ReadOptions, read_predictions, read_truth
from harness.workflow.digests import data_digest
from harness.workflow.files import read_json
from harness.workflow.orders import Orders, beside


def truth_in(orders: Orders) -> Truth:
    with _paths(orders, {"truth": orders["truth"], **orders["lexicons"]}) as (paths, options):
        truth = truth_of(
            read_truth(paths["truth"], options), {kind: paths[kind] for kind in orders["lexicons"]}
        )
        for load in truth.lexicons.values():
            load()
        return truth


def scene_in(orders: Orders) -> Scene:
    truth = truth_in(orders)
    with _paths(orders, {"dump": orders["predictions"]}) as (paths, options):
        return truth.scene(read_predictions(paths["dump"], truth.shapes, options), orders["min_score"])


@contextmanager
def _paths(orders: Orders, sources: dict[str, Orders]) -> Iterator[tuple[dict[str, Path], ReadOptions]]:
    sources = sources | orders["option_files"]
    paths = {key: _path(source, orders["fetched"]) for key, source in sources.items()}
    try:
        yield (
            paths,
            ReadOptions(**orders["options"] | {key: str(paths[key]) for key in orders["option_files"]}),
        )
    except InputError as error:
        # The message goes into the leaderboard, which should not depend on where the files are.
        message = str(error)
        for key in sorted(paths, key=lambda key: -len(str(paths[key]))):
            message = message.replace(str(paths[key]), sources[key]["written"])
        raise InputError(message) from None
    # Otherwise new content would be filed under the old content's digest.
    for key, source in sources.items():
        if "path" in source and "digest" in source and source["digest"] != data_digest(paths[key])[0]:
            raise InputError(f"{source['written']} changed during the run. Run again.")


def _path(source: Orders, fetched: list[str]) -> Path:
    if name := source.get("entry"):
        for record in fetched:
            if fault := read_json(beside(record, "faults")).get(name):
                raise InputError(fault)
        return fetch(name)  # Checks the cached copy.
    if source.get("digest") == "missing":
        raise InputError(
            f"{source['written']}: no such file, folder or catalogue name.{source['hint']} "
            "Paths start from the config's folder."
        )
    return Path(source["path"])
