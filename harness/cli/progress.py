"""A progress bar in place of Snakemake's account of each job, which its log file still gets."""

import logging
import sys
from typing import Any

from snakemake.logging import logger
from snakemake_interface_logger_plugins.common import LogEvent
from tqdm import tqdm


class Progress(logging.Filter):
    """Follows the events that Snakemake offers to loggers."""

    def __init__(self) -> None:
        self._has_started = False
        self._held: list[str] = []
        self._bar: tqdm[Any] | None = None

    def __enter__(self) -> "Progress":
        logger.addFilter(self)
        return self

    def __exit__(self, error: object, *_: object) -> None:
        logger.removeFilter(self)
        if self._bar is not None:
            self._bar.close()
        if not (
            self._has_started or error
        ):  # It was no run, but --report or the like, which has things to say.
            print(*self._held, sep="\n", file=sys.stderr)

    @property
    def was_idle(self) -> bool:
        return self._has_started and not (self._bar is not None and self._bar.total)

    def filter(self, record: logging.LogRecord) -> bool:
        event, told = getattr(record, "event", None), vars(record)
        for handler in logger.handlers:
            if isinstance(handler, logging.StreamHandler) and not isinstance(handler, logging.FileHandler):
                handler.addFilter(_is_for_the_terminal)
        if event == LogEvent.WORKFLOW_STARTED:
            self._has_started = True
        elif not self._has_started and record.levelno == logging.INFO:
            self._held.append(record.getMessage())
        elif event == LogEvent.RUN_INFO and self._bar is None:
            self._bar = tqdm(
                desc="jobs", total=told["stats"].get("total"), unit="job", disable=None, leave=False
            )
        elif event == LogEvent.PROGRESS and self._bar is not None:
            self._bar.total = told["total"]
            self._bar.update()
            if told["done"] == told["total"]:
                self._bar.clear()
        elif event == LogEvent.JOB_ERROR:
            logs = " and ".join(map(str, told.get("log") or ())) or ".snakemake/log"
            tqdm.write(f"harness: a {told['rule_name']} job stopped. See {logs}.", sys.stderr)
        return True


def _is_for_the_terminal(record: logging.LogRecord) -> bool:
    """Warnings and errors, less the two that spell out a stopped job's whole command."""
    told = vars(record)
    is_stopped_job = told.get("event") == LogEvent.JOB_ERROR or told.get("exception") == "RuleException"
    return record.levelno > logging.INFO and not is_stopped_job
