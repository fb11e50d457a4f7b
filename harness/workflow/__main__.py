"""Runs one job: `python __main__.py RECORD THREADS`. With an exit status after those, records that it died."""

import gc
import os
import sys
import traceback
from importlib import import_module
from pathlib import Path

# Jobs must run the code that the Snakefile saw, even if it is not installed, or another copy is.
if (ROOT := str(Path(__file__).parents[2])) not in sys.path:
    sys.path.insert(0, ROOT)

from harness.errors import InputError
from harness.workflow.files import file_digest, read_json, write_json, write_text
from harness.workflow.orders import beside

ONE_DUMP = ("split", "match", "score", "perturb")
"""The rules whose failure must not hold up the other results."""


def main(record: Path, threads: int) -> int:
    rule, orders = record.parent.name, read_json(beside(record, "orders"))
    os.environ.update(HARNESS_CACHE=orders["cache"], OPENBLAS_NUM_THREADS="1")
    try:
        files = import_module(f"harness.workflow.jobs.{rule}").run(orders | {"threads": threads}, record)
        write_json(record, {"files": {str(file): file_digest(file) for file in files}})
    except Exception as error:
        reason = str(error)
        if not isinstance(error, InputError | OSError):
            log = write_text(beside(record, "log"), traceback.format_exc())
            reason = f"the {rule} job stopped on {type(error).__name__}: {error}. The details are in {log}."
        if rule not in ONE_DUMP:
            print(f"harness: {reason}", file=sys.stderr)
            return 2
        write_json(record, {"failed": reason})
    return 0


def died(record: Path, status: int) -> int:
    if record.parent.name not in ONE_DUMP or status == 130:
        return status
    reason = f"its job died with status {status}, perhaps for lack of memory. Run again, or allow more."
    write_json(record, {"failed": reason})
    return 0


if __name__ == "__main__":
    gc.set_threshold(1_000_000)
    path, threads, *status = sys.argv[1:]
    try:
        outcome = died(Path(path), int(status[0])) if status else main(Path(path), int(threads))
    except KeyboardInterrupt:
        outcome = 130
    gc.freeze()
    sys.exit(outcome)
