"""What a path in a config stands for: the user's own files, an entry of the catalogue, or simulated data."""

import os
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from harness.errors import did_you_mean
from harness.fetch.catalogue import Entry, catalogue
from harness.workflow.config.located import Text
from harness.workflow.digests import data_digest
from harness.workflow.orders import Orders
from harness.workflow.simulate import SIMULATED

FILE_OPTIONS = ("gt_classes", "pred_classes", "image_sizes")
ONE_SIZE = re.compile(r"\d+[xX×,]\d+")


@dataclass(frozen=True)
class Source:
    orders: Orders
    """`written`, as the config has it, and `entry` or `path`, with a `digest` of what is there."""
    size: int = 0
    entry: Entry | None = None
    about: str | None = None
    simulated: bool = False


def source(written: Text, results: Path) -> Source:
    path = beside_config(written)
    if written in SIMULATED:
        orders = {"written": written, "path": str(results / written)}
        return Source(orders, about=SIMULATED[written], simulated=True)
    if not os.path.lexists(path) and (entry := catalogue().get(written)):
        about = f"{entry.about} {entry.credit.rstrip('.')}. Licence: {entry.licence.rstrip('.')}."
        orders = {"written": written, "entry": entry.name, "digest": entry.digest}
        return Source(orders, sum(file.size for file in entry.files), entry, about)
    digest, size = _data_digest(path)
    orders = {"written": written, "path": str(path), "digest": digest}
    if digest == "missing":
        orders["hint"] = did_you_mean(written, [*catalogue(), *SIMULATED])
    return Source(orders, size)


def beside_config(written: Text) -> Path:
    return written.file.parent / os.path.expanduser(written)  # noqa: PTH111 (Path raises on an unknown ~name)


def names_a_file(option: str, value: object) -> bool:
    return option in FILE_OPTIONS and not ONE_SIZE.fullmatch(str(value))


_data_digest = cache(data_digest)
