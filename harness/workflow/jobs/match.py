"""Matches one shard under every protocol, and stores its ledgers."""

from pathlib import Path

from harness.match.engine import ledgers
from harness.rules.protocol import protocol
from harness.workflow import stored
from harness.workflow.files import read_json
from harness.workflow.orders import Orders, beside, require


def run(orders: Orders, record: Path) -> list[Path]:
    require(orders["split"])
    shard = beside(orders["split"], f"{orders['shard']}.npz")
    if str(shard) not in read_json(orders["split"])["files"]:  # Too few images for this many shards.
        return []
    names, scene, gt_rows, pred_rows = stored.load(shard)
    done = ledgers(stored.unpacked(scene), [protocol(name).rules for name in names])
    return [stored.save(beside(record, "npz"), (dict(zip(names, done, strict=True)), gt_rows, pred_rows))]
