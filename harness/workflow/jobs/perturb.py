"""Scores a ground truth against itself, damaged in each way and to each level."""

from pathlib import Path

from harness.rules.protocol import protocol
from harness.summarise.result import evaluate
from harness.workflow.files import write_json
from harness.workflow.orders import Orders, beside
from harness.workflow.perturbations import PERTURBATIONS, words_of
from harness.workflow.reading import truth_in


def run(orders: Orders, record: Path) -> list[Path]:
    truth, names = truth_in(orders), orders["protocols"]
    words, protocols = words_of(truth.shapes), [protocol(name) for name in names]
    intact = evaluate(truth.scene(words), protocols)
    perturbations = []
    for name, (about, levels, apply) in PERTURBATIONS.items():
        scored = [intact, *(evaluate(truth.scene(apply(words, level)), protocols) for level in levels[1:])]
        values = {each: [results[column].value for results in scored] for column, each in enumerate(names)}
        perturbations.append({"name": name, "about": about, "levels": levels, "values": values})
    signatures = [result.signature for result in intact]
    experiment = {"protocols": names, "signatures": signatures, "perturbations": perturbations}
    return [write_json(beside(record, "summary"), experiment)]
