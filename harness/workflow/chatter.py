"""A progress bar in place of Snakemake's account of each job, which its log file still gets."""

import logging
from typing import Any

from tqdm import tqdm


class Chatter(logging.Filter):
    def __init__(self, workflow: Any, where_results_are: str) -> None:
        self._where_results_are = where_results_are
        self._bar: tqdm[Any] | None = None
        settings = workflow.output_settings
        if not (settings.dryrun or settings.verbose or settings.printshellcmds or settings.quiet):
            for handler in workflow.logger_manager.logger.handlers:
                if handler.name == "DefaultStreamHandler":
                    handler.addFilter(self)

    def filter(self, record: logging.LogRecord) -> bool:
        event = getattr(record, "event", None)
        if event == "run_info":
            total = getattr(record, "stats", {}).get("total")
            self._bar = tqdm(desc="jobs", total=total, unit="job", disable=None, leave=False)
        elif event == "progress" and self._bar is not None:
            self._bar.update()
        elif str(record.msg).startswith("Nothing to be done"):
            record.msg = f"Nothing to be done. {self._where_results_are}"
            return True
        return record.levelno > logging.INFO

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
