"""Runs one job of the Snakefile: `python __main__.py FILES THREADS`, with its orders on standard input.

With `STATUS` after those, it deals with a job that died.
"""

import gc
import json
import os
import sys
import traceback
from importlib import import_module
from pathlib import Path

# Jobs must run the code that the Snakefile saw, even if it is not installed, or another copy is.
if (ROOT := str(Path(__file__).parents[2])) not in sys.path:
    sys.path.insert(0, ROOT)

from harness.errors import InputError
from harness.workflow.job import RETRIES, RUN, Job
from harness.workflow.jobs import MODULES
from harness.workflow.results_folder import ResultsFolder

ONE_DUMP = ("fetch", *MODULES["scoring"])
"""The rules whose failure must not hold up the other results."""
INTERRUPTED = 130


def main(job: Job) -> int:
    rule = job.orders["rule"]
    job.log(f"{json.dumps(job.orders, indent=1)}\n")
    [module] = [name for name, rules in MODULES.items() if rule in rules]
    try:
        job.succeed(getattr(import_module(f"harness.workflow.jobs.{module}"), rule)(job))
    except MemoryError:
        job.log(traceback.format_exc())
        return 1
    except Exception as error:
        reason = str(error)
        if not isinstance(error, InputError | OSError):
            job.log(traceback.format_exc())
            reason = f"the {rule} job stopped on {type(error).__name__}: {error}.\nSee {job.log_file}."
        if rule not in ONE_DUMP:
            job.log(reason)
            print(f"harness: {reason}", file=sys.stderr)
            return 2
        job.fail(reason)
    return 0


def died(job: Job, status: int) -> int:
    """Fails, so that Snakemake tries again. The last attempt records the death, so that the rest goes on."""
    # Snakemake tells the attempt only to a rule's `resources`, which `use rule ... with` may replace.
    with job.log_file.with_suffix(".deaths").open("a+") as tally:
        print(os.environ[RUN], file=tally)
        tally.seek(0)
        deaths = tally.read().count(os.environ[RUN])
    if deaths <= int(os.environ[RETRIES]) or status == INTERRUPTED:
        return status
    job.fail(f"its job died with status {status}, perhaps for lack of memory. Run again, or allow more.")
    return 0


if __name__ == "__main__":
    gc.set_threshold(1_000_000)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    files, threads, *death = sys.argv[1:]
    inputs, outputs, results = json.loads(files)
    this = Job(json.load(sys.stdin), inputs, outputs, ResultsFolder(*map(Path, results)), int(threads))
    try:
        outcome = died(this, *map(int, death)) if death else main(this)
    except KeyboardInterrupt:
        outcome = INTERRUPTED
    gc.freeze()
    sys.exit(outcome)
