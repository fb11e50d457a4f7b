"""Parses a large dump once, and stores it whole and in shards."""

from pathlib import Path

from harness.match.applicable import obstacle
from harness.workflow.jobs import Job, stored
from harness.workflow.jobs.reading import all_protocols, scene_in


def run(job: Job) -> list[str]:
    """Returns the protocols that apply, which only the whole scene can tell."""
    scene, folder = scene_in(job), Path(job.output["folder"])
    stored.save(folder / "whole", stored.packed(scene))
    for number, make in enumerate(scene.shards(job.orders["shards"])):
        part = make()
        stored.save(folder / str(number), (stored.packed(part.scene), part.gt_rows, part.pred_rows))
    return [name for name, each in all_protocols(job, scene).items() if not obstacle(scene, each.rules)]
