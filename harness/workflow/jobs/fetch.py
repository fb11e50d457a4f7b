"""Brings one entry of the catalogue into the cache."""

from harness.fetch.cache import fetch
from harness.workflow.jobs import Job


def run(job: Job) -> None:
    job.log(f"It is at {fetch(job.orders['entry'])}.")
