"""The jobs that read data and match it. A cluster gets these."""

import json
from pathlib import Path

from harness.compare.dump_summary import all_protocols, dump_summary
from harness.compare.scorecard import score_where_possible
from harness.files import write_whole
from harness.match.applicable import obstacle
from harness.match.engine import ledgers
from harness.match.ledger import merge
from harness.overlap.scene import Scene
from harness.present.report.view import DUMP_ROOM, model_view
from harness.rules.protocol import protocol
from harness.summarise.result import Result
from harness.workflow.job import Job, Json
from harness.workflow.jobs import stored
from harness.workflow.jobs.reading import scene_in, truth_in


def split(job: Job) -> dict[str, str | None]:
    """Returns what stands in the way of each protocol, which only the whole scene can tell."""
    scene, folder = scene_in(job), Path(job.output["folder"])
    stored.save(folder / "whole", stored.packed(scene))
    for number, make in enumerate(scene.shards(job.orders["shards"])):
        part = make()
        stored.save(folder / str(number), (stored.packed(part.scene), part.gt_rows, part.pred_rows))
    return {name: obstacle(scene, each.rules) for name, each in all_protocols(job.orders, scene).items()}


def match(job: Job) -> None:
    names, matched = [name for name, reason in job.earlier("split")[0].items() if not reason], None
    # There may be too few images for this many shards.
    if (shard := Path(*job.input["folder"], job.orders["shard"])).exists():
        scene, gt_rows, pred_rows = stored.load(shard)
        done = ledgers(stored.unpacked(*scene), [protocol(name).rules for name in names])
        matched = dict(zip(names, done, strict=True)), gt_rows, pred_rows
    stored.save(Path(job.output["ledgers"]), matched)


def score(job: Job) -> Json:
    """Keeps what the tables need apart from what only the plots and the report need."""
    if "split" in job.input:
        scene, scored, reasons = _from_shards(job)
    else:
        scene = scene_in(job)
        scored, reasons = score_where_possible(scene, all_protocols(job.orders, scene))
    summary, results, audits = dump_summary(job.orders, scene, scored, reasons)
    view = model_view(job.orders["name"], results, audits, DUMP_ROOM)
    write_whole(Path(job.output["view"]), json.dumps(view, allow_nan=False))
    return summary


def perturb(job: Job) -> Json:
    from harness.simulate.perturbations import experiment

    truth = truth_in(job)
    return experiment(truth.shapes, truth.scene, job.orders["protocols"])


def _from_shards(job: Job) -> tuple[Scene, dict[str, Result], dict[str, str]]:
    reasons = {name: reason for name, reason in job.earlier("split")[0].items() if reason}
    job.earlier("matched")
    job.data = job.records("split")[0]["data"]
    scene = stored.unpacked(*stored.load(Path(*job.input["folder"], "whole")))
    parts = [part for file in job.input["ledgers"] if (part := stored.load(Path(file)))]
    scored = {}
    for name, rules in all_protocols(job.orders, scene).items():
        if name not in reasons:
            each = [(matched.pop(name), gt_rows, pred_rows) for matched, gt_rows, pred_rows in parts]
            scored[name] = Result(scene, rules, merge(each, len(scene.gt), len(scene.pred)))
    return scene, scored, reasons
