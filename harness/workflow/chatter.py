"""A progress bar in place of Snakemake's account of each job, which its log file still gets."""

import logging
from typing import Any

from tqdm import tqdm


class Chatter(logging.Filter):
    def __init__(self, workflow: Any, where_results_are: str) -> None:
        self._where_results_are = where_results_are
        self._bar: tqdm[Any] | None = None
        self._interrupted = False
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
        # After Ctrl-C, Snakemake would report each stopped job as an error.
        self._interrupted |= "exit status 130" in str(record.msg)
        return record.levelno > logging.INFO and not self._interrupted

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
