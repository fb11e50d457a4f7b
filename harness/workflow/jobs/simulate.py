"""Writes the simulated ground truth and dumps under the results, where `harness score` can read them."""

from harness.simulate import FOLDER, objects, text
from harness.workflow.jobs import Job


def run(job: Job) -> None:
    kinds = {"text": text.files(), "objects": objects.files()}
    files = {f"{FOLDER}/{kind}/{name}": each[name] for kind, each in kinds.items() for name in each}
    inside = tuple(f"{FOLDER}/{kind}/" for kind in kinds)
    job.results.withdraw(lambda name: name.startswith(inside) and name not in files)
    root = job.results.path
    job.publish({root / name: content for name, content in files.items()})
