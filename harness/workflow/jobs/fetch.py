"""Brings catalogue entries into the cache. One that cannot be had fails only the dumps that need it."""

from pathlib import Path

from harness.errors import InputError
from harness.fetch.cache import fetch
from harness.workflow.files import write_json
from harness.workflow.orders import Orders, beside


def run(orders: Orders, record: Path) -> list[Path]:
    faults = {}
    for name in orders["entries"]:
        try:
            fetch(name)
        except InputError as error:
            faults[name] = str(error)
    return [write_json(beside(record, "faults"), faults)]
