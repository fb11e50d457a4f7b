"""Single jobs, run in this process."""

from pathlib import Path

import pytest

from harness.errors import InputError
from harness.workflow import __main__ as job
from harness.workflow import sources
from harness.workflow.config.loading import load_config
from harness.workflow.files import read_json, write_json
from harness.workflow.orders import beside, failure
from harness.workflow.plan import Plan

WORDS = (
    "0,0,200,0,200,20,0,20,ABCDEFGHIJ\n300,0,320,0,320,200,300,200,KLMNOPQRST\n0,50,40,50,40,70,0,70,###\n"
)


@pytest.fixture
def planned(tmp_path, monkeypatch):
    """Plans a benchmark of two ten-letter words, one of them upright, and returns its jobs up to the tables."""
    monkeypatch.chdir(tmp_path)
    for variable in ("HARNESS_CACHE", "OPENBLAS_NUM_THREADS"):
        monkeypatch.setenv(variable, "1")  # A job sets these, and this has them put back.
    for folder in ("gt", "dump"):
        Path(folder).mkdir()
        Path(folder, "img_1.txt").write_text(WORDS)

    def plan(settings):
        sources._data_digest.cache_clear()
        Path("c.yaml").write_text(f"benchmarks: {{b: {{truth: gt, {settings}}}}}")
        jobs = Plan(load_config(tmp_path / "c.yaml"), Path("work"), Path("results")).jobs
        for record, each in jobs.items():
            write_json(beside(record, "orders"), each.orders | {"cache": "cache", "fetched": []})
        return [Path(record) for record in jobs][:-2]

    return plan


def outcome(records):
    assert [job.main(record, 1) for record in records] == [0] * len(records)
    return read_json(beside(records[-1], "outcome"))


def test_each_perturbation_costs_what_it_should(planned):
    experiment = outcome(planned("perturb: [iou, iou-crw, cleval, cleval-e2e]"))["experiments"]["b"]
    values = {each["name"]: each["values"] for each in experiment["perturbations"]}

    def hmean(recall, precision):
        return 2 * recall * precision / (recall + precision)

    assert values["crop"]["iou"] == [1, 1, 1, 0]
    assert values["crop"]["cleval"] == pytest.approx([hmean(left, 1) for left in (1, 0.8, 0.6, 0.4)])
    assert values["split"]["iou"] == [1, 0, 0, 0]
    assert values["split"]["cleval-e2e"] == pytest.approx([hmean(1 - cuts / 10, 1) for cuts in range(4)])
    assert values["overlap"]["iou"] == pytest.approx([1, 2 / 3, 2 / 3, 2 / 3])
    assert values["insert"]["cleval-e2e"] == pytest.approx([hmean(1, 10 / (10 + n)) for n in range(4)])
    assert values["delete"]["cleval-e2e"] == pytest.approx([hmean(1 - n / 10, 1) for n in range(4)])
    assert values["replace"]["cleval-e2e"] == pytest.approx([1, 0.9, 0.8, 0.7])
    assert values["replace"]["iou-crw"] == [1, 0, 0, 0]
    assert "no match with its table is claimed" in Path("results/b/perturbations.md").read_text()


def test_a_claim_that_cannot_be_checked_says_so_and_keeps_the_score(planned):
    claims = ", ".join(
        f"{{model: m, protocol: {protocol}, stated: {{{stated}}}, source: s}}"
        for protocol, stated in [
            ("iou", "hmean: 100.0"),
            ("iou", "hmean: 0.500"),
            ("iou", "hmaen: 1"),
            ("coco", "AP: 1"),
        ]
    )
    done = outcome(planned(f"protocols: [cleval], models: {{m: dump}}, claims: [{claims}]"))
    assert [each["verdict"] for each in done["claims"]] == [
        "reproduces",
        "does not reproduce",
        *["not checked"] * 2,
    ]
    assert len(done["failures"]) == 2
    assert list(done["boards"]["b"]["results"]) == ["cleval"]


def test_more_shards_than_images_change_nothing(planned):
    assert (
        outcome(planned("models: {m: dump}, shards: 3"))["boards"]
        == outcome(planned("models: {m: dump}"))["boards"]
    )


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (
            "models: {m: ic15/pixelink}, shards: 2",
            "ic15/pixelink: no such file, folder or catalogue name. Did you mean",
        ),
        ("models: {m: dump}, protocols: [voc07]", "no protocol of this benchmark applies"),
        ("models: {m: dump}, pred_classes: names.txt", "names.txt: no such file"),
    ],
)
def test_a_leaderboard_whose_only_dump_failed_says_why(planned, settings, message):
    [reason] = outcome(planned(settings))["failures"]
    assert message in reason
    assert message in read_json("results/b/leaderboard.json")["notices"][0]


def test_a_dump_that_changes_during_the_run_is_not_filed_under_its_old_content(planned):
    records = planned("models: {m: dump}")
    Path("dump/img_1.txt").write_text(WORDS.replace("A", "B"))
    assert "dump changed during the run" in outcome(records)["failures"][0]


def test_a_job_that_dies_fails_only_its_own_dump(planned):
    dead, *others = planned("models: {big: dump, small: gt}")
    assert job.died(dead, 137) == 0
    assert "lack of memory" in failure(dead)
    assert [row["name"] for row in outcome(others)["boards"]["b"]["results"]["iou"]["rows"]] == ["small"]


def test_an_entry_that_cannot_be_fetched_fails_its_dump_with_the_cure(planned, monkeypatch):
    def refuse(name):
        raise InputError(f"Cannot fetch {name}.\nPut it at /some/folder.")

    monkeypatch.setattr("harness.workflow.jobs.fetch.fetch", refuse)
    monkeypatch.setattr("harness.workflow.reading.fetch", None)  # A compute node must not try again.
    score, *others = planned("models: {far: ic15/pixellink, near: dump}")
    fetch = Path("work/fetch/all.json")
    write_json(beside(fetch, "orders"), {"entries": ["ic15/pixellink"], "cache": "cache"})
    write_json(beside(score, "orders"), read_json(beside(score, "orders")) | {"fetched": [str(fetch)]})
    done = outcome([fetch, score, *others])
    assert done["failures"] == ["b: far failed: Cannot fetch ic15/pixellink.\nPut it at /some/folder."]
    assert done["boards"]["b"]["notices"][0] == "far: failed, and has no score: Cannot fetch ic15/pixellink."
