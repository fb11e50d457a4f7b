"""Parses a large dump once, and stores it whole and in shards."""

from pathlib import Path

from harness.match.applicable import obstacle
from harness.workflow import stored
from harness.workflow.choosing import all_protocols
from harness.workflow.orders import Orders, beside
from harness.workflow.reading import scene_in


def run(orders: Orders, record: Path) -> list[Path]:
    scene = scene_in(orders)
    # Only the whole scene can tell which protocols apply.
    names = [name for name, each in all_protocols(orders, scene).items() if not obstacle(scene, each.rules)]
    files = [stored.save(beside(record, "whole.npz"), stored.packed(scene))]
    for number, make in enumerate(scene.shards(orders["count"])):
        part = make()
        shard = (names, stored.packed(part.scene), part.gt_rows, part.pred_rows)
        files.append(stored.save(beside(record, f"{number}.npz"), shard))
    return files
