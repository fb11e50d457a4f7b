"""Scores a ground truth against itself, damaged in each way and to each level."""

from typing import Any

from harness.rules.protocol import protocol
from harness.simulate.perturbations import PERTURBATIONS, words_of
from harness.summarise.result import evaluate
from harness.workflow.jobs import Job
from harness.workflow.jobs.reading import truth_in


def run(job: Job) -> dict[str, Any]:
    truth, names = truth_in(job), job.orders["protocols"]
    words, protocols = words_of(truth.shapes), [protocol(name) for name in names]
    intact = evaluate(truth.scene(words), protocols)
    perturbations = []
    for name, (about, levels, apply) in PERTURBATIONS.items():
        scored = [intact, *(evaluate(truth.scene(apply(words, level)), protocols) for level in levels[1:])]
        values = {each: [results[column].value for results in scored] for column, each in enumerate(names)}
        perturbations.append({"name": name, "about": about, "levels": levels, "values": values})
    signatures = [result.signature for result in intact]
    return {"protocols": names, "signatures": signatures, "perturbations": perturbations}
