"""Reads both sides, at once where a second process is allowed."""

from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from pathlib import Path

from harness.errors import InputError
from harness.forking import can_fork, in_child
from harness.read.formats import format_named
from harness.read.join import OtherTaskError
from harness.read.options import ReadOptions
from harness.read.recognise import EMPTY
from harness.read.sides import read_beside, read_predictions, read_truth
from harness.shapes import Shapes

WORTH_A_FORK = 2**17
"""A ground truth of fewer bytes is read in the time that a fork takes."""


def read_pair(gt: Path, pred: Path, options: ReadOptions) -> tuple[Shapes, Shapes]:
    """The ground truth and the predictions aligned to it."""
    work = partial(read_truth, gt, options)
    lists_others = gt.is_dir() or gt.suffix in (".yaml", ".yml")
    large = lists_others or (gt.is_file() and gt.stat().st_size >= WORTH_A_FORK)
    with in_child(work) if large else nullcontext(work) as result:

        @cache
        def truth() -> Shapes:
            if large and options.task == "text" and can_fork():
                import_module("shapely")  # Some outline will need it, and this core is about to wait.
            return result()

        try:
            predictions = read_beside(pred, truth, options)
        except InputError as fault:
            # A fault in the ground truth comes first, and so does its task, where the protocol suggests another.
            if options.task not in (None, truth().kind):
                return truth(), read_predictions(pred, truth(), options)
            # A table without classes or texts holds whichever the predictions hold.
            if isinstance(fault, OtherTaskError) and options.task is None:
                with suppress(OtherTaskError):  # COCO results may be text shapes too.
                    return truth(), read_predictions(pred, truth(), options)
                format = str((truth().reading or {})["format"])
                if format == EMPTY.name or fault.task in format_named(format).holds:
                    again = read_truth(gt, replace(options, task=fault.task))
                    return again, read_predictions(pred, again, options)
            raise
        return truth(), predictions
