"""Reads the files that a job's orders name."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from harness.api.loading import Truth, truth_of, with_task
from harness.errors import InputError, did_you_mean
from harness.fetch.cache import fetch
from harness.fetch.catalogue import catalogue
from harness.overlap.scene import Scene
from harness.read import ReadOptions, read_predictions, read_truth
from harness.read.subsets import Subset
from harness.rules.protocol import protocol
from harness.simulate import SIMULATED
from harness.workflow.digests import data_digests
from harness.workflow.job import Job

Paths = dict[str, Path]


def truth_in(job: Job) -> Truth:
    with sources(job) as (paths, options):
        return _truth(job, paths, options)


def scene_in(job: Job) -> Scene:
    with sources(job) as (paths, options):
        truth = _truth(job, paths, options)
        predictions = read_predictions(paths["predictions"], truth.shapes, options)
        return truth.scene(predictions, job.orders["min_score"])


@contextmanager
def sources(job: Job) -> Iterator[tuple[Paths, ReadOptions]]:
    """Lends the path of each source in the orders, and notes their digests."""
    unfetched = {name: why for each in job.earlier("fetched") for name, why in each["failures"].items()}
    given = job.orders["sources"]
    paths = {key: _path(each, unfetched) for key, each in given.items()}
    job.data = data_digests(job.orders)
    options: dict[str, Any] = {
        key: str(paths[key]) if key in paths else each for key, each in job.orders["options"].items()
    }
    named = [*job.orders["protocols"], *job.orders["tuned"]]
    named += [each["protocol"] for each in job.orders["claims"] if named]
    try:
        yield paths, with_task(ReadOptions(**options), map(protocol, named))
    except InputError as error:
        # The message goes into the leaderboard, which should not depend on where the files are.
        message = str(error)
        for key in sorted(paths, key=lambda key: -len(str(paths[key]))):
            message = message.replace(str(paths[key]), given[key]["written"])
        raise InputError(message) from None
    for key, each in data_digests(job.orders).items():
        if each != job.data[key]:
            raise InputError(f"{given[key]['written']} changed during the run. Run again.")


def _truth(job: Job, paths: Paths, options: ReadOptions) -> Truth:
    subset = {
        key: [paths.get(f"{key} {at}", each) for at, each in enumerate(given)]
        for key, given in job.orders["subset"].items()
    }
    lexicons = {kind: paths[kind] for kind in job.orders["lexicons"]}
    # A lone value may be a file, or several names with commas.
    asked = Subset(**{key: given[0] if len(given) == 1 else given for key, given in subset.items()})
    truth = truth_of(read_truth(paths["truth"], options), lexicons, asked, paths["truth"])
    for load in truth.lexicons.values():
        load()
    return truth


def _path(source: dict[str, str], unfetched: dict[str, str]) -> Path:
    written = source["written"]
    if "path" not in source:
        if written in unfetched:
            raise InputError(unfetched[written])
        return fetch(written)  # Checks the cached copy.
    if not (path := Path(source["path"])).exists():
        hint = did_you_mean(written, [*catalogue(), *SIMULATED])
        raise InputError(
            f"{written}: no such file, folder or catalogue name.{hint} Paths start from the config's folder."
        )
    return path.absolute()
