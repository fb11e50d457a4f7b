"""Over every shape of the public run, no reason contradicts its outcome."""

import operator
import re

import numpy as np
import pytest

from harness.api.loading import load_truth
from harness.compare.scorecard import score_where_possible
from harness.config.loading import load_config
from harness.match.applicable import usual_protocols
from harness.match.ledger import Outcome
from harness.read import ReadOptions
from harness.shipped import built_in_configs
from harness.summarise.reasons import compared_labels, wordings

PUBLIC = {each.name: each for each in load_config(built_in_configs()["public"]).benchmarks}
UNMATCHED = Outcome.MISSED, Outcome.FALSE_ALARM
NUMBER = r"(\d+(?:\.\d+)?)"
DEMAND = re.compile(rf"{NUMBER}\D*?(more than |above |at least )?{NUMBER}%? is needed")
FIT = re.compile(rf"fits? [a-z ]*\(IoU {NUMBER}\)")


def contradiction(sentence, outcome, rules):
    """Reads a sentence as a person would, knowing nothing of the family that wrote it."""
    if re.search(r"\bnan\b|\binf\b", sentence):
        return "no value"
    if demand := DEMAND.search(sentence):
        enough = operator.gt if demand[2] in ("more than ", "above ") else operator.ge
        if enough(float(demand[1]), float(demand[3])) == (outcome in UNMATCHED):
            return "the wrong side of its threshold"
    if (fit := FIT.search(sentence)) and float(fit[1]) < rules.iou:
        return "no fit"
    return None


def faults_of(result):
    """Each distinct thing said of a shape is read once."""
    scene, rules, ledger = result.scene, result.protocol.rules, result.explained
    worded, sides = wordings(rules), (scene.gt, scene.pred)
    labels = (
        [np.array([*side, ""], object) for side in compared_labels(scene, rules)]
        if rules.reads_text
        else None
    )
    for own, (entries, scored) in enumerate(
        ((ledger.gt, result.ledger.gt), (ledger.pred, result.ledger.pred))
    ):
        assert np.array_equal(entries.outcome, scored.outcome)
        assert (entries.outcome[entries.reason == 0] == Outcome.DROPPED).all()
        named = entries.partner >= 0
        assert np.array_equal(sides[own].image[named], sides[1 - own].image[entries.partner[named]])
        for code, (reason, wording) in enumerate(zip(rules.reasons, worded, strict=True), 1):
            rows = np.flatnonzero(entries.reason == code)
            assert "{partner}" not in wording or named[rows].all(), reason
            if (
                labels
                and "” differ" in wording
                and (labels[own][rows] == labels[1 - own][entries.partner[rows]]).any()
            ):
                yield result.protocol.name, wording, "equal texts"
            for outcome in np.unique(entries.outcome[rows]).tolist():
                assert outcome in reason.outcomes, reason
                values = entries.measured[rows[entries.outcome[rows] == outcome]]
                for value in {values.min(), values.max()}:
                    sentence = wording.format(measured=value, own="", partner="")
                    if fault := contradiction(sentence, outcome, rules):
                        yield result.protocol.name, sentence, fault


@pytest.mark.parametrize("name", PUBLIC)
def test_no_reason_in_the_public_run_contradicts_its_outcome(public, name):
    benchmark = PUBLIC[name]
    public(str(benchmark.truth))
    truth = load_truth(str(benchmark.truth), ReadOptions(**benchmark.options))
    for model in benchmark.models:
        scene = truth.read_scene(public(str(model.predictions)), ReadOptions(**model.options))
        protocols = {each.name: each for each in benchmark.protocols or usual_protocols(scene)}
        results = score_where_possible(scene, protocols)[0].values()
        assert results
        assert [fault for result in results for fault in faults_of(result)] == [], model.name
