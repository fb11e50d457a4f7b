"""Matches one shard under every protocol, and stores its ledgers."""

from pathlib import Path

from harness.match.engine import ledgers
from harness.rules.protocol import protocol
from harness.workflow.jobs import Job, stored


def run(job: Job) -> None:
    [names], matched = job.earlier("split"), None
    # There may be too few images for this many shards.
    if (shard := Path(*job.input["folder"], str(job.orders["shard"]))).exists():
        scene, gt_rows, pred_rows = stored.load(shard)
        done = ledgers(stored.unpacked(*scene), [protocol(name).rules for name in names])
        matched = dict(zip(names, done, strict=True)), gt_rows, pred_rows
    stored.save(Path(job.output["ledgers"]), matched)
