"""Reads both sides, at once if the caller allows a second process."""

from contextlib import suppress
from pathlib import Path

from harness.errors import InputError
from harness.read.dump import Dump
from harness.read.options import ReadOptions
from harness.read.recognise import Plan, recognise
from harness.read.sides import fit_predictions, parse, read_predictions, read_truth, within_memory
from harness.read.source import open_source
from harness.second_core import can_fork, in_child
from harness.shapes import Shapes


def read_pair(gt: Path, pred: Path, options: ReadOptions, *, fork: bool = False) -> tuple[Shapes, Shapes]:
    """The ground truth and the predictions aligned to it.

    `fork` changes only the time. It is for a program that owns its process, never for a library's caller.
    """
    if not (fork and can_fork() and (gt.is_file() or gt.is_dir())):
        truth = read_truth(gt, options)
        return truth, read_predictions(pred, truth, options)
    side = options.side(is_truth=False)
    early: list[tuple[Plan, Dump]] = []
    with in_child(lambda: read_truth(gt, options)) as result, within_memory(pred):
        source = None
        # A fault here may not be one once the ground truth is known, and one in the ground truth comes first.
        with suppress(InputError):
            source = open_source(pred, side.encoding)
            guess = recognise(source, side, None)
            early.append((guess, parse(source, guess, side)))
        truth = result()
        opened = source or open_source(pred, side.encoding)

        def parsed(plan: Plan) -> Dump:
            if early and early[0][0] == plan:
                return early.pop()[1]
            early.clear()
            return parse(opened, plan, side)

        confirmed = early and early[0][1].shapes.kind == truth.kind
        plan = early[0][0] if confirmed else recognise(opened, side, truth.kind)
        return truth, fit_predictions(opened, plan, truth, options, parsed)
