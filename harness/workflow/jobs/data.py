"""The jobs that bring the data that is not the user's."""

from harness.errors import InputError
from harness.fetch import cache
from harness.workflow.job import Job, Json


def fetch(job: Job) -> Json:
    """An entry that cannot be had fails only the jobs that read it."""
    failures: dict[str, str] = {}
    for entry in job.orders["entries"]:
        try:
            job.log(f"{entry} is at {cache.fetch(entry)}.")
        except (InputError, OSError) as error:
            job.log(failures.setdefault(entry, str(error)))
    return {"failures": failures}


def simulate(job: Job) -> None:
    """The files go under the results, where `harness score` can read them."""
    from harness.simulate import FOLDER, objects, text

    kinds = {f"{FOLDER}/text/": text.files(), f"{FOLDER}/objects/": objects.files()}
    files = {folder + name: each[name] for folder, each in kinds.items() for name in each}
    job.results.withdraw(lambda name: name.startswith(tuple(kinds)) and name not in files)
    job.publish({job.results.path / name: content for name, content in files.items()})
